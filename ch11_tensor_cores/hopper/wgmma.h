// Products by a warpgroup, which is four warps. Its tensor cores read A and B from shared memory by
// themselves, and add to sums in the threads' registers.
#pragma once

#include "barriers.h"

// Says where a tile lies, in units of 16 bytes. Its rows are 128 bytes long and swizzled, so each
// group of eight rows takes 1024. A tile that is wider than that consists of boxes side by side.
__device__ inline uint64_t describeTile(const void *start, uint64_t boxBytes)
{
    const uint64_t groupBytes = 1024, swizzleOf128 = 1;
    return (inShared(start) & 0x3FFFF) / 16 | boxBytes / 16 << 16 | groupBytes / 16 << 32 |
           swizzleOf128 << 62;
}

__device__ inline void beginProducts(void)
{
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

// PTX names each register of the sums, and C names each operand. These macros write the lists.
#define PLACES_32                                                                                \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
    "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define PLACES_64                                                                                  \
    PLACES_32 ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, " \
              "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define PLACES_96                                                                                  \
    PLACES_64 ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, " \
              "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define PLACES_128                                                                             \
    PLACES_96 ", %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, "   \
              "%109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, " \
              "%122, %123, %124, %125, %126, %127"
#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 4), SUMS_4((i) + 8), SUMS_4((i) + 12)
#define SUMS_32(i) SUMS_16(i), SUMS_16((i) + 16)
#define SUMS_64(i) SUMS_32(i), SUMS_32((i) + 32)
#define SUMS_96(i) SUMS_64(i), SUMS_32((i) + 64)
#define SUMS_128(i) SUMS_64(i), SUMS_64((i) + 64)

// The last four numbers say: negate neither; A's rows run along k; B's do not.
#define WGMMA(N, COUNT, TILES, ADDS)                                                             \
    asm volatile("{ .reg .pred p; setp.ne.b32 p, " ADDS ", 0;\n"                                 \
                 "wgmma.mma_async.sync.aligned.m64n" #N "k16.f32." INPUT_IN_PTX "." INPUT_IN_PTX \
                 " {" PLACES_##COUNT "}, " TILES ", p, 1, 1, 0, 1; }"                            \
                 : SUMS_##COUNT(0)                                                               \
                 : "l"(a), "l"(b), "r"(adds))

// Starts the product of 64 x 16 elements of A and 16 x BN of B. Each thread has BN / 2 of the sums.
// Unless it `adds`, it replaces them.
template <int BN>
__device__ __forceinline__ void startProduct(float *sums, uint64_t a, uint64_t b, int adds)
{
    static_assert(BN % 64 == 0 && BN <= 256, "each width needs a line here");
    if (BN == 64) WGMMA(64, 32, "%32, %33", "%34");
    if (BN == 128) WGMMA(128, 64, "%64, %65", "%66");
    if (BN == 192) WGMMA(192, 96, "%96, %97", "%98");
    if (BN == 256) WGMMA(256, 128, "%128, %129", "%130");
}

// The products that were started since the last call become a group.
__device__ inline void commitProducts(void)
{
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// It makes no instruction, but the compiler must have these values ready here, and take them as
// new.
template <int COUNT> __device__ __forceinline__ void pin(float *values)
{
#pragma unroll
    for (int i = 0; i < COUNT; i++) asm volatile("" : "+f"(values[i]));
}

// Waits until at most the last PENDING groups are still running.
template <int PENDING> __device__ __forceinline__ void waitForProducts(void)
{
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// The same, before a read of the sums that the ended groups have made.
template <int PENDING, int COUNT> __device__ __forceinline__ void waitForSums(float *sums)
{
    waitForProducts<PENDING>();
    pin<COUNT>(sums);
}

// Each warpgroup multiplies its 64 rows of A's tile by all of B's.
template <int BM, int BN>
__device__ __forceinline__ void startStage(float *sums, const Stage<BM, BN> *stage, bool adds)
{
    int row = threadIdx.x / 128 * 64;
    uint64_t a = describeTile(stage->a[row], 16);
    uint64_t b = describeTile(stage->b, sizeof stage->b[0]);
    beginProducts();
#pragma unroll
    for (int k = 0; k < BK; k += 16) {
        startProduct<BN>(sums, a, b, adds || k > 0);
        a += 16 * sizeof(Input) / 16;         // 16 columns on, in units of 16 bytes
        b += 16 * sizeof stage->b[0][0] / 16; // 16 rows down
    }
    commitProducts();
}

template <int BM, int BN>
__device__ __forceinline__ void multiplyStage(float *sums, const Stage<BM, BN> *stage, bool adds)
{
    startStage(sums, stage, adds);
    waitForSums<0, BN / 2>(sums);
}
