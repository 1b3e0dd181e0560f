// What a device tells about itself.
#pragma once

#include <stddef.h>

// Each attribute, with its number and the field of cudaDeviceProp that holds the same figure.
#define EMU_ATTRIBUTES(X)                                               \
    X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                        \
    X(MaxBlockDimX, 2, maxThreadsDim[0])                                \
    X(MaxBlockDimY, 3, maxThreadsDim[1])                                \
    X(MaxBlockDimZ, 4, maxThreadsDim[2])                                \
    X(MaxGridDimX, 5, maxGridSize[0])                                   \
    X(MaxGridDimY, 6, maxGridSize[1])                                   \
    X(MaxGridDimZ, 7, maxGridSize[2])                                   \
    X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                    \
    X(TotalConstantMemory, 9, totalConstMem)                            \
    X(WarpSize, 10, warpSize)                                           \
    X(MaxPitch, 11, memPitch)                                           \
    X(MaxRegistersPerBlock, 12, regsPerBlock)                           \
    X(ClockRate, 13, clockRate)                                         \
    X(TextureAlignment, 14, textureAlignment)                           \
    X(GpuOverlap, 15, deviceOverlap)                                    \
    X(MultiProcessorCount, 16, multiProcessorCount)                     \
    X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                  \
    X(Integrated, 18, integrated)                                       \
    X(CanMapHostMemory, 19, canMapHostMemory)                           \
    X(ComputeMode, 20, computeMode)                                     \
    X(ConcurrentKernels, 31, concurrentKernels)                         \
    X(EccEnabled, 32, ECCEnabled)                                       \
    X(PciBusId, 33, pciBusID)                                           \
    X(PciDeviceId, 34, pciDeviceID)                                     \
    X(PciDomainId, 50, pciDomainID)                                     \
    X(TccDriver, 35, tccDriver)                                         \
    X(MemoryClockRate, 36, memoryClockRate)                             \
    X(GlobalMemoryBusWidth, 37, memoryBusWidth)                         \
    X(L2CacheSize, 38, l2CacheSize)                                     \
    X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)     \
    X(AsyncEngineCount, 40, asyncEngineCount)                           \
    X(UnifiedAddressing, 41, unifiedAddressing)                         \
    X(ComputeCapabilityMajor, 75, major)                                \
    X(ComputeCapabilityMinor, 76, minor)                                \
    X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
    X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)         \
    X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)      \
    X(ManagedMemory, 83, managedMemory)                                 \
    X(IsMultiGpuBoard, 84, isMultiGpuBoard)                             \
    X(PageableMemoryAccess, 88, pageableMemoryAccess)                   \
    X(ConcurrentManagedAccess, 89, concurrentManagedAccess)             \
    X(ComputePreemptionSupported, 90, computePreemptionSupported)       \
    X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)         \
    X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)         \
    X(MemoryPoolsSupported, 115, memoryPoolsSupported)                  \
    X(CooperativeLaunch, 95, cooperativeLaunch)

#define EMU_ATTRIBUTE_NAME(name, number, field) cudaDevAttr##name = (number),
enum cudaDeviceAttr { EMU_ATTRIBUTES(EMU_ATTRIBUTE_NAME) };
#undef EMU_ATTRIBUTE_NAME

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
};

typedef struct {
    char bytes[16];
} cudaUUID_t;

struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerMultiprocessor;
    size_t sharedMemPerBlockOptin, memPitch, textureAlignment, texturePitchAlignment;
    size_t surfaceAlignment;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxTexture1D, maxTexture2D[2], maxTexture3D[3];
    int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemap;
    int memoryBusWidth, l2CacheSize, ECCEnabled, asyncEngineCount, concurrentKernels;
    int integrated, canMapHostMemory, unifiedAddressing, managedMemory, pageableMemoryAccess;
    int concurrentManagedAccess, computePreemptionSupported, cooperativeLaunch;
    int pciDomainID, pciBusID, pciDeviceID, tccDriver, isMultiGpuBoard;
    int memoryPoolsSupported, streamPrioritiesSupported, persistingL2CacheMaxSize,
        accessPolicyMaxWindowSize;
    // CUDA 13 dropped these, but programs from textbooks read them.
    int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled;
};
