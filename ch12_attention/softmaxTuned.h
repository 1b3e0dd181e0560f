// The softmax of each row, by the plan that suits the rows' length and their number.
#pragma once

#include "../common/lab.h"
#include "plans/heldRows.h"
#include "plans/longRows.h"
#include "plans/sharedRows.h"
#include "plans/shortRows.h"

typedef enum { SHORT_ROWS, HELD_ROWS, SHARED_ROWS, LONG_ROWS, SPLIT_ROWS } RowPlan;

static inline int ofThisDevice(cudaDeviceAttr attribute)
{
    int device;
    CHECK(cudaGetDevice(&device));
    return deviceAttribute(attribute, device);
}

// The bytes of shared memory that a row may take. The reductions need a little too.
static inline int roomForRow(void)
{
    return ofThisDevice(cudaDevAttrMaxSharedMemoryPerBlockOptin) - 1024;
}

static inline RowPlan planForRows(int nx, int ny)
{
    if (nx <= 512) return SHORT_ROWS;
    if (nx <= 10240) return HELD_ROWS; // an SM would have room for just one larger block
    if (nx > 2 * FRONT && ny < 32) return SPLIT_ROWS; // or most SMs would be idle for long
    if (bytesBehindFront(nx) <= (size_t)roomForRow()) return SHARED_ROWS;
    // With a block for each row, fewer than four waves would leave too much of the last one idle.
    return ny >= 4 * ofThisDevice(cudaDevAttrMultiProcessorCount) ? LONG_ROWS : SPLIT_ROWS;
}

// The device memory that launchSoftmax needs for this shape.
static inline size_t softmaxScratchBytes(int nx, int ny)
{
    return planForRows(nx, ny) == SPLIT_ROWS ? sizeof(Running) * blocksFor(nx, CHUNK) * ny : 0;
}

template <int LANES, int EACH>
static dim3 launchShortRows(const float *d_in, float *d_out, int nx, int ny, cudaStream_t stream)
{
    dim3 grid(blocksFor(ny, SHORT_ROW_THREADS / LANES));
    softmaxShortRows<LANES, EACH><<<grid, SHORT_ROW_THREADS, 0, stream>>>(d_in, d_out, nx, ny);
    return grid;
}

// What was launched; of three kernels, the last.
typedef struct {
    const char *plan;
    dim3 grid, block;
} RowLaunch;

// d_in and d_out may be one array.
static inline RowLaunch launchSoftmax(const float *d_in, float *d_out, int nx, int ny,
                                      void *d_scratch, cudaStream_t stream)
{
    RowPlan plan = planForRows(nx, ny);
    if (plan == SHORT_ROWS) {
        dim3 grid = nx <= 32    ? launchShortRows<8, 4>(d_in, d_out, nx, ny, stream)
                    : nx <= 64  ? launchShortRows<8, 8>(d_in, d_out, nx, ny, stream)
                    : nx <= 128 ? launchShortRows<16, 8>(d_in, d_out, nx, ny, stream)
                    : nx <= 256 ? launchShortRows<32, 8>(d_in, d_out, nx, ny, stream)
                                : launchShortRows<32, 16>(d_in, d_out, nx, ny, stream);
        return {"a few lanes hold each row", grid, dim3(SHORT_ROW_THREADS)};
    }
    if (plan == HELD_ROWS) {
        softmaxTuned<<<ny, threadsForRow(nx), 0, stream>>>(d_in, d_out, nx);
        return {"a block holds each row", dim3(ny), dim3(threadsForRow(nx))};
    }
    if (plan == SHARED_ROWS) {
        CHECK(cudaFuncSetAttribute(softmaxSharedRows, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   roomForRow()));
        size_t bytes = bytesBehindFront(nx);
        softmaxSharedRows<<<ny, SHARED_ROW_THREADS, bytes, stream>>>(d_in, d_out, nx);
        return {"registers and shared memory hold each row", dim3(ny), dim3(SHARED_ROW_THREADS)};
    }
    if (plan == LONG_ROWS) {
        softmaxLongRows<<<ny, MAX_ROW_THREADS, 0, stream>>>(d_in, d_out, nx);
        return {"a block reads each row twice", dim3(ny), dim3(MAX_ROW_THREADS)};
    }
    Running *d_parts = (Running *)d_scratch;
    dim3 grid(blocksFor(nx, CHUNK), ny);
    measureChunks<<<grid, CHUNK_THREADS, 0, stream>>>(d_in, d_parts, nx);
    mergeChunks<<<ny, CHUNK_THREADS, 0, stream>>>(d_parts, grid.x);
    finishChunks<<<grid, CHUNK_THREADS, 0, stream>>>(d_in, d_out, d_parts, nx);
    return {"several blocks share each row", grid, dim3(CHUNK_THREADS)};
}
