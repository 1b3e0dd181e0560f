// Running totals within a warp, and within a block. Every thread must make the call.
#pragma once

// Returns the sum of `value` in this lane and all lanes before it.
__device__ inline unsigned warpScan(unsigned value)
{
    for (unsigned stride = 1; stride < 32; stride *= 2) {
        unsigned earlier = __shfl_up_sync(0xFFFFFFFF, value, stride);
        if (threadIdx.x % 32 >= stride) value += earlier;
    }
    return value;
}

// The same for a block of whole warps. Two calls need a barrier between them.
__device__ inline unsigned blockScan(unsigned value)
{
    __shared__ unsigned ofWarp[32];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    value = warpScan(value);
    if (lane == 31) ofWarp[warp] = value;
    __syncthreads();
    if (warp == 0) ofWarp[lane] = warpScan(lane < blockDim.x / 32 ? ofWarp[lane] : 0);
    __syncthreads();
    return warp > 0 ? value + ofWarp[warp - 1] : value;
}
