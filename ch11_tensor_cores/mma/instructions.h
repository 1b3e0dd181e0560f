// The instructions of matmulMma. All 32 lanes of a warp make an mma or an ldmatrix together.
#pragma once

#include "../pieces.h"
#include "../stage.h"

// For an older GPU the kernels are left empty, and the host does not launch them.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= INPUT_ARCHITECTURE
#define HAS_MMA

// sums += a b, where a is 16 x 16, b is 16 x 8 and sums is 16 x 8. A register holds two inputs.
__device__ __forceinline__ void mma(float sums[4], const unsigned a[4], const unsigned b[2])
{
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32." INPUT_IN_PTX "." INPUT_IN_PTX ".f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else // a T4 or an RTX 20 takes 8 terms at a time
    for (int part = 0; part < 2; part++)
        asm("mma.sync.aligned.m16n8k8.row.col.f32." INPUT_IN_PTX "." INPUT_IN_PTX ".f32 "
            "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
            : "r"(a[2 * part]), "r"(a[2 * part + 1]), "r"(b[part]));
#endif
}

// Loads four matrices of 8 x 8, one into each register. Lanes 0 to 7 give the addresses of the
// first one's rows, lanes 8 to 15 those of the second's, and so on.
__device__ __forceinline__ void ldmatrix(unsigned r[4], const Input *row)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(inShared(row))
                 : "memory");
}

__device__ __forceinline__ void ldmatrixTransposed(unsigned r[4], const Input *row)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(inShared(row))
                 : "memory");
}

// It does what requestPiece does. The last operand is the bytes to read, and the rest become zeros.
__device__ __forceinline__ void cpAsync(Input *to, const Input *matrix, int rows, int cols, int row,
                                        int col)
{
#if __CUDA_ARCH__ >= 800
    const Input *from = &matrix[(size_t)row * cols + col];
    int bytes = row < rows && col < cols ? 16 : 0;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(inShared(to)), "l"(from),
                 "r"(bytes)
                 : "memory");
#else // a T4 or an RTX 20 lacks it
    requestPiece(to, matrix, rows, cols, row, col);
#endif
}
#endif
