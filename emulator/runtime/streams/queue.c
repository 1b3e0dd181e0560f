// Work waits here until the host asks for something that depends on it. That is the latest that a
// GPU may run it, so a program that forgets to synchronise fails here every time.
#include "../runtime.h"

#include <stdlib.h>

// A GPU's queue is finite too: when it is full, a launch waits.
enum { LONGEST_QUEUE = 1024 };
// A host that keeps asking whether work is done is waiting for it.
enum { POLLS_BEFORE_RUNNING = 4 };

static EmuWork *first, *last; // of all streams, in order of sequence number
static uint64_t sequencesGiven;
static int length;
// The last turn of the work that has run, that the host has waited for, and in any plain stream.
static uint64_t doneTurn, hostTurn, plainTurn;

bool emuMustFollow(cudaStream_t later, cudaStream_t earlier)
{
    return later == earlier || ((later == &emuLegacyStream || earlier == &emuLegacyStream) &&
                                !((later->flags | earlier->flags) & cudaStreamNonBlocking));
}

EmuStreamPosition emuEndOf(cudaStream_t stream)
{
    return (EmuStreamPosition){stream, stream && stream != &emuLegacyStream ? stream->lastSequence
                                                                            : sequencesGiven};
}

static void need(EmuStreamPosition position)
{
    if (position.stream->neededSequence < position.sequence)
        position.stream->neededSequence = position.sequence;
}

// It marks all the work that is needed, going back through the queue.
EmuWork *emuFirstNeeded(EmuStreamPosition position)
{
    emuLegacyStream.neededSequence = 0;
    for (EmuWork *work = first; work; work = work->next) work->position.stream->neededSequence = 0;
    if (position.stream) need(position);
    // Plain streams are needed up to the last needed work of the legacy stream.
    uint64_t plainSequence = position.stream == &emuLegacyStream ? position.sequence : 0;
    EmuWork *earliest = NULL;
    for (EmuWork *work = last; work; work = work->previous) {
        cudaStream_t stream = work->position.stream;
        uint64_t sequence = work->position.sequence;
        bool tiedToLegacy = emuMustFollow(stream, &emuLegacyStream);
        work->needed = !position.stream ? sequence <= position.sequence
                                        : sequence <= stream->neededSequence ||
                                              (tiedToLegacy && sequence <= plainSequence);
        if (!work->needed) continue;
        earliest = work;
        if (work->awaited.stream) need(work->awaited);
        if (tiedToLegacy) need((EmuStreamPosition){&emuLegacyStream, sequence});
        if (stream == &emuLegacyStream && plainSequence < sequence) plainSequence = sequence;
    }
    return earliest;
}

static void raiseTo(uint64_t *turn, uint64_t least)
{
    if (*turn < least) *turn = least;
}

static void assignTurn(EmuWork *work, cudaStream_t stream)
{
    bool tiedToLegacy = emuMustFollow(stream, &emuLegacyStream);
    raiseTo(&work->turn, hostTurn);
    raiseTo(&work->turn, stream->turn);
    if (tiedToLegacy) raiseTo(&work->turn, emuLegacyStream.turn);
    if (stream == &emuLegacyStream) raiseTo(&work->turn, plainTurn);
    stream->turn = work->turn += work->kind != EMU_BOOKKEEPING;
    if (tiedToLegacy) raiseTo(&plainTurn, work->turn);
}

static void retire(EmuWork *work)
{
    raiseTo(&doneTurn, work->turn);
    *(work->previous ? &work->previous->next : &first) = work->next;
    *(work->next ? &work->next->previous : &last) = work->previous;
    work->position.stream->doneSequence = work->position.sequence;
    length--;
    free(work);
}

// It runs without the lock, since it may wait for another host thread that is calling CUDA.
static void runHostFunction(EmuWork *work)
{
    emuFlushOutput();
    emuCloseBuffers();
    work->running = emuInHostFunction = true;
    emuUnlock(EMU_RUNTIME_LOCK);
    work->run(work);
    emuLock(EMU_RUNTIME_LOCK);
    emuInHostFunction = false;
    emuWakeAll(EMU_RUNTIME_LOCK);
}

// Returns false if the lock was dropped, so that the queue may have changed.
static bool run(EmuWork *work)
{
    if (work->running) {
        emuCloseBuffers();
        emuAwait(EMU_RUNTIME_LOCK);
        return false;
    }
    bool onHost = work->kind == EMU_HOST_FUNCTION;
    EMU_NOTIFY(workBegins, (work));
    if (onHost)
        runHostFunction(work);
    else if (work->run && (!emuStickyError || work->kind == EMU_BOOKKEEPING))
        work->run(work);
    retire(work);
    return !onHost;
}

void emuRunThrough(EmuStreamPosition position)
{
    for (EmuWork *work = emuFirstNeeded(position), *next; work; work = next) {
        next = work->next;
        if (work->needed && !run(work)) next = emuFirstNeeded(position);
    }
}

EmuStreamPosition emuEnqueue(EmuWork *work, cudaStream_t stream)
{
    if (emuKeepsWork(stream)) {
        emuKeepWork(work, stream);
        return (EmuStreamPosition){stream, 0};
    }
    while (length >= LONGEST_QUEUE) run(first);
    assignTurn(work, stream);
    work->position = (EmuStreamPosition){stream, ++sequencesGiven};
    stream->lastSequence = sequencesGiven;
    work->previous = last;
    *(last ? &last->next : &first) = work;
    last = work;
    length++;
    EMU_NOTIFY(queued, (work));
    return work->position;
}

void emuEnqueueWait(cudaStream_t stream, EmuStreamPosition awaited, uint64_t turn)
{
    EmuWork *work = emuNew(sizeof *work);
    *work = (EmuWork){.kind = EMU_BOOKKEEPING, .awaited = awaited, .turn = turn};
    EmuStreamPosition position = emuEnqueue(work, stream);
    if (emuFirstNeeded(position) == work) emuRunThrough(position);
}

cudaError_t emuWaitFor(EmuStreamPosition position)
{
    emuRunThrough(position);
    hostTurn = doneTurn;
    EMU_NOTIFY(hostWaited, (position));
    emuFlushOutput();
    return emuStickyError;
}

cudaError_t emuWaitForAll(void) { return emuWaitFor(emuEndOf(NULL)); }

cudaError_t cudaDeviceSynchronize(void)
{
    return EMU_CALL(EMU_UNLESS(emuAdmitDeviceWait(), emuWaitForAll()));
}

cudaError_t emuPoll(EmuStreamPosition position)
{
    EmuWork *pending = emuFirstNeeded(position);
    if (pending && (pending->running || pending->polls++ < POLLS_BEFORE_RUNNING))
        return cudaErrorNotReady;
    return emuWaitFor(position);
}

static double idleSeconds;

static void runWhenIdle(void)
{
    static const double tick = 0.05;
    uint64_t calls = 0;
    emuInCall = true;
    for (double idle = 0;; emuSleep(tick)) {
        emuLock(EMU_RUNTIME_LOCK);
        idle = calls == emuCallCount ? idle + tick : 0;
        calls = emuCallCount;
        if (idle >= idleSeconds) emuRunThrough(emuEndOf(NULL));
        emuCloseBuffers();
        emuUnlock(EMU_RUNTIME_LOCK);
    }
}

void emuRunWhenIdleFor(double seconds)
{
    if (idleSeconds == 0 && !emuStartHostThread(runWhenIdle)) return;
    if (idleSeconds == 0 || seconds < idleSeconds) idleSeconds = seconds;
}
