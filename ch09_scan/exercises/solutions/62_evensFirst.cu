// Put the even elements before the odd ones, and keep the order within each kind.
#include "common.h"

__global__ void evensFirst(const int *in, int *out, int n)
{
    __shared__ int evensInWarp[32];
    int i = threadIdx.x, lane = i % 32, warp = i / 32, warps = blockDim.x / 32;
    int value = i < n ? in[i] : 1;
    unsigned evens = __ballot_sync(0xFFFFFFFF, value % 2 == 0);
    if (lane == 0) evensInWarp[warp] = __popc(evens);
    __syncthreads();

    int evensBefore = __popc(evens & ((1u << lane) - 1)), allEvens = 0;
    for (int w = 0; w < warps; w++) {
        allEvens += evensInWarp[w];
        if (w < warp) evensBefore += evensInWarp[w];
    }
    if (i < n) out[value % 2 == 0 ? evensBefore : allEvens + i - evensBefore] = value;
}

#include "checks/62_evensFirst.h"
