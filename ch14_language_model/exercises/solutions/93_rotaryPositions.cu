// Turn each pair of numbers in the heads by its angle.
#include "common.h"

__global__ void turnPairs(float *heads, const float2 *angles, const int *position, int count,
                          int pairs)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, head = i / pairs, d = i % pairs;
    if (head >= count) return;
    float2 angle = angles[(size_t)*position * pairs + d];
    float *own = &heads[2 * pairs * head + d];
    float a = own[0], b = own[pairs];
    own[0] = a * angle.x - b * angle.y;
    own[pairs] = a * angle.y + b * angle.x;
}

void launchRotate(float *heads,         // [count][headDim]
                  const float2 *angles, // [context][headDim / 2]
                  const int *position, int count, int headDim, cudaStream_t stream)
{
    int pairs = headDim / 2;
    turnPairs<<<(count * pairs + 127) / 128, 128, 0, stream>>>(heads, angles, position, count,
                                                               pairs);
}

#include "checks/93_rotaryPositions.h"
