// Graphs, and their captures.
#include "cases.h"

__global__ void store(int *value) { *value = 1; }

__global__ void load(int *to, const int *from)
{
    *to = *from; // missingEdge -> race: reads from[0]
}

static cudaStream_t newCapture(void)
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    return stream;
}

static void launchTwice(cudaGraph_t graph)
{
    cudaGraphExec_t ready;
    cudaGraphInstantiate(&ready, graph);
    for (int i = 0; i < 2; i++) cudaGraphLaunch(ready, 0); // freedBuffer -> use-after-free: a copy in this graph
}

static void twoNodes(size_t edges)
{
    int *from = zeros<int>(1), *to = zeros<int>(1);
    void *stored[] = {(void *)&from}, *loaded[] = {(void *)&to, (void *)&from};
    cudaKernelNodeParams first = {(void *)store, 1, 1, 0, stored, NULL}, second = {(void *)load, 1, 1, 0, loaded, NULL};
    cudaGraph_t graph;
    cudaGraphNode_t a, b;
    cudaGraphExec_t ready;
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&a, graph, NULL, 0, &first);
    cudaGraphAddKernelNode(&b, graph, &a, edges, &second);
    cudaGraphInstantiate(&ready, graph);
    cudaGraphLaunch(ready, 0);
}

static void withEdge(void) { twoNodes(1); }
static void missingEdge(void) { twoNodes(0); }

static void forgottenStream(void)
{
    int *value = zeros<int>(1);
    newCapture();
    store<<<1, 1>>>(value); // forgottenStream -> graph: this uses the default stream
}

static void allocation(void)
{
    int *value;
    newCapture();
    cudaMalloc(&value, 4); // allocation -> graph: an allocation is not allowed during a capture
}

static void freedBuffer(void)
{
    int *value = zeros<int>(1);
    cudaGraph_t graph;
    cudaStream_t stream = newCapture();
    cudaMemsetAsync(value, 0, 4, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaFree(value);
    launchTwice(graph);
}

int main(int argc, char **argv)
{
    CASE(withEdge);
    CASE(missingEdge);
    CASE(forgottenStream);
    CASE(allocation);
    CASE(freedBuffer);
    return finish();
}
