// cudaMemcpy and cudaMemset.
#include "runtime.h"

#include <string.h>

typedef struct {
    EmuWork work;
    void *to;
    const void *from; // NULL for a memset
    size_t bytes;
    int byte;
} Copy;

static void runCopy(EmuWork *work)
{
    const Copy *copy = (const Copy *)work;
    const EmuBuffer *target = emuBufferNear(copy->to), *source = emuBufferNear(copy->from);
    emuSetAccessible(target, true);
    emuSetAccessible(source, true);
    if (copy->from)
        memmove(copy->to, copy->from, copy->bytes);
    else
        memset(copy->to, copy->byte, copy->bytes);
    if (emuObserver) emuObserver->copied(copy->to, copy->from, copy->bytes);
    emuSetAccessible(target, false);
    emuSetAccessible(source, false);
}

static cudaError_t submit(Copy copy, cudaStream_t stream, bool wait)
{
    Copy *queued = emuNew(sizeof copy);
    *queued = copy;
    queued->work.run = runCopy;
    uint64_t ticket = emuEnqueue(&queued->work, stream);
    return wait ? emuWaitFor(ticket) : cudaSuccess;
}

typedef enum { SAID_HOST, SAID_DEVICE, SAID_NOTHING } Claim;

static const char *const ORDER =
    "The order is (to, from, bytes, direction), and the direction must match the pointers.";

// Whether the real runtime accepts this end of a copy.
static bool acceptEnd(const char *end, const void *pointer, size_t bytes, Claim claim)
{
    const EmuBuffer *buffer = emuBufferNear(pointer);
    if (!pointer)
        emuMisuse("bad-copy", NULL, "Allocate it first, and check that the allocation succeeded.",
                  "the %s is NULL", end);
    else if (!buffer && claim == SAID_DEVICE)
        emuMisuse("bad-copy", NULL, ORDER, "the %s should be device memory, but is host memory",
                  end);
    else if (buffer && buffer->freed)
        emuMisuse("use-after-free", buffer, "Free a buffer after its last use.",
                  "the %s of this copy has been freed", end);
    else if (buffer && !emuBufferHolds(buffer, pointer, bytes))
        emuMisuse("bad-copy", buffer,
                  "Allocations and copies both count bytes: n * sizeof(element).",
                  "%llu bytes from offset %lld do not fit the %s, which has %llu",
                  (unsigned long long)bytes, (long long)((const char *)pointer - buffer->start),
                  end, (unsigned long long)buffer->bytes);
    else
        return true;
    return false;
}

static bool isDeviceMemory(const void *pointer)
{
    const EmuBuffer *buffer = emuBufferNear(pointer);
    return buffer && buffer->type == cudaMemoryTypeDevice;
}

static cudaError_t copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                        cudaStream_t stream, bool async)
{
    static const Claim claims[][2] = {{SAID_HOST, SAID_HOST},
                                      {SAID_DEVICE, SAID_HOST},
                                      {SAID_HOST, SAID_DEVICE},
                                      {SAID_DEVICE, SAID_DEVICE},
                                      {SAID_NOTHING, SAID_NOTHING}};
    if ((unsigned)kind > cudaMemcpyDefault) {
        emuMisuse("bad-copy", NULL, "Use one of the five cudaMemcpyKind values.",
                  "%d is not a direction", (int)kind);
        return cudaErrorInvalidMemcpyDirection;
    }
    if (bytes == 0) return cudaSuccess;
    if (!acceptEnd("destination", to, bytes, claims[kind][0]) ||
        !acceptEnd("source", from, bytes, claims[kind][1]))
        return cudaErrorInvalidValue;
    // Undefined by CUDA's documentation, though today's driver lets it pass.
    const void *ends[] = {to, from};
    for (int end = 0; end < 2; end++)
        if (claims[kind][end] == SAID_HOST && isDeviceMemory(ends[end]))
            emuMisuse("bad-copy", emuBufferNear(ends[end]), ORDER,
                      "the %s should be host memory, but is device memory",
                      end ? "source" : "destination");
    // The host always waits for a copy of pageable memory, and never for one within the device.
    bool pageable = !emuBufferNear(to) || !emuBufferNear(from);
    bool wait = pageable || (!async && !(isDeviceMemory(to) && isDeviceMemory(from)));
    return submit((Copy){.to = to, .from = from, .bytes = bytes}, stream, wait);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    return EMU_CALL(copy(to, from, bytes, kind, NULL, false));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return EMU_CALL(copy(to, from, bytes, kind, stream, true));
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch,
                         size_t rowBytes, size_t rows, enum cudaMemcpyKind kind)
{
    cudaError_t error = emuEnter();
    if (!error && (rowBytes > toPitch || rowBytes > fromPitch)) {
        emuMisuse("bad-copy", NULL, "Widths and pitches both count bytes.",
                  "a row is wider than its pitch");
        error = cudaErrorInvalidPitchValue;
    }
    for (size_t row = 0; row < rows && !error; row++)
        error = copy((char *)to + row * toPitch, (const char *)from + row * fromPitch, rowBytes,
                     kind, NULL, false);
    return emuLeave(error);
}

static cudaError_t fill(void *to, int byte, size_t bytes, cudaStream_t stream, bool async)
{
    if (bytes == 0) return cudaSuccess;
    if (!acceptEnd("destination", to, bytes, SAID_DEVICE)) return cudaErrorInvalidValue;
    return submit((Copy){.to = to, .bytes = bytes, .byte = byte}, stream,
                  !async && !isDeviceMemory(to));
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes)
{
    return EMU_CALL(fill(to, byte, bytes, NULL, false));
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream)
{
    return EMU_CALL(fill(to, byte, bytes, stream, true));
}
