#include "exercise.h"

__global__ void choose(int *places, int n)
{
    int particle = blockIdx.x * blockDim.x + threadIdx.x;
    for (int field = 0; field < 4; field++)
        places[field * n + particle] = placeOf(particle, field, n);
}

static bool attempt(Shape shape)
{
    int n = shape.nx, places[4096];
    bool taken[4096] = {false};
    int *d_places = (int *)fencedCopy(NULL, sizeof(int) * 4 * n);
    choose<<<n / shape.block.x, shape.block>>>(d_places, n);
    if (!ranCleanly() || !fencedRelease(d_places, places, sizeof(int) * 4 * n)) return false;
    for (int first = 0; first < 4 * n; first += THREADS_IN_WARP) {
        bool fetched[4096 / 8] = {false};
        int sectors = 0;
        for (int i = first; i < first + THREADS_IN_WARP; i++) {
            if (places[i] < 0 || places[i] >= 4 * n || taken[places[i]]) {
                printNote("field %d of particle %d is at %d, which is taken or does not exist",
                          i / n, i % n, places[i]);
                return false;
            }
            sectors += !fetched[places[i] / 8];
            taken[places[i]] = fetched[places[i] / 8] = true;
        }
        if (sectors > 4) {
            printNote("a warp that reads field %d fetches %d sectors", first / n, sectors);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{32, 1, 32}, {96, 1, 32}, {1024, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
