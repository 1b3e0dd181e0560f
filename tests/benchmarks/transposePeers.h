// The transpose, beside cuBLAS and a copy.
#pragma once

#include "peers.h"

namespace transpose
{ // the lesson's own file, whose main is an ordinary function in here
#include "../../ch05_shared_memory/transposeTuned.cu" // NOLINT(bugprone-suspicious-include)

static void runTuned(Job job)
{
    dim3 grid = gridOfTiles(dim3(TILE_X, TILE_Y), job.nx, job.ny);
    transposeTuned<<<grid, THREADS>>>(job.A, job.C, job.nx, job.ny);
}
} // namespace transpose

#ifdef HAVE_CUBLAS
static void transposeWithCublas(Job job)
{
    const float one = 1, zero = 0;
    requireSuccess(cublasSgeam(cublas, CUBLAS_OP_T, CUBLAS_OP_N, job.ny, job.nx, &one, job.A,
                               job.nx, &zero, job.C, job.ny, job.C, job.ny));
}
#endif

static const Peer TRANSPOSE_PEERS[] = {
    {"transposeTuned", transpose::runTuned, checkMatrix, 8},
#ifdef HAVE_CUBLAS
    {"cublasSgeam", transposeWithCublas, checkMatrix, 8},
#endif
    {"cudaMemcpy", runCopy, checkCopy, 8},
};

static const int TRANSPOSE_SHAPES[][3] = {
    {4096, 4096}, {8191, 8193}, {16384, 16384}, {16383, 16383}};

static void prepareTranspose(Job job)
{
    initialData(job.h_A, job.n);
    transposeOnHost(job.h_A, job.hostRef, job.nx, job.ny);
    upload(job, sizeof(float));
}

static const Task TRANSPOSE_TASK = {"transpose", NULL, prepareTranspose,
                                    PEERS_AND_SHAPES(TRANSPOSE_PEERS, TRANSPOSE_SHAPES)};
