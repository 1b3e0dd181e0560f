// Repair: some of the shares are nonsense.
//
// shares[i] should be sweets[i] / children[i], or 0 where there are no children. A GPU gives no
// error when an integer is divided by zero: it goes on with a value that means nothing.
#include "common.h"

__global__ void shareOut(const int *sweets, const int *children, int *shares, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) shares[i] = sweets[i] / children[i];
}

#include "checks/24_divideByZero.h"
