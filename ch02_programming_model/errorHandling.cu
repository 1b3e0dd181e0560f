// Three kinds of error, made on purpose: where each shows up, and which one stays.
//
// Try:    errorHandling
// Notice: a synchronize does not see a refused launch. Only cudaGetLastError does.
#include "../common/common.h"

__global__ void store(int *target) { *target = 1; }

// Shows what a call returned, where CHECK would have stopped the program.
#define EXPECT(call, expected) reportCall(#call, (call), (expected))

static bool reportCall(const char *call, cudaError_t actual, cudaError_t expected)
{
    // CUDA 12 has a code of its own for a refused launch.
    bool same =
        (actual == cudaErrorInvalidConfiguration ? cudaErrorInvalidValue : actual) == expected;
    say("  %-30s %s%s\n", call, cudaGetErrorName(actual), same ? "" : " (WRONG)");
    if (actual != cudaSuccess) say("  %-30s \"%s\"\n", "", cudaGetErrorString(actual));
    Record record = recordBegin(same);
    recordText(&record, "call", call);
    recordText(&record, "error", cudaGetErrorName(actual));
    recordPrint(&record);
    return same;
}

static const Usage usage = {
    "errorHandling", "Provokes CUDA errors, and shows which call reports each.",
    "--device 0",    "--json",
    BLOCKS_1D,       NO_EXTRAS,
};

int main(int argc, char **argv)
{
    Options options = parseOptions(argc, argv, &usage);
    useDevice(&options);
    int *d_value, *d_more;
    CHECK(cudaMalloc(&d_value, sizeof(int)));
    bool verified = true;

    say("\n1. A call fails. It returns the code, and keeps it until someone asks.\n");
    size_t petabyte = (size_t)1 << 50;
    verified &= EXPECT(cudaMalloc(&d_more, petabyte), cudaErrorMemoryAllocation);
    verified &= EXPECT(cudaPeekAtLastError(), cudaErrorMemoryAllocation);
    verified &= EXPECT(cudaGetLastError(), cudaErrorMemoryAllocation);
    verified &= EXPECT(cudaGetLastError(), cudaSuccess);

    say("\n2. A launch is refused: store<<<1, 1025>>>. It never runs, so no wait can fail.\n");
    store<<<1, 1025>>>(d_value);
    verified &= EXPECT(cudaDeviceSynchronize(), cudaSuccess);
    verified &= EXPECT(cudaGetLastError(), cudaErrorInvalidValue);

    say("\n   Neither error has done harm: store<<<1, 1>>> works.\n");
    int value = 0;
    store<<<1, 1>>>(d_value);
    verified &= EXPECT(cudaGetLastError(), cudaSuccess);
    CHECK(cudaMemcpy(&value, d_value, sizeof value, cudaMemcpyDeviceToHost));
    verified &= value == 1;
    CHECK(cudaFree(d_value));

    say("\n3. A kernel crashes: store<<<1, 1>>>(NULL). The launch is fine; the wait fails.\n");
    store<<<1, 1>>>(NULL);
    verified &= EXPECT(cudaGetLastError(), cudaSuccess);
    verified &= EXPECT(cudaDeviceSynchronize(), cudaErrorIllegalAddress);

    say("\n   This kind sticks. Even after cudaGetLastError, the device refuses all work.\n");
    verified &= EXPECT(cudaGetLastError(), cudaErrorIllegalAddress);
    verified &= EXPECT(cudaMalloc(&d_more, 4), cudaErrorIllegalAddress);

    say("\nEach call returned what it should: %s\n", verdictText(verified));
    return exitStatus(verified);
}
