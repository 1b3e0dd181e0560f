// Let the streams wait for each other, so that the host need not.
#include "common.h"

__global__ void fill(const int *in, int *buffer, int n, int round)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) buffer[i] = in[i] ^ round;
}

__global__ void use(const int *buffer, int *total, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) total[i] += buffer[i];
}

// The streams have been created, and so have two events for each buffer.
void addRounds(const int *d_in, int *d_buffers[2], int *d_total, int n, int rounds,
               cudaStream_t producer, cudaStream_t consumer, cudaEvent_t filled[2],
               cudaEvent_t used[2])
{
    int blocks = (n + 255) / 256;
    for (int round = 0; round < rounds; round++) {
        int b = round % 2;
        if (round >= 2) CHECK(cudaStreamWaitEvent(producer, used[b], 0));
        fill<<<blocks, 256, 0, producer>>>(d_in, d_buffers[b], n, round);
        CHECK(cudaEventRecord(filled[b], producer));
        CHECK(cudaStreamWaitEvent(consumer, filled[b], 0));
        use<<<blocks, 256, 0, consumer>>>(d_buffers[b], d_total, n);
        CHECK(cudaEventRecord(used[b], consumer));
    }
}

#include "checks/44_twoBuffers.h"
