// The blur, beside a copy of the picture.
#pragma once

#include "../../ch08_stencil/blur.h"
#include "peers.h"

namespace blur
{ // the lesson's own file, whose main is an ordinary function in here
#include "../../ch08_stencil/blurTuned.cu" // NOLINT(bugprone-suspicious-include)

// Every shape is one row, or has rows that need no padding.
static void runTuned(Job job)
{
    dim3 block(BLOCK_X, BLOCK_Y);
    blurTuned<<<gridForBlur(block, job.nx, job.ny), block>>>(job.A, job.C, job.nx, job.ny, job.nx);
}

static void prepare(Job job)
{
    float weights[SIDE][SIDE];
    makeWeights(weights);
    initialData(job.h_A, job.n);
    blurOnHost(job.h_A, job.hostRef, job.nx, job.ny, weights);
    CHECK(cudaMemcpyToSymbol(c_weights, weights, sizeof weights));
    upload(job, sizeof(float));
}
} // namespace blur

static bool checkBlurred(Job job)
{
    CHECK(cudaMemcpy(job.gpuRef, job.C, job.n * sizeof(float), cudaMemcpyDeviceToHost));
    return checkBlur(job.hostRef, job.gpuRef, job.n);
}

static const Peer BLUR_PEERS[] = {
    {"blurTuned", blur::runTuned, checkBlurred, 8},
    {"cudaMemcpy", runCopy, checkCopy, 8},
};

static const int BLUR_SHAPES[][3] = {{1920, 1080}, {4096, 4096}, {10004, 9973}, {16384, 16384}};

static const Task BLUR_TASK = {"blur", NULL, blur::prepare,
                               PEERS_AND_SHAPES(BLUR_PEERS, BLUR_SHAPES)};
