// Judges one access of a kernel.
#define _GNU_SOURCE
#include "listeners.h"
#include "shadow.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifndef __APPLE__
#include <link.h>
#endif

const char *kernelStackTop;
uintptr_t threadLocalsStart, threadLocalsBytes;

#ifdef __APPLE__
// They share one small allocation, whose bounds the system does not tell.
void findThreadLocals(void)
{
    threadLocalsBytes = 128 << 10;
    threadLocalsStart = (uintptr_t)&threadIdx - threadLocalsBytes / 2;
}
#else
static int readProgramHeaders(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    threadLocalsStart = (uintptr_t)module->dlpi_tls_data;
    threadLocalsBytes = 0;
    for (int i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS) threadLocalsBytes = module->dlpi_phdr[i].p_memsz;
    return (uintptr_t)&threadIdx - threadLocalsStart < threadLocalsBytes;
}

void findThreadLocals(void) { dl_iterate_phdr(readProgramHeaders, NULL); }
#endif

typedef struct {
    char text[192];
} Words;

static const char *const VERBS[] = {"reads", "writes", "updates"};

// Only the dimensions that the launch uses: "5", or "(5, 2)".
static Words coordinates(uint64_t position, dim3 shape)
{
    Words words;
    unsigned x = (unsigned)(position % shape.x), y = (unsigned)(position / shape.x % shape.y);
    unsigned z = (unsigned)(position / shape.x / shape.y);
    if (shape.z > 1)
        snprintf(words.text, sizeof words.text, "(%u, %u, %u)", x, y, z);
    else if (shape.y > 1)
        snprintf(words.text, sizeof words.text, "(%u, %u)", x, y);
    else
        snprintf(words.text, sizeof words.text, "%u", x);
    return words;
}

static Words threadWords(uint64_t block, uint64_t thread)
{
    Words words;
    snprintf(words.text, sizeof words.text, "thread %.40s of block %.40s",
             coordinates(thread, blockDim).text, coordinates(block, gridDim).text);
    return words;
}

static Words subject(const Access *access)
{
    Words words;
    snprintf(words.text, sizeof words.text, "in %.60s, %.100s %s", emuRunningKernel->name,
             threadWords(blockInGrid(), threadInBlock()).text, VERBS[access->kind]);
    return words;
}

static size_t elementBytes(const EmuBuffer *buffer, const Access *access)
{
    return buffer->elements.bytes ? buffer->elements.bytes : access->bytes;
}

static Words element(const EmuBuffer *buffer, const Access *access)
{
    Words words;
    long long size = (long long)elementBytes(buffer, access),
              offset = access->address - buffer->start;
    long long index = (offset < 0 ? offset - size + 1 : offset) / size;
    if (buffer->name)
        snprintf(words.text, sizeof words.text, "%.60s[%lld]", buffer->name, index);
    else
        snprintf(words.text, sizeof words.text, "element %lld of a buffer", index);
    return words;
}

// The slow paths are kept out of line, so that a correct access does not pay for their locals.
#define SLOW_PATH __attribute__((noinline, cold))

SLOW_PATH static void reportHistory(const EmuBuffer *buffer, const Access *access, Verdict verdict)
{
    Finding *finding =
        verdict.unwritten ? countFinding("uninitialized", (uintptr_t)access->caller) : NULL;
    if (finding)
        describeFinding(
            finding, buffer,
            buffer->isShared
                ? "Shared memory starts with anything in it. Write each element, and call "
                  "__syncthreads(), before other threads read it."
                : "New memory holds anything. Fill it first with cudaMemcpy or cudaMemset, "
                  "and count their sizes in bytes.",
            "%s %s, which nothing has written", subject(access).text, element(buffer, access).text);
    finding = verdict.races ? countFinding("race", (uintptr_t)access->caller) : NULL;
    if (!finding) return;
    describeFinding(
        finding, buffer,
        buffer->isShared
            ? "Call __syncthreads() between the two accesses, or give each thread its own element."
            : "Threads run in no fixed order. Give each its own output element (check the "
              "index), write to a second buffer, or use an atomic such as atomicAdd.",
        "%s %s, which %s %s in the same launch", subject(access).text, element(buffer, access).text,
        threadWords(verdict.other.block, verdict.other.thread).text,
        verdict.otherWrote ? "writes" : "reads or updates");
}

// Whether a GPU would let the stray access pass.
SLOW_PATH static bool checkStray(const EmuBuffer *buffer, const Access *access)
{
    Finding *finding =
        countFinding(buffer->freed ? "use-after-free" : "out-of-bounds", (uintptr_t)access->caller);
    if (finding && buffer->freed)
        describeFinding(finding, buffer, "Free a buffer after the last launch that uses it.",
                        "%s %s, which has been freed", subject(access).text,
                        element(buffer, access).text);
    else if (finding)
        describeFinding(
            finding, buffer,
            access->address < buffer->start
                ? "Guard the first element too: if (i > 0). An index may also have overflowed."
                : "Guard the access with if (i < n), check the index, and allocate n * "
                  "sizeof(element) bytes.",
            "%s %s, but there is room for %zu elements", subject(access).text,
            element(buffer, access).text, buffer->bytes / elementBytes(buffer, access));
    long long offset = access->address - buffer->start;
    return !buffer->freed && offset >= -EMU_SLACK_BYTES &&
           offset + (long long)access->bytes <= (long long)buffer->bytes + EMU_SLACK_BYTES;
}

typedef enum { PAGE_UNMAPPED, PAGE_CONSTANT, PAGE_WRITABLE } PageKind;

// A system call fails where an access would crash, so a byte sent through a pipe tests a page.
static PageKind pageKind(const char *address)
{
    static int ends[2];
    static uintptr_t lastPage;
    static PageKind lastKind = PAGE_UNMAPPED;
    if ((uintptr_t)address / 4096 == lastPage) return lastKind;
    if (!ends[1] && pipe(ends) != 0) emuFatal("the checker cannot open a pipe");
    lastPage = (uintptr_t)address / 4096;
    lastKind = write(ends[1], address, 1) != 1          ? PAGE_UNMAPPED
               : read(ends[0], (void *)address, 1) != 1 ? PAGE_CONSTANT
                                                        : PAGE_WRITABLE;
    if (lastKind != PAGE_WRITABLE) { // the byte may be stuck in it
        close(ends[0]);
        close(ends[1]);
        ends[1] = 0;
    }
    return lastKind;
}

// The kernel's parameter that points nearest to the address, among host or among device pointers.
static const EmuArgument *nearestArgument(const char *address, bool device, uint64_t reach)
{
    const EmuArgument *nearest = NULL;
    for (int i = 0; i < emuRunningKernel->argumentCount; i++) {
        const EmuArgument *argument = &emuRunningKernel->arguments[i];
        uintptr_t from = (uintptr_t)argument->pointer, to = (uintptr_t)address;
        uint64_t distance = device && to < from ? from - to : to - from;
        if ((emuBufferNear(argument->pointer) != NULL) != device || distance >= reach) continue;
        nearest = argument;
        reach = distance;
    }
    return nearest;
}

// A __device__ variable is reached through a reference that lives on the host.
static bool readsVariableReference(const Access *access)
{
    const void *target;
    if (access->kind != ACCESS_READ || access->bytes != sizeof target) return false;
    memcpy((void *)&target, access->address, sizeof target);
    const EmuBuffer *buffer = emuBufferNear(target);
    return buffer && buffer->image && buffer->start == target;
}

SLOW_PATH static bool checkOutsideBuffers(const Access *access)
{
    PageKind page = pageKind(access->address);
    const EmuArgument *host =
        nearestArgument(access->address, false, page == PAGE_CONSTANT ? 1 << 20 : UINT32_MAX);
    if (page == PAGE_CONSTANT && access->kind == ACCESS_READ && !host)
        return true; // a literal, or a const table
    if (page == PAGE_WRITABLE && readsVariableReference(access)) return true;

    // Any 32-bit index stays within 2^36 bytes of its buffer.
    const EmuArgument *device =
        page == PAGE_UNMAPPED && !host ? nearestArgument(access->address, true, 1ull << 36) : NULL;
    if (device) return checkStray(emuBufferNear(device->pointer), access);

    Finding *finding = countFinding("host-pointer", (uintptr_t)access->caller);
    if (!finding) return false;
    EmuBuffer named = {.start = host ? (char *)host->pointer : NULL,
                       .name = host ? host->name : NULL,
                       .elements = host ? host->elements : (EmuElements){0}};
    if (page == PAGE_UNMAPPED)
        describeFinding(
            finding, NULL,
            "Give the pointer memory from cudaMalloc(&pointer, bytes), and CHECK that call.",
            "%s %s, but the pointer is %s", subject(access).text,
            host ? element(&named, access).text : "through a pointer",
            (uintptr_t)access->address < UINT32_MAX ? "NULL" : "not set to any memory");
    else
        describeFinding(finding, NULL,
                        "Pass memory from cudaMalloc, and cudaMemcpy the data into it. That goes "
                        "for pointers inside a struct too.",
                        "%s %s, which is host memory", subject(access).text,
                        host ? element(&named, access).text : "through a pointer to something");
    return false;
}

bool checkKernelAccess(const Access *access)
{
    const EmuBuffer *buffer = emuBufferNear(access->address);
    if (!buffer) return checkOutsideBuffers(access);
    emuOpenBuffer(buffer);
    int64_t offset = access->address - buffer->start;
    bool inside = emuBufferHolds(buffer, access->address, access->bytes);
    Verdict verdict = {0};
    if (inside && checking != IGNORE_HISTORY)
        verdict = shadowAccess(buffer, (size_t)offset, access->bytes, access->kind);
    if (!buffer->freed) TELL_LISTENERS(accessed, (buffer, access, verdict.races))
    if (!inside) return checkStray(buffer, access);
    if (verdict.unwritten || verdict.races) reportHistory(buffer, access, verdict);
    return true;
}
