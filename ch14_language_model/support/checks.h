// Holds the engine to the host's forward pass: every layer, the KV cache, the logits and the token.
#pragma once

#include "../engine.h"
#include "reference.h"

// The host would take minutes over a large model's every token. There it checks one.
static inline bool isSmall(Config c) { return weightsOfToken(c) < 1e6; }

// Between the host's cache and the device's.
static inline void copyCache(const Model *m, float *h_cache, cudaMemcpyKind kind)
{
    size_t size = cacheSize(m->config);
    for (int i = 0; i < 2 * m->config.layers; i++, h_cache += size) {
        float *d_own = i % 2 ? m->layers[i / 2].values : m->layers[i / 2].keys;
        bool isUp = kind == cudaMemcpyHostToDevice;
        CHECK(
            cudaMemcpy(isUp ? d_own : h_cache, isUp ? h_cache : d_own, size * sizeof(float), kind));
    }
}

// Random keys and values stand for so many earlier tokens. All else is NaN, as are x and the
// logits.
static inline void inventContext(Reference host, int tokens)
{
    Config c = host.model->config;
    PARALLEL_FOR(sizeof(float) * 2 * c.layers * cacheSize(c))
    for (int head = 0; head < 2 * c.layers * c.kvHeads; head++) {
        float *own = host.cache + (size_t)head * c.context * c.headDim;
        memset(own, 0xFF, sizeof(float) * c.context * c.headDim);
        randomRow(own, tokens * c.headDim, -1, head);
    }
    copyCache(host.model, host.cache, cudaMemcpyHostToDevice);
    CHECK(cudaMemset(host.model->x, 0xFF, sizeof(float) * (c.layers + 1) * c.width));
    CHECK(cudaMemset(host.model->logits, 0xFF, sizeof(float) * c.vocabulary));
}

// The numbers are about 1, and each layer adds errors of its own, with random signs.
static inline bool matchesHost(const float *hostRef, const float *d_found, size_t count,
                               double ofLayer, int layers, ShortText what)
{
    float *gpuRef = (float *)hostMalloc(count * sizeof(float));
    CHECK(cudaMemcpy(gpuRef, d_found, count * sizeof(float), cudaMemcpyDeviceToHost));
    double tolerance = ofLayer * sqrt(layers);
    bool same = checkClose(hostRef, gpuRef, count, tolerance, tolerance);
    if (!same) printNote("that is in %s", what.text);
    free(gpuRef);
    return same;
}

static inline bool checkCache(Reference host, int first, int count, double ofLayer)
{
    Config c = host.model->config;
    for (int i = 0; i < 2 * c.layers; i++)
        for (size_t head = 0; head < (size_t)c.kvHeads; head++) {
            Layer layer = host.model->layers[i / 2];
            size_t start = (head * c.context + first) * c.headDim;
            if (!matchesHost(host.cache + i * cacheSize(c) + start,
                             (i % 2 ? layer.values : layer.keys) + start, (size_t)count * c.headDim,
                             ofLayer, i / 2 + 1,
                             shortText("layer %d's %s", i / 2, i % 2 ? "values" : "keys")))
                return false;
        }
    return true;
}

// The likelier tokens must have less than topP together; or, with no temperature, there is none.
static inline bool checkChoice(Reference host, int token)
{
    Sampling how = host.model->sampling;
    int vocabulary = host.model->config.vocabulary;
    double largest = -INFINITY, likelier = 0, all = 0;
    for (int i = 0; i < vocabulary; i++) largest = fmax(largest, host.logits[i]);
    bool exists = token >= 0 && token < vocabulary;
    for (int i = 0; exists && i < vocabulary; i++) {
        double weight = how.temperature > 0 ? exp((host.logits[i] - largest) / how.temperature) : 1;
        all += weight;
        if (host.logits[i] > host.logits[token] + 1e-3) likelier += weight;
    }
    bool isAllowed =
        exists && (likelier == 0 || (how.temperature > 0 && likelier < how.topP * all));
    if (!isAllowed) printNote("token %d should not have been chosen", token);
    return isAllowed;
}

// The engine makes so many tokens after an invented context, and the host follows it.
static inline bool checkTokens(Engine engine, Reference host, int context, int tokens)
{
    const double OF_FLOATS = 1e-4;
    const Model *m = host.model;
    Config c = m->config;
    int token = 1;
    bool same = true;
    inventContext(host, context);
    feed(engine, token, context);
    for (int position = context; same && position < context + (isSmall(c) ? tokens : 1);
         position++) {
        runToken(engine);
        forwardOnHost(host, token, position);
        token = chosenToken(engine);
        for (int l = 0; same && l <= c.layers; l++)
            same = matchesHost(host.x + (size_t)l * c.width, m->x + (size_t)l * c.width, c.width,
                               OF_FLOATS, l + 1, shortText("x after %d layers", l));
        same = same && checkCache(host, position, 1, OF_FLOATS) &&
               matchesHost(host.logits, m->logits, c.vocabulary, OF_FLOATS, c.layers + 1,
                           shortText("the logits")) &&
               checkChoice(host, token);
    }
    return same;
}

// After readPrompt. In a large model, the host takes the earlier tokens' keys from the device.
static inline bool checkPrompt(Reference host, const int *prompt, int tokens)
{
    const double OF_BFLOATS = 0.06;
    int first = isSmall(host.model->config) ? 0 : tokens - 1;
    copyCache(host.model, host.cache, cudaMemcpyDeviceToHost);
    for (int position = first; position < tokens; position++)
        forwardOnHost(host, prompt[position], position);
    return checkCache(host, first, tokens - first, OF_BFLOATS);
}
