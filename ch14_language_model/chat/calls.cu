// The engine as plain C functions, which primer chat calls through cuda_primer.load. Each array
// that they are given is in the device's memory.
#include "../engine.h"

static Model theModel;
static Engine theEngine;
static int shortestPass; // the fewest new tokens for which step 6 reads the prompt; 0 for never

// Those that return a text return NULL, or else what is wrong.
extern "C" const char *openModel(int layers, int width, int heads, int kvHeads, int headDim,
                                 int hidden, int vocabulary, int context, float epsilon,
                                 bool isTied)
{
    static ShortText shortage;
    Config c = {layers, width,      heads,   kvHeads, headDim,
                hidden, vocabulary, context, epsilon, isTied};
    PrimerRoom room = primerRoomNow();
    double needed = bytesOfModel(c) + (64 << 20),
           available = room.onePool ? fmin(room.hostFree, room.deviceFree) : room.deviceFree;
    shortage = shortText("it needs %s, and the device has %s free", bytesText(needed).text,
                         bytesText(available).text);
    if (needed > available) return shortage.text;
    theModel = newModel(c);
    return NULL;
}

// Fills `count` rows of a matrix, from `first` on, and `step` rows apart.
extern "C" void setRows(int number, int first, int step, int count, const uint16_t *d_rows)
{
    Matrix *W = matrixOf(&theModel, number);
    size_t rowBytes = W->cols * sizeof(Weight);
    CHECK(cudaMemcpy2D(W->weights + (size_t)first * W->cols, step * rowBytes, d_rows, rowBytes,
                       rowBytes, count, cudaMemcpyDeviceToDevice));
}

extern "C" void setAngles(const float *d_angles)
{
    size_t bytes = sizeof(float) * theModel.config.context * theModel.config.headDim;
    CHECK(cudaMemcpy(theModel.angles, d_angles, bytes, cudaMemcpyDeviceToDevice));
}

// The emulator pays for every shuffle and barrier, so the plain kernels are its quickest.
extern "C" int quickestStep(void)
{
    int step = ON_EMULATOR ? PLAIN : DEPENDENT;
    while (whyNot((Step)step, &theModel)) step--;
    return step;
}

extern "C" const char *obstacleTo(int step) { return whyNot((Step)step, &theModel); }

// With a step of 0, it chooses.
extern "C" void start(int step, float temperature, float topP, uint64_t seed)
{
    bool choosesForGpu = step == 0 && !ON_EMULATOR;
    Forward *forward = forwardOf((Step)(step ? step : quickestStep()));
    shortestPass = 0;
    if (step == PROMPT || (choosesForGpu && !whyNot(PROMPT, &theModel)))
        shortestPass = step ? 1 : 64;
#ifdef MY_FORWARD
    forward = MY_FORWARD;
    shortestPass = 0;
#endif
    if (step == BYTES) quantizeModel(&theModel);
    theModel.sampling = {temperature, topP, seed};
    theEngine = newEngine(&theModel, forward, choosesForGpu || step >= GRAPH);
}

// The cache has the first `known` of these tokens. Returns how many it has afterwards.
extern "C" int readInOnePass(const int *d_tokens, int known, int count)
{
    Config c = theModel.config;
    double bytes = 8.0 * (qkvWidth(c) + 2 * c.hidden + c.width) * padded(count);
    if (!shortestPass || count - known < shortestPass || bytes > primerRoomNow().deviceFree)
        return known;
    Prompt prompt = newPrompt(c, d_tokens, count);
    readPrompt(&theModel, prompt, 0);
    freePrompt(prompt);
    return count;
}

extern "C" int tokenAfter(int token, int position)
{
    feed(theEngine, token, position);
    runToken(theEngine);
    return chosenToken(theEngine);
}

extern "C" void copyLogits(float *d_logits)
{
    size_t bytes = theModel.config.vocabulary * sizeof(float);
    CHECK(cudaMemcpy(d_logits, theModel.logits, bytes, cudaMemcpyDeviceToDevice));
}
