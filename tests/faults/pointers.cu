#include "cases.h"

#include <vector>

struct Matrix {
    int width;
    float *elements;
};
static float global[8];
static const float constants[8] = {1};

__global__ void onHeap(float *c) { c[threadIdx.x] = 1; }       // heap -> host-pointer: writes c[0], which is host memory (8 times
__global__ void onStack(float *c) { c[2] = 1; }                // stack -> host-pointer: writes c[2]
__global__ void onGlobal(float *c) { c[0] = 1; }               // globalArray -> host-pointer: host memory
__global__ void onConst(const float *a, float *c) { *c = *a; } // constArray -> host-pointer: reads a[0]
__global__ void onNull(float *c) { c[1] = 1; }                 // null -> host-pointer: the pointer is NULL
__global__ void byValue(Matrix m) { m.elements[0] = 1; }       // inStruct -> host-pointer: host memory
__global__ void byPointer(Matrix *m) { m->elements[0] = 1; }   // inCopiedStruct -> host-pointer: host memory
__global__ void late(float *c) { c[0] = 1; }                   // launchAfterFree -> use-after-free: writes c[0], which has been freed
__global__ void fine(float *c)
{
    float scratch[4] = {1, 2, 3, 4};
    const char *text = "text";
    c[0] = scratch[threadIdx.x % 4] + (float)text[threadIdx.x];
}

static void heap(void)
{
    std::vector<float> host(8);
    onHeap<<<1, 8>>>(host.data());
    cudaDeviceSynchronize();
}

static void stack(void)
{
    float host[8];
    onStack<<<1, 1>>>(host);
    cudaDeviceSynchronize();
}

static void globalArray(void) { onGlobal<<<1, 1>>>(global); }
static void constArray(void) { onConst<<<1, 1>>>(constants, zeros<float>(1)); }
static void null(void) { onNull<<<1, 1>>>(NULL); }
static void inStruct(void) { byValue<<<1, 1>>>(Matrix{8, global}); }
static void localsAndLiterals(void) { fine<<<1, 1>>>(zeros<float>(1)); }

static void inCopiedStruct(void)
{
    Matrix host = {8, global}, *d_m = zeros<Matrix>(1);
    cudaMemcpy(d_m, &host, sizeof host, cudaMemcpyHostToDevice);
    byPointer<<<1, 1>>>(d_m);
}

static void launchAfterFree(void)
{
    float *d_c = zeros<float>(1);
    cudaFree(d_c);
    zeros<float>(1);
    late<<<1, 1>>>(d_c);
}

static void hostReads(void)
{
    float *d_c = zeros<float>(8);
    printf("%f\n", d_c[2]); // hostReads -> device-pointer: at byte 8
}

static void hostMemcpy(void)
{
    float *d_c = zeros<float>(8);
    volatile size_t bytes = sizeof global;
    memcpy(d_c, global, bytes); // hostMemcpy -> device-pointer: host code touches device memory
}

static void plainFree(void)
{
    free(zeros<float>(8)); // plainFree -> device-pointer: host code touches device memory
}

static void pinnedAfterFree(void)
{
    float *pinned;
    cudaMallocHost(&pinned, 4);
    cudaFreeHost(pinned);
    *pinned = 1; // pinnedAfterFree -> use-after-free: has been freed
}

int main(int argc, char **argv)
{
    CASE(heap);
    CASE(stack);
    CASE(globalArray);
    CASE(constArray);
    CASE(null);
    CASE(inStruct);
    CASE(localsAndLiterals);
    CASE(inCopiedStruct);
    CASE(launchAfterFree);
    CASE(hostReads);
    CASE(hostMemcpy);
    CASE(plainFree);
    CASE(pinnedAfterFree);
    return finish();
}
