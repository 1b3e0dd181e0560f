// Work in several streams, and the host beside it.
#include "cases.h"

enum { N = 48,
       BYTES = N * sizeof(int) };
static cudaStream_t one, two, apart;
static cudaEvent_t event;
static int *d_a, *d_b, *pinned;
static volatile int seen;

__global__ void produce(int *a) { a[threadIdx.x] = 1; }                            // overtakesCopy -> race: writes a[0], which a copy writes in another stream
__global__ void consume(const int *a, int *b) { b[threadIdx.x] = a[threadIdx.x]; } // noWait eventTooEarly nonBlocking hostWaitsTooLate -> race: reads a[0], which thread 0 of block 0 of produce writes in another stream

static void send(int *from, cudaStream_t stream) { cudaMemcpyAsync(d_a, from, BYTES, cudaMemcpyHostToDevice, stream); }
static void fetch(cudaStream_t stream) { cudaMemcpyAsync(pinned, d_a, BYTES, cudaMemcpyDeviceToHost, stream); } // copyOvertakes -> race: this copy reads a[0]
static void first(cudaStream_t stream) { produce<<<1, N, 0, stream>>>(d_a); }
static void second(cudaStream_t stream) { consume<<<1, N, 0, stream>>>(d_a, d_b); }
static void peek(void *) { seen = pinned[0]; }

static void noWait(void) { first(one), second(two); }
static void sameStream(void) { first(one), second(one); }
static void legacyStream(void) { first(one), second(0), first(two); }
static void nonBlocking(void) { first(0), second(apart); }
static void waitsForEvent(void) { first(one), cudaEventRecord(event, one), cudaStreamWaitEvent(two, event, 0), second(two); }
static void eventTooEarly(void) { cudaEventRecord(event, one), first(one), cudaStreamWaitEvent(two, event, 0), second(two); }
static void hostWaits(void) { first(one), cudaStreamSynchronize(one), second(apart); }
static void hostWaitsTooLate(void) { first(one), second(two), cudaStreamSynchronize(one); }
static void bothOnlyRead(void) { second(one), fetch(two); }
static void ownHalves(void) { produce<<<1, N / 2, 0, one>>>(d_a), produce<<<1, N / 2, 0, two>>>(d_a + N / 2); }
static void overtakesCopy(void) { send(pinned, one), first(two); }
static void copyOvertakes(void) { first(one), fetch(two); }
static void hostFunctionReads(void) { fetch(one), cudaLaunchHostFunc(one, peek, NULL); }

static void hostReadsTooSoon(void)
{
    fetch(one);
    cudaStreamSynchronize(two);
    seen = pinned[3]; // hostReadsTooSoon -> race: the host reads byte 12 of a buffer that an asynchronous copy may still be writing
    cudaStreamSynchronize(one);
    seen = pinned[4];
}

static void hostRefillsTooSoon(void)
{
    send(pinned, one);
    cudaEventRecord(event, one);
    seen = pinned[0];
    pinned[N] = 1;
    pinned[1] = 1; // hostRefillsTooSoon -> race: the host writes byte 4
    while (cudaEventQuery(event) == cudaErrorNotReady) {
    }
    pinned[2] = 1;
}

int main(int argc, char **argv)
{
    cudaStreamCreate(&one);
    cudaStreamCreate(&two);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    d_a = zeros<int>(N), d_b = zeros<int>(N);
    cudaMallocHost(&pinned, 2 * BYTES);
    memset(pinned, 0, 2 * BYTES);
    cudaDeviceSynchronize();
    CASE(noWait);
    CASE(sameStream);
    CASE(legacyStream);
    CASE(nonBlocking);
    CASE(waitsForEvent);
    CASE(eventTooEarly);
    CASE(hostWaits);
    CASE(hostWaitsTooLate);
    CASE(bothOnlyRead);
    CASE(ownHalves);
    CASE(overtakesCopy);
    CASE(copyOvertakes);
    CASE(hostFunctionReads);
    CASE(hostReadsTooSoon);
    CASE(hostRefillsTooSoon);
    return finish();
}
