// A model with random weights. Each follows from the seed and its place, so the host need not keep
// any, and can check a model that is larger than its memory.
#pragma once

#include "../memory.h"

static const struct {
    const char *name;
    Config config;
} MODEL_SHAPES[] = {
    {"small", {2, 80, 4, 2, 64, 112, 301, 0, 1e-5f, false}},
    {"135M", {30, 576, 9, 3, 64, 1536, 49152, 0, 1e-5f, true}},
    {"1B", {16, 2048, 32, 8, 64, 8192, 128256, 0, 1e-5f, true}},
    {"8B", {32, 4096, 32, 8, 128, 14336, 128256, 0, 1e-5f, false}},
};

// From -1 to 1, in steps of 1 / 128.
static inline void randomRow(float *row, int count, int array, size_t number)
{
    uint64_t stream = primerScrambleBits(primerScrambleBits(primerSession()->seed) + array);
    stream = primerScrambleBits(stream + number);
    for (int first = 0; first < count; first += 8) {
        uint64_t bits = primerScrambleBits(stream + first);
        for (int i = first; i < first + 8; i++, bits >>= 8) row[i] = (float)(int8_t)bits / 128;
    }
}

// A product keeps its inputs' size, within a factor of two. A gain is from 0.5 to 1.5. A bfloat16
// holds each of these exactly.
static inline void weightsOfRow(float *weights, const Matrix *matrix, int number, int row)
{
    randomRow(weights, matrix->cols, number, row);
    float scale = exp2f(roundf(log2f(3.0f / (float)matrix->cols) / 2));
    if (matrix->rows == 1)
        for (int col = 0; col < matrix->cols; col++)
            weights[col] = 1 + floorf(64 * weights[col]) / 128;
    else
        for (int col = 0; col < matrix->cols; col++) weights[col] *= scale;
}

enum { WIDEST_ROW = 14336 };

static inline void fillMatrix(const Matrix *matrix, int number, uint16_t *h_weights)
{
    size_t bytes = sizeof(Weight) * matrix->rows * matrix->cols;
    PARALLEL_FOR(bytes)
    for (int row = 0; row < matrix->rows; row++) {
        float weights[WIDEST_ROW];
        uint32_t bits[WIDEST_ROW];
        weightsOfRow(weights, matrix, number, row);
        memcpy(bits, weights, matrix->cols * sizeof(float));
        uint16_t *upperHalves = h_weights + (size_t)row * matrix->cols;
        for (int col = 0; col < matrix->cols; col++) upperHalves[col] = (uint16_t)(bits[col] >> 16);
    }
    CHECK(cudaMemcpy(matrix->weights, h_weights, bytes, cudaMemcpyHostToDevice));
}

// Pair d of a head turns by this much, at this position.
static inline double angleOf(Config c, int position, int d)
{
    return position * pow(10000, -2.0 * d / c.headDim);
}

static inline Model newRandomModel(Config c)
{
    size_t mostRows = (size_t)fmax(fmax(qkvWidth(c), 2 * c.hidden), c.vocabulary);
    size_t largest = sizeof(Weight) * mostRows * c.width, pairs = c.headDim / 2;
    double cacheBytes = sizeof(float) * 2.0 * c.layers * (double)cacheSize(c);
    primerRequireRoom(primerRoomNow(), (double)largest + 2 * cacheBytes, bytesOfModel(c));
    Model model = newModel(c);
    uint16_t *h_weights = (uint16_t *)hostMalloc(largest);
    for (int number = 0; number < countMatrices(c); number++)
        fillMatrix(matrixOf(&model, number), number, h_weights);
    free(h_weights);

    float2 *h_angles = (float2 *)hostMalloc(c.context * pairs * sizeof(float2));
    for (size_t i = 0; i < c.context * pairs; i++) {
        double angle = angleOf(c, (int)(i / pairs), (int)(i % pairs));
        h_angles[i] = make_float2((float)cos(angle), (float)sin(angle));
    }
    CHECK(cudaMemcpy(model.angles, h_angles, c.context * pairs * sizeof(float2),
                     cudaMemcpyHostToDevice));
    free(h_angles);
    return model;
}
