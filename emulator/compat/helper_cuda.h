// What programs copied from NVIDIA's samples expect of this header. Like the others in this folder,
// it is found only if the program brings none of its own.
#pragma once

#include "helper_string.h"

#include <cuda_runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

#define checkCudaErrors(call) compatCheck((call), #call, __FILE__, __LINE__)
#define getLastCudaError(text) compatCheck(cudaGetLastError(), (text), __FILE__, __LINE__)
#define printLastCudaError(text) compatReport(cudaGetLastError(), (text), __FILE__, __LINE__)

inline const char *_cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }

inline void compatReport(cudaError_t error, const char *what, const char *file, int line)
{
    if (error == cudaSuccess) return;
    fprintf(stderr, "%s:%d: %s failed with %s: %s\n", file, line, what, cudaGetErrorName(error),
            cudaGetErrorString(error));
}

inline void compatCheck(cudaError_t error, const char *what, const char *file, int line)
{
    compatReport(error, what, file, line);
    if (error != cudaSuccess) exit(EXIT_FAILURE);
}

inline int ftoi(float value) { return (int)(value < 0 ? value - 0.5f : value + 0.5f); }

// The FP32 lanes of one SM.
inline int _ConvertSMVer2Cores(int major, int minor)
{
    if (major == 3) return 192;
    return major == 7 || ((major == 6 || major == 8) && minor == 0) ? 64 : 128;
}

inline int compatAttribute(cudaDeviceAttr attribute, int device)
{
    int value = 0;
    checkCudaErrors(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

inline int gpuDeviceInit(int device)
{
    cudaDeviceProp facts;
    checkCudaErrors(cudaSetDevice(device));
    checkCudaErrors(cudaGetDeviceProperties(&facts, device));
    printf("Device %d: %s, compute capability %d.%d\n", device, facts.name, facts.major,
           facts.minor);
    return device;
}

// The device with the most FP32 lanes.
inline int gpuGetMaxGflopsDeviceId(void)
{
    int count = 0, best = 0, mostLanes = 0;
    checkCudaErrors(cudaGetDeviceCount(&count));
    for (int device = 0; device < count; device++) {
        int lanes = compatAttribute(cudaDevAttrMultiProcessorCount, device) *
                    _ConvertSMVer2Cores(compatAttribute(cudaDevAttrComputeCapabilityMajor, device),
                                        compatAttribute(cudaDevAttrComputeCapabilityMinor, device));
        if (lanes <= mostLanes) continue;
        best = device;
        mostLanes = lanes;
    }
    return best;
}

inline int findCudaDevice(int argc, const char **argv)
{
    bool chosen = checkCmdLineFlag(argc, argv, "device");
    return gpuDeviceInit(chosen ? getCmdLineArgumentInt(argc, argv, "device")
                                : gpuGetMaxGflopsDeviceId());
}

inline bool checkCudaCapabilities(int major, int minor)
{
    int device = 0;
    checkCudaErrors(cudaGetDevice(&device));
    return 10 * compatAttribute(cudaDevAttrComputeCapabilityMajor, device) +
               compatAttribute(cudaDevAttrComputeCapabilityMinor, device) >=
           10 * major + minor;
}
