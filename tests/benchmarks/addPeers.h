// The matrix sum, beside CUB and cuBLAS.
#pragma once

#include "../../ch02_matrix_layouts/support/layoutKernels.h"
#include "peers.h"
#include "reference.h"

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>
#define HAVE_CUB
#endif

static void addTuned(Job job)
{
    sumMatrixOnGPUTuned<<<gridForTuned(job.block, job.nx, job.ny), job.block>>>(job.A, job.B, job.C,
                                                                                job.nx, job.ny);
}

#ifdef HAVE_CUB
static void addWithCub(Job job)
{
    CHECK(cub::DeviceTransform::Transform(
        cuda::std::make_tuple((const float *)job.A, (const float *)job.B), job.C, (int64_t)job.n,
        cuda::std::plus<float>()));
}
#endif

#ifdef HAVE_CUBLAS
static void addWithCublas(Job job)
{
    const float one = 1;
    requireSuccess(cublasSgeam(cublas, CUBLAS_OP_N, CUBLAS_OP_N, job.nx, job.ny, &one, job.A,
                               job.nx, &one, job.B, job.nx, job.C, job.nx));
}
#endif

static const Peer ADD_PEERS[] = {
    {"sumMatrixOnGPUTuned", addTuned, checkMatrix, 12},
#ifdef HAVE_CUB
    {"cub::DeviceTransform", addWithCub, checkMatrix, 12},
#endif
#ifdef HAVE_CUBLAS
    {"cublasSgeam", addWithCublas, checkMatrix, 12},
#endif
    {"cudaMemcpy", runCopy, checkCopy, 8},
};

static const int ADD_SHAPES[][3] = {{256, 256},     {1024, 1024},  {1021, 1031},  {2048, 2048},
                                    {4096, 4096},   {4097, 4099},  {8192, 8192},  {16384, 16384},
                                    {16383, 16385}, {3, 89478485}, {32768, 32768}};

static void prepareAdd(Job job)
{
    initialData(job.h_A, job.n);
    initialData(job.h_B, job.n);
    sumArraysOnHost(job.h_A, job.h_B, job.hostRef, job.n);
    upload(job, sizeof(float));
    CHECK(cudaMemcpy(job.B, job.h_B, job.n * sizeof(float), cudaMemcpyHostToDevice));
}

static const Task ADD_TASK = {"add", NULL, prepareAdd, PEERS_AND_SHAPES(ADD_PEERS, ADD_SHAPES)};
