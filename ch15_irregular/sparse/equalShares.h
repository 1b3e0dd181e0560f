// Step 3: the work is a list of all the entries, with a mark after each row. Every block gets a
// tile of that list, whatever the rows' lengths are.
#pragma once

#include "../../ch12_attention/rowReductions.h"
#include "../../common/lab.h"
#include "csr.h"

// A tile leaves 32 of the block's places free, so that its loads can start at a cache line.
enum { SHARE_THREADS = 512, ITEMS_EACH = 8, PLACES = SHARE_THREADS * ITEMS_EACH };
enum { SHARE_TILE = PLACES - 32 };

static inline int countShares(Csr A) { return (int)blocksFor(A.rows + A.entries, SHARE_TILE); }

// The mark of row r is item rowStarts[r + 1] + r of the list, so a search
// finds how many rows have ended before each tile. This depends on A alone, and is done once.
__global__ void findFirstRows(int *firstRows, // [tiles + 1]
                              int tiles, Csr A)
{
    int tile = blockIdx.x * blockDim.x + threadIdx.x, low = 0, high = A.rows;
    if (tile > tiles) return;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (A.rowStarts[middle + 1] + middle < tile * SHARE_TILE)
            low = middle + 1;
        else
            high = middle;
    }
    firstRows[tile] = low;
}

// One float of padding after every 32 keeps rows of 16 or 32 entries from meeting in a bank.
__device__ inline int spaced(unsigned i) { return i + i / 32; }

// Every lane names some of the products, and gets their sum. It adds a few by itself. Where a lane
// has many, the whole warp helps.
__device__ inline float sumOfRange(const float *products, int begin, int end)
{
    int lane = threadIdx.x % 32;
    bool isLong = end - begin > 32;
    float sum = 0;
    for (int i = begin; i < end && !isLong; i++) sum += products[spaced(i)];
    for (unsigned waiting = __ballot_sync(0xFFFFFFFF, isLong); waiting; waiting &= waiting - 1) {
        int owner = __ffs(waiting) - 1, last = __shfl_sync(0xFFFFFFFF, end, owner);
        float part = 0;
        for (int i = __shfl_sync(0xFFFFFFFF, begin, owner) + lane; i < last; i += 32)
            part += products[spaced(i)];
        part = warpSum(part);
        if (lane == owner) sum = part;
    }
    return sum;
}

// A tile's last row goes on in the next tile. The sum of its part here is the tile's carry.
__global__ void __launch_bounds__(SHARE_THREADS)
    equalShares(float *y, float *carries, const int *firstRows, Csr A, const float *x)
{
    // 1. The items before the tile are rows' marks or entries. The block goes back to the start of
    //    a line, and the few entries that it gets that way are never added.
    __shared__ float products[PLACES + PLACES / 32];
    int firstRow = firstRows[blockIdx.x], lastRow = firstRows[blockIdx.x + 1];
    int firstOwn = blockIdx.x * SHARE_TILE - firstRow, first = firstOwn / 32 * 32;
    int count = min((blockIdx.x + 1) * SHARE_TILE - lastRow, A.entries) - first;

    // 2. Neighbouring threads multiply neighbouring entries, with no thought for the rows. The
    //    matrix is read once, and __ldcs lets the caches keep x in its place.
    int columns[ITEMS_EACH];
    float values[ITEMS_EACH];
    for (int k = 0, i = threadIdx.x; k < ITEMS_EACH; k++, i += SHARE_THREADS) {
        columns[k] = i < count ? __ldcs(&A.columns[first + i]) : -1;
        values[k] = i < count ? __ldcs(&A.values[first + i]) : 0;
    }
    for (int k = 0; k < ITEMS_EACH; k++) values[k] *= columns[k] >= 0 ? x[columns[k]] : 0;
    for (int k = 0; k < ITEMS_EACH; k++)
        products[spaced(threadIdx.x + k * SHARE_THREADS)] = values[k];
    __syncthreads();

    // 3. Now a thread takes a row, or as much of it as lies in the tile.
    for (int top = firstRow + threadIdx.x / 32 * 32; top <= lastRow; top += SHARE_THREADS) {
        int row = top + threadIdx.x % 32;
        int begin = row <= lastRow ? max(A.rowStarts[row], firstOwn) - first : count;
        int end = row < lastRow ? A.rowStarts[row + 1] - first : count;
        float sum = sumOfRange(products, begin, end);
        if (row < lastRow) y[row] = sum;
        if (row == lastRow) carries[blockIdx.x] = sum;
    }
}

// A warp for each tile. If the tile's first row ends in it, that gets the carries of the tiles
// before.
__global__ void addCarries(float *y, const float *carries, const int *firstRows, int tiles, Csr A)
{
    int tile = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
    if (tile >= tiles || firstRows[tile] == firstRows[tile + 1]) return;
    int row = firstRows[tile];
    float sum = 0;
    for (int t = (A.rowStarts[row] + row) / SHARE_TILE + lane; t < tile; t += 32) sum += carries[t];
    sum = warpSum(sum);
    if (lane == 0) y[row] += sum;
}

typedef struct {
    int tiles;
    int *firstRows; // [tiles + 1]
    float *carries; // [tiles]
} Shares;

static inline Shares planShares(Csr d_A)
{
    Shares shares = {countShares(d_A), NULL, NULL};
    CHECK(cudaMalloc(&shares.firstRows, (shares.tiles + 1) * sizeof(int)));
    CHECK(cudaMalloc(&shares.carries, shares.tiles * sizeof(float)));
    findFirstRows<<<blocksFor(shares.tiles + 1, 128), 128>>>(shares.firstRows, shares.tiles, d_A);
    return shares;
}

static inline void multiplyInShares(float *d_y, Csr d_A, const float *d_x, Shares shares)
{
    equalShares<<<shares.tiles, SHARE_THREADS>>>(d_y, shares.carries, shares.firstRows, d_A, d_x);
    addCarries<<<blocksFor(shares.tiles, 8), 256>>>(d_y, shares.carries, shares.firstRows,
                                                    shares.tiles, d_A);
}

static inline void freeShares(Shares shares)
{
    CHECK(cudaFree(shares.firstRows));
    CHECK(cudaFree(shares.carries));
}
