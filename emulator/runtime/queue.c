// Work waits here until the host asks for its result. That is the latest that a GPU may run it, so
// a program that forgets to synchronise fails here every time.
#include "runtime.h"

#include <stdlib.h>

// A GPU's queue is finite too: when it is full, a launch waits.
enum { LONGEST_QUEUE = 1024 };

static EmuWork *first, *last;
static uint64_t ticketsGiven, ticketsDone;

uint64_t emuEnqueue(EmuWork *work, cudaStream_t stream)
{
    if (ticketsGiven - ticketsDone == LONGEST_QUEUE) emuRunThrough(ticketsDone + 1);
    work->ticket = ++ticketsGiven;
    if (stream) stream->lastTicket = work->ticket;
    *(first ? &last->next : &first) = work;
    last = work;
    return work->ticket;
}

uint64_t emuLastTicket(cudaStream_t stream) { return stream ? stream->lastTicket : ticketsGiven; }

bool emuIsDone(uint64_t ticket) { return ticket <= ticketsDone; }

void emuRunThrough(uint64_t ticket)
{
    while (first && first->ticket <= ticket) {
        EmuWork *work = first;
        first = work->next;
        if (!emuStuckError) work->run(work);
        ticketsDone = work->ticket;
        free(work);
    }
}

cudaError_t emuWaitFor(uint64_t ticket)
{
    emuRunThrough(ticket);
    emuFlushOutput();
    return emuStuckError;
}

cudaError_t emuWaitForAll(void) { return emuWaitFor(ticketsGiven); }

cudaError_t cudaDeviceSynchronize(void) { return EMU_CALL(emuWaitForAll()); }
