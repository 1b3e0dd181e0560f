#include "cases.h"

struct Triple {
    float x, y, z;
};
__device__ int table[4];

__global__ void past(float *c) { c[blockIdx.x * blockDim.x + threadIdx.x] = 1; } // unguarded -> out-of-bounds: in past, thread 232 of block 3 writes c[1000], but there is room for 1000 elements (24 times
__global__ void flood(int *c) { c[blockIdx.x * blockDim.x + threadIdx.x] = 1; }  // million -> out-of-bounds: (1048575 times
__global__ void before(const int *__restrict__ a, int *c) { *c = a[-1]; }        // minusOne -> out-of-bounds: reads a[-1]
__global__ void byte(char *c) { c[5] = 1; }                                      // oneByte -> out-of-bounds: c[5]
__global__ void far(int *c) { c[2000000000] = 1; }                               // wild -> out-of-bounds: c[2000000000]
__global__ void wide(float *c) { *(float4 *)&c[4] = make_float4(1, 2, 3, 4); }   // straddle -> out-of-bounds: c[4]
__global__ void copy(Triple *c) { c[0] = c[2]; }                                 // wholeStruct -> out-of-bounds: reads c[2]
__global__ void bump(int *c) { atomicAdd(&c[1], 1); }                            // atomic -> out-of-bounds: updates c[1]
__global__ void symbol(void) { table[threadIdx.x] = 1; }                         // variable -> out-of-bounds: table[4]
__global__ void rows(int *c) { c[threadIdx.y * 4 + threadIdx.x] = 1; }           // twoD -> out-of-bounds: thread (3, 1) of block 0

static void unguarded(void) { past<<<4, 256>>>(zeros<float>(1000)); }
static void million(void) { flood<<<1024, 1024>>>(zeros<int>(1)); }
static void minusOne(void) { before<<<1, 1>>>(zeros<int>(64), zeros<int>(1)); }
static void oneByte(void) { byte<<<1, 1>>>(zeros<char>(5)); }
static void wild(void) { far<<<1, 1>>>(zeros<int>(1)); }
static void straddle(void) { wide<<<1, 1>>>(zeros<float>(7)); }
static void wholeStruct(void) { copy<<<1, 1>>>(zeros<Triple>(2)); }
static void atomic(void) { bump<<<1, 1>>>(zeros<int>(1)); }
static void variable(void) { symbol<<<1, 5>>>(); }
static void twoD(void) { rows<<<1, dim3(4, 2)>>>(zeros<int>(7)); }
static void exactFit(void) { past<<<4, 256>>>(zeros<float>(1024)); }

int main(int argc, char **argv)
{
    CASE(unguarded);
    CASE(million);
    CASE(minusOne);
    CASE(oneByte);
    CASE(wild);
    CASE(straddle);
    CASE(wholeStruct);
    CASE(atomic);
    CASE(variable);
    CASE(twoD);
    CASE(exactFit);
    return finish();
}
