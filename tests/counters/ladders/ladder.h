// A ladder is a set of kernels that do one job. Their names begin with the same word. With -DTIMED
// the jobs are large, and the program prints a GPU's times as the rows of h200.csv.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#ifdef TIMED
enum { SIDE = 8192, PRODUCT_SIDE = 2048, COUNT = SIDE * SIDE };
#define RUN(kernel, grid, block, ...)                          \
    do {                                                       \
        float ms, least = 1e30f;                               \
        cudaEvent_t start, stop;                               \
        cudaEventCreate(&start), cudaEventCreate(&stop);       \
        for (int repeat = 0; repeat < 3; repeat++) {           \
            cudaEventRecord(start);                            \
            kernel<<<grid, block>>>(__VA_ARGS__);              \
            cudaEventRecord(stop), cudaEventSynchronize(stop); \
            cudaEventElapsedTime(&ms, start, stop);            \
            least = ms < least ? ms : least;                   \
        }                                                      \
        cudaEventDestroy(start), cudaEventDestroy(stop);       \
        printf("%s,%.4f\n", #kernel, least);                   \
    } while (0)
#else
enum { SIDE = 256, PRODUCT_SIDE = 64, COUNT = SIDE * SIDE };
#define RUN(kernel, grid, block, ...) kernel<<<grid, block>>>(__VA_ARGS__)
#endif

enum { BLOCKS = COUNT / 256 };

static __device__ int place(void) { return blockIdx.x * blockDim.x + threadIdx.x; }

// Whole numbers from 0 to COUNT - 1, in no order.
template <class T> T *randomValues(size_t count)
{
    T *values = (T *)malloc(count * sizeof(T)), *d_values;
    unsigned long long state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        values[i] = (T)((state >> 33) % COUNT);
    }
    cudaMalloc(&d_values, count * sizeof(T));
    cudaMemcpy(d_values, values, count * sizeof(T), cudaMemcpyHostToDevice);
    free(values);
    return d_values;
}
