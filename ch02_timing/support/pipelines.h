// The kernel of sumArraysPipelined, and three ways to feed it.
#pragma once

#include "../../common/common.h"

__global__ void sumArraysOnGPU(const float *A, const float *B, float *C, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

typedef struct {
    float *A, *B, *C;
} Vectors;

enum { PIPELINE_BLOCK = 256, OVERLAP_CHUNKS = 32, OVERLAP_STREAMS = 3, STAGE_ELEMENTS = 1 << 18 };

static inline Vectors startingAt(Vectors whole, size_t first)
{
    Vectors part = {whole.A + first, whole.B + first, whole.C + first};
    return part;
}

static inline size_t chunkLength(size_t first, size_t chunk, size_t n)
{
    return n - first < chunk ? n - first : chunk;
}

// Copy in, add, copy out. Within a stream these happen in order; the host waits for none of them,
// provided that its memory is pinned.
static inline void orderTrip(Vectors host, Vectors device, size_t n, cudaStream_t stream)
{
    size_t bytes = n * sizeof(float);
    CHECK(cudaMemcpyAsync(device.A, host.A, bytes, cudaMemcpyHostToDevice, stream));
    CHECK(cudaMemcpyAsync(device.B, host.B, bytes, cudaMemcpyHostToDevice, stream));
    unsigned blocks = blocksFor(n, PIPELINE_BLOCK);
    sumArraysOnGPU<<<blocks, PIPELINE_BLOCK, 0, stream>>>(device.A, device.B, device.C, n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyAsync(host.C, device.C, bytes, cudaMemcpyDeviceToHost, stream));
}

// Streams run beside each other, and the link to the GPU carries data both ways at once. So one
// chunk's result can leave while the next chunk's inputs arrive.
static inline void sumOverlapped(Vectors pinned, Vectors device, size_t n,
                                 const cudaStream_t *streams)
{
    size_t chunk = (n + OVERLAP_CHUNKS - 1) / OVERLAP_CHUNKS;
    for (size_t first = 0, i = 0; first < n; first += chunk, i++)
        orderTrip(startingAt(pinned, first), startingAt(device, first),
                  chunkLength(first, chunk, n), streams[i % OVERLAP_STREAMS]);
}

// For data in malloc memory, which would take longer to pin than to copy. Each host thread moves
// chunks through a pinned stage of its own; while it waits, the others keep the link busy.
// A kernel can reach pinned memory across the link, so no cudaMemcpy is needed. The sum replaces
// one of its inputs, which keeps a stage small enough for a core's cache.
static inline void sumStaged(Vectors pageable, float *stages, size_t n, const cudaStream_t *streams,
                             int device)
{
    PRIMER_OMP(parallel for schedule(dynamic))
    for (int64_t first = 0; first < (int64_t)n; first += STAGE_ELEMENTS) {
        CHECK(cudaSetDevice(device)); // each host thread has its own current device
        cudaStream_t stream = streams[hostThread()];
        float *A = stages + (size_t)hostThread() * 2 * STAGE_ELEMENTS, *B = A + STAGE_ELEMENTS;
        size_t count = chunkLength(first, STAGE_ELEMENTS, n), bytes = count * sizeof(float);
        unsigned blocks = blocksFor(count, PIPELINE_BLOCK);

        memcpy(A, pageable.A + first, bytes);
        memcpy(B, pageable.B + first, bytes);
        sumArraysOnGPU<<<blocks, PIPELINE_BLOCK, 0, stream>>>(A, B, A, count);
        CHECK(cudaGetLastError());
        CHECK(cudaStreamSynchronize(stream));
        memcpy(pageable.C + first, A, bytes);
    }
}
