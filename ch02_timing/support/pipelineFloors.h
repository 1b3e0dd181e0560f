// What sumArraysPipelined measures its methods against: bare copies.
#pragma once

#include "chunks.h"

// The inputs have to cross the link, whatever else happens.
static inline Timing timeUpload(const Options *options, Vectors pinned, Vectors device)
{
    size_t bytes = options->n * sizeof(float);
    Timing timing;
    TIME_ON_HOST(&timing, options, "upload") {
        CHECK(cudaMemcpy(device.A, pinned.A, bytes, cudaMemcpyHostToDevice));
        CHECK(cudaMemcpy(device.B, pinned.B, bytes, cudaMemcpyHostToDevice));
    }
    return timing;
}

// On some machines a download slows the upload beside it, which raises the floor.
static inline Timing timeBothWays(const Options *options, Vectors pinned, Vectors device,
                                  const cudaStream_t *streams)
{
    size_t bytes = options->n * sizeof(float);
    CHECK(cudaMemset(device.C, 0, bytes));
    Timing timing;
    TIME_ON_HOST(&timing, options, "both ways") {
        CHECK(cudaMemcpyAsync(device.A, pinned.A, bytes, cudaMemcpyHostToDevice, streams[0]));
        CHECK(cudaMemcpyAsync(device.B, pinned.B, bytes, cudaMemcpyHostToDevice, streams[0]));
        CHECK(cudaMemcpyAsync(pinned.C, device.C, bytes, cudaMemcpyDeviceToHost, streams[1]));
    }
    return timing;
}
