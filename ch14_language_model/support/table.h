// The options of generate, and its table.
#pragma once

#include "checks.h"

enum { LONGEST_CONTEXT = 1 << 17 };

typedef struct {
    const char *shape;
    Config config;
    Sampling sampling;
    int context, tokens;
    int onlyStep; // 0 for all
} Run;

static inline float fractionOption(const Options *options, const char *name, float fallback,
                                   double least, double most)
{
    const char *text = extraOption(options, name);
    if (!text) return fallback;
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        failWith(EXIT_BAD_OPTION, "%s '%s': expected a number from %g to %g", name, text, least,
                 most);
    return (float)value;
}

static inline Run readRun(const Options *options, int steps)
{
    Run run = {};
    run.shape = extraOption(options, "--shape") ? extraOption(options, "--shape") : "small";
    for (int i = 0; i < COUNT_OF(MODEL_SHAPES); i++)
        if (strcmp(run.shape, MODEL_SHAPES[i].name) == 0) run.config = MODEL_SHAPES[i].config;
    if (!run.config.layers)
        failWith(EXIT_BAD_OPTION, "--shape '%s': expected small, 135M, 1B or 8B", run.shape);
    run.context = extraCount(options, "--context", ON_EMULATOR ? 20 : 256, LONGEST_CONTEXT);
    run.tokens = extraCount(options, "--tokens", ON_EMULATOR ? 2 : 8, LONGEST_CONTEXT);
    run.config.context = run.context + run.tokens;
    run.onlyStep = extraCount(options, "--step", 0, steps);
    run.sampling = {fractionOption(options, "--temperature", 0, 0, 100),
                    fractionOption(options, "--top-p", 1, 0.001, 1), primerSession()->seed};
    return run;
}

// For a step that does not run.
static inline bool isLeftOut(Run run, int number, const char *name, const char *obstacle)
{
    if (run.onlyStep && run.onlyStep != number) return true;
    if (obstacle && run.onlyStep) failWith(EXIT_NO_GPU, "--step %d: %s", number, obstacle);
    if (obstacle) printNote("step %d, %s, is left out: %s", number, name, obstacle);
    return obstacle;
}

// `timing` is for so many passes over the weights, and so many tokens. Returns `verified`.
static inline bool reportTokens(Run run, int number, const char *name, Timing timing, int passes,
                                int tokens, double bytesOfWeight, bool verified)
{
    static double firstMs;
    Config c = run.config;
    double ofCache = sizeof(float) * 2.0 * c.layers * c.kvHeads * run.context * c.headDim;
    double bytes = passes * (weightsOfToken(c) * bytesOfWeight + ofCache);
    KernelSpeed speed = kernelSpeed(timing, (size_t)bytes, verified);
    double tokenMs = speed.ms / tokens;
    Record record = recordBegin(verified);
    recordText(&record, "kernel", name);
    recordText(&record, "shape", run.shape);
    recordCount(&record, "context", run.context);
    recordCount(&record, "tokens", tokens);
    recordNumber(&record, "token_ms", tokenMs);
    recordNumber(&record, "tokens_per_second", 1000 / tokenMs);
    recordSpeed(&record, speed);
    recordPrint(&record);

    const char *row = "%-14s %11s %9s %7s %8s %9s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("%s: %d layers of width %d, %s of weights for a token, %d tokens of context\n",
            run.shape, c.layers, c.width, bytesText(sizeof(Weight) * weightsOfToken(c)).text,
            run.context);
        say(row, "step", "ms a token", "tokens/s", "GB/s", "of peak", "gain", "result");
        primerSession()->headerPrinted = true;
        firstMs = tokenMs;
    }
    say(row, shortText("%d %s", number, name).text, figureText(tokenMs, 4, "").text,
        figureText(1000 / tokenMs, 0, "").text, figureText(speed.gbps, 0, "").text,
        figureText(speed.percentOfPeak, 1, "%").text, figureText(firstMs / tokenMs, 2, "x").text,
        verdictText(verified));
    return verified;
}
