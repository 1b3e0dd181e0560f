// Turn each pair of numbers in the heads by its angle.
//
// In every head, number d goes with number d + headDim / 2. Call them a and b. Element d of row
// *position of the angles has a cosine c in its x, and a sine s in its y. Then a becomes a c - b s,
// and b becomes a s + b c, where they lie. A head has at most 256 numbers. Give each pair a thread
// of its own. Exercise 90 has the rules for the launch.
#include "common.h"

// TODO: a kernel

void launchRotate(float *heads,         // [count][headDim]
                  const float2 *angles, // [context][headDim / 2]
                  const int *position, int count, int headDim, cudaStream_t stream)
{
    // TODO: its launch, in the stream
}

#include "checks/93_rotaryPositions.h"
