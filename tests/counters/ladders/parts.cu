// Ladders that each strain one part of a GPU.
#include "ladder.h"

__device__ void copyFrom(int first, int step, const float *in, float *out)
{
    for (int i = first; i < COUNT; i += step) out[i] = in[i];
}
__global__ void copyPlain(const float *in, float *out) { out[place()] = in[place()]; }
__global__ void copyBlocksOf32(const float *in, float *out) { out[place()] = in[place()]; }
__global__ void copyBlocksOf8(const float *in, float *out) { out[place()] = in[place()]; }
__global__ void copyWide(const float4 *in, float4 *out) { out[place()] = in[place()]; }
__global__ void copyBytes(const char *in, char *out) { out[place()] = in[place()]; }
__global__ void copyOneBlock(const float *in, float *out) { copyFrom(place(), 256, in, out); }
__global__ void copyInRuns(const float *in, float *out)
{
    for (int i = 16 * place(); i < 16 * place() + 16; i++) out[i] = in[i];
}
__global__ void copyGathered(const float *in, float *out, const int *from)
{
    out[place()] = in[from[place()]];
}
__global__ void copyScattered(const float *in, float *out, const int *to)
{
    out[to[place()]] = in[place()];
}

__global__ void totalOfInts(const int *in, int *total) { atomicAdd(total, in[place()]); }
__global__ void totalOfFloats(const float *in, float *total) { atomicAdd(total, in[place()]); }
__global__ void totalByWarp(const float *in, float *total)
{
    float sum = in[place()];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
template <class T> __device__ void addInShared(const T *in, T *total)
{
    __shared__ T sum;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, in[place()]);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(total, sum);
}
__global__ void totalSharedInts(const int *in, int *total) { addInShared(in, total); }
__global__ void totalSharedFloats(const float *in, float *total) { addInShared(in, total); }
__global__ void totalByTree(const float *in, float *total)
{
    __shared__ float sums[256];
    sums[threadIdx.x] = in[place()];
    for (unsigned step = 128; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
    }
    if (threadIdx.x == 0) atomicAdd(total, sums[0]);
}
__global__ void totalCoarse(const float *in, float *total)
{
    float sum = 0;
    for (int i = 0; i < 64; i++) sum += in[(blockIdx.x * 64 + i) * 256 + threadIdx.x];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

#define TALLY(name, bin)                           \
    __global__ void name(const int *in, int *bins) \
    {                                              \
        int value = in[place()];                   \
        atomicAdd(&bins[bin], 1);                  \
    }
TALLY(tally2, value % 2)
TALLY(tally8, value % 8)
TALLY(tally32, value % 32)
TALLY(tally256, value % 256)
TALLY(tally4096, value % 4096)
TALLY(tally32Apart, value % 32 * 64)
TALLY(tallyByLane, (value >> 30) + threadIdx.x % 32)
TALLY(tallyOwn, (value >> 30) + place())

template <int BINS, class T> __device__ void weigh(const int *in, T *bins)
{
    __shared__ T own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = 0; i < 128; i++) {
        int value = in[(blockIdx.x * 128 + i) * 256 + threadIdx.x];
        atomicAdd(&own[value % BINS], (T)value);
    }
    __syncthreads();
    bins[place()] = own[threadIdx.x];
}
__global__ void weighInts2(const int *in, int *bins) { weigh<2>(in, bins); }
__global__ void weighInts256(const int *in, int *bins) { weigh<256>(in, bins); }
__global__ void weighFloats2(const int *in, float *bins) { weigh<2>(in, bins); }
__global__ void weighFloats256(const int *in, float *bins) { weigh<256>(in, bins); }

__constant__ float table[1024];
#define LOOK_UP(name, from, index)                                     \
    __global__ void name(const float *in, float *out, int first)       \
    {                                                                  \
        float sum = 0;                                                 \
        for (int i = first; i < first + 16; i++) sum += (from)[index]; \
        out[place()] = sum;                                            \
    }
LOOK_UP(lookUpConstant, table, i)
LOOK_UP(lookUpConstant4, table, i + threadIdx.x % 4)
LOOK_UP(lookUpConstant32, table, i + threadIdx.x % 32)
LOOK_UP(lookUpGlobal, in, i)
LOOK_UP(lookUpGlobal32, in, i + threadIdx.x % 32)
LOOK_UP(lookUpSectors, in, i + threadIdx.x % 32 * 8)
LOOK_UP(lookUpLines, in, i + threadIdx.x % 32 * 32)

// NOLINTBEGIN(bugprone-macro-parentheses): the step is a statement
#define ITERATE(name, step)                                \
    __global__ void name(const float *in, float *out)      \
    {                                                      \
        [[maybe_unused]] float x = in[place()], y = x + 1; \
        for (int i = 0; i < 32; i++) step;                 \
        out[place()] = x;                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)
ITERATE(iterateProduct, x = x * y + 0.5f)
ITERATE(iterateQuotient, x = y / x + 0.5f)
ITERATE(iterateRoot, x = sqrtf(x) + y)
ITERATE(iterateFastSine, x = __sinf(x) + 0.5f)
ITERATE(iterateSine, x = sinf(x / 65536) + 0.5f)
ITERATE(iteratePower, x = powf(y, 0.25f + x / 1073741824))
ITERATE(iterateShuffle, x += __shfl_xor_sync(~0u, x, i))
ITERATE(iterateBarrier, (x = x * y + 0.5f, __syncthreads()))

int main(void)
{
    float *in = randomValues<float>(COUNT), *out = randomValues<float>(COUNT);
    int *values = randomValues<int>(COUNT), *bins = randomValues<int>(COUNT), *count;
    cudaMalloc(&count, sizeof(int));
    cudaMemset(count, 0, sizeof(int));
    RUN(copyPlain, BLOCKS, 256, in, out);
    RUN(copyBlocksOf32, COUNT / 32, 32, in, out);
    RUN(copyBlocksOf8, COUNT / 8, 8, in, out);
    RUN(copyWide, BLOCKS / 4, 256, (float4 *)in, (float4 *)out);
    RUN(copyBytes, BLOCKS * 4, 256, (char *)in, (char *)out);
    RUN(copyOneBlock, 1, 256, in, out);
    RUN(copyInRuns, BLOCKS / 16, 256, in, out);
    RUN(copyGathered, BLOCKS, 256, in, out, values);
    RUN(copyScattered, BLOCKS, 256, in, out, values);
    RUN(totalOfInts, BLOCKS, 256, values, count);
    RUN(totalOfFloats, BLOCKS, 256, in, out);
    RUN(totalByWarp, BLOCKS, 256, in, out);
    RUN(totalSharedInts, BLOCKS, 256, values, count);
    RUN(totalSharedFloats, BLOCKS, 256, in, out);
    RUN(totalByTree, BLOCKS, 256, in, out);
    RUN(totalCoarse, BLOCKS / 64, 256, in, out);
    RUN(tally2, BLOCKS, 256, values, bins);
    RUN(tally8, BLOCKS, 256, values, bins);
    RUN(tally32, BLOCKS, 256, values, bins);
    RUN(tally256, BLOCKS, 256, values, bins);
    RUN(tally4096, BLOCKS, 256, values, bins);
    RUN(tally32Apart, BLOCKS, 256, values, bins);
    RUN(tallyByLane, BLOCKS, 256, values, bins);
    RUN(tallyOwn, BLOCKS, 256, values, bins);
    RUN(weighInts2, BLOCKS / 128, 256, values, bins);
    RUN(weighInts256, BLOCKS / 128, 256, values, bins);
    RUN(weighFloats2, BLOCKS / 128, 256, values, out);
    RUN(weighFloats256, BLOCKS / 128, 256, values, out);
    RUN(lookUpConstant, BLOCKS, 256, in, out, 1);
    RUN(lookUpConstant4, BLOCKS, 256, in, out, 1);
    RUN(lookUpConstant32, BLOCKS, 256, in, out, 1);
    RUN(lookUpGlobal, BLOCKS, 256, in, out, 1);
    RUN(lookUpGlobal32, BLOCKS, 256, in, out, 1);
    RUN(lookUpSectors, BLOCKS, 256, in, out, 1);
    RUN(lookUpLines, BLOCKS, 256, in, out, 1);
    RUN(iterateProduct, BLOCKS, 256, in, out);
    RUN(iterateQuotient, BLOCKS, 256, in, out);
    RUN(iterateRoot, BLOCKS, 256, in, out);
    RUN(iterateFastSine, BLOCKS, 256, in, out);
    RUN(iterateSine, BLOCKS, 256, in, out);
    RUN(iteratePower, BLOCKS, 256, in, out);
    RUN(iterateShuffle, BLOCKS, 256, in, out);
    RUN(iterateBarrier, BLOCKS, 256, in, out);
    return cudaDeviceSynchronize();
}
