// selectDevice, believing that it is on a GPU machine that environment variables describe.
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
    return error;
}

#undef CUDA_EMULATOR
#define PRIMER_NO_NVTX
#define cudaGetDeviceCount(count) fakeCount(count)
#define cudaDriverGetVersion(version) (*(version) = setting("DRIVER", 13000))
#define cudaGetLastError() ((cudaError_t)setting("LAUNCH_ERROR", 0))
#define cudaSetDevice(device) (currentDevice = (device), cudaSuccess)
#define cudaGetDevice(device) fakeCurrent(device)
#define cudaGetDeviceProperties(properties, device) cudaGetDeviceProperties(properties, 0)
#define cudaDeviceGetAttribute fakeAttribute

static cudaError_t fakeCount(int *count)
{
    *count = setting("DEVICES", 1);
    return (cudaError_t)setting("COUNT_ERROR", 0);
}

static cudaError_t fakeCurrent(int *device)
{
    *device = currentDevice;
    return cudaSuccess;
}

#include "../../ch02_device_query/selectDevice.cu" // NOLINT(bugprone-suspicious-include)
