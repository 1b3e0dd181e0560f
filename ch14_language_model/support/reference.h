// The forward pass on the host, with its sums in doubles.
#pragma once

#include "random.h"

typedef struct {
    Model *model;
    bool isQuantized;
    float *cache;  // [layers][2][kvHeads][context][headDim]: the keys, and then the values
    float *x;      // [layers + 1][width]
    float *logits; // [vocabulary]
} Reference;

static inline Reference newReference(Model *model)
{
    Config c = model->config;
    return {model, false, (float *)hostMalloc(sizeof(float) * 2 * c.layers * cacheSize(c)),
            (float *)hostMalloc(sizeof(float) * (c.layers + 1) * c.width),
            (float *)hostMalloc(sizeof(float) * c.vocabulary)};
}

static inline void freeReference(Reference host)
{
    free(host.cache);
    free(host.x);
    free(host.logits);
}

// As step 7 keeps them. Adding 1.5 x 2^23 rounds a float to a whole number.
static inline void roundToBytes(float *weights, int count)
{
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = fabsf(weights[i]) > largest ? fabsf(weights[i]) : largest;
    float scale = largest > 0 ? largest / 127 : 1;
    for (int i = 0; i < count; i++) weights[i] = (weights[i] / scale + 12582912 - 12582912) * scale;
}

// y = W x, or y += W x.
static inline void multiplyOnHost(Reference host, int number, float *y, const float *x, bool adds)
{
    const Matrix *W = matrixOf(host.model, number);
    PARALLEL_FOR(sizeof(float) * W->rows * W->cols)
    for (int row = 0; row < W->rows; row++) {
        float weights[WIDEST_ROW];
        weightsOfRow(weights, W, number, row);
        if (host.isQuantized) roundToBytes(weights, W->cols);
        double sums[4] = {adds ? y[row] : 0};
        for (int col = 0; col < W->cols; col += 4)
            for (int i = 0; i < 4; i++) sums[i] += (double)weights[col + i] * x[col + i];
        y[row] = (float)(sums[0] + sums[1] + sums[2] + sums[3]);
    }
}

static inline void normOnHost(Reference host, int number, float *normed, const float *x)
{
    Config c = host.model->config;
    double squares = 0;
    for (int i = 0; i < c.width; i++) squares += (double)x[i] * x[i];
    weightsOfRow(normed, matrixOf(host.model, number), number, 0);
    for (int i = 0; i < c.width; i++)
        normed[i] *= (float)(x[i] / sqrt(squares / c.width + c.epsilon));
}

static inline void attendOnHost(Config c, float *mixed, float *qkv, float *cache, int position)
{
    int pairs = c.headDim / 2;
    for (int head = 0; head < c.heads + c.kvHeads; head++)
        for (int d = 0; d < pairs; d++) {
            float *own = &qkv[head * c.headDim + d];
            double a = own[0], b = own[pairs], angle = angleOf(c, position, d);
            own[0] = (float)(a * cos(angle) - b * sin(angle));
            own[pairs] = (float)(a * sin(angle) + b * cos(angle));
        }
    for (size_t head = 0; head < (size_t)2 * c.kvHeads; head++)
        memcpy(&cache[(head * c.context + position) * c.headDim],
               &qkv[(c.heads + head) * c.headDim], c.headDim * sizeof(float));

    PARALLEL_FOR(sizeof(float) * c.heads * position * c.headDim)
    for (int head = 0; head < c.heads; head++) {
        const float *k = cache + (size_t)(head * c.kvHeads / c.heads) * c.context * c.headDim;
        double sum = 0, results[128] = {0};
        for (int key = 0; key <= position; key++, k += c.headDim) {
            double score = 0;
            for (int d = 0; d < c.headDim; d++) score += (double)qkv[head * c.headDim + d] * k[d];
            double weight = exp(score / sqrt(c.headDim)); // in doubles, these are far from overflow
            sum += weight;
            for (int d = 0; d < c.headDim; d++) results[d] += weight * k[cacheSize(c) + d];
        }
        for (int d = 0; d < c.headDim; d++) mixed[head * c.headDim + d] = (float)(results[d] / sum);
    }
}

// Fills x and the logits, and this position's rows of the cache.
static inline void forwardOnHost(Reference host, int token, int position)
{
    Config c = host.model->config;
    static float in[WIDEST_ROW], out[2 * WIDEST_ROW];
    float *x = host.x;
    weightsOfRow(x, &host.model->embedding, countMatrices(c) - 1, token);
    for (int l = 0, first = 0; l < c.layers; l++, first += LAYER_MATRICES) {
        x = (float *)memcpy(x + c.width, x, c.width * sizeof(float));
        normOnHost(host, first + ATTENTION_GAIN, in, x);
        multiplyOnHost(host, first + QKV_MATRIX, out, in, false);
        attendOnHost(c, in, out, host.cache + 2 * cacheSize(c) * l, position);
        multiplyOnHost(host, first + OUT_MATRIX, x, in, true);
        normOnHost(host, first + FORWARD_GAIN, in, x);
        multiplyOnHost(host, first + GATE_UP_MATRIX, out, in, false);
        for (size_t i = 0; i < (size_t)c.hidden; i++)
            in[i] = (float)(out[2 * i] / (1 + exp((double)-out[2 * i])) * out[2 * i + 1]);
        multiplyOnHost(host, first + DOWN_MATRIX, x, in, true);
    }
    normOnHost(host, LAYER_MATRICES * c.layers, in, x);
    multiplyOnHost(host, LAYER_MATRICES * c.layers + 1, host.logits, in, false);
}
