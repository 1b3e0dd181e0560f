// Streams and events: each is a place in the one queue.
#include "runtime.h"

#include <stdlib.h>

struct CUevent_st {
    uint64_t ticket; // 0 until it is recorded
    double seconds;  // on the host's clock
    bool timed;
};

typedef struct {
    EmuWork work;
    cudaEvent_t event;
} Stamp;

// Not ready the first time, and done the second, so that a polling loop ends.
static cudaError_t pollFor(uint64_t ticket)
{
    if (emuIsDone(ticket)) return cudaSuccess;
    emuRunThrough(ticket);
    return cudaErrorNotReady;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    (void)flags;
    *stream = emuNew(sizeof **stream);
    return EMU_CALL(cudaSuccess);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    cudaError_t error = EMU_CALL(stream ? cudaSuccess : cudaErrorInvalidResourceHandle);
    free(stream);
    return error;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return EMU_CALL(emuWaitFor(emuLastTicket(stream)));
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return EMU_CALL(pollFor(emuLastTicket(stream)));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    (void)flags;
    cudaError_t error = emuEnter();
    if (stream && event && event->ticket > stream->lastTicket) stream->lastTicket = event->ticket;
    return emuLeave(event ? error : cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    *event = emuNew(sizeof **event);
    (*event)->timed = !(flags & cudaEventDisableTiming);
    return EMU_CALL(cudaSuccess);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    cudaError_t error = emuEnter();
    if (!event) return emuLeave(cudaErrorInvalidResourceHandle);
    emuRunThrough(event->ticket); // the queue must not point to it any more
    free(event);
    return emuLeave(error);
}

static void runStamp(EmuWork *work) { ((Stamp *)work)->event->seconds = emuSeconds(); }

static cudaError_t record(cudaEvent_t event, cudaStream_t stream)
{
    // An idle device reaches the event at once, so host code between two events is timed too.
    bool idle = emuIsDone(emuLastTicket(NULL));
    Stamp *stamp = emuNew(sizeof *stamp);
    *stamp = (Stamp){.work.run = runStamp, .event = event};
    event->ticket = emuEnqueue(&stamp->work, stream);
    if (idle) emuRunThrough(event->ticket);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    return EMU_CALL(event ? record(event, stream) : cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return EMU_CALL(event ? emuWaitFor(event->ticket) : cudaErrorInvalidResourceHandle);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return EMU_CALL(event ? pollFor(event->ticket) : cudaErrorInvalidResourceHandle);
}

static cudaError_t measure(float *ms, cudaEvent_t start, cudaEvent_t stop)
{
    if (!start || !stop || !start->ticket || !stop->ticket || !start->timed || !stop->timed)
        return cudaErrorInvalidResourceHandle;
    if (!emuIsDone(start->ticket) || !emuIsDone(stop->ticket)) return cudaErrorNotReady;
    *ms = (float)(1e3 * (stop->seconds - start->seconds));
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t stop)
{
    return EMU_CALL(measure(ms, start, stop));
}
