// The table of buffers. Each has addresses of its own, which host code cannot touch if it is device
// memory, and which stay reserved for a while after it is freed.
#include "runtime.h"

#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_FREES = 256 };

static EmuBuffer **table; // sorted by address
static size_t count, capacity, usedBytes;

size_t emuTotalMemory(void)
{
    const char *text = getenv("CUDA_EMULATOR_MEMORY");
    if (!text) return emuPhysicalMemory();
    char *unit;
    double bytes = strtod(text, &unit);
    if (strcmp(unit, "M") == 0 || strcmp(unit, "G") == 0)
        bytes *= *unit++ == 'M' ? 1 << 20 : 1 << 30;
    if (*unit || !(bytes >= 1 && bytes < 1e18))
        emuFatal("CUDA_EMULATOR_MEMORY='%s': expected a size such as 512M or 2G", text);
    return (size_t)bytes;
}

size_t emuFreeMemory(void)
{
    size_t total = emuTotalMemory();
    return total > usedBytes ? total - usedBytes : 0;
}

// How many buffers begin at or below the address.
static size_t countUpTo(uintptr_t address)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)table[middle]->reserved <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

EmuBuffer *emuBufferAt(size_t index) { return index < count ? table[index] : NULL; }

EmuBuffer *emuBufferNear(const volatile void *address)
{
    size_t below = countUpTo((uintptr_t)address);
    EmuBuffer *buffer = below ? table[below - 1] : NULL;
    return buffer && (uintptr_t)address - (uintptr_t)buffer->reserved < buffer->reservedBytes
               ? buffer
               : NULL;
}

bool emuBufferHolds(const EmuBuffer *buffer, const volatile void *address, size_t bytes)
{
    size_t offset = (uintptr_t)address - (uintptr_t)buffer->start;
    return !buffer->freed && offset <= buffer->bytes && bytes <= buffer->bytes - offset;
}

static EmuBuffer *addBuffer(EmuBuffer buffer)
{
    if (count == capacity) {
        capacity = 2 * capacity + 16;
        EmuBuffer **larger = (EmuBuffer **)emuNew(capacity * sizeof *table);
        for (size_t i = 0; i < count; i++) larger[i] = table[i];
        free((void *)table);
        table = larger;
    }
    size_t index = countUpTo((uintptr_t)buffer.reserved);
    for (size_t i = count++; i > index; i--) table[i] = table[i - 1];
    table[index] = emuNew(sizeof buffer);
    *table[index] = buffer;
    if (emuObserver) emuObserver->allocated(table[index]);
    return table[index];
}

static void removeBuffer(EmuBuffer *buffer)
{
    for (size_t i = countUpTo((uintptr_t)buffer->reserved); i < count; i++) table[i - 1] = table[i];
    count--;
    if (!buffer->isRegistered) emuReleasePages(buffer->reserved, buffer->reservedBytes);
    free(buffer->watch);
    free(buffer);
}

// The buffer and its slack. The slack is a multiple of every system's page size.
static size_t mappedBytes(size_t bytes) { return (bytes / EMU_SLACK_BYTES + 3) * EMU_SLACK_BYTES; }

void emuSetAccessible(const EmuBuffer *buffer, bool accessible)
{
    if (buffer && buffer->type == cudaMemoryTypeDevice && !buffer->freed)
        emuSetPagesAccessible(buffer->start - EMU_SLACK_BYTES, mappedBytes(buffer->bytes),
                              accessible);
}

EmuBuffer *emuAllocate(size_t bytes, enum cudaMemoryType type)
{
    if (bytes > (type == cudaMemoryTypeDevice ? emuFreeMemory() : emuPhysicalMemory())) return NULL;
    // The wider the gap, the wilder an index that the checker can still trace to its buffer.
    size_t mapped = mappedBytes(bytes), gap = emuObserver ? 4 * mapped + (64 << 20) : 1 << 20;
    EmuBuffer buffer = {.bytes = bytes, .type = type, .reservedBytes = mapped + 2 * gap};
    buffer.reserved = emuReservePages(buffer.reservedBytes);
    if (!buffer.reserved) return NULL;
    if (!emuCommitPages(buffer.reserved + gap, mapped)) {
        emuReleasePages(buffer.reserved, buffer.reservedBytes);
        return NULL;
    }
    buffer.start = buffer.reserved + gap + EMU_SLACK_BYTES;
    if (type == cudaMemoryTypeDevice) usedBytes += bytes;
    emuSetAccessible(&buffer, false);
    return addBuffer(buffer);
}

EmuBuffer *emuRegister(void *start, size_t bytes)
{
    return addBuffer((EmuBuffer){.start = start,
                                 .bytes = bytes,
                                 .type = cudaMemoryTypeHost,
                                 .isRegistered = true,
                                 .reserved = start,
                                 .reservedBytes = bytes});
}

void emuRelease(EmuBuffer *buffer)
{
    static EmuBuffer *remembered[REMEMBERED_FREES];
    static size_t frees;
    if (emuObserver) emuObserver->released(buffer);
    if (buffer->isRegistered) {
        removeBuffer(buffer);
        return;
    }
    if (buffer->type == cudaMemoryTypeDevice) usedBytes -= buffer->bytes;
    emuDecommitPages(buffer->start - EMU_SLACK_BYTES, mappedBytes(buffer->bytes));
    buffer->freed = true;
    EmuBuffer **slot = &remembered[frees++ % REMEMBERED_FREES];
    if (*slot) removeBuffer(*slot);
    *slot = buffer;
}
