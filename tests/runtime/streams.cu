// What waits for what. A slow kernel is still running on a GPU when the host looks.
#include "support.h"

__global__ void slowStore(int *target, int value)
{
    for (long long start = clock64(); clock64() - start < 100000000;) {
    }
    *target = value;
}

__global__ void copyValue(int *to, const int *from) { *to = *from; }

static cudaStream_t newStream(unsigned flags)
{
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

// A GPU loads a kernel at its first launch, and may wait for others to do so.
static int *zerosWithKernelsLoaded(size_t count)
{
    int *d_values = newZeros(count);
    copyValue<<<1, 1>>>(d_values, d_values);
    slowStore<<<1, 1>>>(d_values, 0);
    CHECK(cudaDeviceSynchronize());
    return d_values;
}

static int seenAfterStore(cudaStream_t writer, cudaStream_t reader, cudaEvent_t between)
{
    int *d_values = zerosWithKernelsLoaded(2);
    slowStore<<<1, 1, 0, writer>>>(d_values, 5);
    if (between) {
        CHECK(cudaEventRecord(between, writer));
        CHECK(cudaStreamWaitEvent(reader, between, 0));
    }
    copyValue<<<1, 1, 0, reader>>>(d_values + 1, d_values);
    CHECK(cudaStreamSynchronize(reader));
    CHECK(cudaDeviceSynchronize());
    return firstOf(d_values + 1);
}

static void order(void)
{
    cudaStream_t plain = newStream(cudaStreamDefault), other = newStream(cudaStreamDefault);
    cudaStream_t apart = newStream(cudaStreamNonBlocking);
    cudaEvent_t event;
    CHECK(cudaEventCreate(&event));
    EXPECT(seenAfterStore(plain, 0, NULL) == 5 && seenAfterStore(0, plain, NULL) == 5);
    EXPECT(seenAfterStore(cudaStreamPerThread, cudaStreamLegacy, NULL) == 5);
    EXPECT(seenAfterStore(plain, other, NULL) == 0);
    EXPECT(seenAfterStore(apart, 0, NULL) == 0 && seenAfterStore(0, apart, NULL) == 0);
    EXPECT(seenAfterStore(apart, other, event) == 5);
}

static void queries(void)
{
    cudaStream_t busy = newStream(cudaStreamDefault), idle = newStream(cudaStreamDefault);
    cudaEvent_t done;
    int *pinned, *d_value = zerosWithKernelsLoaded(2), pageable = 3;
    CHECK(cudaEventCreate(&done));
    CHECK(cudaMallocHost(&pinned, sizeof(int)));
    *pinned = 0;
    slowStore<<<1, 1, 0, busy>>>(d_value, 5);
    CHECK(cudaMemcpyAsync(d_value + 1, &pageable, sizeof(int), cudaMemcpyHostToDevice, busy));
    pageable = 4; // the call has read it
    CHECK(cudaMemcpyAsync(pinned, d_value, sizeof(int), cudaMemcpyDeviceToHost, busy));
    CHECK(cudaEventRecord(done, busy));
    EXPECT(cudaStreamQuery(busy) == cudaErrorNotReady && cudaEventQuery(done) == cudaErrorNotReady);
    EXPECT(cudaStreamQuery(0) == cudaErrorNotReady);
    EXPECT(cudaStreamSynchronize(idle) == cudaSuccess && *pinned == 0);
    CHECK(cudaStreamSynchronize(0));
    EXPECT(*pinned == 5 && cudaEventQuery(done) == cudaSuccess);
    EXPECT(firstOf(d_value + 1) == pageable - 1);
}

static void CUDART_CB twice(void *value) { *(int *)value *= 2; }

static void CUDART_CB signalDone(cudaStream_t, cudaError_t status, void *done)
{
    *(volatile int *)done = status == cudaSuccess ? 1 : -1;
}

static void hostFunctions(void)
{
    cudaStream_t stream = newStream(cudaStreamNonBlocking);
    int *pinned, *d_value = zerosWithKernelsLoaded(1);
    static volatile int done;
    CHECK(cudaMallocHost(&pinned, sizeof(int)));
    slowStore<<<1, 1, 0, stream>>>(d_value, 5);
    CHECK(cudaMemcpyAsync(pinned, d_value, sizeof(int), cudaMemcpyDeviceToHost, stream));
    CHECK(cudaLaunchHostFunc(stream, twice, pinned));
    CHECK(cudaMemcpyAsync(d_value, pinned, sizeof(int), cudaMemcpyHostToDevice, stream));
    CHECK(cudaStreamAddCallback(stream, signalDone, (void *)&done, 0));
    EXPECT(done == 0);
    while (!done) { // no call tells the runtime that the host is waiting
    }
    EXPECT(done == 1 && firstOf(d_value) == 10);
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(order);
    CASE(queries);
    CASE(hostFunctions);
    return expectStatus();
}
