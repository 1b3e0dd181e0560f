// __CUDA_ARCH__ is defined for device code and not for host code, wherever the #if stands.
#include "result.h"

#ifdef __CUDA_ARCH__
#define ANYWHERE __host__ __device__
#define SIDE 2
#else
#define ANYWHERE
#define SIDE 1
#endif

// The host's pass takes the first branch, since a macro that is not defined counts as 0.
#if __CUDA_ARCH__ < 350
__device__ int generation(int) { return 0; }
#else
static __device__ int modern(void) { return 6; }
__device__ int generation(int) { return modern(); }
#endif

#ifdef __CUDA_ARCH__
constexpr int tile = 32;
#else
[[maybe_unused]] constexpr int tile = 1;
#endif

ANYWHERE int byMacro(void) { return SIDE; }

namespace shapes
{
template <class T> struct Box {
    T value;
    __host__ __device__ T tagged(void) const
    {
#ifdef __CUDA_ARCH__
        return value + 20 + (T)threadIdx.x;
#else
        return value + 10;
#endif
    }
};
} // namespace shapes

__global__ void inKernel(int *out)
{
    *out = 0;
#if __CUDA_ARCH__ >= 500
#pragma unroll
    for (int i = 0; i < tile; i++) *out += SIDE;
#endif
}

__global__ void calls(int *out, shapes::Box<int> box)
{
    *out = 1000 * generation(0) + 100 * byMacro() + box.tagged();
}

int main(void)
{
    if (cudaFree(NULL) != cudaSuccess) return 77; // no GPU: a skip
    shapes::Box<int> box = {3};
    EXPECT(SIDE == 1 && byMacro() == 1 && box.tagged() == 13);
    EXPECT(RESULT(inKernel) == 64);
    EXPECT(RESULT(calls, box) == 6223);
    return expectStatus();
}
