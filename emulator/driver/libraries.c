#include "libraries.h"

#include "../base/files.h"

#include <stdlib.h>
#include <string.h>

// What the emulator has a header for is never looked up here.
static const struct {
    const char *name, *headers, *linkedAs;
} libraries[] = {
    {"this part of cuBLAS", "cublas.h cublas_api.h cublasXt.h", ""},
    {"this part of cuRAND", "curand_*", ""},
    {"cuFFT", "cufft.h cufftw.h cufftXt.h", "cufft*"},
    {"cuSPARSE", "cusparse.h cusparse_v2.h cusparseLt.h", "cusparse*"},
    {"cuSOLVER", "cusolverDn.h cusolverSp.h cusolverRf.h cusolver_common.h", "cusolver*"},
    {"cuDNN", "cudnn.h", "cudnn*"},
    {"NCCL", "nccl.h", "nccl*"},
    {"NPP", "npp.h nppi.h npps.h", "npp*"},
    {"NVML", "nvml.h", "nvidia-ml"},
    {"NVRTC", "nvrtc.h", "nvrtc*"},
    {"this part of NVTX", "nvtx3/*", ""},
    {"this part of Thrust", "thrust/*", ""},
    {"this part of CUB", "cub/*", ""},
    {"this part of libcu++", "cuda/*", ""},
    {"floats of fewer than 8 bits", "cuda_fp6.h cuda_fp4.h", ""},
    {"CuTe", "cute/*", ""},
    {"CUTLASS", "cutlass/*", ""},
    {"PyTorch's C++ headers (cuda_primer.load needs none)", "torch/* ATen/* c10/*", "torch* c10*"},
    {"cuComplex", "cuComplex.h", ""},
    {"graphics", "cuda_gl_interop.h cudaGL.h", ""},
};

const char *libraryLinkedAs(const char *name)
{
    for (int i = 0; i < COUNT_OF(libraries); i++)
        if (isAmong(name, libraries[i].linkedAs)) return libraries[i].name;
    return NULL;
}

const char *linkOptionFor(const char *header)
{
    if (isAmong(header, "cublas_v2.h cublas.h")) return "-lcublas";
    if (isAmong(header, "cublasLt.h")) return "-lcublasLt";
    return NULL;
}

const char *libraryOfHeader(const char *name, bool foundInToolkit)
{
    if (strstr(name, "..")) return NULL;
    for (int i = 0; i < COUNT_OF(libraries); i++)
        if (isAmong(name, libraries[i].headers)) return libraries[i].name;
    return foundInToolkit ? "this part of the CUDA Toolkit" : NULL;
}

bool isToolkitHeader(const char *name, const char *path)
{
    const char *folder = newText("%.*s", (int)(strlen(path) - strlen(name)), path);
    bool inToolkit = isFile(newText("%scrt/host_config.h", folder));
    // Debian puts the toolkit in /usr/include, among everything else.
    return (inToolkit || libraryOfHeader(name, false)) && strstr(readFile(path).bytes, "NVIDIA");
}

bool isInInstalledToolkit(const char *name)
{
    const char *general = getenv("CPATH"), *forCxx = getenv("CPLUS_INCLUDE_PATH");
    Strings folders = splitAt(newText("%s:%s:/usr/local/include:/usr/include",
                                      general ? general : "", forCxx ? forCxx : ""),
                              ':');
    for (int i = 0; i < folders.count; i++) {
        const char *path = newText("%s/%s", folders.at[i], name);
        if (isFile(path)) return isToolkitHeader(name, path);
    }
    return false;
}
