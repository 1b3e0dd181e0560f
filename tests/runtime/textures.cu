// Textures, surfaces, CUDA arrays and three-dimensional copies.
#include "support.h"

#include <math.h>

static const cudaMemcpyKind UP = cudaMemcpyHostToDevice, DOWN = cudaMemcpyDeviceToHost;
static const float RAMP[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12,
                             13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24};

template <class T> static cudaArray_t newArray(const T *texels, cudaExtent size, unsigned flags = 0)
{
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    CHECK(cudaMalloc3DArray(&array, &format, size, flags));
    cudaMemcpy3DParms copy = {};
    copy.extent = {size.width, size.height ? size.height : 1, size.depth ? size.depth : 1};
    copy.srcPtr = {(void *)texels, size.width * sizeof(T), size.width, copy.extent.height};
    copy.dstArray = array;
    copy.kind = UP;
    CHECK(cudaMemcpy3D(&copy));
    return array;
}

static cudaResourceDesc resourceOf(cudaArray_t array)
{
    cudaResourceDesc resource = {};
    resource.res.array.array = array;
    return resource;
}

static cudaResourceDesc linearMemory(void *start, size_t bytes)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {start, cudaCreateChannelDesc<float>(), bytes};
    return resource;
}

static cudaResourceDesc pitchedMemory(void *start, size_t width, size_t height, size_t pitch)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {start, cudaCreateChannelDesc<float>(), width, height, pitch};
    return resource;
}

enum { NORMALIZED = 1, FILTERED = 2, SCALED = 4 };

static cudaTextureDesc settingsOf(cudaTextureAddressMode mode, int choices)
{
    cudaTextureDesc settings = {};
    for (int axis = 0; axis < 3; axis++) settings.addressMode[axis] = mode;
    settings.normalizedCoords = choices & NORMALIZED;
    settings.filterMode = choices & FILTERED ? cudaFilterModeLinear : cudaFilterModePoint;
    settings.readMode = choices & SCALED ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    settings.borderColor[0] = -1;
    return settings;
}

static cudaTextureObject_t newTexture(cudaResourceDesc resource, int choices = 0,
                                      cudaTextureAddressMode mode = cudaAddressModeClamp)
{
    cudaTextureObject_t texture;
    cudaTextureDesc settings = settingsOf(mode, choices);
    CHECK(cudaCreateTextureObject(&texture, &resource, &settings, NULL));
    return texture;
}

__global__ void readPastEdges(cudaTextureObject_t clamp, cudaTextureObject_t border,
                              cudaTextureObject_t wrap, cudaTextureObject_t mirror,
                              cudaTextureObject_t wrapInTexels, cudaTextureObject_t thirds)
{
    HOLDS(tex2D<float>(clamp, 1.99f, 1) == 6 && tex2D<float>(clamp, -5, 1e30f) == 5);
    HOLDS(tex2D<float>(clamp, NAN, 0) == 1 && tex2D<float>(clamp, INFINITY, 0) == 4);
    HOLDS(tex2D<float>(border, 3.5f, 0) == 4 && tex2D<float>(border, 4, 0) == -1);
    HOLDS(tex2D<float>(wrap, 1.3f, 0) == 2 && tex2D<float>(wrap, -0.1f, -0.1f) == 8);
    HOLDS(tex2D<float>(mirror, 1.3f, 0) == 3 && tex2D<float>(mirror, -0.1f, 2.1f) == 1);
    HOLDS(tex2D<float>(wrapInTexels, 5, 0) == 4); // only normalized coordinates repeat
    // This float is just over a third, but the fixed point makes it just under.
    HOLDS(tex1D<float>(thirds, 1.0f / 3) == 1 && tex1D<float>(thirds, 0.334f) == 2);
}

static void addressing(void)
{
    cudaResourceDesc plane = resourceOf(newArray(RAMP, {4, 2, 0}));
    readPastEdges<<<1, 1>>>(newTexture(plane), newTexture(plane, 0, cudaAddressModeBorder),
                            newTexture(plane, NORMALIZED, cudaAddressModeWrap),
                            newTexture(plane, NORMALIZED, cudaAddressModeMirror),
                            newTexture(plane, 0, cudaAddressModeWrap),
                            newTexture(resourceOf(newArray(RAMP, {3, 0, 0})), NORMALIZED));
    EXPECT(held());
}

__device__ bool inParts(float4 weights, int x, int y, int z, int w)
{
    return 256 * weights.x == (float)x && 256 * weights.y == (float)y &&
           256 * weights.z == (float)z && 256 * weights.w == (float)w;
}

__global__ void readBetween(cudaTextureObject_t clamp, cudaTextureObject_t wrap,
                            cudaTextureObject_t plane, cudaTextureObject_t volume)
{
    HOLDS(tex2D<float>(clamp, 1.5f, 0.5f) == 2 && tex2D<float>(clamp, 2, 1) == 4.5f);
    HOLDS(tex2D<float>(clamp, 0.6f, 0) == 1 + 26 / 256.0f); // a weight has eight bits
    HOLDS(tex2D<float>(wrap, 0, 0.25f) == 2.5f);
    float x = 0.5f + 158 / 256.0f, y = 0.5f + 44 / 256.0f, z = 0.5f + 216 / 256.0f;
    HOLDS(inParts(tex2D<float4>(plane, x, y), 81, 131, 17, 27));
    HOLDS(inParts(tex3D<float4>(volume, x, y, z), 12, 21, 3, 4));
}

static void filters(void)
{
    // Each channel is 1 in one corner, so a fetch returns the weights.
    const float4 corners[8] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    cudaResourceDesc plane = resourceOf(newArray(RAMP, {4, 2, 0}));
    readBetween<<<1, 1>>>(newTexture(plane, FILTERED),
                          newTexture(plane, FILTERED | NORMALIZED, cudaAddressModeWrap),
                          newTexture(resourceOf(newArray(corners, {2, 2, 0})), FILTERED),
                          newTexture(resourceOf(newArray(corners, {2, 2, 2})), FILTERED));
    EXPECT(held());
}

__global__ void readFormats(cudaTextureObject_t bytes, cudaTextureObject_t scaled,
                            cudaTextureObject_t blended, cudaTextureObject_t shorts,
                            cudaTextureObject_t scaledShorts, cudaTextureObject_t halves)
{
    uchar4 pixel;
    tex1D(&pixel, bytes, 1);
    HOLDS(pixel.x == 255 && pixel.y == 6 && pixel.z == 7 && pixel.w == 8);
    HOLDS(tex1D<float4>(scaled, 0).y == 0.2f && tex1D<float4>(scaled, 1).x == 1);
    HOLDS(tex1D<float4>(blended, 1).x == 32768 / 65535.0f);
    HOLDS(tex1D<int>(shorts, 1) == -7 && tex1D<int2>(shorts, 1).y == 0);
    HOLDS(tex1D<float>(scaledShorts, 0) == -1 && tex1D<float>(halves, 0) == -1.5f);
}

static void formats(void)
{
    const uchar4 pixels[] = {{0, 51, 3, 4}, {255, 6, 7, 8}};
    const short shorts[] = {-32768, -7};
    const unsigned short halfBits = 0xBE00;
    cudaArray_t halves;
    cudaChannelFormatDesc format = cudaCreateChannelDescHalf();
    CHECK(cudaMallocArray(&halves, &format, 1));
    CHECK(cudaMemcpy2DToArray(halves, 0, 0, &halfBits, 2, 2, 1, UP));
    cudaResourceDesc image = resourceOf(newArray(pixels, {2, 0, 0}));
    cudaResourceDesc row = resourceOf(newArray(shorts, {2, 0, 0}));
    readFormats<<<1, 1>>>(newTexture(image), newTexture(image, SCALED),
                          newTexture(image, SCALED | FILTERED), newTexture(row),
                          newTexture(row, SCALED), newTexture(resourceOf(halves)));
    EXPECT(held());
}

__global__ void readShapes(cudaTextureObject_t linear, cudaTextureObject_t pitched,
                           cudaTextureObject_t volume, cudaTextureObject_t layers,
                           cudaTextureObject_t rows, cudaTextureObject_t cube)
{
    HOLDS(tex1Dfetch<float>(linear, 2) == 3);
    HOLDS(tex1Dfetch<float>(linear, 3) == 0 && tex1Dfetch<float>(linear, -1) == 0);
    HOLDS(tex2D<float>(pitched, 1, 2) == 8 && tex3D<float>(volume, 1, 2, 1) == 22);
    HOLDS(tex2DLayered<float>(layers, 1, 2, 0) == 10 && tex2DLayered<float>(layers, 1, 2, 9) == 22);
    HOLDS(tex1DLayered<float>(rows, 1, 1) == 5.5f);
    HOLDS(texCubemap<float>(cube, 2, 1, 1) == 1 && texCubemap<float>(cube, -2, 1, 1) == 6);
    HOLDS(texCubemap<float>(cube, 1, 2, 1) == 12 && texCubemap<float>(cube, 1, -2, 1) == 14);
    HOLDS(texCubemap<float>(cube, 1, 1, 2) == 18 && texCubemap<float>(cube, 1, 1, -2) == 21);
}

static void shapes(void)
{
    float *d_rows;
    size_t pitch;
    CHECK(cudaMallocPitch(&d_rows, &pitch, 12, 4));
    CHECK(cudaMemcpy2D(d_rows, pitch, RAMP, 12, 12, 4, UP));
    readShapes<<<1, 1>>>(
        newTexture(linearMemory(d_rows, 12)), newTexture(pitchedMemory(d_rows, 3, 4, pitch)),
        newTexture(resourceOf(newArray(RAMP, {4, 3, 2}))),
        newTexture(resourceOf(newArray(RAMP, {4, 3, 2}, cudaArrayLayered))),
        newTexture(resourceOf(newArray(RAMP, {4, 0, 2}, cudaArrayLayered)), FILTERED,
                   cudaAddressModeBorder),
        newTexture(resourceOf(newArray(RAMP, {2, 2, 6}, cudaArrayCubemap)), NORMALIZED));
    EXPECT(held());
}

static cudaError_t tryArray(cudaChannelFormatDesc format, cudaExtent size, unsigned flags = 0)
{
    cudaArray_t array;
    return cudaMalloc3DArray(&array, &format, size, flags);
}

static cudaError_t tryTexture(cudaResourceDesc resource, int choices = 0)
{
    cudaTextureObject_t texture;
    cudaTextureDesc settings = settingsOf(cudaAddressModeClamp, choices);
    return cudaCreateTextureObject(&texture, &resource, &settings, NULL);
}

static void refusals(void)
{
    cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>();
    EXPECT(tryArray(cudaCreateChannelDesc<double>(), {4, 4, 0}) ==
           cudaErrorInvalidChannelDescriptor);
    EXPECT(tryArray({32, 32, 32, 0, floats.f}, {4, 4, 0}) == cudaErrorInvalidChannelDescriptor);
    EXPECT(tryArray(floats, {0, 4, 0}) == cudaErrorInvalidValue);
    EXPECT(tryArray(floats, {1 << 20, 4, 0}) == cudaErrorInvalidValue);
    EXPECT(tryArray(floats, {4, 5, 6}, cudaArrayCubemap) == cudaErrorInvalidValue);

    int host[] = {1, 2}, *d_ints = newZeros(1024);
    EXPECT(tryTexture(linearMemory(host, 8)) == cudaErrorInvalidValue);
    EXPECT(tryTexture(linearMemory(d_ints + 1, 8)) == cudaErrorInvalidValue);
    EXPECT(tryTexture(pitchedMemory(d_ints, 9, 2, 36)) == cudaErrorInvalidValue);
    EXPECT(tryTexture(resourceOf(NULL)) == cudaErrorInvalidResourceHandle);
    cudaResourceDesc ints = resourceOf(newArray(host, {2, 0, 0}));
    EXPECT(tryTexture(ints, FILTERED) == cudaErrorInvalidFilterSetting);
    EXPECT(tryTexture(ints, SCALED) == cudaErrorInvalidNormSetting);
    EXPECT(cudaDestroyTextureObject(0) == cudaSuccess && cudaFreeArray(NULL) == cudaSuccess);
}

static void copies(void)
{
    float back[24] = {};
    cudaArray_t array = newArray(RAMP, {4, 3, 0});
    CHECK(cudaMemcpy2DToArray(array, 4, 1, RAMP + 20, 8, 8, 2, UP));
    CHECK(cudaMemcpy2DFromArray(back, 12, array, 0, 1, 12, 2, DOWN));
    EXPECT(back[0] == 5 && back[1] == 21 && back[2] == 22 && back[3] == 9 && back[5] == 24);
    EXPECT(cudaMemcpy2DToArray(array, 4, 0, RAMP, 16, 16, 1, UP) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpy2DToArray(array, 0, 0, RAMP, 8, 16, 2, UP) == cudaErrorInvalidPitchValue);
    EXPECT(cudaMemcpy2DToArray(array, 0, 0, RAMP, 16, 16, 1, DOWN) ==
           cudaErrorInvalidMemcpyDirection);

    cudaMemcpy3DParms copy = {};
    CHECK(cudaMalloc3D(&copy.dstPtr, {8, 2, 2}));
    CHECK(cudaMemset3D(copy.dstPtr, 0, {8, 2, 2}));
    copy.srcArray = newArray(RAMP, {4, 3, 2});
    copy.srcPos = {2, 1, 0};
    copy.dstPos = {1, 0, 0};
    copy.extent = {1, 2, 2};
    copy.kind = cudaMemcpyDeviceToDevice;
    CHECK(cudaMemcpy3DAsync(&copy));
    CHECK(cudaMemcpy2D(back, 8, copy.dstPtr.ptr, copy.dstPtr.pitch, 8, 4, DOWN));
    EXPECT(back[0] == 0 && back[1] == 7 && back[3] == 11 && back[5] == 19 && back[7] == 23);
    copy.extent.width = sizeof(float); // bytes, where texels are meant
    EXPECT(cudaMemcpy3D(&copy) == cudaErrorInvalidValue);
    CHECK(cudaFreeArray(array));
}

static cudaSurfaceObject_t newSurface(cudaArray_t array)
{
    cudaSurfaceObject_t surface;
    cudaResourceDesc resource = resourceOf(array);
    CHECK(cudaCreateSurfaceObject(&surface, &resource));
    return surface;
}

static cudaArray_t newWritable(void)
{
    return newArray(RAMP, {5, 2, 0}, cudaArraySurfaceLoadStore);
}

__global__ void useSurface(cudaSurfaceObject_t surface)
{
    HOLDS(surf2Dread<float>(surface, 4, 1) == 7);
    HOLDS(surf2Dread<float>(surface, 20, 1, cudaBoundaryModeZero) == 0);
    HOLDS(surf2Dread<float>(surface, -4, 9, cudaBoundaryModeClamp) == 6);
    HOLDS(surf2Dread<float2>(surface, 80, 0, cudaBoundaryModeClamp).y == 4);
    surf2Dwrite(-1.0f, surface, 0, 0);
    surf2Dwrite(-2.0f, surface, 400, 0, cudaBoundaryModeZero);
    surf2Dwrite(-3.0f, surface, 400, 1, cudaBoundaryModeClamp);
}

__global__ void readWritten(cudaTextureObject_t texture)
{
    HOLDS(tex2D<float>(texture, 0, 0) == -1 && tex2D<float>(texture, 4, 0) == 5);
    HOLDS(tex2D<float>(texture, 4, 1) == -3);
}

static void surfaces(void)
{
    cudaArray_t array = newWritable();
    cudaSurfaceObject_t surface = newSurface(array);
    cudaTextureObject_t texture = newTexture(resourceOf(array));
    useSurface<<<1, 1>>>(surface);
    readWritten<<<1, 1>>>(texture);
    CHECK(cudaDestroyTextureObject(texture)); // the kernel that is queued keeps it
    EXPECT(held());
    CHECK(cudaDestroySurfaceObject(surface));
    CHECK(cudaFreeArray(array));
}

__global__ void writeAt(cudaSurfaceObject_t surface, int x) { surf2Dwrite(1.0f, surface, x, 0); }

static void strayWrite(void)
{
    writeAt<<<1, 1>>>(newSurface(newWritable()), 20);
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

static void oddWrite(void)
{
    writeAt<<<1, 1>>>(newSurface(newWritable()), 1);
    EXPECT(cudaDeviceSynchronize() == cudaErrorMisalignedAddress);
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(addressing);
    CASE(filters);
    CASE(formats);
    CASE(shapes);
    CASE(refusals);
    CASE(copies);
    CASE(surfaces);
    CASE(strayWrite);
    CASE(oddWrite);
    return expectStatus();
}
