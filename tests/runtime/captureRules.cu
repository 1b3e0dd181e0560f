// What is allowed during a capture, and the errors for what is not.
#include "support.h"

#include <thread>

__global__ void count(int *total) { *total += 1; }

static void nothing(void *) {}
static void callback(cudaStream_t, cudaError_t, void *) {}

static const cudaError_t OK = cudaSuccess, VALUE = cudaErrorInvalidValue,
                         STATE = cudaErrorIllegalState, REFUSED = cudaErrorStreamCaptureUnsupported,
                         SPOILED = cudaErrorStreamCaptureInvalidated,
                         IMPLICIT = cudaErrorStreamCaptureImplicit;

static cudaStream_t captured, other;
static cudaEvent_t event, earlier;
static cudaGraph_t graph;
static int *d_total, onHost;

static void begin(cudaStreamCaptureMode mode, unsigned flags)
{
    CHECK(cudaStreamCreateWithFlags(&captured, flags));
    CHECK(cudaStreamCreate(&other));
    CHECK(cudaEventCreate(&event));
    CHECK(cudaStreamBeginCapture(captured, mode));
    count<<<1, 1, 0, captured>>>(d_total);
}

static cudaError_t end(void)
{
    cudaError_t error = cudaStreamEndCapture(captured, &graph);
    EXPECT((graph != NULL) == (error == cudaSuccess));
    if (graph) CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(captured));
    CHECK(cudaStreamDestroy(other));
    cudaGetLastError();
    return error;
}

// The call's error, and then that of ending the capture.
#define IN_CAPTURE(mode, flags, call, error, ending)                       \
    (begin(cudaStreamCaptureMode##mode, flags), EXPECT((call) == (error)), \
     EXPECT(end() == (ending)))
#define GLOBAL(call, error, ending) IN_CAPTURE(Global, cudaStreamDefault, call, error, ending)
#define RELAXED(call, error, ending) IN_CAPTURE(Relaxed, cudaStreamDefault, call, error, ending)
#define NON_BLOCKING(call, error, ending) \
    IN_CAPTURE(Global, cudaStreamNonBlocking, call, error, ending)

static cudaError_t launch(cudaStream_t stream, int threads = 1)
{
    count<<<1, threads, 0, stream>>>(d_total);
    return cudaGetLastError();
}

static cudaError_t await(cudaStream_t waiting, cudaStream_t awaited)
{
    CHECK(cudaEventRecord(event, awaited));
    return cudaStreamWaitEvent(waiting, event);
}

static cudaError_t allocate(void)
{
    int *d_more;
    return cudaMalloc(&d_more, sizeof *d_more);
}

static cudaError_t onAnotherThread(cudaError_t (*call)(void))
{
    cudaError_t error = cudaErrorUnknown;
    std::thread([&] { error = call(); }).join();
    return error;
}

static void waits(void)
{
    RELAXED(cudaStreamSynchronize(captured), REFUSED, SPOILED);
    RELAXED(cudaStreamQuery(captured), REFUSED, SPOILED);
    RELAXED(cudaDeviceSynchronize(), REFUSED, SPOILED);
    GLOBAL(cudaStreamSynchronize(other), REFUSED, SPOILED);
    RELAXED(cudaStreamSynchronize(other), OK, OK);
    GLOBAL(cudaEventSynchronize(earlier), REFUSED, SPOILED);
    RELAXED(cudaEventSynchronize(earlier), OK, OK);
}

static void allocations(void)
{
    GLOBAL(allocate(), REFUSED, SPOILED);
    GLOBAL(cudaFree(NULL), REFUSED, SPOILED);
    RELAXED(allocate(), OK, OK);
    GLOBAL(cudaFreeAsync(d_total, captured), VALUE, OK);
    GLOBAL(onAnotherThread(allocate), REFUSED, SPOILED);
    IN_CAPTURE(ThreadLocal, cudaStreamDefault, onAnotherThread(allocate), OK, OK);
    IN_CAPTURE(ThreadLocal, cudaStreamDefault, allocate(), REFUSED, SPOILED);
}

static void defaultStream(void)
{
    RELAXED(launch(0), IMPLICIT, SPOILED);
    NON_BLOCKING(launch(0), OK, OK);
    GLOBAL(cudaMemcpy(&onHost, d_total, 4, cudaMemcpyDefault), IMPLICIT, SPOILED);
    NON_BLOCKING(cudaMemcpy(&onHost, d_total, 4, cudaMemcpyDefault), OK, OK);
    GLOBAL(cudaMemset(d_total, 0, 4), IMPLICIT, SPOILED);
    GLOBAL(cudaEventRecord(event, 0), IMPLICIT, SPOILED);
    GLOBAL(cudaStreamSynchronize(0), IMPLICIT, SPOILED);
    NON_BLOCKING(cudaStreamSynchronize(0), REFUSED, SPOILED);
    NON_BLOCKING(await(0, captured), IMPLICIT, SPOILED);
    EXPECT(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal) == REFUSED);
    cudaGetLastError();
}

static void work(void)
{
    GLOBAL(launch(other), OK, OK);
    GLOBAL(launch(captured, 2000) != OK, true, SPOILED);
    GLOBAL((cudaStreamQuery(captured), launch(captured)), SPOILED, SPOILED);
    GLOBAL(cudaMemcpyAsync(&onHost, d_total, 4, cudaMemcpyDefault, captured), OK, OK);
    GLOBAL(cudaLaunchHostFunc(captured, nothing, NULL), OK, OK);
    GLOBAL(cudaStreamAddCallback(captured, callback, NULL, 0), REFUSED, SPOILED);

    cudaGraph_t empty;
    cudaGraphExec_t ready, another;
    CHECK(cudaGraphCreate(&empty, 0));
    CHECK(cudaGraphInstantiate(&ready, empty));
    GLOBAL(cudaGraphInstantiate(&another, empty), REFUSED, SPOILED);
    GLOBAL(cudaGraphLaunch(ready, captured), REFUSED, SPOILED);
    GLOBAL(cudaGraphLaunch(ready, other), OK, OK);
}

static void events(void)
{
    float ms;
    GLOBAL((cudaEventRecord(event, captured), cudaEventQuery(event)), cudaErrorCapturedEvent,
           SPOILED);
    GLOBAL((cudaEventRecord(event, captured), cudaEventElapsedTime(&ms, event, event)),
           cudaErrorCapturedEvent, OK);
    EXPECT(cudaEventSynchronize(event) == VALUE); // its capture has ended
    EXPECT(cudaStreamWaitEvent(0, event) == VALUE);
    cudaGetLastError();
    GLOBAL(cudaStreamWaitEvent(captured, earlier), cudaErrorStreamCaptureIsolation, SPOILED);
    GLOBAL(cudaStreamWaitEvent(captured, event), OK, OK); // it was never recorded
    GLOBAL(await(other, captured), OK, OK);
    GLOBAL((await(other, captured), launch(other)), OK, cudaErrorStreamCaptureUnjoined);
    GLOBAL((await(other, captured), launch(other), await(captured, other)), OK, OK);
}

static void beginningAndEnd(void)
{
    const cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    GLOBAL(cudaStreamBeginCapture(captured, mode), STATE, OK);
    GLOBAL(cudaStreamEndCapture(other, &graph), STATE, OK);
    GLOBAL((await(other, captured), cudaStreamEndCapture(other, &graph)),
           cudaErrorStreamCaptureUnmatched, SPOILED);
    GLOBAL(onAnotherThread([] { return cudaStreamEndCapture(captured, &graph); }),
           cudaErrorStreamCaptureWrongThread, STATE);
    GLOBAL(cudaStreamIsCapturing(0, &status), IMPLICIT, OK);
    GLOBAL((cudaStreamIsCapturing(captured, &status), status), cudaStreamCaptureStatusActive, OK);
    GLOBAL((allocate(), cudaStreamIsCapturing(captured, &status), status),
           cudaStreamCaptureStatusInvalidated, SPOILED);

    begin(mode, cudaStreamDefault);
    CHECK(cudaStreamBeginCapture(other, mode));
    EXPECT(await(captured, other) == cudaErrorStreamCaptureMerge);
    EXPECT(cudaStreamEndCapture(other, &graph) == SPOILED);
    EXPECT(end() == SPOILED);

    begin(mode, cudaStreamDefault);
    CHECK(cudaStreamDestroy(captured));
    EXPECT(cudaDeviceSynchronize() == OK);
}

int main(void)
{
    d_total = newZeros(1);
    CHECK(launch(0));
    CHECK(cudaEventCreate(&earlier));
    CHECK(cudaEventRecord(earlier));
    CHECK(cudaDeviceSynchronize());
    waits();
    allocations();
    defaultStream();
    work();
    events();
    beginningAndEnd();
    return expectStatus();
}
