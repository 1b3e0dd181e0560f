// What a program may not do during a capture. tests/runtime/captureRules.cu holds these rules
// against a GPU's.
#include "capture.h"

#include <stdio.h>

cudaError_t emuRefuseInCapture(Capture *capture, cudaError_t error, const char *what,
                               const char *fix)
{
    if (!capture || !capture->spoiled) emuDiagnose("graph", NULL, fix, "%s", what);
    if (capture) capture->spoiled = true;
    return error;
}

static cudaError_t forbid(Capture *capture, const char *call)
{
    char what[96];
    snprintf(what, sizeof what, "%s is not allowed during a capture", call);
    return emuRefuseInCapture(capture, cudaErrorStreamCaptureUnsupported, what,
                              "A capture only records work. Move this call before "
                              "cudaStreamBeginCapture, or after cudaStreamEndCapture.");
}

void emuSpoilCapture(cudaStream_t stream)
{
    Capture *capture = captureAt(&stream->captured);
    if (capture) capture->spoiled = true;
}

static cudaError_t admitLegacyStream(void)
{
    cudaError_t error = cudaSuccess;
    for (Capture *capture = emuCaptures; capture; capture = capture->next)
        if (blocksLegacyStream(capture))
            error = emuRefuseInCapture(
                capture, cudaErrorStreamCaptureImplicit,
                "this uses the default stream, which would wait for a stream that is being "
                "captured",
                "Name the captured stream: as the fourth value in <<< >>>, or in the Async form of "
                "a copy or a memset. Work that does not belong in the graph goes before or after.");
    return error;
}

cudaError_t emuAdmitWork(cudaStream_t stream)
{
    if (!stream) return cudaErrorInvalidResourceHandle;
    if (stream == &emuLegacyStream) return admitLegacyStream();
    const Capture *capture = captureAt(&stream->captured);
    return capture && capture->spoiled ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
}

cudaError_t emuAdmitUncapturable(cudaStream_t stream, const char *call)
{
    Capture *capture = stream ? captureAt(&stream->captured) : NULL;
    return capture ? forbid(capture, call) : emuAdmitWork(stream);
}

cudaError_t emuAdmitUnsafeCall(const char *call)
{
    cudaError_t error = cudaSuccess;
    for (Capture *capture = emuCaptures; capture; capture = capture->next)
        if (capture->mode == cudaStreamCaptureModeGlobal ||
            (capture->mode == cudaStreamCaptureModeThreadLocal &&
             capture->hostThread == thisHostThread()))
            error = forbid(capture, call);
    return error;
}

cudaError_t emuAdmitStreamWait(cudaStream_t stream)
{
    static const char call[] = "waiting for a stream";
    return EMU_UNLESS(emuAdmitUncapturable(stream, call), emuAdmitUnsafeCall(call));
}

cudaError_t emuAdmitDeviceWait(void)
{
    cudaError_t error = cudaSuccess;
    for (Capture *capture = emuCaptures; capture; capture = capture->next)
        error = forbid(capture, "cudaDeviceSynchronize");
    return error;
}

cudaError_t emuAdmitEventTime(const EmuCapturePoint *recorded)
{
    if (!recorded->capture) return cudaSuccess;
    return emuRefuseInCapture(
        NULL, captureAt(recorded) ? cudaErrorCapturedEvent : cudaErrorInvalidValue,
        "this event was recorded in a capture, where it only marks an edge of the graph",
        "To wait for a graph or to time it, record events around cudaGraphLaunch.");
}

cudaError_t emuAdmitEventWait(const EmuCapturePoint *recorded)
{
    Capture *capture = captureAt(recorded);
    if (capture) capture->spoiled = true;
    return EMU_UNLESS(emuAdmitEventTime(recorded), emuAdmitUnsafeCall("waiting for an event"));
}
