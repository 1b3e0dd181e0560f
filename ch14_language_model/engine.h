// The steps by which the engine grows, and what runs a token with one of them.
#pragma once

#include "prompt/pass.h"

#include "fast/fused.h"
#include "fast/quantize.h"
#include "fast/wide.h"

typedef enum { PLAIN = 1, WIDE, FUSED, GRAPH, DEPENDENT, PROMPT, BYTES } Step;

// Not only the GPU must be new enough, but also the GPU that the kernels were built for.
static inline bool isBuiltFor(int capability)
{
    cudaFuncAttributes build;
    CHECK(cudaFuncGetAttributes(&build, advance));
    return ON_EMULATOR || build.ptxVersion >= capability;
}

// NULL if the step can run this model here.
static inline const char *whyNot(Step step, const Model *model)
{
    Config c = model->config;
    size_t freeBytes, allBytes;
    CHECK(cudaMemGetInfo(&freeBytes, &allBytes));
    if (step >= WIDE && (c.width | c.hidden | c.heads * c.headDim) % 16 != 0)
        return "it needs widths that are multiples of 16";
    if (step >= FUSED && c.headDim != 64 && c.headDim != 128)
        return "it needs heads of 64 or 128 numbers";
    if (step == DEPENDENT && !isBuiltFor(90))
        return "it needs compute capability 9.0, and by hand nvcc -arch=native";
    if (step == PROMPT && !isBuiltFor(80))
        return "it needs compute capability 8.0, and by hand nvcc -arch=native";
    if (step == BYTES && 1.1 * weightsOfToken(c) > (double)freeBytes)
        return "the device has no room for the bytes beside the bfloat16 weights";
    return NULL;
}

// Each function launches all the kernels of one token.
typedef void Forward(const Model *m, cudaStream_t stream);

static inline void forwardPlain(const Model *m, cudaStream_t stream)
{
    forward(m, PLAIN_KERNELS, stream);
}

static inline void forwardWide(const Model *m, cudaStream_t stream)
{
    Kernels kernels = PLAIN_KERNELS;
    kernels.matVec = launchMatVecWide;
    forward(m, kernels, stream);
}

static inline void forwardInTurn(const Model *m, cudaStream_t stream)
{
    forwardFused<16>(m, stream, false);
}

template <int BITS> static inline void forwardDependent(const Model *m, cudaStream_t stream)
{
    forwardFused<BITS>(m, stream, isBuiltFor(90));
}

static inline Forward *forwardOf(Step step)
{
    return step == PLAIN   ? forwardPlain
           : step == WIDE  ? forwardWide
           : step <= GRAPH ? forwardInTurn
           : step < BYTES  ? forwardDependent<16>
                           : forwardDependent<8>;
}

typedef struct {
    const Model *model;
    Forward *forward;
    cudaGraphExec_t graph; // NULL if each kernel is launched by itself
} Engine;

// Step 4: the launches are recorded once, and then one call makes them all.
static inline Engine newEngine(const Model *model, Forward *forward, bool usesGraph)
{
    Engine engine = {model, forward, NULL};
    if (!usesGraph) return engine;
    cudaStream_t stream;
    cudaGraph_t graph;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    forward(model, stream);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiateWithFlags(&engine.graph, graph, 0));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
    return engine;
}

static inline void freeEngine(Engine engine)
{
    if (engine.graph) CHECK(cudaGraphExecDestroy(engine.graph));
}

__global__ void place(int *token, int *position, int newToken, int newPosition)
{
    *token = newToken;
    *position = newPosition;
}

// Says which token comes next, in the place of the one that the model has chosen.
static inline void feed(Engine engine, int token, int position)
{
    place<<<1, 1>>>(engine.model->token, engine.model->position, token, position);
}

static inline void runToken(Engine engine)
{
    if (engine.graph)
        CHECK(cudaGraphLaunch(engine.graph, 0));
    else
        engine.forward(engine.model, 0);
    CHECK(cudaGetLastError());
}

static inline int chosenToken(Engine engine)
{
    int token;
    CHECK(cudaMemcpy(&token, engine.model->token, sizeof token, cudaMemcpyDeviceToHost));
    return token;
}
