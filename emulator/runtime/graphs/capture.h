// The captures that are under way: capture.c fills their graphs, and refusals.c has their rules.
#pragma once

#include "graphs.h"

typedef struct Capture {
    uint64_t number;
    cudaGraph_t graph;
    cudaStream_t *streams; // the one that began it, and then those that an event drew in
    size_t streamCount;
    enum cudaStreamCaptureMode mode;
    const void *hostThread;
    bool spoiled;
    uint64_t lastCall; // the rows of one copy arrive one by one, and make one node
    EmuWork *lastWork;
    struct Capture *next;
} Capture;

extern Capture *emuCaptures;

static inline const void *thisHostThread(void) { return &emuInCall; }

// NULL if that capture has ended, or the point is in none.
static inline Capture *captureAt(const EmuCapturePoint *point)
{
    Capture *capture = emuCaptures;
    while (capture && capture->number != point->capture) capture = capture->next;
    return capture;
}

// Whether the legacy stream would have to wait for this capture.
static inline bool blocksLegacyStream(const Capture *capture)
{
    for (size_t i = 0; i < capture->streamCount; i++)
        if (emuMustFollow(capture->streams[i], &emuLegacyStream)) return true;
    return false;
}

// Diagnoses a mistake, spoils the capture if there is one, and returns the error.
cudaError_t emuRefuseInCapture(Capture *capture, cudaError_t error, const char *what,
                               const char *fix);
