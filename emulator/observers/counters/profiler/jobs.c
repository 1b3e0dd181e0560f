// Tells two ways to do one job from two stages of a program, by what they read and write.
#include "profiler.h"

#include <math.h>

// A table that is this much smaller than the largest input is no part of the job.
enum { NEGLIGIBLE = 16 };
static const double LARGEST_DIFFERENCE = 1.5;

static uint64_t mixed(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

Job emuJobOf(const Footprint *footprints)
{
    Job job = {0};
    uint64_t mostLoaded = 0, mostStored = 0;
    for (const Footprint *each = footprints; each; each = each->next) {
        if (each->usage[BY_LOADS].distinctBytes > mostLoaded)
            mostLoaded = each->usage[BY_LOADS].distinctBytes;
        bool isLarger = each->storedBytes > mostStored ||
                        (each->storedBytes == mostStored &&
                         (uintptr_t)each->buffer.start < (uintptr_t)job.output);
        if (!isLarger) continue;
        mostStored = each->storedBytes;
        job.output = each->buffer.start;
        job.outputBytes = each->buffer.bytes;
    }
    for (const Footprint *each = footprints; each; each = each->next) {
        uint64_t loaded = each->usage[BY_LOADS].distinctBytes;
        if (loaded && (each->writer || NEGLIGIBLE * loaded >= mostLoaded))
            job.inputs += mixed(mixed(mixed(0, (uintptr_t)each->buffer.start), each->buffer.bytes),
                                each->writer);
    }
    job.touchedBytes = (double)(mostLoaded ? mostLoaded : mostStored);
    return job;
}

bool emuAreOfOneSize(Job a, Job b)
{
    return fmax(a.touchedBytes, b.touchedBytes) <=
           LARGEST_DIFFERENCE * fmin(a.touchedBytes, b.touchedBytes);
}

// Kernels that read the same may each have an output of their own. With no input, nothing but the
// output ties them together.
bool emuAreRivals(const Profile *a, const Profile *b)
{
    Job x = a->job, y = b->job;
    return x.inputs == y.inputs && x.output && x.outputBytes == y.outputBytes &&
           emuAreOfOneSize(x, y) && (x.inputs || x.output == y.output);
}
