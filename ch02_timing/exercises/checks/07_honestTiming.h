#include "exercise.h"

// The bounds below follow from the order of events alone, so a busy machine cannot break them.
enum { MOST_LAUNCHES = 1000 };
static cudaEvent_t stamps[MOST_LAUNCHES][2];
static int launches, steps;
static float *d_result;

__global__ void spin(float *result, int rounds)
{
    float x = 1;
    for (int i = 0; i < rounds; i++) x = x * 0.999f + 0.5f;
    *result = x;
}

static void launch(void)
{
    if (launches == MOST_LAUNCHES)
        failWith(EXIT_WRONG_RESULT, "launch it %d times at most", MOST_LAUNCHES);
    cudaEvent_t *pair = stamps[launches++];
    CHECK(cudaEventCreate(&pair[0]));
    CHECK(cudaEventCreate(&pair[1]));
    CHECK(cudaEventRecord(pair[0]));
    spin<<<1, 1>>>(d_result, launches == 1 ? 3 * steps : steps);
    CHECK(cudaEventRecord(pair[1]));
}

static bool attempt(Shape shape)
{
    launches = 0;
    steps = shape.nx;
    CHECK(cudaMalloc(&d_result, sizeof(float)));
    double start = cpuSecond(), yours = timeKernel(launch);
    bool waited = cudaStreamQuery(0) == cudaSuccess;
    CHECK(cudaFree(d_result));
    double afterFirst = millisecondsSince(start), shortest = INFINITY;
    for (int i = 0; i < launches; i++) {
        float ms;
        CHECK(cudaEventElapsedTime(&ms, stamps[i][0], stamps[i][1]));
        CHECK(cudaEventDestroy(stamps[i][0]));
        CHECK(cudaEventDestroy(stamps[i][1]));
        shortest = fmin(shortest, ms);
        if (i == 0) afterFirst -= ms;
    }
    const char *fault = !waited || !(yours >= 0.9 * shortest)
                            ? "is too short: wait for the kernel, and count in milliseconds"
                        : launches < 2 || yours > 1.1 * afterFirst
                            ? "is too long: leave the first launch out"
                            : NULL;
    if (fault) printNote("%.4f ms %s", yours, fault);
    return !fault;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{300000, 1, 0}, {3000000, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
