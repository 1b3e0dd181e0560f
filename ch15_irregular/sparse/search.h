// Breadth-first search. Row v of the matrix lists the vertices to which an edge leads from v. Each
// round takes the vertices of one level, and gives the next level to their unseen neighbours.
#pragma once

enum { UNSEEN = -1 };

// Step 1: every vertex looks whether it is in this level. Several threads may mark one neighbour,
// but they all store the same number, and none reads it.
__global__ void markNeighbours(int *isMarked, const int *levels, const int *rowStarts,
                               const int *columns, int vertices, int level)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= vertices || levels[v] != level) return;
    for (int e = rowStarts[v]; e < rowStarts[v + 1]; e++) isMarked[columns[e]] = 1;
}

__global__ void takeMarked(int *levels, int *foundAny, const int *isMarked, int vertices, int level)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= vertices || !isMarked[v] || levels[v] != UNSEEN) return;
    levels[v] = level + 1;
    *foundAny = 1;
}

// Steps 2 and 3: the level's vertices stand in a list, the frontier, and LANES threads take each.
// Only the thread that wins a neighbour may add it to the next list.
template <int LANES>
__global__ void byFrontier(int *levels, int *next, int *nextCount, const int *frontier, int count,
                           const int *rowStarts, const int *columns, int level)
{
    size_t i = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / LANES;
    if (i >= (size_t)count) return;
    int v = frontier[i], end = rowStarts[v + 1];
    for (int e = rowStarts[v] + threadIdx.x % LANES; e < end; e += LANES) {
        int neighbour = columns[e];
        if (atomicCAS(&levels[neighbour], UNSEEN, level + 1) == UNSEEN)
            next[atomicAdd(nextCount, 1)] = neighbour;
    }
}
