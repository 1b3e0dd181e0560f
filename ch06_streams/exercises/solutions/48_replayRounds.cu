// Play many rounds of a game by launching one small graph again and again.
#include "common.h"

__global__ void playRound(const int *before, int *after, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) after[i] = before[i] ^ before[(i + 1) % n];
}

void playRounds(int *d_A, int n, int rounds)
{
    int *d_B, blocks = (n + 255) / 256;
    cudaStream_t stream;
    CHECK(cudaMalloc(&d_B, n * sizeof(int)));
    CHECK(cudaStreamCreate(&stream));

    // A graph keeps its arguments, so it has to end in the array in which it begins.
    cudaGraph_t graph;
    cudaGraphExec_t twoRounds;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    playRound<<<blocks, 256, 0, stream>>>(d_A, d_B, n);
    playRound<<<blocks, 256, 0, stream>>>(d_B, d_A, n);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&twoRounds, graph, 0));

    for (int pair = 0; pair < rounds / 2; pair++) CHECK(cudaGraphLaunch(twoRounds, stream));
    if (rounds % 2 == 1) {
        playRound<<<blocks, 256, 0, stream>>>(d_A, d_B, n);
        CHECK(cudaMemcpyAsync(d_A, d_B, n * sizeof(int), cudaMemcpyDeviceToDevice, stream));
    }
    CHECK(cudaStreamSynchronize(stream));

    CHECK(cudaGraphExecDestroy(twoRounds));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFree(d_B));
}

#include "checks/48_replayRounds.h"
