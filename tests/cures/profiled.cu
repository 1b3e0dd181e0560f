// Each piece of the profiler's advice, followed. A line
//     // KERNEL -> CURED: words of the advice
// says that the first kernel gets that advice, and that the second, which follows it, costs less.
#include <initializer_list>

enum { N = 128, COUNT = N * N };

__device__ int place(void) { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int column(void) { return place(); }
__device__ int row(void) { return blockIdx.y * blockDim.y + threadIdx.y; }

// down -> across: Let the index rise by 1
__global__ void down(float *a) { a[column() * N + row()] = 1; }
__global__ void across(float *a) { a[row() * N + column()] = 1; }

// narrow -> across: Make block.x a multiple of 32
__global__ void narrow(float *a) { a[row() * N + column()] = 1; }

// structs -> arrays: a struct of arrays
struct Body {
    float mass, x, y, z;
};
__global__ void structs(Body *bodies) { bodies[place()].x = 1; }
__global__ void arrays(float *x) { x[place()] = 1; }

// shifted -> arrays: Start each warp's elements at a multiple of 32 bytes
__global__ void shifted(float *x) { x[place() + 1] = 1; }

// everyOther -> arrays: Give the work to neighbouring threads
__global__ void everyOther(float *x)
{
    if (place() % 2) x[place()] = 1;
}

// tinyBlocks -> arrays: Give it a multiple of 32 threads
__global__ void tinyBlocks(float *x) { x[place()] = 1; }

// unpadded -> padded: declare tile[...][33]
// needlessPadding -> noPadding: The padding causes this. Declare tile[...][16]
template <int SIDE, int ROW, bool TURNS> __device__ void throughTile(float *a)
{
    __shared__ float tile[SIDE][ROW];
    tile[threadIdx.y][threadIdx.x] = 1;
    __syncthreads();
    a[row() * N + column()] =
        TURNS ? tile[threadIdx.x][threadIdx.y] : tile[threadIdx.y ^ 1][threadIdx.x];
}
__global__ void unpadded(float *a) { throughTile<32, 32, true>(a); }
__global__ void padded(float *a) { throughTile<32, 33, true>(a); }
__global__ void needlessPadding(float *a) { throughTile<16, 17, false>(a); }
__global__ void noPadding(float *a) { throughTile<16, 16, false>(a); }

// evenStride -> oddStride: pad the array so that they are an odd number apart
// sharedStructs -> oddStride: a struct of arrays
template <int STRIDE> __device__ void strided(void)
{
    __shared__ float values[256 * STRIDE];
    values[STRIDE * threadIdx.x] = 1;
}
__global__ void evenStride(void) { strided<8>(); }
__global__ void oddStride(void) { strided<9>(); }
__global__ void sharedStructs(void)
{
    __shared__ Body bodies[256];
    bodies[threadIdx.x].x = 1;
}

// constantByLane -> globalByLane: Put this table in global or shared memory
__constant__ float table[32];
__global__ void constantByLane(float *x) { x[place()] = table[threadIdx.x % 32]; }
__global__ void globalByLane(float *x, const float *weights)
{
    x[place()] = weights[threadIdx.x % 32];
}

// naive -> tiled: into a tile in shared memory
// naive -> inStrips: let each thread work out several results
// naiveInSquares -> tiled: Each element of A is loaded 128 times
template <int EACH> __device__ void multiply(const float *A, const float *B, float *C)
{
    float sums[EACH] = {};
    for (int k = 0; k < N; k++) {
        float b = B[k * N + column()];
        for (int i = 0; i < EACH; i++) sums[i] += A[(row() * EACH + i) * N + k] * b;
    }
    for (int i = 0; i < EACH; i++) C[(row() * EACH + i) * N + column()] = sums[i];
}
__global__ void naive(const float *A, const float *B, float *C) { multiply<1>(A, B, C); }
__global__ void naiveInSquares(const float *A, const float *B, float *C) { multiply<1>(A, B, C); }
__global__ void inStrips(const float *A, const float *B, float *C) { multiply<4>(A, B, C); }
__global__ void tiled(const float *A, const float *B, float *C)
{
    __shared__ float a[32][32], b[32][32];
    float sum = 0;
    for (int first = 0; first < N; first += 32) {
        a[threadIdx.y][threadIdx.x] = A[row() * N + first + threadIdx.x];
        b[threadIdx.y][threadIdx.x] = B[(first + threadIdx.y) * N + column()];
        __syncthreads();
        for (int k = 0; k < 32; k++) sum += a[threadIdx.y][k] * b[k][threadIdx.x];
        __syncthreads();
    }
    C[row() * N + column()] = sum;
}

// globalBins -> coarseBins: in a copy of bins in shared memory
// privateBins -> coarseBins: Give each block more elements
__device__ int binOf(int i) { return (unsigned)i * 2654435761u >> 24; }
__global__ void globalBins(int *bins) { atomicAdd(&bins[binOf(place()) % 64], 1); }
__device__ void countInShared(int *bins)
{
    __shared__ int own[64];
    if (threadIdx.x < 64) own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = place(); i < COUNT; i += gridDim.x * blockDim.x) atomicAdd(&own[binOf(i) % 64], 1);
    __syncthreads();
    if (threadIdx.x < 64) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
__global__ void privateBins(int *bins) { countInShared(bins); }
__global__ void coarseBins(int *bins) { countInShared(bins); }

// oneTotal -> totalByBlock: Combine a block's values first
// totalByBlock -> totalByWarps: Combine a warp's values first
__global__ void oneTotal(float *total) { atomicAdd(total, 1.0f); }
__device__ void addInBlock(float *total, bool byWarps)
{
    __shared__ float sum;
    float value = 1;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    for (int step = 16; byWarps && step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
    if (!byWarps || threadIdx.x % 32 == 0) atomicAdd(&sum, value);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(total, sum);
}
__global__ void totalByBlock(float *total) { addInBlock(total, false); }
__global__ void totalByWarps(float *total) { addInBlock(total, true); }

// branchByThread -> branchByWarp: Let neighbouring threads take the same branch
__device__ void branch(float *x, bool way)
{
    float value = x[place()];
    for (int i = 0; i < 50; i++)
        if (way)
            value = sinf(value);
        else
            value = cosf(value);
    x[place()] = value;
}
__global__ void branchByThread(float *x) { branch(x, place() % 2); }
__global__ void branchByWarp(float *x) { branch(x, place() / 32 % 2); }

// fewColumns -> lanesAlongSum: Put the lanes along a longer side
enum { TERMS = 2048 };
__global__ void fewColumns(const float *a, const float *b, float *c)
{
    float sum = 0;
    for (int k = 128 * blockIdx.x; k < 128 * (blockIdx.x + 1); k++)
        sum += a[threadIdx.y * TERMS + k] * b[k * 3 + threadIdx.x];
    c[(blockIdx.x * 8 + threadIdx.y) * 3 + threadIdx.x] = sum;
}

__device__ float sumOfLanes(float sum)
{
    for (int bit = 16; bit > 0; bit /= 2) sum += __shfl_xor_sync(0xFFFFFFFF, sum, bit);
    return sum;
}

__global__ void lanesAlongSum(const float *a, const float *b, float *c)
{
    float sums[3] = {0};
    for (int k = 1024 * blockIdx.x + threadIdx.x; k < 1024 * (blockIdx.x + 1); k += 32) {
        float own = a[threadIdx.y * TERMS + k];
        for (int x = 0; x < 3; x++) sums[x] += own * b[k * 3 + x];
    }
    for (int x = 0; x < 3; x++) {
        float sum = sumOfLanes(sums[x]);
        if (threadIdx.x == 0) c[(blockIdx.x * 8 + threadIdx.y) * 3 + x] = sum;
    }
}

// runByThread -> runByWarp: Give each run to a warp
__global__ void setStarts(int *starts) { starts[place()] = 100 * place() + place() * place() % 41; }

__global__ void runByThread(const int *starts, const float *a, float *c)
{
    float sum = 0;
    for (int i = starts[place()]; i < starts[place() + 1]; i++) sum += a[i];
    c[place()] = sum;
}

__global__ void runByWarp(const int *starts, const float *a, float *c)
{
    float sum = 0;
    for (int i = starts[place() / 32] + threadIdx.x % 32; i < starts[place() / 32 + 1]; i += 32)
        sum += a[i];
    sum = sumOfLanes(sum);
    if (threadIdx.x % 32 == 0) c[place() / 32] = sum;
}

// longColumns -> sharedColumns: Share each thread's loop among several threads
__global__ void longColumns(const float *a, float *c)
{
    float sum = 0;
    for (int k = 0; k < 1024; k++) sum += a[k * 64 + place()];
    c[place()] = sum;
}

__global__ void sharedColumns(const float *a, float *c)
{
    float sum = 0;
    for (int k = 64 * row(); k < 64 * (row() + 1); k++) sum += a[k * 64 + place()];
    c[row() * 64 + place()] = sum;
}

int main(void)
{
    float *a, *b, *c;
    for (float **buffer : {&a, &b, &c}) {
        cudaMalloc(buffer, COUNT * sizeof(Body));
        cudaMemset(*buffer, 0, COUNT * sizeof(Body));
    }
    dim3 grid(N / 32, N / 8), block(32, 8), tiles(N / 32, N / 32), squares(N / 16, N / 16);
    down<<<grid, block>>>(a);
    across<<<grid, block>>>(a);
    narrow<<<dim3(N / 2, 1), dim3(2, 128)>>>(a);
    structs<<<COUNT / 256, 256>>>((Body *)a);
    arrays<<<COUNT / 256, 256>>>(a);
    shifted<<<COUNT / 256, 256>>>(a);
    everyOther<<<COUNT / 128, 256>>>(a);
    tinyBlocks<<<COUNT / 8, 8>>>(a);
    unpadded<<<tiles, dim3(32, 32)>>>(a);
    padded<<<tiles, dim3(32, 32)>>>(a);
    needlessPadding<<<squares, dim3(16, 16)>>>(a);
    noPadding<<<squares, dim3(16, 16)>>>(a);
    evenStride<<<8, 256>>>();
    oddStride<<<8, 256>>>();
    sharedStructs<<<8, 256>>>();
    constantByLane<<<COUNT / 256, 256>>>(a);
    globalByLane<<<COUNT / 256, 256>>>(a, b);
    naive<<<grid, block>>>(a, b, c);
    naiveInSquares<<<squares, dim3(16, 16)>>>(a, b, c);
    inStrips<<<dim3(N / 32, N / 32), block>>>(a, b, c);
    tiled<<<tiles, dim3(32, 32)>>>(a, b, c);
    globalBins<<<COUNT / 256, 256>>>((int *)c);
    privateBins<<<COUNT / 256, 256>>>((int *)c);
    coarseBins<<<4, 256>>>((int *)c);
    oneTotal<<<COUNT / 256, 256>>>(b);
    totalByBlock<<<COUNT / 256, 256>>>(b);
    totalByWarps<<<COUNT / 256, 256>>>(b);
    branchByThread<<<8, 256>>>(a);
    branchByWarp<<<8, 256>>>(a);
    fewColumns<<<TERMS / 128, dim3(3, 8)>>>(a, b, c);
    lanesAlongSum<<<TERMS / 1024, dim3(32, 8)>>>(a, b, c);
    setStarts<<<3, 256>>>((int *)b);
    runByThread<<<2, 256>>>((int *)b, a, c);
    runByWarp<<<64, 256>>>((int *)b, a, c);
    longColumns<<<1, 64>>>(a, c);
    sharedColumns<<<dim3(1, 4), dim3(64, 4)>>>(a, c);
    return cudaDeviceReset();
}
