// The program that PROGRAM names, believing that it is on a GPU machine that environment
// variables describe.
#include <cuda_runtime.h>
#include <stdlib.h>

static int setting(const char *name, int fallback)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

static int currentDevice;

static cudaError_t fakeAttribute(int *value, cudaDeviceAttr attribute, int device)
{
    const int sms[] = {10, 30, 20};
    cudaError_t error = cudaDeviceGetAttribute(value, attribute, 0);
    if (attribute == cudaDevAttrComputeCapabilityMajor) *value = setting("CAPABILITY", 90) / 10;
    if (attribute == cudaDevAttrComputeCapabilityMinor) *value = setting("CAPABILITY", 90) % 10;
    if (attribute == cudaDevAttrMultiProcessorCount) *value = sms[device % 3];
    if (attribute == cudaDevAttrGlobalMemoryBusWidth) *value = 400 * (device + 1);
    if (attribute == cudaDevAttrMemoryClockRate) *value = 1000000;
    if (attribute == cudaDevAttrClockRate) *value = 1000000;
    if (attribute == cudaDevAttrIntegrated) *value = device == setting("INTEGRATED_DEVICE", -1);
    if (attribute == cudaDevAttrPageableMemoryAccess) *value = setting("PAGEABLE", 0);
    return error;
}

static inline cudaError_t fakeProperties(cudaDeviceProp *properties, int device)
{
    cudaError_t error = cudaGetDeviceProperties(properties, 0);
    fakeAttribute(&properties->major, cudaDevAttrComputeCapabilityMajor, device);
    fakeAttribute(&properties->minor, cudaDevAttrComputeCapabilityMinor, device);
    fakeAttribute(&properties->memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth, device);
    fakeAttribute(&properties->integrated, cudaDevAttrIntegrated, device);
    fakeAttribute(&properties->pageableMemoryAccess, cudaDevAttrPageableMemoryAccess, device);
    return error;
}

static inline cudaError_t fakeMemory(size_t *freeBytes, size_t *totalBytes)
{
    cudaError_t error = cudaMemGetInfo(freeBytes, totalBytes);
    if (getenv("FREE_BYTES")) *freeBytes = setting("FREE_BYTES", 0);
    return error;
}

#undef CUDA_EMULATOR
#undef CUDART_VERSION
#define CUDART_VERSION setting("TOOLKIT", 13000)
#define cudaMemGetInfo fakeMemory
#define PRIMER_NO_NVTX
#define cudaGetDeviceCount(count) fakeCount(count)
#define cudaDriverGetVersion fakeDriver
#define cudaGetLastError() ((cudaError_t)setting("LAUNCH_ERROR", 0))
#define cudaSetDevice(device) (currentDevice = (device), cudaSuccess)
#define cudaGetDevice(device) fakeCurrent(device)
#undef cudaGetDeviceProperties // CUDA 12 renames it
#define cudaGetDeviceProperties fakeProperties
#define cudaDeviceGetAttribute fakeAttribute

static cudaError_t fakeCount(int *count)
{
    *count = setting("DEVICES", 1);
    return (cudaError_t)setting("COUNT_ERROR", 0);
}

static cudaError_t fakeDriver(int *version)
{
    *version = setting("DRIVER", 13000);
    return cudaSuccess;
}

static cudaError_t fakeCurrent(int *device)
{
    *device = currentDevice;
    return cudaSuccess;
}

#ifndef PROGRAM
#define PROGRAM "../../ch02_device_query/selectDevice.cu"
#endif
#include PROGRAM // NOLINT(bugprone-suspicious-include)
