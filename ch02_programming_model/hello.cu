// The first program: a kernel, a launch and a wait.
#include "../common/primer.h"

// __global__ marks a kernel: a function that the host launches and the GPU runs, once per thread.
__global__ void hello(void)
{
    printf("Hello from thread %u of block %u\n", threadIdx.x, blockIdx.x);
}

int main(void)
{
    hello<<<2, 3>>>();              // launch 2 blocks of 3 threads each
    CHECK(cudaGetLastError());      // was the launch accepted?
    CHECK(cudaDeviceSynchronize()); // wait until the kernel has finished
    return 0;
}
