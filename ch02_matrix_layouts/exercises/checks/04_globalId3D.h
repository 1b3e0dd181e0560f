#include "exercise.h"

// Each thread signs the place that its id names, with one digit for each coordinate.
__global__ void sign(int *ids)
{
    ids[globalId()] =
        (((((10 + blockIdx.x) * 10 + blockIdx.y) * 10 + blockIdx.z) * 10 + threadIdx.x) * 10 +
         threadIdx.y) *
            10 +
        threadIdx.z;
}

static bool attempt(Shape shape)
{
    dim3 grid(shape.nx, shape.ny, shape.block.z == 1 ? 1 : 2), block = shape.block;
    size_t perBlock = dimsVolume(block), n = dimsVolume(grid) * perBlock;
    int signatures[4096], *d_ids = (int *)fencedCopy(NULL, n * sizeof(int));
    sign<<<grid, block>>>(d_ids);
    if (!ranCleanly() || !fencedRelease(d_ids, signatures, n * sizeof(int))) return false;
    for (size_t id = 0; id < n; id++) {
        dim3 b = coordinatesOf(id / perBlock, grid), t = coordinatesOf(id % perBlock, block);
        if (signatures[id] ==
            (int)((((((10 + b.x) * 10 + b.y) * 10 + b.z) * 10 + t.x) * 10 + t.y) * 10 + t.z))
            continue;
        printNote(
            "in a grid of %s, id %zu should belong to thread (%u, %u, %u) of block (%u, %u, %u)",
            dimsText(grid).text, id, t.x, t.y, t.z, b.x, b.y, b.z);
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {
        {3, 2, dim3(4, 2)}, {4, 1, 8}, {2, 3, dim3(4, 3, 2)}, {5, 4, dim3(2, 3, 5)}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
