// The checks and the table of the lab libraries.
#pragma once

#include "../../ch09_scan/support/answers.h"
#include "../../common/lab/products.h"

static const unsigned KEPT_BELOW = 1u << 30;

// On the device.
typedef struct {
    unsigned *in, *out; // [n]
    unsigned n;
    void *scratch;
    size_t scratchBytes;
} Arrays;

typedef enum { SQUARES, COMPACTION, SCAN, SORT } JobKind;

typedef struct {
    const char *name, *library;
    unsigned (*run)(Arrays d);
    JobKind kind;
} LibraryJob;

// Unsigned sums wrap around, here as on the device.
static inline bool checkJob(JobKind kind, const unsigned *in, Arrays d, unsigned result)
{
    size_t bytes = d.n * sizeof(unsigned);
    unsigned *hostRef = (unsigned *)hostMalloc(bytes), *gpuRef = (unsigned *)hostMalloc(bytes),
             expected = 0;
    for (size_t i = 0; i < d.n; i++) {
        if (kind == SQUARES) expected += in[i] * in[i];
        if (kind == COMPACTION && in[i] < KEPT_BELOW) hostRef[expected++] = in[i];
    }
    if (kind == SCAN) scanOnHost(in, hostRef, d.n);
    if (kind == SORT) sortOnHost(in, hostRef, gpuRef, d.n);
    CHECK(cudaMemcpy(gpuRef, d.out, bytes, cudaMemcpyDeviceToHost));
    size_t outputs = kind == SQUARES ? 0 : kind == COMPACTION ? expected : d.n;
    bool same = checkIntegers(&expected, &result, 1) && checkIntegers(hostRef, gpuRef, outputs);
    free(hostRef);
    free(gpuRef);
    return same;
}

// Returns `verified`.
static inline bool reportJob(const Options *options, const char *job, const char *library,
                             Timing timing, bool verified)
{
    double ms = measuredOnly(timing.medianMs, verified);
    Record record = recordBegin(verified);
    recordText(&record, "kernel", job);
    recordCount(&record, "n", options->n);
    recordNumber(&record, "kernel_ms", ms);
    recordPrint(&record);
    const char *row = "%-20s %-8s %8s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("%zu elements\n", options->n);
        say(row, "job", "by", "ms", "result");
        primerSession()->headerPrinted = true;
    }
    say(row, job, library, figureText(ms, 4, "").text, verdictText(verified));
    return verified;
}

// Its three sides differ, so that none can stand for another. Its matrices have about --n elements
// in all.
static inline Product productFor(const Options *options)
{
    int side = (int)sqrt((double)options->n / 4);
    Product product = {side + 4, side + 8, side + 12, NULL, NULL, FLOAT_INPUTS};
    product.A = (float *)hostMalloc(sizeof(float) * product.M * product.K);
    product.B = (float *)hostMalloc(sizeof(float) * product.K * product.N);
    initialFactors(product);
    return product;
}

// On the device; for NULL it holds NaN.
static inline float *newCopy(const float *h_data, size_t count)
{
    float *d_data;
    CHECK(cudaMalloc(&d_data, count * sizeof(float)));
    CHECK(h_data ? cudaMemcpy(d_data, h_data, count * sizeof(float), cudaMemcpyHostToDevice)
                 : cudaMemset(d_data, 0xFF, count * sizeof(float)));
    return d_data;
}

// Checks C and reports. It frees C, and the host's matrices.
static inline bool finishProduct(const Options *options, Product product, float *d_C, Timing timing)
{
    size_t bytes = sizeof(float) * product.M * product.N;
    float *gpuRef = (float *)hostMalloc(bytes);
    CHECK(cudaMemcpy(gpuRef, d_C, bytes, cudaMemcpyDeviceToHost));
    bool same = checkProduct(product, gpuRef, product.N);
    CHECK(cudaFree(d_C));
    free(gpuRef);
    free(product.A);
    free(product.B);
    return reportJob(options, "matrix product", "cuBLAS", timing, same);
}
