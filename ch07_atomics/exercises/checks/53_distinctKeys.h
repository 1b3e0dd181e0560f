#include "exercises/integers.h"

// Where the key is, or else the empty slot that ends the search for it.
static int searchOnHost(int key, const int *table, int slots)
{
    int slot = key % slots;
    for (int tried = 0; tried < slots && table[slot] != 0 && table[slot] != key; tried++)
        slot = (slot + 1) % slots;
    return slot;
}

static bool tableHolds(const int *table, int slots, const int *keys, int n, int distinct)
{
    for (int i = 0; i < n; i++)
        if (table[searchOnHost(keys[i], table, slots)] != keys[i]) {
            printNote("a search from slot %d does not find the key %d", keys[i] % slots, keys[i]);
            return false;
        }
    int filled = 0;
    for (int slot = 0; slot < slots; slot++) filled += table[slot] != 0;
    if (filled != distinct)
        printNote("%d slots are filled, but there are %d different keys", filled, distinct);
    return filled == distinct;
}

// The first three keys all want the last slot.
static bool attempt(Shape shape)
{
    int n = shape.nx, slots = n + n / 2 + 1, distinct = 0, count, *d_count = newCounter();
    IntProblem problem = newIntProblem(n, slots, 1 << 30);
    int *keys = problem.in;
    for (int i = 0; i < n; i++) {
        keys[i] = i < 3         ? (i + 1) * slots - 1
                  : keys[i] % 2 ? keys[i]
                                : keys[i - 1 - keys[i] / 2 % i];
        int slot = searchOnHost(keys[i], problem.expected, slots);
        distinct += problem.expected[slot] == 0;
        problem.expected[slot] = keys[i];
    }
    startIntProblem(&problem);
    CHECK(cudaMemset(problem.d_out, 0, slots * sizeof(int)));
    interleaveAtomics();
    countDistinct(problem.d_in, n, problem.d_out, slots, d_count);
    bool right = fetchIntAnswer(problem) && fetchCounter(d_count, &count) &&
                 tableHolds(problem.answer, slots, keys, n, distinct) &&
                 checkIntegers(&distinct, &count, 1) && kernelsRead(keys, n);
    free(problem.in);
    return right && threadsShared(n);
}

int main(int argc, char **argv)
{
    const Shape shapes[] = {{40, 1, 0}, {1, 1, 0}, {12007, 1, 0}};
    return runCases(argc, argv, shapes, COUNT_OF(shapes), attempt);
}
