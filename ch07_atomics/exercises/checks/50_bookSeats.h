#include "exercises/integers.h"

__global__ void bookForAll(const int *wanted, int *booked, int n, int *taken, int seats)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) booked[i] = bookSeats(taken, wanted[i], seats);
}

static bool bookingsAreFair(const int *wanted, const int *booked, int n, int taken, int seats)
{
    int granted = 0, smallestRefused = seats + 1;
    for (int i = 0; i < n; i++) {
        granted += booked[i] ? wanted[i] : 0;
        if (!booked[i] && wanted[i] < smallestRefused) smallestRefused = wanted[i];
    }
    if (granted > seats)
        printNote("%d seats were booked, and there are only %d", granted, seats);
    else if (granted != taken)
        printNote("%d seats were booked, but *taken is %d", granted, taken);
    else if (smallestRefused <= seats - granted)
        printNote("a booking of %d seats was refused, though %d are free", smallestRefused,
                  seats - granted);
    return granted <= seats && granted == taken && smallestRefused > seats - granted;
}

// Every third booking is too large to fit at all.
static bool attempt(Shape shape)
{
    int n = shape.nx, seats = n + 3, taken, *d_taken = newCounter();
    IntProblem problem = newIntProblem(n, n, 4);
    for (int i = 0; i < n; i++) problem.in[i] += i % 3 == 1 ? seats + 1 : 1;
    startIntProblem(&problem);
    interleaveAtomics();
    bookForAll<<<blocksFor(n, shape.block.x), shape.block>>>(problem.d_in, problem.d_out, n,
                                                             d_taken, seats);
    bool right = fetchIntAnswer(problem) && fetchCounter(d_taken, &taken) &&
                 bookingsAreFair(problem.in, problem.answer, n, taken, seats);
    free(problem.in);
    return right;
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{64, 1, 64}, {1, 1, 64}, {1031, 1, 128}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
