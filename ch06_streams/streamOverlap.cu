// What may overlap, and what must wait: the same copies and kernels, queued in four ways.
//
// Try:    streamOverlap --svg timeline.svg
// Notice: one launch that names no stream holds up all the streams.
#include "../common/lab.h"
#include "support/timelineReport.h"

enum { THREADS = 256, ROUNDS = 1000, TIMES = 1664525, PLUS = 1013904223 };

// Takes many steps of a simple random number generator, so that it lasts about as long as a copy.
__global__ void advance(unsigned *values, size_t n, unsigned times, unsigned plus)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned value = values[i];
    for (int round = 0; round < ROUNDS; round++) value = value * times + plus;
    values[i] = value;
}

// The three stages of a chunk. ON_TIMELINE records an event before and after the next statement.
static void copyIn(Chunk *chunk, cudaStream_t stream)
{
    ON_TIMELINE(chunk, COPY_IN, stream)
        CHECK(cudaMemcpyAsync(chunk->device, chunk->in, chunk->bytes, cudaMemcpyHostToDevice,
                              stream));
}

static void compute(Chunk *chunk, cudaStream_t stream)
{
    unsigned blocks = blocksFor(chunk->n, THREADS);
    ON_TIMELINE(chunk, KERNEL, stream)
        advance<<<blocks, THREADS, 0, stream>>>(chunk->device, chunk->n, TIMES, PLUS);
    CHECK(cudaGetLastError());
}

static void copyOut(Chunk *chunk, cudaStream_t stream)
{
    ON_TIMELINE(chunk, COPY_OUT, stream)
        CHECK(cudaMemcpyAsync(chunk->out, chunk->device, chunk->bytes, cudaMemcpyDeviceToHost,
                              stream));
}

// Later work in `consumer` waits for all that is in `producer` now. The host does not wait.
static void follow(cudaStream_t consumer, cudaStream_t producer, cudaEvent_t event)
{
    CHECK(cudaEventRecord(event, producer));
    CHECK(cudaStreamWaitEvent(consumer, event, 0));
}

static void queueChunk(Schedule schedule, Chunk *chunk, const cudaStream_t *streams,
                       cudaEvent_t event)
{
    cudaStream_t own = streams[schedule == ONE_STREAM ? 0 : chunk->number];
    if (schedule == STREAM_PER_STAGE) {
        copyIn(chunk, streams[0]);
        follow(streams[1], streams[0], event);
        compute(chunk, streams[1]);
        follow(streams[2], streams[1], event);
        copyOut(chunk, streams[2]);
    } else {
        copyIn(chunk, own);
        compute(chunk, schedule == KERNEL_IN_DEFAULT ? 0 : own);
        copyOut(chunk, own);
    }
}

static const char usage[] = "Queues copies and kernels in streams, and draws what overlaps.\n"
                            "defaults: --n 2^24 --seed 1 --repeat 5 --device 0\n"
                            "example:  --svg timeline.svg\n"
                            "option:   --svg FILE  also write the timelines as a figure\n"
                            "recorded: ch06_streams/README.md#the-timelines-on-a-gpu\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(unsigned);
    lab.deviceBytesEach = sizeof(unsigned);
    lab.emulatorElements = 1 << 14;
    Options options = startLab(argc, argv, &lab);
    requireSafeOutputs(extraOption(&options, "--svg"), NULL);
    size_t n = options.n, bytes = n * sizeof(unsigned);

    // 1. Pinned memory, without which no copy overlaps; and the streams.
    unsigned *hostRef = (unsigned *)hostMalloc(bytes), *h_in, *h_out, *d_values;
    CHECK(cudaMallocHost(&h_in, bytes));
    CHECK(cudaMallocHost(&h_out, bytes));
    CHECK(cudaMalloc(&d_values, bytes));
    initialBits(h_in, n);
    advanceOnHost(h_in, hostRef, n, ROUNDS, TIMES, PLUS);
    cudaStream_t streams[CHUNKS];
    cudaEvent_t event;
    for (int s = 0; s < CHUNKS; s++) CHECK(cudaStreamCreate(&streams[s]));
    CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    Chunk chunks[CHUNKS];
    int count = cutIntoChunks(chunks, h_in, d_values, h_out, n);

    // 2. Each schedule starts from rubbish, so that it cannot live off the one before.
    Timeline timelines[SCHEDULES];
    for (int s = 0; s < SCHEDULES; s++) {
        memset(h_out, 0xFF, bytes);
        CHECK(cudaMemset(d_values, 0xFF, bytes));
        Timing timing;
        TIME_ON_HOST(&timing, &options, SCHEDULE_NAMES[s])
            for (int c = 0; c < count; c++) queueChunk((Schedule)s, &chunks[c], streams, event);
        timelines[s] =
            readTimeline(chunks, count, streams, timing, checkIntegers(hostRef, h_out, n));
    }
    bool verified = reportTimelines(&options, timelines);

    // 3. Release.
    releaseChunks(chunks, count);
    CHECK(cudaEventDestroy(event));
    for (int s = 0; s < CHUNKS; s++) CHECK(cudaStreamDestroy(streams[s]));
    CHECK(cudaFree(d_values));
    CHECK(cudaFreeHost(h_in));
    CHECK(cudaFreeHost(h_out));
    free(hostRef);
    return endLab(&options, verified);
}
