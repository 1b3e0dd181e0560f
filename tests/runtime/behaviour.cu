// The runtime at its edges. Each case gets a process of its own, since some errors stick.
#include "support.h"

#undef NDEBUG
#include <assert.h>

static const size_t HUGE_BYTES = (size_t)1 << 50;

__global__ void store(int *target, int offset, int value) { target[offset] = value; }

__global__ void greet(void) { printf("kernel %u\n", threadIdx.x); }

__global__ void insist(void) { assert(threadIdx.x != 3); }

static void launches(void)
{
    int *d_value = newZeros(1000);
    const dim3 refused[][2] = {
        {1, 1025}, {1, dim3(32, 33)},   {1, dim3(1, 1, 65)},    {1, 0},
        {0, 1},    {dim3(1, 65536), 1}, {dim3(1, 1, 65536), 1}, {1u << 31, 1}};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        store<<<refused[i][0], refused[i][1]>>>(d_value, 0, 1);
        EXPECT(cudaDeviceSynchronize() == cudaSuccess);
        cudaError_t error = cudaGetLastError();
        EXPECT(error == cudaErrorInvalidValue ||
               (CUDART_VERSION < 13000 && error == cudaErrorInvalidConfiguration));
        EXPECT(cudaGetLastError() == cudaSuccess && firstOf(d_value) == 0);
    }
    store<<<1, 1, 100000>>>(d_value, 0, 1);
    EXPECT(cudaGetLastError() == cudaErrorInvalidValue);

    const dim3 accepted[][2] = {{1, 1024}, {1, dim3(4, 4, 64)}, {65536, 1}, {dim3(1, 65535), 1}};
    for (int i = 0; i < COUNT_OF(accepted); i++) {
        store<<<accepted[i][0], accepted[i][1]>>>(d_value, 0, i + 1);
        EXPECT(cudaGetLastError() == cudaSuccess && firstOf(d_value) == i + 1);
    }
    store<<<1, 1>>>(d_value, 1023, 1); // a small overrun passes unnoticed
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
}

static void allocation(void)
{
    int host, count, *pointer = &host, *d_values = newZeros(8);
    EXPECT(cudaMalloc(&pointer, 0) == cudaSuccess && pointer == NULL);
    EXPECT(cudaMalloc(&pointer, HUGE_BYTES) == cudaErrorMemoryAllocation);
    EXPECT((uintptr_t)d_values % 256 == 0);
    EXPECT(cudaGetDeviceCount(&count) == cudaSuccess &&
           cudaSetDevice(count) == cudaErrorInvalidDevice);
    EXPECT(cudaFree(NULL) == cudaSuccess);
    EXPECT(cudaFree(&host) == cudaErrorInvalidValue);
    EXPECT(cudaFree(d_values + 1) == cudaErrorInvalidValue);
    EXPECT(cudaFreeHost(d_values) == cudaErrorInvalidValue);
    EXPECT(cudaFree(d_values) == cudaSuccess);
    EXPECT(cudaFree(d_values) == cudaErrorInvalidValue);
    EXPECT(cudaMallocHost(&pointer, 4) == cudaSuccess &&
           cudaFree(pointer) == cudaErrorInvalidValue);
    EXPECT(cudaFreeHost(pointer) == cudaSuccess);
    EXPECT(strcmp(cudaGetErrorName(cudaErrorNoDevice), "cudaErrorNoDevice") == 0);
    EXPECT(strcmp(cudaGetErrorString(cudaErrorIllegalAddress),
                  "an illegal memory access was encountered") == 0);
}

static void copies(void)
{
    int host[9] = {5}, *d_values = newZeros(8), *d_other = newZeros(8);
    EXPECT(cudaMemcpy(d_values, host, 36, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(host, d_values + 1, 32, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(d_values, host, 32, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(host, d_values, 32, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(d_values, host, 32, cudaMemcpyDeviceToDevice) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpy(d_values, NULL, 32, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
    EXPECT(cudaMemset(host, 0, 4) == cudaErrorInvalidValue &&
           cudaMemset(d_values, 0, 36) == cudaErrorInvalidValue);
    EXPECT(firstOf(d_values) == 0 && host[0] == 5);
    EXPECT(cudaMemcpy(d_values, host, 0, cudaMemcpyHostToDevice) == cudaSuccess);
    EXPECT(cudaMemcpy(d_values, host, 32, cudaMemcpyHostToHost) == cudaSuccess &&
           firstOf(d_values) == 5);
    EXPECT(cudaMemcpy(d_other, d_values, 32, cudaMemcpyHostToDevice) == cudaSuccess &&
           firstOf(d_other) == 5);
    host[0] = 6;
    EXPECT(cudaMemcpy(d_values, host, 32, cudaMemcpyDefault) == cudaSuccess &&
           firstOf(d_values) == 6);
}

static void streams(void)
{
    cudaStream_t first, second;
    cudaEvent_t start, stop;
    int *pinned, *d_value = newZeros(1);
    float ms = -1;
    CHECK(cudaMallocHost(&pinned, sizeof(int)));
    CHECK(cudaStreamCreate(&first));
    CHECK(cudaStreamCreate(&second));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    EXPECT(cudaEventElapsedTime(&ms, start, stop) == cudaErrorInvalidResourceHandle);
    EXPECT(cudaEventSynchronize(start) == cudaSuccess);

    CHECK(cudaEventRecord(start, first));
    for (int i = 1; i <= 3000; i++)
        store<<<1, 1, 0, first>>>(d_value, 0, i); // more than a queue holds
    CHECK(cudaEventRecord(stop, first));
    CHECK(cudaStreamWaitEvent(second, stop, 0));
    CHECK(cudaMemcpyAsync(pinned, d_value, sizeof(int), cudaMemcpyDeviceToHost, second));
    while (cudaStreamQuery(second) == cudaErrorNotReady) {
    }
    EXPECT(*pinned == 3000);
    EXPECT(cudaEventElapsedTime(&ms, start, stop) == cudaSuccess && ms > 0);
    EXPECT(cudaStreamDestroy(first) == cudaSuccess && cudaStreamDestroy(second) == cudaSuccess);
    EXPECT(cudaEventDestroy(start) == cudaSuccess && cudaEventDestroy(stop) == cudaSuccess);
}

static void hostPointer(void)
{
    static int host;
    int count, *d_value = newZeros(1);
    // Some machines do let a GPU reach malloc memory; none lets it reach NULL.
    store<<<1, 1>>>(deviceAttribute(cudaDevAttrPageableMemoryAccess, 0) ? NULL : &host, 0, 1);
    EXPECT(cudaGetLastError() == cudaSuccess);
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress && host == 0);
    EXPECT(cudaGetLastError() == cudaErrorIllegalAddress);
    EXPECT(cudaFree(d_value) == cudaErrorIllegalAddress);
    EXPECT(cudaMalloc(&d_value, 4) == cudaErrorIllegalAddress);
    EXPECT(cudaGetDeviceCount(&count) == cudaSuccess);
}

static void assertion(void)
{
    insist<<<1, 8>>>();
    EXPECT(cudaDeviceSynchronize() == cudaErrorAssert);
}

static void printOrder(void)
{
    puts("before");
    greet<<<1, 1>>>();
    puts("after");
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
    puts("synchronised");
}

static void printLost(void)
{
    greet<<<1, 1>>>();
    EXPECT(cudaGetLastError() == cudaSuccess);
    puts("host only");
}

// Lines are lost with no error, and then it is too late to make room.
static void printOverflow(void)
{
    greet<<<64, 1024>>>();
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
    EXPECT(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 26) == cudaErrorInvalidValue);
}

static void checkMacro(void)
{
    char *d_huge;
    if (countDevices() == 0)
        CHECK(cudaSuccess);
    else
        CHECK(cudaMalloc(&d_huge, HUGE_BYTES));
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(launches);
    CASE(allocation);
    CASE(copies);
    CASE(streams);
    CASE(hostPointer);
    CASE(assertion);
    CASE(printOrder);
    CASE(printLost);
    CASE(printOverflow);
    CASE(checkMacro);
    return expectStatus();
}
