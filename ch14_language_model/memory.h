// Takes the device's memory for a model, fills its matrices, and gives it all back.
#pragma once

#include "model.h"

// Those of the matrices that one token goes through. Of the embedding it takes just a row.
static inline double weightsOfToken(Config c)
{
    double ofLayer = (double)c.width * (qkvWidth(c) + c.heads * c.headDim + 3.0 * c.hidden);
    return c.layers * ofLayer + (double)c.vocabulary * c.width;
}

// The floats of one layer's keys, or of its values.
static inline size_t cacheSize(Config c) { return (size_t)c.kvHeads * c.context * c.headDim; }

// The weights and the KV cache. All else is small beside them.
static inline double bytesOfModel(Config c)
{
    double weights = weightsOfToken(c) + (c.isTied ? 0 : (double)c.vocabulary * c.width);
    return sizeof(Weight) * weights + sizeof(float) * 2.0 * c.layers * (double)cacheSize(c);
}

static inline void *onDevice(size_t bytes)
{
    void *d_memory;
    CHECK(cudaMalloc(&d_memory, bytes));
    return d_memory;
}

static inline float *newFloats(size_t count) { return (float *)onDevice(count * sizeof(float)); }

static inline Matrix newMatrix(int rows, int cols)
{
    return {rows, cols, (Weight *)onDevice(sizeof(Weight) * rows * cols), NULL, NULL};
}

static inline Layer newLayer(Config c)
{
    return {newMatrix(1, c.width),
            newMatrix(1, c.width),
            newMatrix(qkvWidth(c), c.width),
            newMatrix(c.width, c.heads * c.headDim),
            newMatrix(2 * c.hidden, c.width),
            newMatrix(c.width, c.hidden),
            newFloats(cacheSize(c)),
            newFloats(cacheSize(c))};
}

// The weights and the angles are still to be filled in.
static inline Model newModel(Config c)
{
    Model model = {};
    model.config = c;
    model.embedding = newMatrix(c.vocabulary, c.width);
    model.head = c.isTied ? model.embedding : newMatrix(c.vocabulary, c.width);
    model.finalGain = newMatrix(1, c.width);
    model.layers = (Layer *)hostMalloc(c.layers * sizeof(Layer));
    for (int l = 0; l < c.layers; l++) model.layers[l] = newLayer(c);
    model.angles = (float2 *)newFloats((size_t)c.context * c.headDim);
    model.token = (int *)onDevice(sizeof(int));
    model.position = (int *)onDevice(sizeof(int));
    model.x = newFloats((size_t)(c.layers + 1) * c.width);
    model.normed = newFloats(c.width);
    model.change = newFloats(c.width);
    model.qkv = newFloats(qkvWidth(c));
    model.scores = newFloats((size_t)c.heads * c.context);
    model.mixed = newFloats((size_t)c.heads * c.headDim);
    model.gateUp = newFloats((size_t)2 * c.hidden);
    model.gated = newFloats(c.hidden);
    model.logits = newFloats(c.vocabulary);
    return model;
}

// The matrices have numbers: first each layer's six, in the order of the struct, and then the final
// gain, the head and the embedding.
enum {
    ATTENTION_GAIN,
    FORWARD_GAIN,
    QKV_MATRIX,
    OUT_MATRIX,
    GATE_UP_MATRIX,
    DOWN_MATRIX,
    LAYER_MATRICES
};

static inline int countMatrices(Config c) { return LAYER_MATRICES * c.layers + (c.isTied ? 2 : 3); }

static inline Matrix *matrixOf(Model *model, int number)
{
    int inLayers = LAYER_MATRICES * model->config.layers;
    Matrix *others[] = {&model->finalGain, &model->head, &model->embedding};
    if (number >= inLayers) return others[number - inLayers];
    Layer *layer = &model->layers[number / LAYER_MATRICES];
    Matrix *own[LAYER_MATRICES] = {&layer->attentionGain, &layer->forwardGain, &layer->qkv,
                                   &layer->out,           &layer->gateUp,      &layer->down};
    return own[number % LAYER_MATRICES];
}

static inline void freeModel(Model *model)
{
    for (int number = 0; number < countMatrices(model->config); number++) {
        Matrix *matrix = matrixOf(model, number);
        CHECK(cudaFree(matrix->weights));
        CHECK(cudaFree(matrix->bytes));
        CHECK(cudaFree(matrix->scales));
    }
    for (int l = 0; l < model->config.layers; l++) {
        CHECK(cudaFree(model->layers[l].keys));
        CHECK(cudaFree(model->layers[l].values));
    }
    void *d_rest[] = {model->angles, model->token,  model->position, model->x,
                      model->normed, model->change, model->qkv,      model->scores,
                      model->mixed,  model->gateUp, model->gated,    model->logits};
    for (int i = 0; i < COUNT_OF(d_rest); i++) CHECK(cudaFree(d_rest[i]));
    free(model->layers);
}
