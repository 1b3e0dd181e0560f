#include "cases.h"

struct Padded {
    char tag;
    double value;
};

__global__ void count(int *total) { *total += 1; }                     // counter -> race: thread 1 of block 0 reads total[0], which thread 0 of block 0 writes
__global__ void local(int *c) { c[threadIdx.x] = 1; }                  // forgotBlock -> race: thread 1 of block 1 writes c[1]
__global__ void shift(int *a) { a[threadIdx.x] = a[threadIdx.x + 1]; } // inPlace -> race: writes a[1], which thread 0 of block 0 reads
__global__ void reset(int *total)
{
    if (threadIdx.x == 0) *total = 0;
    atomicAdd(total, 1); // resetInKernel -> race: updates total[0]
}
__global__ void sum(const int *a, int *total) { atomicAdd(total, a[0]); }
__global__ void bytes(char *c) { c[threadIdx.x] += 1; }
__global__ void twice(int *c) { c[threadIdx.x] = 1, c[threadIdx.x] += 1; }
__global__ void half(const int *a, int *c) { c[threadIdx.x] = a[threadIdx.x]; } // forgotSizeof -> uninitialized: reads a[8]
__global__ void peek(const int *a, int *c) { *c = *a; }                         // throughCopy -> uninitialized: reads a[0]
__global__ void managed(int *a) { a[threadIdx.x] += 1; }                        // managedUnset -> uninitialized: reads a[3]
__global__ void fields(Padded *p) { p[0].tag = 1, p[0].value = 2, p[1] = p[0]; }

__device__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }
__global__ void addPairs(const float2 *a, float2 *c) { c[0] = a[0] + float2{1, 1.0f * threadIdx.x}; } // structRace -> race: writes c[0]

static void structRace(void) { addPairs<<<1, 2>>>(zeros<float2>(2), zeros<float2>(1)); }
static void counter(void) { count<<<4, 256>>>(zeros<int>(1)); }
static void forgotBlock(void) { local<<<2, 8>>>(zeros<int>(16)); }
static void inPlace(void) { shift<<<1, 8>>>(zeros<int>(9)); }
static void resetInKernel(void) { reset<<<1, 8>>>(zeros<int>(1)); }
static void atomicsAndSharedReads(void) { sum<<<4, 256>>>(zeros<int>(1), zeros<int>(1)); }
static void neighbouringBytes(void) { bytes<<<1, 7>>>(zeros<char>(7)); }

static void successiveLaunches(void)
{
    int *d_c = zeros<int>(9);
    twice<<<1, 8>>>(d_c);
    twice<<<1, 8>>>(d_c + 1);
}

static void forgotSizeof(void)
{
    int host[32] = {0}, *d_a;
    cudaMalloc(&d_a, sizeof host);
    cudaMemcpy(d_a, host, 32, cudaMemcpyHostToDevice);
    half<<<1, 32>>>(d_a, zeros<int>(32));
}

static void throughCopy(void)
{
    int *d_a, *d_b = zeros<int>(1);
    cudaMalloc(&d_a, 4);
    cudaMemcpy(d_b, d_a, 4, cudaMemcpyDeviceToDevice);
    peek<<<1, 1>>>(d_b, zeros<int>(1));
}

static void gridTooSmall(void)
{
    int host[10], *d_c;
    cudaMalloc(&d_c, sizeof host);
    twice<<<10 / 8, 8>>>(d_c);
    cudaMemcpy(host, d_c, sizeof host, cudaMemcpyDeviceToHost); // gridTooSmall -> uninitialized: 2 of 10 elements that nothing has written; the first is c[8]
}

static void managedUnset(void)
{
    int *a;
    cudaMallocManaged(&a, 4 * sizeof(int));
    memset(a, 0, 3 * sizeof(int));
    managed<<<1, 4>>>(a);
}

static void returnedStruct(void)
{
    float2 host, *d_c;
    cudaMalloc(&d_c, sizeof host);
    addPairs<<<1, 1>>>(zeros<float2>(2), d_c);
    cudaMemcpy(&host, d_c, sizeof host, cudaMemcpyDeviceToHost);
}

static void padding(void)
{
    Padded host[2], *d_p;
    cudaMalloc(&d_p, sizeof host);
    fields<<<1, 1>>>(d_p);
    cudaMemcpy(host, d_p, sizeof host, cudaMemcpyDeviceToHost);
}

int main(int argc, char **argv)
{
    CASE(counter);
    CASE(forgotBlock);
    CASE(inPlace);
    CASE(resetInKernel);
    CASE(atomicsAndSharedReads);
    CASE(neighbouringBytes);
    CASE(successiveLaunches);
    CASE(forgotSizeof);
    CASE(throughCopy);
    CASE(gridTooSmall);
    CASE(managedUnset);
    CASE(padding);
    CASE(structRace);
    CASE(returnedStruct);
    return finish();
}
