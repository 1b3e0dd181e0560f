// Work out the next generation of Conway's Game of Life, from a tile.
//
// A cell is 1 if it is alive, and else 0. It is alive in the next generation if exactly three of
// its eight neighbours are alive now, or if two are and so is the cell itself. The board wraps
// round: the last column lies next to the first, and the last row next to the first. A block is 32
// x 8 threads, and the 2D grid has a thread for each cell, rounded up. The loads may take five
// times the sectors that the board fills, so a thread cannot fetch its nine cells from global
// memory.
#include "common.h"

__global__ void nextGeneration(const int *now, int *next, int nx, int ny)
{
    // TODO
}

#include "checks/57_gameOfLife.h"
