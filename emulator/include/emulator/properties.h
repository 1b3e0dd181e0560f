// What a device tells about itself.
#pragma once

#include <stddef.h>

// Each attribute, with the field of cudaDeviceProp that holds the same figure.
#define EMU_ATTRIBUTES(X)                                           \
    X(MaxThreadsPerBlock, maxThreadsPerBlock)                       \
    X(MaxBlockDimX, maxThreadsDim[0])                               \
    X(MaxBlockDimY, maxThreadsDim[1])                               \
    X(MaxBlockDimZ, maxThreadsDim[2])                               \
    X(MaxGridDimX, maxGridSize[0])                                  \
    X(MaxGridDimY, maxGridSize[1])                                  \
    X(MaxGridDimZ, maxGridSize[2])                                  \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock)                   \
    X(TotalConstantMemory, totalConstMem)                           \
    X(WarpSize, warpSize)                                           \
    X(MaxPitch, memPitch)                                           \
    X(MaxRegistersPerBlock, regsPerBlock)                           \
    X(ClockRate, clockRate)                                         \
    X(TextureAlignment, textureAlignment)                           \
    X(GpuOverlap, deviceOverlap)                                    \
    X(MultiProcessorCount, multiProcessorCount)                     \
    X(KernelExecTimeout, kernelExecTimeoutEnabled)                  \
    X(Integrated, integrated)                                       \
    X(CanMapHostMemory, canMapHostMemory)                           \
    X(ComputeMode, computeMode)                                     \
    X(ConcurrentKernels, concurrentKernels)                         \
    X(EccEnabled, ECCEnabled)                                       \
    X(PciBusId, pciBusID)                                           \
    X(PciDeviceId, pciDeviceID)                                     \
    X(PciDomainId, pciDomainID)                                     \
    X(TccDriver, tccDriver)                                         \
    X(MemoryClockRate, memoryClockRate)                             \
    X(GlobalMemoryBusWidth, memoryBusWidth)                         \
    X(L2CacheSize, l2CacheSize)                                     \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)     \
    X(AsyncEngineCount, asyncEngineCount)                           \
    X(UnifiedAddressing, unifiedAddressing)                         \
    X(ComputeCapabilityMajor, major)                                \
    X(ComputeCapabilityMinor, minor)                                \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor)         \
    X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor)       \
    X(ManagedMemory, managedMemory)                                 \
    X(IsMultiGpuBoard, isMultiGpuBoard)                             \
    X(PageableMemoryAccess, pageableMemoryAccess)                   \
    X(ConcurrentManagedAccess, concurrentManagedAccess)             \
    X(ComputePreemptionSupported, computePreemptionSupported)       \
    X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin)         \
    X(StreamPrioritiesSupported, streamPrioritiesSupported)         \
    X(CooperativeLaunch, cooperativeLaunch)

#define EMU_ATTRIBUTE_NAME(name, field) cudaDevAttr##name,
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
    int streamPrioritiesSupported, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
    // CUDA 13 dropped these, but programs from textbooks read them.
    int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled;
};
