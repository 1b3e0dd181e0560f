// A whole language model makes tokens, with random weights. Read model.h first.
//
//   1  plain.h, forward.h  a plain kernel for each part
//   2  fast/wide.h         the products at the speed of the memory
//   3  fast/fused.h        five kernels for a layer, and not twelve
//   4  engine.h            one graph for a token
//   5  fast/dependent.h    each kernel starts before the last has ended
//   6  prompt/pass.h       the prompt's tokens all at once, on the tensor cores
//   7  fast/quantize.h     weights of 8 bits
//
// Try:    generate --shape 135M, and then --shape 8B
// Notice: the small model gains most from fewer launches, and the large one from fewer bytes.
#include "support/table.h"

static bool timeTokens(const Options *options, Run run, Reference host, int number,
                       const char *name, Forward *forward, bool usesGraph)
{
    Engine engine = newEngine(host.model, forward, usesGraph);
    bool verified = checkTokens(engine, host, run.context, run.tokens);

    // Each token follows from the last on the device, so the host never waits in between.
    Timing timing = unmeasuredTiming();
    if (timesAreReal()) {
        TIME_ON_GPU(&timing, options) {
            feed(engine, 1, run.context);
            for (int t = 0; t < run.tokens; t++) runToken(engine);
        }
    }
    freeEngine(engine);
    return reportTokens(run, number, name, timing, run.tokens, run.tokens, host.isQuantized ? 1 : 2,
                        verified);
}

static bool timePrompt(const Options *options, Run run, Reference host)
{
    int *tokens = (int *)hostMalloc(run.context * sizeof(int));
    for (int t = 0; t < run.context; t++) tokens[t] = (int)(t * 7919LL % run.config.vocabulary);
    Prompt prompt = newPrompt(run.config, tokens, run.context);
    inventContext(host, 0);
    Timing timing;
    TIME_ON_GPU(&timing, options) readPrompt(host.model, prompt, options->device);
    bool verified = checkPrompt(host, tokens, run.context);
    freePrompt(prompt);
    free(tokens);
    return reportTokens(run, PROMPT, "prompt", timing, 1, run.context, 2, verified);
}

static const char usage[] =
    "Runs a language model with random weights, in seven steps.\n"
    "defaults: --seed 1 --repeat 5 --device 0\n"
    "example:  --shape 135M --context 1000\n"
    "option:   --shape NAME  small, or the sizes of a real model: 135M, 1B or 8B [small]\n"
    "option:   --context N  the tokens that came before [256; 20 on the emulator]\n"
    "option:   --tokens N  the tokens to make [8; 2 on the emulator]\n"
    "option:   --step N  only this step\n"
    "option:   --temperature T  with 0, the likeliest token is taken [0]\n"
    "option:   --top-p P  draw from the likeliest tokens that make up this much [1]\n"
    "recorded: ch14_language_model/speed.md#all-the-steps\n";

// The project's file defines MY_FORWARD, and so gets two more steps.
int main(int argc, char **argv)
{
    const char *const names[] = {"",      "plain",     "wide",   "fused",
                                 "graph", "dependent", "prompt", "bytes"};
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
#ifdef MY_FORWARD
    Run run = readRun(&options, BYTES + 2);
#else
    Run run = readRun(&options, BYTES);
#endif
    Model model = newRandomModel(run.config);
    model.sampling = run.sampling;
    Reference host = newReference(&model);

    bool verified = true;
    for (int number = PLAIN; number <= BYTES; number++) {
        Step step = (Step)number;
        if (isLeftOut(run, step, names[step], whyNot(step, &model))) continue;
        host.isQuantized = step == BYTES;
        if (step == BYTES) quantizeModel(&model);
        if (step == PROMPT)
            verified &= timePrompt(&options, run, host);
        else
            verified &=
                timeTokens(&options, run, host, step, names[step], forwardOf(step), step >= GRAPH);
    }
#ifdef MY_FORWARD
    host.isQuantized = false;
    if (!isLeftOut(run, 8, "mine", NULL))
        verified &= timeTokens(&options, run, host, 8, "mine", MY_FORWARD, false);
    if (!isLeftOut(run, 9, "mineInGraph", NULL))
        verified &= timeTokens(&options, run, host, 9, "mineInGraph", MY_FORWARD, true);
#endif

    freeReference(host);
    freeModel(&model);
    return endLab(&options, verified);
}
