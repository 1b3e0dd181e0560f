// The fast products take a matrix in pieces of 16 bytes. A block has a few rows, and its threads
// share out their pieces. BITS is the size of a weight, which is 16 until step 7.
#pragma once

#include "../../ch12_attention/rowReductions.h"
#include "../model.h"

enum { BLOCK_ROWS = 4, MAX_PRODUCT_THREADS = 256 };

// A thread for each piece of a row, up to a limit. A row of bytes has half the pieces, so it gets
// half the threads.
template <int BITS> static inline unsigned threadsForPieces(int cols)
{
    unsigned wanted = blocksFor(cols / (128 / BITS), 32) * 32,
             most = MAX_PRODUCT_THREADS * BITS / 16;
    return wanted < most ? wanted : most;
}

// The same piece of each of the block's rows. These loads are all in flight together. No weight is
// read twice, and __ldcs tells the caches that they need not keep it.
__device__ __forceinline__ void loadPieces(uint4 pieces[BLOCK_ROWS], const void *matrix, int rows,
                                           int piecesInRow, int piece)
{
    for (int r = 0; r < BLOCK_ROWS; r++) {
        int row = min(blockIdx.x * BLOCK_ROWS + r, rows - 1);
        pieces[r] = __ldcs((const uint4 *)matrix + (size_t)row * piecesInRow + piece);
    }
}

// Weight i of a piece.
template <int BITS> __device__ __forceinline__ float weightIn(uint4 piece, int i)
{
    const unsigned words[] = {piece.x, piece.y, piece.z, piece.w};
    // A bfloat16 is the upper half of a float.
    if (BITS == 16) return __uint_as_float(i % 2 ? words[i / 2] & 0xFFFF0000 : words[i / 2] << 16);
    // A cast from an integer is slow. With these upper bits, a float is 2^23 plus its last byte.
    unsigned bits = __byte_perm(words[i / 4] ^ 0x80808080, 0x4B000000, 0x7440 + i % 4);
    return __uint_as_float(bits) - (8388608 + 128);
}

template <int COUNT> __device__ __forceinline__ void loadFloats(float *to, const float *from)
{
    for (int i = 0; i < COUNT; i += 4) {
        float4 four = *(const float4 *)&from[i];
        to[i] = four.x, to[i + 1] = four.y, to[i + 2] = four.z, to[i + 3] = four.w;
    }
}

template <int BITS>
__device__ __forceinline__ void addProducts(float sums[BLOCK_ROWS], const uint4 pieces[BLOCK_ROWS],
                                            const float *inputs)
{
#pragma unroll
    for (int r = 0; r < BLOCK_ROWS; r++)
#pragma unroll
        for (int i = 0; i < 128 / BITS; i++) sums[r] += weightIn<BITS>(pieces[r], i) * inputs[i];
}

// Every thread brings COUNT sums. In the first warp, lane i gets the block's total of sum i.
template <int COUNT> __device__ __forceinline__ float totalOverBlock(const float *sums)
{
    __shared__ float ofWarp[MAX_PRODUCT_THREADS / 32][COUNT];
    for (int i = 0; i < COUNT; i++) {
        float sum = warpSum(sums[i]);
        if (threadIdx.x % 32 == 0) ofWarp[threadIdx.x / 32][i] = sum;
    }
    __syncthreads();
    float total = 0;
    if (threadIdx.x < COUNT)
        for (unsigned warp = 0; warp < blockDim.x / 32; warp++) total += ofWarp[warp][threadIdx.x];
    return total;
}
