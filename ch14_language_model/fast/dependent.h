// Step 5: a dependent launch may start while the kernel before it is still running. It needs
// compute capability 9.0. After an ordinary launch, the two device functions do nothing.
#pragma once

#include "../model.h"

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define HAS_SM_90
#endif

// Once every block has said so, the next kernel's blocks may take whatever room there is.
__device__ __forceinline__ void letNextKernelStart(void)
{
#ifdef HAS_SM_90
    cudaTriggerProgrammaticLaunchCompletion();
#endif
}

// Until this returns, a thread must not touch what the kernels before it write, or write what they
// read.
__device__ __forceinline__ void waitForEarlierKernels(void)
{
#ifdef HAS_SM_90
    cudaGridDependencySynchronize();
#endif
}

// What cudaLaunchKernelEx takes in the place of <<<grid, block, 0, stream>>>.
static inline cudaLaunchConfig_t launchOf(dim3 grid, dim3 block, cudaStream_t stream,
                                          bool isDependent)
{
    static cudaLaunchAttribute dependent;
    dependent.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    dependent.val.programmaticStreamSerializationAllowed = 1;
    return {grid, block, 0, stream, &dependent, isDependent ? 1u : 0u};
}
