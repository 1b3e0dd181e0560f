// The ways in which first-week programs write kernels and launches. nvcc is the judge of what is
// valid, and the emulator must give the same answers.
#include "../expect.h"
#include "common.h"
#include "launchInHeader.h"

#include <sstream>
#include <vector>

// clang-format off
__device__ int counter = 5, table[3] = {1, 2, 3};
__constant__ float weights[2];
static __device__ const int primes[] = {2, 3, 5};

struct Pair {
    int *out;
    int value;
    __host__ __device__ int twice() const { return 2 * value; }
};

namespace maths {
template <typename T, int FACTOR> __global__ void scale(T *out, T value) { *out = value * FACTOR; }
template <> __global__ void scale<int, 0>(int *out, int) { *out = -1; }
} // namespace maths

void __global__ put(int *out, int value = 7);
void __global__ put(int *out, int value) { *out = value; }
__global__ void byReference(int &out, const int in) { out = in; }
__global__ void byStruct(Pair pair) { *pair.out = pair.twice(); }
extern "C" __global__ void __launch_bounds__(64) isNull(int *__restrict__ out, const float *maybe) { *out = maybe == NULL; }
static __global__ void overloaded(int *out, int) { *out = 1; }
static __global__ void overloaded(int *out, float) { *out = 2; }
__global__ void ownArguments(int out[], int step) { out += threadIdx.x; step += threadIdx.x; *out = step; }
__global__ void useSymbols(int *out) { *out = ++counter + table[2] + (int)weights[1] + primes[threadIdx.x + 1]; }
__global__ void countCalls(int *out) { static int calls = 10; *out = ++calls; }
template <class F> __global__ void apply(int *out, F f) { *out = f(20); }
struct PlusOne { __device__ int operator()(int x) const { return x + 1; } };

__global__ void atomics(int *out)
{
    int id = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    atomicAdd(&out[0], 1);
    atomicMax(&out[1], id);
    atomicOr(&out[2], 1 << id % 4);
    atomicCAS(&out[3], 0, 9);
}

__global__ void mathematics(int *out)
{
    float4 v = make_float4(rsqrtf(0.25f), __expf(0), fmaxf(3, -1), __fdividef(8, 2));
    *out = __float2int_rn(v.x + v.y + v.z + v.w) + min(1, 2) + max(3u, 4u) + __popc(7) + warpSize;
}

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
static int *d_out;

static int result(int index = 0)
{
    int value;
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&value, d_out + index, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

template <class T> struct Box { T value; };
template <class T> std::ostream &operator<<(std::ostream &out, Box<T> box) { return out << box.value; }

static void launchSyntax(void)
{
    put<<<1, 1>>>(d_out);                                     EXPECT(result() == 7);
    put << <1, 1 >> > (d_out, 1);                             EXPECT(result() == 1);
    put<<<64 >> 6, dim3(1, 1), 0>>>(d_out, 2);                EXPECT(result() == 2);
    ::put<<<1 > 0 ? 1 : 2, // not a <<<launch>>>
            1, 0, NULL>>>(d_out, 3);                          EXPECT(result() == 3);
    switch (result()) { case 3:put<<<1,1>>>(d_out, 4); }      EXPECT(result() == 4);
    if (result() == 0) put<<<1, 1>>>(d_out, 0); else put<<<1, 1>>>(d_out, 5);
    EXPECT(result() == 5);
    LAUNCH(put, d_out, 6);                                    EXPECT(result() == 6);
    void (*kernels[])(int *, int) = {put};
    kernels[0]<<<1, 1>>>(d_out, 8);                           EXPECT(result() == 8);
    if (d_out) (*kernels[0])<<<1, 1>>>(d_out, 9);
    EXPECT(result() == 9);
    launchFromHeader(d_out);                                  EXPECT(result() == 1'000);
    EXPECT(strlen("k<<<1, 1>>>()") == 13 && strlen(R"x(")<<<)x") == 5 && '"' == 34);
    std::ostringstream text;
    operator<<<int>(text, Box<int>{12});                      EXPECT(text.str() == "12");
}

static void arguments(void)
{
    std::vector<Box<Box<int>>> nested(1);
    maths::scale<int, (3 > 2) + 2><<<nested.size(), 1>>>(d_out, 4); EXPECT(result() == 12);
    maths::scale<int, 0><<<1, 1>>>(d_out, 4);                 EXPECT(result() == -1);
    byReference<<<1, 1>>>(*d_out, 77);                        EXPECT(result() == 77);
    Pair pair = {d_out, 21};
    byStruct<<<1, 1>>>(pair);
    pair.value = 0;                                           EXPECT(result() == 42 + pair.value);
    isNull<<<1, 1>>>(d_out, NULL);                            EXPECT(result() == 1);
    overloaded<<<1, 1>>>(d_out, 0.5f);                        EXPECT(result() == 2);
    overloaded<<<1, 1>>>(d_out, 5);                           EXPECT(result() == 1);
    ownArguments<<<1, 4>>>(d_out, 10);                        EXPECT(result(3) == 13);
    apply<<<1, 1>>>(d_out, PlusOne());                        EXPECT(result() == 21);
}

static void library(void)
{
    const float host[] = {0, 100};
    int after = 0;
    CHECK(cudaMemcpyToSymbol(weights, host, sizeof host));
    useSymbols<<<1, 1>>>(d_out);                              EXPECT(result() == 112);
    CHECK(cudaMemcpyFromSymbol(&after, counter, sizeof after)); EXPECT(after == 6);
    countCalls<<<1, 1>>>(d_out);
    countCalls<<<1, 1>>>(d_out);                              EXPECT(result() == 12);
    CHECK(cudaMemset(d_out, 0, 4 * sizeof(int)));
    atomics<<<3, 50>>>(d_out);
    EXPECT(result(0) == 150 && result(1) == 149 && result(2) == 15 && result(3) == 9);
    mathematics<<<1, 1>>>(d_out);                             EXPECT(result() == 50);
    EXPECT(alignof(float4) == 16 && alignof(int2) == 8 && sizeof(float3) == 12);
}
// clang-format on

int main(void)
{
    CHECK(cudaMalloc(&d_out, 4 * sizeof(int)));
    launchSyntax();
    arguments();
    library();
    CHECK(cudaFree(d_out));
    return expectStatus();
}
