// cuda_fp16.h.
#include "support.h"

#include <cuda_fp16.h>
#include <math.h>

// Older GPUs lack much of this, so the test is skipped there.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600

__device__ unsigned bits(half value) { return __half_as_ushort(value); }

// One thread for each half. `one` is an argument, so that the compiler cannot do the work itself.
__global__ void convert(float one)
{
    unsigned own = blockIdx.x * blockDim.x + threadIdx.x;
    half value = __ushort_as_half((unsigned short)own);
    float wide = __half2float(value) * one;
    HOLDS(__hisnan(value) == isnan(wide) && (isnan(wide) || bits(__float2half(wide)) == own));
    if (own >= 0x7BFF) return;
    float tie = (wide + __half2float(__ushort_as_half((unsigned short)(own + 1)))) / 2;
    HOLDS(bits(__float2half(tie)) == own + own % 2);
    HOLDS(bits(__double2half(tie * (1 + 1e-12))) == own + 1);
    HOLDS(bits(__float2half_rz(tie)) == own && bits(__float2half_ru(tie)) == own + 1);
    HOLDS(bits(__float2half_rd(-tie)) == 0x8001 + own);
    if (own > 0) return;
    HOLDS(bits(one) == 0x3C00 && bits(0x1p-24f * one) == 1 && bits(0x1p-26f * one) == 0);
    HOLDS(__hisinf(65520 * one) == 1 && bits(__float2half_rz(1e30f * one)) == 0x7BFF);
    HOLDS((float)__int2half_rn(2049) == 2048 && (float)__int2half_ru(2049) == 2050);
    HOLDS(__half2int_rn(2.5f * one) == 2 && __half2int_rd(-0.1f * one) == -1);
    HOLDS(__half2short_rz(4e4f * one) == 32767 && __half2uint_rz(-3 * one) == 0);
    HOLDS(__half2int_rz(NAN * one) == 0 && (int)half(-7.9f * one) == -7);
}

static void conversions(void)
{
    convert<<<256, 256>>>(1);
    EXPECT(held());
    EXPECT(__half2float(__float2half(0.1f)) == 0.0999755859375f);
}

__global__ void calculate(half one, half nan)
{
    half zero = 0.0f, three = 3.0f, big = 2048, next = __ushort_as_half(0x3C01);
    HOLDS(big + one == big && (float)(big + three) == 2052 && bits(one / three) == 0x3555);
    HOLDS((float)__hfma(next, next, -(next + next - one)) == 0x1p-20f); // it rounds once
    HOLDS(__hadd_sat(one, one) == one && __hmul_sat(nan, one) == zero);
    HOLDS(__hmax(nan, one) == one && bits(__hmin(zero, -zero)) == 0x8000);
    HOLDS(!__hne(nan, one) && __hneu(nan, one) && nan != one && __hltu(nan, one) && !(nan < one));
    HOLDS(hsqrt(three * three) == three && hexp(zero) == one && hrint(three / big) == zero);
    half2 pair = __halves2half2(one, three), swapped = __lowhigh2highlow(pair);
    HOLDS(__hfma2(pair, pair, swapped) == __floats2half2_rn(4, 10));
    HOLDS(__hlt2(pair, swapped) == __floats2half2_rn(1, 0) && !__hblt2(pair, swapped));
    HOLDS(__high2float(pair * pair) == 9 && __half22float2(-pair).x == -1);
}

static void arithmetic(void)
{
    calculate<<<1, 1>>>(__float2half(1), __float2half(NAN));
    EXPECT(held());
}

__global__ void count(half2 *total)
{
    __shared__ half ones[64];
    ones[threadIdx.x] = 1.0f;
    __syncthreads();
    half sum = ones[63 - threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(ALL_LANES, sum, distance);
    if (threadIdx.x % 32 == 0) atomicAdd(total, __halves2half2(sum, ones[0]));
}

static void kernels(void)
{
    half2 total, *d_total = (half2 *)newZeros(1);
    count<<<1000, 64>>>(d_total);
    CHECK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_total));
    EXPECT(__low2float(total) == 64000 && __high2float(total) == 2000);
}

int main(int argc, char **argv)
{
    int major = 0;
    countDevices();
    CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    if (major < 6) return PRIMER_EXIT_NO_GPU;
    CASE(conversions);
    CASE(arithmetic);
    CASE(kernels);
    return expectStatus();
}
#endif
