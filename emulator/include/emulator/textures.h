// Texture and surface objects.
#pragma once

#include "arrays.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

enum cudaResourceType {
    cudaResourceTypeArray,
    cudaResourceTypeLinear = 2,
    cudaResourceTypePitch2D,
};

struct cudaResourceDesc {
    enum cudaResourceType resType;
    union {
        struct {
            cudaArray_t array;
        } array;
        struct {
            void *devPtr;
            struct cudaChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            struct cudaChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
};

enum cudaTextureAddressMode {
    cudaAddressModeWrap,
    cudaAddressModeClamp,
    cudaAddressModeMirror,
    cudaAddressModeBorder,
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

struct cudaTextureDesc {
    enum cudaTextureAddressMode addressMode[3];
    enum cudaTextureFilterMode filterMode;
    enum cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    // Without mipmaps, these change nothing.
    unsigned maxAnisotropy;
    enum cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization;
    int seamlessCubemap;
};

struct cudaResourceViewDesc;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *settings,
                                    const struct cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);

// Not CUDA's: these serve fetches.h.

typedef enum { EMU_LINEAR_MEMORY, EMU_ROW, EMU_PLANE, EMU_VOLUME, EMU_CUBE } EmuShape;

typedef struct {
    EmuShape shape; // that the call expects
    float at[3];
    int index;                  // the layer; or, in linear memory, the texel
    int channels, channelBytes; // of the result
} EmuFetch;

typedef struct {
    EmuShape shape;
    int x, y, z; // the first counts bytes, and the last may be a layer
    int bytes, writes;
    enum cudaSurfaceBoundaryMode boundary;
} EmuSurfaceAccess;

void emuFetch(cudaTextureObject_t texture, const EmuFetch *fetch, void *result);
void emuAccessSurface(cudaSurfaceObject_t surface, const EmuSurfaceAccess *access, void *value);

#ifdef __cplusplus
}
#endif
