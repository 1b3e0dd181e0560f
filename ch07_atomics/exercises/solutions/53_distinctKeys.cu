// Count the different keys, with a hash table that all the threads fill at once.
#include "common.h"

__global__ void insertKeys(const int *keys, int n, int *table, int slots, int *distinct)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int key = keys[i];
    for (int slot = key % slots;; slot = (slot + 1) % slots) {
        int found = atomicCAS(&table[slot], 0, key);
        if (found == 0) atomicAdd(distinct, 1); // this thread has put it there
        if (found == 0 || found == key) return;
    }
}

void countDistinct(const int *d_keys, int n, int *d_table, int slots, int *d_distinct)
{
    insertKeys<<<(n + 255) / 256, 256>>>(d_keys, n, d_table, slots, d_distinct);
    CHECK(cudaGetLastError());
}

#include "checks/53_distinctKeys.h"
