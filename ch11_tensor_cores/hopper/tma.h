// The tensor memory accelerator: one thread asks for a whole box of a matrix to be copied.
#pragma once

#include "barriers.h"

#include <cuda.h>

// The box at column x and row y. What lies outside the matrix arrives as zeros.
__device__ inline void loadBox(void *to, const CUtensorMap *matrix, int x, int y, Barrier *landed)
{
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {%2, %3}], [%4];" ::"r"(inShared(to)),
                 "l"(matrix), "r"(x), "r"(y), "r"(inShared(landed))
                 : "memory");
}

// What lies outside the matrix is left out.
__device__ inline void storeBox(const CUtensorMap *matrix, int x, int y, const void *from)
{
    asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];\n"
                 "cp.async.bulk.commit_group;" ::"l"(matrix),
                 "r"(x), "r"(y), "r"(inShared(from))
                 : "memory");
}

// These wait until the thread's stores have read their boxes, which may then be used again.
__device__ inline void waitForStoresButLast(void)
{
    asm volatile("cp.async.bulk.wait_group.read 1;" ::: "memory");
}

__device__ inline void waitForAllStores(void)
{
    asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
}
