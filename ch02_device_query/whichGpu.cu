// Counts the GPUs, and prints the few properties of each that matter most.
#include "../common/primer.h"

int main(void)
{
    int count;
    CHECK(cudaGetDeviceCount(&count));

    for (int device = 0; device < count; device++) {
        cudaDeviceProp p;
        CHECK(cudaGetDeviceProperties(&p, device));
        printf("Device %d of %d: %s\n", device, count, p.name);
        printf("  Compute capability         %d.%d\n", p.major, p.minor);
        printf("  SMs                        %d\n", p.multiProcessorCount);
        printf("  Threads on an SM           %d at most\n", p.maxThreadsPerMultiProcessor);
        printf("  Threads in a block         %d at most\n", p.maxThreadsPerBlock);
        printf("  Threads in a warp          %d\n", p.warpSize);
        printf("  Global memory              %.1f GiB\n", (double)p.totalGlobalMem / (1 << 30));
        printf("  Shares the host's memory   %s\n", p.integrated ? "yes" : "no");
        printf("  Can read malloc memory     %s\n", p.pageableMemoryAccess ? "yes" : "no");
    }
    return 0;
}
