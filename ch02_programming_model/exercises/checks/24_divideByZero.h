#include "exercise.h"

static bool attempt(Shape shape)
{
    size_t n = elementsOf(shape), bytes = n * sizeof(int), wrong = 0;
    int *sweets = (int *)hostMalloc(3 * bytes), *children = sweets + n, *shares = children + n;
    for (size_t i = 0; i < n; i++) {
        sweets[i] = (int)(i * 37 % 101) + 5;
        children[i] = (int)(i * 3 + 1) % 7;
    }
    int *d_sweets = (int *)fencedCopy(sweets, bytes),
        *d_children = (int *)fencedCopy(children, bytes);
    int *d_shares = (int *)fencedCopy(NULL, bytes);
    watchThreads();
    shareOut<<<blocksFor(n, shape.block.x), shape.block>>>(d_sweets, d_children, d_shares,
                                                           shape.nx);
    bool ran = ranCleanly() && fencedRelease(d_sweets, NULL, bytes) &&
               fencedRelease(d_children, NULL, bytes) && fencedRelease(d_shares, shares, bytes);
    for (size_t i = 0; ran && i < n; i++) {
        int expected = children[i] ? sweets[i] / children[i] : 0;
        if (shares[i] != expected && wrong++ == 0)
            printNote("shares[%zu] is %d, and should be %d", i, shares[i], expected);
    }
    free(sweets);
    return ran && wrong == 0 && noThreadTouchedMoreThan(12);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{20, 1, 8}, {1, 1, 32}, {1000, 1, 256}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
