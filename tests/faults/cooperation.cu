#include "cases.h"

#include <assert.h>

__global__ void reverse(int *a, bool waits)
{
    __shared__ int tile[64];
    tile[threadIdx.x] = 0;
    __syncthreads();
    tile[threadIdx.x] = a[blockIdx.x * blockDim.x + threadIdx.x]; // noBarrier -> race: writes tile[32], which thread 31 of block 0 reads
    if (waits) __syncthreads();
    a[blockIdx.x * blockDim.x + threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void passOn(int *a, unsigned distance, bool wholeBlock)
{
    a[blockIdx.x * blockDim.x + threadIdx.x] = 1; // otherWarp -> race: thread 32 of block 0 writes a[32], which thread 0 of block 0 reads
    wholeBlock ? __syncthreads() : __syncwarp();
    a[128 + blockIdx.x * blockDim.x + threadIdx.x] = a[threadIdx.x ^ distance];
}

__global__ void readFirstBlock(int *a)
{
    __syncthreads();
    if (blockIdx.x == 0) a[threadIdx.x] = 1;
    __syncthreads();
    if (blockIdx.x == 1) a[64 + threadIdx.x] = a[threadIdx.x]; // otherBlock -> race: thread 0 of block 1 reads a[0], which thread 0 of block 0 writes
}

__global__ void fill(void)
{
    extern __shared__ float values[];
    values[threadIdx.x] = 1; // sizeInElements -> out-of-bounds: writes values[8], but there is room for 8
}

__global__ void late(int *a)
{
    int own[2] = {1, 2};
    __syncthreads();
    *a = own[threadIdx.x % 2]; // hostPointer -> host-pointer: writes a[0], which is host memory
    __syncthreads();
}

__global__ void skip(void)
{
    if (threadIdx.x < 40) __syncthreads();
    __syncthreads(); // twoBarriers -> barrier: others at line 46
}

__global__ void insist(void) { assert(threadIdx.x < 3); } // stopped -> assert: assert(threadIdx.x < 3) fails

static void withBarrier(void) { reverse<<<3, 64>>>(zeros<int>(192), true); }
static void noBarrier(void) { reverse<<<1, 64>>>(zeros<int>(64), false); }
static void sameWarp(void) { passOn<<<1, 64>>>(zeros<int>(256), 1, false); }
static void otherWarp(void) { passOn<<<1, 64>>>(zeros<int>(256), 32, false); }
static void sameBlock(void) { passOn<<<1, 64>>>(zeros<int>(256), 32, true); }
static void otherBlock(void) { readFirstBlock<<<2, 64>>>(zeros<int>(128)); }
static void sizeInElements(void) { fill<<<1, 32, 32>>>(); }
static void twoBarriers(void) { skip<<<1, 64>>>(); }
static void stopped(void) { insist<<<1, 8>>>(); }

static void hostPointer(void)
{
    static int host;
    late<<<2, 40>>>(&host);
}

int main(int argc, char **argv)
{
    CASE(withBarrier);
    CASE(noBarrier);
    CASE(sameWarp);
    CASE(otherWarp);
    CASE(sameBlock);
    CASE(otherBlock);
    CASE(sizeInElements);
    CASE(twoBarriers);
    CASE(stopped);
    CASE(hostPointer);
    return finish();
}
