// The calls that allocate and free.
#include "runtime.h"

#include <string.h>

static cudaError_t allocate(void **pointer, size_t bytes, enum cudaMemoryType type)
{
    if (!pointer) {
        emuMisuse("host-pointer", NULL, "Pass the address of the pointer: cudaMalloc(&d_A, bytes).",
                  "the allocation has nowhere to put its result");
        return cudaErrorInvalidValue;
    }
    EmuBuffer *buffer = bytes ? emuAllocate(bytes, type) : NULL;
    *pointer = buffer ? buffer->start : NULL;
    return buffer || !bytes ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    return EMU_CALL(allocate(pointer, bytes, cudaMemoryTypeDevice));
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t rowBytes, size_t rows)
{
    *pitch = (rowBytes + 511) / 512 * 512;
    return cudaMalloc(pointer, rows && *pitch > SIZE_MAX / rows ? SIZE_MAX : *pitch * rows);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return EMU_CALL(allocate(pointer, bytes, cudaMemoryTypeManaged));
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    return EMU_CALL(allocate(pointer, bytes, cudaMemoryTypeHost));
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return cudaMallocHost(pointer, bytes);
}

static cudaError_t release(void *pointer, bool pinned)
{
    const char *call = pinned ? "cudaFreeHost" : "cudaFree";
    const char *pairs =
        "Pair cudaMalloc with cudaFree, cudaMallocHost with cudaFreeHost, and malloc with free.";
    if (!pointer) return cudaSuccess;
    if (emuWaitForAll()) return emuStuckError;
    EmuBuffer *buffer = emuBufferNear(pointer);
    if (!buffer || buffer->isRegistered || (!pinned && buffer->type == cudaMemoryTypeHost))
        emuMisuse("host-pointer", buffer, pairs, "%s was given host memory", call);
    else if (buffer->freed)
        emuMisuse("use-after-free", buffer, "Free each buffer once.",
                  "%s was given a buffer that is already free", call);
    else if (buffer->image || (pinned && buffer->type != cudaMemoryTypeHost))
        emuMisuse("device-pointer", buffer, pairs, "%s cannot free this device memory", call);
    else if (pointer != buffer->start)
        emuMisuse("out-of-bounds", buffer, "Free the pointer that the allocation returned.",
                  "%s was given a pointer that has been moved", call);
    else {
        emuRelease(buffer);
        return cudaSuccess;
    }
    return cudaErrorInvalidValue;
}

cudaError_t cudaFree(void *pointer) { return EMU_CALL(release(pointer, false)); }

cudaError_t cudaFreeHost(void *pointer) { return EMU_CALL(release(pointer, true)); }

static cudaError_t pin(void *pointer, size_t bytes)
{
    if (!pointer || !bytes) return cudaErrorInvalidValue;
    if (emuBufferNear(pointer) || emuBufferNear((char *)pointer + bytes - 1))
        return cudaErrorHostMemoryAlreadyRegistered;
    emuRegister(pointer, bytes);
    return cudaSuccess;
}

static cudaError_t unpin(void *pointer)
{
    EmuBuffer *buffer = emuBufferNear(pointer);
    if (!buffer || !buffer->isRegistered) return cudaErrorHostMemoryNotRegistered;
    emuWaitForAll();
    emuRelease(buffer);
    return emuStuckError;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return EMU_CALL(pin(pointer, bytes));
}

cudaError_t cudaHostUnregister(void *pointer) { return EMU_CALL(unpin(pointer)); }

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    (void)flags;
    *device = host;
    return EMU_CALL(emuBufferNear(host) ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaMemGetInfo(size_t *freeBytes, size_t *totalBytes)
{
    cudaError_t error = emuEnter();
    *freeBytes = emuFreeMemory();
    *totalBytes = emuTotalMemory();
    return emuLeave(error);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    cudaError_t error = emuEnter();
    const EmuBuffer *buffer = emuBufferNear(pointer);
    bool known = buffer && emuBufferHolds(buffer, pointer, 1);
    attributes->type = known ? buffer->type : cudaMemoryTypeUnregistered;
    attributes->device = known ? 0 : -2;
    attributes->devicePointer = known ? (void *)pointer : NULL;
    attributes->hostPointer = attributes->type == cudaMemoryTypeDevice ? NULL : (void *)pointer;
    return emuLeave(error);
}

void *emuDeviceVariable(const volatile void *image, size_t bytes, size_t elementBytes,
                        const char *name, int managed)
{
    // A kernel's static variable is made by the first thread to reach it, which holds the lock.
    const EmuKernel *kernel = emuRunningKernel;
    for (size_t i = 0; kernel && emuBufferAt(i); i++)
        if (emuBufferAt(i)->image == image) return emuBufferAt(i)->start;
    emuRunningKernel = NULL;
    if (!kernel) emuEnter();
    EmuBuffer *buffer = emuAllocate(bytes, managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice);
    if (!buffer) emuFatal("no room for the device variable '%s'", name);
    buffer->image = image;
    buffer->name = name;
    buffer->elementBytes = elementBytes;
    emuSetAccessible(buffer, true);
    memcpy(buffer->start, (const void *)image, bytes);
    if (emuObserver) emuObserver->copied(buffer->start, NULL, bytes);
    emuSetAccessible(buffer, kernel != NULL);
    if (!kernel) emuLeave(cudaSuccess);
    emuRunningKernel = kernel;
    return buffer->start;
}

static cudaError_t findSymbol(void **address, size_t *bytes, const void *symbol)
{
    const EmuBuffer *buffer = emuBufferNear(symbol);
    if (!buffer || !buffer->image || symbol != buffer->start) {
        emuMisuse("bad-copy", NULL, "Pass the variable itself, without & or quotes.",
                  "the symbol is not a __device__ or __constant__ variable");
        return cudaErrorInvalidSymbol;
    }
    *address = buffer->start;
    *bytes = buffer->bytes;
    return cudaSuccess;
}

cudaError_t emuFindSymbol(void **address, size_t *bytes, const void *symbol)
{
    return EMU_CALL(findSymbol(address, bytes, symbol));
}
