// A token of lesson 16's engine on the emulator, beside a plain C loop over the same weights.
#include "../../ch14_language_model/support/table.h"

// Just the products, which are nearly all of a token's work.
static float multiplyAll(const uint16_t *weights, size_t rows, int cols, const float *x)
{
    float largest = 0;
    for (size_t row = 0; row < rows; row++, weights += cols) {
        float sum = 0;
        for (int col = 0; col < cols; col++) {
            uint32_t bits = (uint32_t)weights[col] << 16;
            float weight;
            memcpy(&weight, &bits, sizeof weight);
            sum += weight * x[col];
        }
        largest = sum > largest ? sum : largest;
    }
    return largest;
}

static double plainLoopMs(Config c, int repeat, double *ms)
{
    size_t rows = (size_t)weightsOfToken(c) / c.width;
    uint16_t *weights = (uint16_t *)calloc(rows * c.width, sizeof *weights);
    float *x = (float *)calloc(c.width, sizeof *x);
    if (!weights || !x) failWith(EXIT_CUDA_ERROR, "not enough host memory");
    for (size_t i = 0; i < rows * c.width; i++) weights[i] = (uint16_t)(0x3C00 + i % 99);
    initialData(x, c.width);
    for (int run = 0; run < repeat; run++) {
        double start = cpuSecond();
        x[0] = multiplyAll(weights, rows, c.width, x) / c.width;
        ms[run] = millisecondsSince(start);
    }
    bool isFinite = isfinite(x[0]);
    free(weights);
    free(x);
    return isFinite ? summariseRuns(ms, repeat).medianMs : NAN;
}

static const char usage[] =
    "Times a token on the emulator with steps 1 to 3 of generate, and a plain C loop.\n"
    "defaults: --seed 1 --repeat 5 --device 0\n"
    "example:  --shape 135M --context 64\n"
    "option:   --shape NAME  as for generate\n"
    "option:   --context N  the same\n"
    "option:   --tokens N  the same\n"
    "option:   --step N  only this step\n"
    "option:   --temperature T  as for generate\n"
    "option:   --top-p P  the same\n";

int main(int argc, char **argv)
{
    static double ms[MOST_TIMED_RUNS];
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    Run run = readRun(&options, FUSED);
    double loopMs = plainLoopMs(run.config, options.repeat, ms);
    say("a plain C loop %8.1f ms\n", loopMs);
    Model model = newRandomModel(run.config);
    model.sampling = run.sampling;
    Reference host = newReference(&model);
    bool verified = true;
    for (int step = PLAIN; step <= FUSED; step++) {
        if (isLeftOut(run, step, "", NULL)) continue;
        Engine engine = newEngine(&model, forwardOf((Step)step), false);
        bool same = checkTokens(engine, host, run.context, 1);
        for (int i = 0; i < options.repeat; i++) {
            double start = cpuSecond();
            feed(engine, 1, run.context);
            runToken(engine);
            chosenToken(engine);
            ms[i] = millisecondsSince(start);
        }
        double tokenMs = summariseRuns(ms, options.repeat).medianMs;
        say("step %d         %8.1f ms %5.2fx  %s\n", step, tokenMs, tokenMs / loopMs,
            verdictText(same));
        verified &= same;
    }
    freeReference(host);
    freeModel(&model);
    return endLab(&options, verified);
}
