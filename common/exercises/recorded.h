// For a task whose launches go into a graph, as a language model's do. Call beginRecording, give
// its stream to the student's function, and then call replayRecording.
#pragma once

#include "../exercise.h"

static inline cudaStream_t beginRecording(void)
{
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    return stream;
}

// Runs what was recorded, and destroys the stream. False if it could not be recorded.
static inline bool replayRecording(cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaError_t first = cudaGetLastError(), error = cudaStreamEndCapture(stream, &graph);
    if (error)
        printNote(
            "the launch could not be recorded in a graph (%s). It must go into the stream that\n"
            "it is given, and must neither wait nor allocate.",
            cudaGetErrorName(first ? first : error));
    else if (first)
        printNote("CUDA reported %s: %s", cudaGetErrorName(first), cudaGetErrorString(first));
    if (error || first) return false;
    CHECK(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    CHECK(cudaGraphLaunch(ready, stream));
    bool ran = ranCleanly();
    if (!ran) return false;
    CHECK(cudaGraphExecDestroy(ready));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
    return true;
}
