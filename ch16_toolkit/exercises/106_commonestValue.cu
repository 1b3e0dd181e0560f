// Find the commonest value, with no kernel of your own.
//
// The values are on the host, and may be any ints. Return the one that occurs most often; of
// several such, the smallest. Do the work on the device, with Thrust or CUB.
#include "common.h"

#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

int commonest(const int *h_values, int n)
{
    // TODO
    return 0;
}

#include "checks/106_commonestValue.h"
