// The fast products take a matrix in pieces of eight weights. A block has a few rows, and its
// threads share out their pieces. BITS is the size of a weight, which is 16 until step 7.
#pragma once

#include "../../ch12_attention/rowReductions.h"
#include "../model.h"

enum { BLOCK_ROWS = 8, MAX_PRODUCT_THREADS = 256 };

// A thread for each piece of a row, up to a limit.
static inline unsigned threadsForPieces(int cols)
{
    unsigned wanted = blocksFor(cols / 8, 32) * 32, most = MAX_PRODUCT_THREADS;
    return wanted < most ? wanted : most;
}

// The same piece of each of the block's rows. These loads are all in flight together. No weight is
// read twice, and __ldcs tells the caches that they need not keep it.
template <int BITS>
__device__ __forceinline__ void loadPieces(uint4 pieces[BLOCK_ROWS], const void *matrix, int rows,
                                           int piecesInRow, int piece)
{
    unsigned firstRow = blockIdx.x * BLOCK_ROWS, rowBytes = piecesInRow * 8 * (BITS / 8);
    const char *ofBlock = (const char *)matrix + (size_t)firstRow * rowBytes;
    for (unsigned r = 0; r < BLOCK_ROWS; r++) {
        unsigned at = min(r, rows - 1 - firstRow) * piecesInRow + piece;
        if (BITS == 16) {
            pieces[r] = __ldcs((const uint4 *)ofBlock + at);
        } else {
            uint2 bytes = __ldcs((const uint2 *)ofBlock + at);
            pieces[r] = make_uint4(bytes.x, bytes.y, 0, 0);
        }
    }
}

// Weight i of a piece.
template <int BITS> __device__ __forceinline__ float weightIn(uint4 piece, int i)
{
    const unsigned words[] = {piece.x, piece.y, piece.z, piece.w};
    // A bfloat16 is the upper half of a float.
    if (BITS == 16) return __uint_as_float(i % 2 ? words[i / 2] & 0xFFFF0000 : words[i / 2] << 16);
    // A cast from an integer is slow. With these upper bits, a float is 2^23 plus its last byte.
    unsigned bits = __byte_perm(words[i / 4], 0x4B000000, 0x7440 + i % 4);
    return __uint_as_float(bits) - (8388608 + ZERO_POINT);
}

__device__ __forceinline__ void loadInputs(float inputs[8], const float *x)
{
    for (int i = 0; i < 8; i += 4) {
        float4 four = *(const float4 *)&x[i];
        inputs[i] = four.x, inputs[i + 1] = four.y, inputs[i + 2] = four.z, inputs[i + 3] = four.w;
    }
}

template <int BITS>
__device__ __forceinline__ void addProducts(float sums[BLOCK_ROWS], const uint4 pieces[BLOCK_ROWS],
                                            const float inputs[8])
{
#pragma unroll
    for (int r = 0; r < BLOCK_ROWS; r++)
#pragma unroll
        for (int i = 0; i < 8; i++) sums[r] += weightIn<BITS>(pieces[r], i) * inputs[i];
}

// Gives a lane the warp's total of sum `lane % BLOCK_ROWS`. In each round it keeps half of its
// sums, and hands the others to a partner. That takes 9 shuffles, where a warpSum of each would
// take 40.
__device__ __forceinline__ float totalOverWarp(float sums[BLOCK_ROWS])
{
#pragma unroll
    for (int kept = BLOCK_ROWS / 2; kept > 0; kept /= 2)
        for (int r = 0; r < kept; r++) {
            bool keepsUpper = threadIdx.x & kept;
            float lower = sums[r], upper = sums[r + kept];
            float partners = __shfl_xor_sync(0xFFFFFFFF, keepsUpper ? lower : upper, kept);
            sums[r] = (keepsUpper ? upper : lower) + partners;
        }
    for (int bit = BLOCK_ROWS; bit < 32; bit *= 2)
        sums[0] += __shfl_xor_sync(0xFFFFFFFF, sums[0], bit);
    return sums[0];
}

// Each lane of the first warp gets the total of what that lane has brought in all the warps.
__device__ __forceinline__ float totalOverBlock(float value)
{
    __shared__ float values[MAX_PRODUCT_THREADS];
    values[threadIdx.x] = value;
    __syncthreads();
    if (threadIdx.x < 32)
        for (unsigned i = threadIdx.x + 32; i < blockDim.x; i += 32) value += values[i];
    return value;
}
