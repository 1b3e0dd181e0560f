// Copies from global to shared memory. One reads its source at once, and lands as late as a GPU may
// land it: when its own thread waits for its batch. One that is never waited for never lands.
#include "emulator/tensors.h"
#include "execution.h"

#include <string.h>

typedef struct {
    char *to, data[16];
    unsigned bytes;
    uint64_t batch;
    void *caller;
} Copy;

struct CopyQueue {
    Copy *copies; // the oldest first
    size_t count, room;
    uint64_t committed; // batches
};

static CopyQueue *ownQueue(void)
{
    Block *block = cooperatingBlock();
    if (!block->queues) block->queues = emuNew(EMU_BLOCK_THREADS * sizeof *block->queues);
    for (uint64_t thread = 0; !block->hasCopies && thread < volumeOf(blockDim); thread++)
        block->queues[thread].count = 0;
    block->hasCopies = true;
    return &block->queues[block->current];
}

static void checkEnds(const void *to, const void *from, size_t bytes, size_t zeros,
                      EmuLocation location)
{
    if ((bytes != 4 && bytes != 8 && bytes != 16) || zeros > bytes)
        emuStopThread("bad-copy", cudaErrorLaunchFailure, location,
                      "Copy 4, 8 or 16 bytes with each call, and give each thread its own.",
                      "asks for an asynchronous copy of %llu bytes, %llu of them zeros",
                      (unsigned long long)bytes, (unsigned long long)zeros);
    if (!emuIsSharedAddress(to) || emuIsSharedAddress(from))
        emuStopThread(
            "bad-copy", cudaErrorIllegalAddress, location,
            "The first argument is the target, in shared memory, and the second the source.",
            "asks for an asynchronous copy that does not go from global to shared memory");
    if (((uintptr_t)to | (uintptr_t)from) % bytes)
        emuStopThread("misaligned", cudaErrorMisalignedAddress, location,
                      "Pad the rows to a multiple of that size, or copy fewer bytes at a time.",
                      "copies %llu bytes asynchronously, but the %s is not a multiple of that",
                      (unsigned long long)bytes,
                      (uintptr_t)to % bytes ? "target's address" : "source's address");
}

void emuStartCopy(void *to, const void *from, size_t bytes, size_t zeros, EmuLocation location)
{
    void *caller = __builtin_return_address(0);
    CopyQueue *queue = ownQueue();
    checkEnds(to, from, bytes, zeros, location);
    if (zeros < bytes) EMU_NOTIFY(accessedFor, (from, bytes - zeros, false, caller));
    EMU_NOTIFY(accessedFor, (to, bytes, true, caller));
    EMU_NOTIFY(copyDeparted, (to, bytes));
    emuInRuntime = true;
    if (queue->count == queue->room) {
        queue->room = 2 * queue->room + 8;
        queue->copies = emuResize(queue->copies, queue->room * sizeof(Copy));
    }
    Copy *copy = &queue->copies[queue->count++];
    *copy = (Copy){.to = to, .bytes = (unsigned)bytes, .batch = queue->committed, .caller = caller};
    emuInRuntime = false; // a bad source is the kernel's fault
    for (size_t i = 0; i < bytes - zeros; i++) copy->data[i] = ((const volatile char *)from)[i];
}

void emuCommitCopies(void) { ownQueue()->committed++; }

void emuAwaitCopies(size_t batches)
{
    CopyQueue *queue = ownQueue();
    size_t landed = 0;
    emuInRuntime = true;
    for (; landed < queue->count && queue->copies[landed].batch + batches < queue->committed;
         landed++) {
        const Copy *copy = &queue->copies[landed];
        EMU_NOTIFY(copyLanded, (copy->to, copy->bytes, copy->caller));
        memcpy(copy->to, copy->data, copy->bytes);
    }
    queue->count -= landed;
    if (landed) memmove(queue->copies, queue->copies + landed, queue->count * sizeof(Copy));
    emuInRuntime = false;
}

bool emuFindCopyTo(const char *address, EmuPendingCopy *found)
{
    const Block *block = emuBlock;
    for (unsigned thread = 0; emuCooperating && block->hasCopies && thread < volumeOf(blockDim);
         thread++) {
        const CopyQueue *queue = &block->queues[thread];
        for (size_t i = 0; i < queue->count; i++) {
            const Copy *copy = &queue->copies[i];
            if ((uintptr_t)address - (uintptr_t)copy->to >= copy->bytes) continue;
            *found = (EmuPendingCopy){thread, copy->batch < queue->committed};
            return true;
        }
    }
    return false;
}
