#include "exercise.h"

__global__ void choose(int *elements, int n)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    elements[thread] = elementFor(thread, n);
}

static bool attempt(Shape shape)
{
    int n = shape.nx, elements[2048];
    bool taken[2048] = {false};
    int *d_elements = (int *)fencedCopy(NULL, n * sizeof(int));
    choose<<<n / shape.block.x, shape.block>>>(d_elements, n);
    if (!ranCleanly() || !fencedRelease(d_elements, elements, n * sizeof(int))) return false;
    for (int thread = 0; thread < n; thread++) {
        int element = elements[thread], first = elements[thread / 32 * 32];
        if (element < 0 || element >= n || taken[element]) {
            printNote("thread %d takes element %d, which is taken or does not exist", thread,
                      element);
            return false;
        }
        if (element % 2 != first % 2) {
            printNote("warp %d diverges: it has the elements %d and %d", thread / 32, first,
                      element);
            return false;
        }
        taken[element] = true;
    }
    return true;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{64, 1, 64}, {192, 1, 32}, {2048, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
