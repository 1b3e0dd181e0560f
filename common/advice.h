// What to do about a CUDA error. CHECK, the samples and scripts/doctor.sh all speak from here.
#pragma once

#include "hardware.h"
#include "session.h"
#include "text.h"

#ifdef CUDA_EMULATOR
#define ON_EMULATOR true
#else
#define ON_EMULATOR false
#endif

static inline ShortText cudaVersionText(int version)
{
    return shortText("%d.%d", version / 1000, version % 1000 / 10);
}

static inline bool meansNoGpu(cudaError_t error)
{
    return error == cudaErrorInsufficientDriver || error == cudaErrorNoDevice ||
           error == cudaErrorStubLibrary || error == cudaErrorSystemDriverMismatch ||
           error == cudaErrorCompatNotSupportedOnDevice;
}

static inline void adviseEmulator(void)
{
    const char *program = primerSession()->program;
    fprintf(stderr, "  Without a GPU, use the CPU emulator: scripts/run.sh --cpu %s\n",
            program ? program : "FILE.cu");
}

static inline void adviseOnDriver(void)
{
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) // the runtime calls this "insufficient" too
        fprintf(stderr, "  No NVIDIA driver is installed. This program was built with CUDA %s.\n",
                cudaVersionText(CUDART_VERSION).text);
    else
        fprintf(stderr,
                "  The driver is older than the runtime: it supports CUDA %s, and this program\n"
                "  was built with CUDA %s. Update the driver, or build with a CUDA %d toolkit.\n",
                cudaVersionText(driver).text, cudaVersionText(CUDART_VERSION).text, driver / 1000);
}

static inline void adviseOnVisibleDevices(cudaError_t error)
{
    const char *value = ON_EMULATOR ? NULL : getenv("CUDA_VISIBLE_DEVICES");
    int count = 0;
    if (cudaGetDeviceCount(&count) == cudaSuccess && count > 0)
        fprintf(stderr, "  The devices here are numbered 0 to %d.\n", count - 1);
    else if (!value)
        fputs("  The driver sees no GPU. Does nvidia-smi list one?\n", stderr);
    else
        fprintf(stderr, "  CUDA_VISIBLE_DEVICES='%s' %s, which hides every GPU.\n%s\n", value,
                !value[0]                         ? "is empty"
                : error == cudaErrorInvalidDevice ? "names a GPU twice"
                                                  : "does not start with a GPU of this machine",
                "  Unset it, or list each GPU once, as nvidia-smi -L numbers them.");
}

static inline void adviseOnArchitecture(cudaError_t error)
{
    int device = 0, major = 0, minor = 0, driver = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    cudaDriverGetVersion(&driver);
    int capability = 10 * major + minor;

    fprintf(stderr, "  This GPU has compute capability %d.%d (sm_%d)", major, minor, capability);
    if (capability < oldestCapability(CUDART_VERSION)) {
        fprintf(stderr, ", which CUDA %s has dropped.\n  CUDA %s is the last toolkit for it.\n",
                cudaVersionText(CUDART_VERSION).text, lastToolkitFor(capability));
        adviseEmulator();
        return;
    }
    if (error == cudaErrorUnsupportedPtxVersion)
        fprintf(stderr, ". The program's PTX (CUDA %s) is newer\n  than the driver (CUDA %s).\n",
                cudaVersionText(CUDART_VERSION).text, cudaVersionText(driver).text);
    else
        fputs(", and the program holds no code for it.\n", stderr);
    fprintf(stderr,
            "  Rebuild with cmake -B build -DCMAKE_CUDA_ARCHITECTURES=%d, or nvcc -arch=sm_%d.\n",
            capability, capability);
}

static inline const char *fixedAdvice(cudaError_t error)
{
    switch (error) {
    case cudaErrorInvalidValue: // CUDA 13 reports a bad launch this way too
        return "After a launch: a block holds 1 to 1024 threads; grid.y and grid.z stop at 65535.\n"
               "  After a copy: check the direction, the order (to, from) and the byte count.";
    case cudaErrorInvalidConfiguration:
        return "A block holds 1 to 1024 threads; grid.y and grid.z stop at 65535.";
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
        return "An earlier kernel used a host pointer or a wild index. To find the line:\n"
               "  scripts/run.sh --check FILE.cu";
    case cudaErrorLaunchOutOfResources:
        return "The block needs too many registers. Use a smaller one.";
    case cudaErrorLaunchTimeout: return "This GPU drives a display, so long kernels are stopped.";
    case cudaErrorDevicesUnavailable: return "Another process may hold the GPU: see nvidia-smi.";
    case cudaErrorStubLibrary: return "Take the toolkit's stubs folder out of LD_LIBRARY_PATH.";
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice:
        return "The driver's library and its kernel module differ. After an update, reboot.";
    default: return NULL;
    }
}

static inline void printAdvice(cudaError_t error)
{
    size_t freeBytes, totalBytes;
    if (error == cudaErrorInsufficientDriver)
        adviseOnDriver();
    else if (error == cudaErrorNoDevice || error == cudaErrorInvalidDevice)
        adviseOnVisibleDevices(error);
    else if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorUnsupportedPtxVersion ||
             error == cudaErrorInvalidDeviceFunction)
        adviseOnArchitecture(error);
    else if (error == cudaErrorMemoryAllocation && !cudaMemGetInfo(&freeBytes, &totalBytes))
        fprintf(stderr, "  The device has %zu of %zu bytes free.\n", freeBytes, totalBytes);
    else if (fixedAdvice(error))
        fprintf(stderr, "  %s\n", fixedAdvice(error));
}

// Two mistakes that CUDA passes over in silence, given that it found `count` GPUs.
static inline void warnAboutVisibleDevices(int count)
{
    static const char *const misspellings[] = {"CUDA_VISIBLE_DEVICE", "CUDA_VISABLE_DEVICES",
                                               "CUDA_VISIBLE_DIVICES", "CUDA_VISIBLE_GPUS"};
    for (int i = 0; i < COUNT_OF(misspellings); i++) {
        const char *ignored = getenv(misspellings[i]);
        if (ignored)
            printNote("%s='%s' has no effect: the name is CUDA_VISIBLE_DEVICES", misspellings[i],
                      ignored);
    }
    const char *value = getenv("CUDA_VISIBLE_DEVICES"), *rest = value;
    for (int i = 0; i < count && rest; i++) rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL;
    if (rest)
        printNote("CUDA_VISIBLE_DEVICES='%s' shows %d GPU%s: CUDA stopped reading at '%s'", value,
                  count, count == 1 ? "" : "s", rest);
}
