// The scan in one pass. Each block needs the sum of all earlier tiles, so it has to wait for other
// blocks: first in a chain, and then by looking back.
//
// Try:    scanTuned --n 2^28
// Notice: both kernels move the same bytes. All that differs is how long their blocks wait.
#include "../common/lab.h"
#include "largeTile.h"
#include "mailboxes.h"
#include "support/answers.h"

// Returns the sum of all earlier tiles. It is for a single thread.
__device__ unsigned waitInChain(Mailbox *boxes, unsigned tile, unsigned own)
{
    unsigned before = 0;
    if (tile > 0) {
        while (!*(volatile unsigned *)&boxes[tile - 1].isReady) {
        }
        __threadfence(); // read the sum only after the flag
        before = boxes[tile - 1].through;
    }
    boxes[tile].through = before + own;
    __threadfence(); // raise the flag only after the sum
    atomicExch(&boxes[tile].isReady, 1);
    return before;
}

__device__ __forceinline__ void scanInOnePass(const unsigned *in, unsigned *out, size_t n,
                                              Mailbox *boxes, unsigned *tickets, bool looksBack)
{
    // 1. Tiles go to blocks in the order in which they start, so none waits for one that has not.
    __shared__ unsigned tile, ofWarp[32];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    if (threadIdx.x == 0) tile = atomicAdd(tickets, 1);
    __syncthreads();

    // 2. Load the tile, and add up each warp's part.
    uint4 mine[LOADS];
    unsigned sum = warpScan(loadTile(mine, in, n, tile));
    if (lane == 31) ofWarp[warp] = sum;
    __syncthreads();

    // 3. The first warp finds what comes before each part.
    if (warp == 0) {
        unsigned part = lane < TILE_THREADS / 32 ? ofWarp[lane] : 0, through = warpScan(part);
        unsigned own = __shfl_sync(0xFFFFFFFF, through, 31), before = 0;
        if (looksBack)
            before = lookBack(boxes, tile, own);
        else if (lane == 0)
            before = waitInChain(boxes, tile, own);
        ofWarp[lane] = __shfl_sync(0xFFFFFFFF, before, 0) + through - part;
    }
    __syncthreads();
    scanAndStoreTile(mine, ofWarp[warp], out, n, tile);
}

__global__ void __launch_bounds__(TILE_THREADS, 3)
    scanChained(const unsigned *in, unsigned *out, size_t n, Mailbox *boxes, unsigned *tickets)
{
    scanInOnePass(in, out, n, boxes, tickets, false);
}

__global__ void __launch_bounds__(TILE_THREADS, 3)
    scanTuned(const unsigned *in, unsigned *out, size_t n, Mailbox *boxes, unsigned *tickets)
{
    scanInOnePass(in, out, n, boxes, tickets, true);
}

static const char usage[] =
    "Works out running totals in one pass, with a chain and with look-back.\n"
    "defaults: --n 2^26 --seed 1 --repeat 11 --device 0\n"
    "example:  --n 2^28\n"
    "recorded: ch09_scan/README.md#looking-back\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(unsigned);
    lab.deviceBytesEach = 2 * sizeof(unsigned);
    Options options = startLab(argc, argv, &lab);
    size_t n = options.n, bytes = n * sizeof(unsigned);
    dim3 block(TILE_THREADS), grid(blocksFor(n, TILE));

    // 1. The input and the expected answer. The tickets follow the mailboxes, so that one memset
    //    clears both.
    unsigned *h_in = (unsigned *)hostMalloc(bytes), *hostRef = (unsigned *)hostMalloc(bytes);
    unsigned *gpuRef = (unsigned *)hostMalloc(bytes), *d_in, *d_out;
    size_t boxBytes = grid.x * sizeof(Mailbox) + sizeof(unsigned);
    Mailbox *d_boxes;
    initialBits(h_in, n);
    scanOnHost(h_in, hostRef, n);
    CHECK(cudaMalloc(&d_in, bytes));
    CHECK(cudaMalloc(&d_out, bytes));
    CHECK(cudaMalloc(&d_boxes, boxBytes));
    CHECK(cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice));
    unsigned *d_tickets = (unsigned *)(d_boxes + grid.x);

    bool verified = true;
    for (int tuned = 0; tuned < 2; tuned++) {
        // 2. Launch, with rubbish in the output.
        CHECK(cudaMemset(d_out, 0xFF, bytes));
        Timing timing;
        TIME_ON_GPU(&timing, &options) {
            CHECK(cudaMemsetAsync(d_boxes, 0, boxBytes));
            if (tuned)
                scanTuned<<<grid, block>>>(d_in, d_out, n, d_boxes, d_tickets);
            else
                scanChained<<<grid, block>>>(d_in, d_out, n, d_boxes, d_tickets);
            CHECK(cudaGetLastError());
        }

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_out, bytes, cudaMemcpyDeviceToHost));
        verified &= reportStep(&options, tuned ? "scanTuned" : "scanChained", grid, block, timing,
                               2 * bytes, checkIntegers(hostRef, gpuRef, n));
    }

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    CHECK(cudaFree(d_boxes));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
