// Ladders that had no part in fitting the cost model, and so show how often it is right.
#include "ladder.h"

__global__ void rowsByThread(const float *in, float *sums)
{
    float sum = 0;
    for (int x = 0; x < SIDE; x++) sum += in[place() * SIDE + x];
    sums[place()] = sum;
}
__global__ void rowsByWarp(const float *in, float *sums)
{
    float sum = 0;
    for (int x = threadIdx.x % 32; x < SIDE; x += 32) sum += in[place() / 32 * SIDE + x];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % 32 == 0) sums[place() / 32] = sum;
}
__global__ void rowsByAtomics(const float *in, float *sums)
{
    atomicAdd(&sums[place() / SIDE], in[place()]);
}

#define HERE \
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y
__global__ void turnByStores(const float *in, float *out)
{
    HERE;
    out[x * SIDE + y] = in[y * SIDE + x];
}
__global__ void turnByLoads(const float *in, float *out)
{
    HERE;
    out[y * SIDE + x] = in[x * SIDE + y];
}
template <int SIZE, int ROW> __device__ void turnInTile(const float *in, float *out)
{
    __shared__ float tile[SIZE][ROW];
    int left = blockIdx.x * SIZE, top = blockIdx.y * SIZE, x = threadIdx.x;
    for (int y = threadIdx.y; y < SIZE; y += 8) tile[y][x] = in[(top + y) * SIDE + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < SIZE; y += 8) out[(left + y) * SIDE + top + x] = tile[x][y];
}
__global__ void turnInSmallTiles(const float *in, float *out) { turnInTile<8, 8>(in, out); }
__global__ void turnInTiles(const float *in, float *out) { turnInTile<32, 32>(in, out); }
__global__ void turnInPaddedTiles(const float *in, float *out) { turnInTile<32, 33>(in, out); }

__device__ float windowAt(const float *in, int x, int y)
{
    float sum = 0;
    for (int down = 0; down < 5; down++)
        for (int across = 0; across < 5; across++)
            sum += in[(y + down) % SIDE * SIDE + (x + across) % SIDE];
    return sum;
}
__global__ void windowDown(const float *in, float *out)
{
    HERE;
    out[x * SIDE + y] = windowAt(in, y, x);
}
__global__ void windowAcross(const float *in, float *out)
{
    HERE;
    out[y * SIDE + x] = windowAt(in, x, y);
}
__global__ void windowSliding(const float *in, float *out)
{
    HERE;
    float rows[5] = {};
#pragma unroll
    for (int down = 0; down < 20; down++) {
        const float *row = in + (16 * y + down) % SIDE * SIDE;
        rows[down % 5] = 0;
        for (int across = 0; across < 5; across++) rows[down % 5] += row[(x + across) % SIDE];
        if (down >= 4)
            out[(16 * y + down - 4) * SIDE + x] = rows[0] + rows[1] + rows[2] + rows[3] + rows[4];
    }
}

struct Body {
    float x, y, z, vx, vy, vz, mass, charge;
};
__global__ void moveStructs(Body *bodies) { bodies[place()].x += bodies[place()].vx; }
__global__ void moveArrays(float *x, const float *vx) { x[place()] += vx[place()]; }

__global__ void keepByThread(const int *in, float *kept, int *count)
{
    if (in[place()] % 2) kept[(unsigned)atomicAdd(count, 1) % COUNT] = 1;
}
__global__ void keepByBlock(const int *in, float *kept, int *count)
{
    __shared__ int own, first;
    if (threadIdx.x == 0) own = 0;
    __syncthreads();
    int slot = in[place()] % 2 ? atomicAdd(&own, 1) : -1;
    __syncthreads();
    if (threadIdx.x == 0) first = atomicAdd(count, own);
    __syncthreads();
    if (slot >= 0) kept[(unsigned)(first + slot) % COUNT] = 1;
}

__device__ float churn(float x, int passes)
{
    for (int i = 0; i < passes; i++) x = x * x * 0.25f + 0.5f;
    return x;
}
__global__ void churnOneLane(float *out)
{
    out[place()] = churn(out[place()], place() % 32 ? 4 : 400);
}
__global__ void churnOneWarp(float *out)
{
    out[place()] = churn(out[place()], place() / 32 % 32 ? 4 : 400);
}

enum { N = PRODUCT_SIDE };
__global__ void productInMemory(const float *A, const float *B, float *C)
{
    HERE;
    for (int k = 0; k < N; k++) C[y * N + x] += A[y * N + k] * B[k * N + x];
}
__global__ void productOfRows(const float *A, const float *B, float *C)
{
    HERE;
    float sum = 0;
    for (int k = 0; k < N; k++) sum += A[y * N + k] * B[x * N + k];
    C[y * N + x] = sum;
}
template <int EACH> __device__ void inStrips(const float *A, const float *B, float *C)
{
    HERE;
    float sums[EACH] = {};
    for (int k = 0; k < N; k++) {
        float b = B[k * N + x];
        for (int i = 0; i < EACH; i++) sums[i] += A[(y * EACH + i) * N + k] * b;
    }
    for (int i = 0; i < EACH; i++) C[(y * EACH + i) * N + x] = sums[i];
}
__global__ void productPlain(const float *A, const float *B, float *C) { inStrips<1>(A, B, C); }
__global__ void productStrips(const float *A, const float *B, float *C) { inStrips<8>(A, B, C); }
template <bool TURNED> __device__ void inTiles(const float *A, const float *B, float *C)
{
    __shared__ float a[32][32], b[32][32];
    int x = TURNED ? threadIdx.y : threadIdx.x, y = TURNED ? threadIdx.x : threadIdx.y;
    int column = blockIdx.x * 32 + x, row = blockIdx.y * 32 + y;
    float sum = 0;
    for (int first = 0; first < N; first += 32) {
        a[y][x] = A[row * N + first + x];
        b[y][x] = B[(first + y) * N + column];
        __syncthreads();
        for (int k = 0; k < 32; k++) sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    C[row * N + column] = sum;
}
__global__ void productTiles(const float *A, const float *B, float *C) { inTiles<false>(A, B, C); }
__global__ void productTurned(const float *A, const float *B, float *C) { inTiles<true>(A, B, C); }

#define FOLD(name, first, goesOn, next, works, at)     \
    __global__ void name(const float *in, float *sums) \
    {                                                  \
        __shared__ float part[256];                    \
        unsigned t = threadIdx.x;                      \
        part[t] = in[place()];                         \
        for (unsigned step = first; goesOn; next) {    \
            __syncthreads();                           \
            if (works) part[at] += part[(at) + step];  \
        }                                              \
        if (t == 0) sums[blockIdx.x] = part[0];        \
    }
FOLD(foldByRemainder, 1, step < blockDim.x, step *= 2, t % (2 * step) == 0, t)
FOLD(foldByStride, 1, step < blockDim.x, step *= 2, 2 * step * t < blockDim.x, 2 * step * t)
FOLD(foldByHalves, blockDim.x / 2, step > 0, step /= 2, t < step, t)
__global__ void foldByOneThread(const float *in, float *sums)
{
    __shared__ float part[256];
    part[threadIdx.x] = in[place()];
    __syncthreads();
    if (threadIdx.x > 0) return;
    float sum = 0;
    for (unsigned i = 0; i < blockDim.x; i++) sum += part[i];
    sums[blockIdx.x] = sum;
}
__global__ void foldByShuffles(const float4 *in, float *sums)
{
    float4 a = in[2 * place()], b = in[2 * place() + 1];
    float sum = a.x + a.y + a.z + a.w + b.x + b.y + b.z + b.w;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x % 32 == 0) sums[place() / 32] = sum;
}

int main(void)
{
    float *in = randomValues<float>(COUNT), *out = randomValues<float>(COUNT);
    int *values = randomValues<int>(COUNT), *count = randomValues<int>(1);
    dim3 block(32, 8), grid(SIDE / 32, SIDE / 8), tiles(SIDE / 32, SIDE / 32);
    RUN(rowsByThread, SIDE / 256, 256, in, out);
    RUN(rowsByWarp, SIDE / 8, 256, in, out);
    RUN(rowsByAtomics, BLOCKS, 256, in, out);
    RUN(turnByStores, grid, block, in, out);
    RUN(turnByLoads, grid, block, in, out);
    RUN(turnInSmallTiles, dim3(SIDE / 8, SIDE / 8), dim3(8, 8), in, out);
    RUN(turnInTiles, tiles, block, in, out);
    RUN(turnInPaddedTiles, tiles, block, in, out);
    RUN(windowDown, grid, block, in, out);
    RUN(windowAcross, grid, block, in, out);
    RUN(windowSliding, dim3(SIDE / 32, SIDE / 128), block, in, out);
    RUN(moveStructs, BLOCKS / 8, 256, (Body *)out);
    RUN(moveArrays, BLOCKS / 8, 256, out, in);
    RUN(keepByThread, BLOCKS, 256, values, out, count);
    RUN(keepByBlock, BLOCKS, 256, values, out, count);
    RUN(churnOneLane, BLOCKS, 256, out);
    RUN(churnOneWarp, BLOCKS, 256, out);
    RUN(productInMemory, dim3(N / 32, N / 8), block, in, in + N * N, out);
    RUN(productOfRows, dim3(N / 32, N / 8), block, in, in + N * N, out);
    RUN(productPlain, dim3(N / 32, N / 8), block, in, in + N * N, out);
    RUN(productStrips, dim3(N / 32, N / 64), block, in, in + N * N, out);
    RUN(productTiles, dim3(N / 32, N / 32), dim3(32, 32), in, in + N * N, out);
    RUN(productTurned, dim3(N / 32, N / 32), dim3(32, 32), in, in + N * N, out);
    RUN(foldByRemainder, BLOCKS, 256, in, out);
    RUN(foldByStride, BLOCKS, 256, in, out);
    RUN(foldByHalves, BLOCKS, 256, in, out);
    RUN(foldByOneThread, BLOCKS, 256, in, out);
    RUN(foldByShuffles, BLOCKS / 8, 256, (float4 *)in, out);
    return cudaDeviceSynchronize();
}
