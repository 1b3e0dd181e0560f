// What the parts of the runtime share. Unless it says otherwise, a function here expects the lock.
#pragma once

#include "emulator/kernel.h"
#include "system.h"

#include <stdint.h>

enum {
    EMU_BLOCK_THREADS = 1024,
    EMU_BLOCK_Z = 64,
    EMU_GRID_YZ = 65535,
    EMU_SHARED_BYTES = 48 << 10
};

// errors.c

// Takes the lock. Returns the error that has stuck since a kernel crashed, if one has.
cudaError_t emuEnter(void);
// Drops the lock, and keeps `error` for cudaGetLastError.
cudaError_t emuLeave(cudaError_t error);
// The body of a runtime call: `work` is evaluated under the lock, unless an error has stuck.
#define EMU_CALL(work) emuLeave(emuEnter() ? emuStuckError : (work))
extern cudaError_t emuStuckError;
__attribute__((format(printf, 1, 2))) _Noreturn void emuFatal(const char *format, ...);
// calloc that never returns NULL.
void *emuNew(size_t bytes);

// allocations.c

// Next to each buffer lie this many bytes that a kernel can overrun unnoticed, as on a GPU.
enum { EMU_SLACK_BYTES = 64 << 10 };

typedef struct {
    char *start;
    size_t bytes;
    enum cudaMemoryType type;
    bool freed, isRegistered;
    const volatile void *image; // for a __device__ variable, its initial value; else NULL
    char *reserved;             // the buffer, its slack, and unmapped addresses on both sides
    size_t reservedBytes;
    const char *name;    // of the variable, or of the last kernel parameter that pointed here
    size_t elementBytes; // 0 if unknown
    void *watch;         // the observer's
} EmuBuffer;

EmuBuffer *emuAllocate(size_t bytes, enum cudaMemoryType type);
EmuBuffer *emuRegister(void *start, size_t bytes);
void emuRelease(EmuBuffer *buffer);
// The buffer, freed or not, among whose reserved addresses this one lies; or NULL.
EmuBuffer *emuBufferNear(const volatile void *address);
// In order of address; NULL past the last.
EmuBuffer *emuBufferAt(size_t index);
bool emuBufferHolds(const EmuBuffer *buffer, const volatile void *address, size_t bytes);
// Device memory is accessible only while a kernel or a copy runs. Takes NULL too.
void emuSetAccessible(const EmuBuffer *buffer, bool accessible);
size_t emuTotalMemory(void);
size_t emuFreeMemory(void);

// queue.c: all streams share one queue, which runs when the host waits for it.

struct CUstream_st {
    uint64_t lastTicket;
};

typedef struct EmuWork {
    void (*run)(struct EmuWork *work);
    uint64_t ticket;
    struct EmuWork *next;
} EmuWork;

// Takes over `work`, which heads a block from emuNew. Returns its ticket.
uint64_t emuEnqueue(EmuWork *work, cudaStream_t stream);
uint64_t emuLastTicket(cudaStream_t stream);
bool emuIsDone(uint64_t ticket);
void emuRunThrough(uint64_t ticket);
// Runs the queue up to the ticket, and prints what the kernels printed.
cudaError_t emuWaitFor(uint64_t ticket);
cudaError_t emuWaitForAll(void);

// launch.c

enum { EMU_NAMED_ARGUMENTS = 32 };

typedef struct {
    const volatile void *pointer;
    size_t elementBytes;
    const char *name;
} EmuArgument;

enum { EMU_TRACE_DEPTH = 16 };

// Return addresses, innermost first.
typedef struct {
    void *frames[EMU_TRACE_DEPTH];
    int depth;
} EmuTrace;

typedef struct {
    EmuWork work;
    const char *name;
    dim3 grid, block;
    EmuBlockRunner *runBlock;
    EmuArgument arguments[EMU_NAMED_ARGUMENTS]; // the pointers among them
    int argumentCount;
    EmuTrace launchedAt; // only if there is an observer
    size_t closureBytes;
    char closure[];
} EmuKernel;

// The kernel that this host thread is running; NULL in host code. Needs no lock.
extern _Thread_local const EmuKernel *emuRunningKernel;
// Ends the running thread, and makes the error stick.
_Noreturn void emuKillThread(cudaError_t error);

// output.c

void emuFlushOutput(void);
size_t emuUnflushedLines(void);
size_t emuOutputCapacity(void);
cudaError_t emuSetOutputCapacity(size_t bytes);
void emuResetOutput(void);

// The checker's view of the runtime.

typedef struct {
    void (*allocated)(EmuBuffer *buffer);
    void (*released)(EmuBuffer *buffer);
    // A call that is wrong, whether or not CUDA refuses it. `buffer` may be NULL.
    void (*misused)(const char *kind, const EmuBuffer *buffer, const char *what, const char *fix);
    // A copy has run; `from` is NULL for a memset.
    void (*copied)(const void *to, const void *from, size_t bytes);
    EmuTrace (*trace)(void);
    void (*refused)(const EmuTrace *launchedAt, const char *what, const char *fix);
    void (*launched)(const EmuKernel *kernel);
    void (*kernelBegins)(const EmuKernel *kernel, const void *stackTop);
    void (*kernelEnded)(const EmuKernel *kernel);
    void (*hostFaulted)(const void *address);
} EmuObserver;

// NULL, unless the checker is linked in.
extern const EmuObserver *emuObserver;

__attribute__((format(printf, 4, 5))) void emuMisuse(const char *kind, const EmuBuffer *buffer,
                                                     const char *fix, const char *format, ...);
