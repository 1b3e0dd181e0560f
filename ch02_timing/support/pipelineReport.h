// The table that sumArraysPipelined prints, and its records.
#pragma once

#include "chunks.h"

enum { METHOD_PAGEABLE, METHOD_PINNED, METHOD_OVERLAPPED, METHOD_STAGED, METHOD_MAPPED, METHODS };

static const char *const METHOD_NAMES[METHODS] = {"pageable", "pinned", "overlapped", "staged",
                                                  "mapped"};

typedef struct {
    Timing total[METHODS], upload, bothWays, cpu;
    bool verified[METHODS];
    double pinAllMs, pinStagesMs;
} Pipelines;

static inline void sayPipelineRow(const char *name, double ms, double pinMs, const char *result,
                                  double longest)
{
    say("%-16s %9s %9s  %-8s %s\n", name, figureText(ms, 2, "").text, figureText(pinMs, 1, "").text,
        result, barText(ms, longest, 32).text);
}

static inline void sayPipelineVerdict(const Pipelines *results)
{
    double cpu = results->cpu.medianMs, staged = results->total[METHOD_STAGED].medianMs;
    double fromMalloc = fmin(staged, results->total[METHOD_PAGEABLE].medianMs);
    say("Staging runs at %.1f times the speed of pageable copies. Overlapping takes\n%.2f times "
        "the upload alone, and a kernel on mapped memory %.2f times.\n",
        results->total[METHOD_PAGEABLE].medianMs / staged,
        results->total[METHOD_OVERLAPPED].medianMs / results->upload.medianMs,
        results->total[METHOD_MAPPED].medianMs / results->upload.medianMs);
    if (cpu < fromMalloc)
        say("From malloc memory the CPU wins, %.1f times over: keep data on the GPU, or\ndo more "
            "with them there.\n",
            fromMalloc / cpu);
    else
        say("From malloc memory the GPU wins here, %.1f times over, not counting pinning.\n",
            cpu / fromMalloc);
}

// Returns whether every method was verified.
static inline bool reportPipelines(const Options *options, const Pipelines *results)
{
    size_t n = options->n;
    const double pinMs[METHODS] = {0, results->pinAllMs, results->pinAllMs, results->pinStagesMs,
                                   results->pinAllMs};
    const size_t chunks[METHODS] = {n, n, blocksFor(n, OVERLAP_CHUNKS),
                                    chunkLength(0, STAGE_ELEMENTS, n), n};
    double longest = results->cpu.medianMs;
    for (int method = 0; method < METHODS; method++)
        longest = fmax(longest, results->total[method].medianMs);

    say("%zu elements, host to host\n%-16s %9s %9s  %s\n", n, "method", "total ms", "+ pinning",
        "result");
    bool verified = true;
    for (int method = 0; method < METHODS; method++) {
        bool same = results->verified[method];
        double ms = measuredOnly(results->total[method].medianMs, same);
        verified &= same;
        sayPipelineRow(METHOD_NAMES[method], ms, measuredOnly(pinMs[method], same),
                       verdictText(same), longest);

        dim3 grid(blocksFor(chunks[method], PIPELINE_BLOCK)); // of one chunk
        Record record = launchRecord(options, "sumArraysOnGPU", grid, dim3(PIPELINE_BLOCK), same);
        recordText(&record, "method", METHOD_NAMES[method]);
        recordNumber(&record, "total_ms", ms);
        recordNumber(&record, "spread_percent", 100 * results->total[method].spreadMs / ms);
        recordNumber(&record, "pin_ms", measuredOnly(pinMs[method], same));
        recordNumber(&record, "upload_ms", results->upload.medianMs);
        recordNumber(&record, "both_ways_ms", results->bothWays.medianMs);
        recordNumber(&record, "cpu_ms", results->cpu.medianMs);
        recordCount(&record, "cpu_threads", hostThreads());
        recordPrint(&record);
    }
    if (!timesAreReal() || !verified) return verified;
    sayPipelineRow("upload alone", results->upload.medianMs, NAN, "", longest);
    sayPipelineRow("up, down at once", results->bothWays.medianMs, NAN, "", longest);
    sayPipelineRow(shortText("CPU, %d thread%s", hostThreads(), hostThreads() == 1 ? "" : "s").text,
                   results->cpu.medianMs, NAN, "", longest);
    sayPipelineVerdict(results);
    return true;
}
