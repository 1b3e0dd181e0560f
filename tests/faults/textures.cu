#include "cases.h"

__global__ void unfilled(cudaTextureObject_t t, float *c) { *c = tex2D<float>(t, 3, 1); }            // neverCopied -> uninitialized: cudaArray[1][3]
__global__ void late(cudaTextureObject_t t, float *c) { *c = tex2D<float>(t, 0, 0); }                // freedArray -> use-after-free: cudaArray[0][0]
__global__ void gone(cudaTextureObject_t t, float *c) { *c = tex2D<float>(t, 0, 0); }                // destroyed -> texture: has been destroyed
__global__ void flat(cudaTextureObject_t t, float *c) { *c = tex1Dfetch<float>(t, 0); }              // wrongCall -> texture: of another shape
__global__ void far(cudaTextureObject_t t, float *c) { *c = tex1Dfetch<float>(t, 4); }               // sizeTooLarge -> out-of-bounds: reads
__global__ void shift(cudaTextureObject_t t, float *c) { c[threadIdx.x] = tex1Dfetch<float>(t, 1); } // inPlace -> race: c[1]
__global__ void inTexels(cudaSurfaceObject_t s) { surf2Dwrite(1.0f, s, threadIdx.x, 0); }            // xInTexels -> misaligned: writes 4 bytes at (1, 0, 0)
__global__ void fill(cudaSurfaceObject_t s) { surf2Dwrite(1.0f, s, 4 * threadIdx.x, threadIdx.y); }  // unguarded -> out-of-bounds: outside its surface
__global__ void fine(cudaTextureObject_t t, float *c) { *c = tex2D<float>(t, -9, 9); }

static cudaArray_t array;

static cudaResourceDesc newArray(void)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&array, &format, 4, 2, cudaArraySurfaceLoadStore);
    cudaResourceDesc resource = {};
    resource.res.array.array = array;
    return resource;
}

static cudaResourceDesc linear(float *start, size_t bytes)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {start, cudaCreateChannelDesc<float>(), bytes};
    return resource;
}

static cudaTextureObject_t textureOf(cudaResourceDesc resource)
{
    cudaTextureObject_t texture = 0;
    cudaTextureDesc settings = {};
    cudaCreateTextureObject(&texture, &resource, &settings, NULL); // oddStart -> texture: a multiple of 512
    return texture;
}

static cudaSurfaceObject_t surfaceOf(cudaResourceDesc resource)
{
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &resource);
    return surface;
}

static void neverCopied(void) { unfilled<<<1, 1>>>(textureOf(newArray()), zeros<float>(1)); }
static void wrongCall(void) { flat<<<1, 1>>>(textureOf(newArray()), zeros<float>(1)); }
static void sizeTooLarge(void) { far<<<1, 1>>>(textureOf(linear(zeros<float>(4), 64)), zeros<float>(1)); }
static void oddStart(void) { textureOf(linear(zeros<float>(4) + 1, 4)); }
static void xInTexels(void) { inTexels<<<1, 2>>>(surfaceOf(newArray())); }
static void unguarded(void) { fill<<<1, 5>>>(surfaceOf(newArray())); }

static void freedArray(void)
{
    cudaTextureObject_t texture = textureOf(newArray());
    cudaFreeArray(array);
    late<<<1, 1>>>(texture, zeros<float>(1));
}

static void destroyed(void)
{
    cudaTextureObject_t texture = textureOf(newArray());
    cudaDestroyTextureObject(texture);
    gone<<<1, 1>>>(texture, zeros<float>(1));
}

static void inPlace(void)
{
    float *d_c = zeros<float>(2);
    shift<<<1, 2>>>(textureOf(linear(d_c, 8)), d_c);
}

static void widthInBytes(void)
{
    float host[8] = {};
    cudaMemcpy3DParms copy = {};
    copy.dstArray = newArray().res.array.array;
    copy.srcPtr = make_cudaPitchedPtr(host, 16, 4, 2);
    copy.extent = make_cudaExtent(16, 2, 1);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy); // widthInBytes -> bad-copy: does not fit the array
}

static void writtenBySurface(void)
{
    cudaResourceDesc resource = newArray();
    fill<<<1, dim3(4, 2)>>>(surfaceOf(resource));
    fine<<<1, 1>>>(textureOf(resource), zeros<float>(1));
}

int main(int argc, char **argv)
{
    CASE(neverCopied);
    CASE(wrongCall);
    CASE(sizeTooLarge);
    CASE(oddStart);
    CASE(xInTexels);
    CASE(unguarded);
    CASE(freedArray);
    CASE(destroyed);
    CASE(inPlace);
    CASE(widthInBytes);
    CASE(writtenBySurface);
    return finish();
}
