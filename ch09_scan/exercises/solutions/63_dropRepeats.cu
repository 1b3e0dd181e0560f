// Drop every element that equals the one before it, in an array of any length.
#include "common.h"

__device__ inline unsigned blockScan(unsigned value);

enum { THREADS = 256 };

__device__ bool isKept(const int *in, int i, int n)
{
    return i < n && (i == 0 || in[i] != in[i - 1]);
}

__global__ void countInTiles(const int *in, int n, int *counts)
{
    int count = __syncthreads_count(isKept(in, blockIdx.x * THREADS + threadIdx.x, n));
    if (threadIdx.x == 0) counts[blockIdx.x] = count;
}

// One block turns the counts into starts. Each thread takes a run of them.
__global__ void findStarts(int *counts, int tiles)
{
    int each = (tiles + THREADS - 1) / THREADS, first = threadIdx.x * each;
    int end = min(first + each, tiles), mine = 0;
    for (int t = first; t < end; t++) mine += counts[t];
    int start = blockScan(mine) - mine;
    for (int t = first; t < end; t++) {
        int count = counts[t];
        counts[t] = start;
        start += count;
    }
    if (threadIdx.x == THREADS - 1) counts[tiles] = start;
}

__global__ void moveTiles(const int *in, int *out, int n, const int *starts)
{
    int i = blockIdx.x * THREADS + threadIdx.x;
    bool kept = isKept(in, i, n);
    int through = blockScan(kept);
    if (kept) out[starts[blockIdx.x] + through - 1] = in[i];
}

int dropRepeats(const int *d_in, int *d_out, int n)
{
    int tiles = (n + THREADS - 1) / THREADS, *d_counts, kept;
    CHECK(cudaMalloc(&d_counts, (tiles + 1) * sizeof(int)));
    countInTiles<<<tiles, THREADS>>>(d_in, n, d_counts);
    findStarts<<<1, THREADS>>>(d_counts, tiles);
    moveTiles<<<tiles, THREADS>>>(d_in, d_out, n, d_counts);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&kept, d_counts + tiles, sizeof kept, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_counts));
    return kept;
}

#include "checks/63_dropRepeats.h"
