// Graphs, by capture and node by node.
#include "support.h"

__global__ void appendDigit(int *number, int digit) { *number = 10 * *number + digit; }

__global__ void addBoth(int *sum, const int *__restrict__ a, const int *b) { *sum = *a + *b; }

struct Pair {
    char small;
    double large;
};

template <class T, class... More>
__global__ void takeAnything(T *out, Pair pair, short, More... more)
{
    *out = (T)(pair.small + pair.large + (more + ...));
}

static cudaStream_t newCapture(void)
{
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    return stream;
}

static size_t nodesIn(cudaGraph_t graph)
{
    size_t count;
    CHECK(cudaGraphGetNodes(graph, NULL, &count));
    return count;
}

static cudaGraphExec_t readyAndDestroyed(cudaGraph_t graph)
{
    cudaGraphExec_t ready;
    CHECK(cudaGraphInstantiate(&ready, graph, NULL, NULL, 0));
    CHECK(cudaGraphDestroy(graph));
    return ready;
}

static void run(cudaGraphExec_t ready, cudaStream_t stream)
{
    CHECK(cudaGraphLaunch(ready, stream));
    CHECK(cudaStreamSynchronize(stream));
}

// Arguments are kept as they were at the capture; memory is read anew at each launch.
static void replay(void)
{
    int *d_number = newZeros(8), digit = 1, start = 5, result = -1;
    cudaStream_t stream = newCapture();
    CHECK(cudaMemset2DAsync(d_number, 8, 0, 4, 3, stream));
    CHECK(cudaMemcpyAsync(d_number, &start, sizeof start, cudaMemcpyHostToDevice, stream));
    for (; digit < 3; digit++) appendDigit<<<1, 1, 0, stream>>>(d_number, digit);
    CHECK(cudaMemcpyAsync(&result, d_number, sizeof result, cudaMemcpyDeviceToHost, stream));
    cudaGraph_t graph;
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaDeviceSynchronize());
    EXPECT(result == -1 && firstOf(d_number) == 0 && nodesIn(graph) == 5);

    cudaGraphExec_t ready = readyAndDestroyed(graph);
    for (start = 7; start < 9; start++) {
        run(ready, start == 7 ? stream : 0);
        EXPECT(result == 100 * start + 12);
    }
    CHECK(cudaGraphExecDestroy(ready));
    CHECK(cudaFree(d_number));
}

static void branches(void)
{
    int *d_values = newZeros(3);
    cudaStream_t side, stream = newCapture();
    cudaEvent_t event;
    CHECK(cudaStreamCreate(&side));
    CHECK(cudaEventCreate(&event));
    CHECK(cudaEventRecord(event, stream));
    CHECK(cudaStreamWaitEvent(side, event));
    appendDigit<<<1, 1, 0, stream>>>(d_values + 1, 1);
    appendDigit<<<1, 1, 0, side>>>(d_values + 2, 2);
    CHECK(cudaEventRecord(event, side));
    CHECK(cudaStreamWaitEvent(stream, event));
    addBoth<<<1, 1, 0, stream>>>(d_values, d_values + 1, d_values + 2);
    cudaGraph_t graph;
    size_t roots;
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphGetRootNodes(graph, NULL, &roots));
    EXPECT(nodesIn(graph) == 3 && roots == 2);

    // Launches of one graph follow each other, even in different streams.
    cudaGraphExec_t ready = readyAndDestroyed(graph);
    CHECK(cudaGraphLaunch(ready, stream));
    CHECK(cudaGraphLaunch(ready, side));
    CHECK(cudaGraphExecDestroy(ready));
    CHECK(cudaStreamSynchronize(side));
    EXPECT(firstOf(d_values) == 33);
    CHECK(cudaFree(d_values));
}

static void doubleIt(void *value) { *(int *)value *= 2; }

static void nodes(void)
{
    int *d_number = newZeros(2), *h_result, digit = 4;
    CHECK(cudaMallocHost(&h_result, sizeof *h_result));
    cudaGraph_t graph, inner, clone;
    cudaGraphNode_t fill, kernel, innerKernel, last;
    void *arguments[] = {(void *)&d_number, &digit};
    cudaKernelNodeParams launch = {(void *)appendDigit, 1, 1, 0, arguments, NULL};
    cudaMemsetParams pattern = {d_number, 0, 300, sizeof(int), 2, 1};
    cudaHostNodeParams call = {doubleIt, h_result};
    CHECK(cudaGraphCreate(&inner, 0));
    CHECK(cudaGraphAddKernelNode(&innerKernel, inner, NULL, 0, &launch));
    digit = 1;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddKernelNode(&kernel, graph, NULL, 0, &launch));
    CHECK(cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &pattern));
#if CUDART_VERSION >= 13000
    CHECK(cudaGraphAddDependencies(graph, &fill, &kernel, NULL, 1));
#else
    CHECK(cudaGraphAddDependencies(graph, &fill, &kernel, 1));
#endif
    cudaGraphNode_t child, join, copy;
    CHECK(cudaGraphAddChildGraphNode(&child, graph, &kernel, 1, inner));
    CHECK(cudaGraphDestroy(inner));
    CHECK(cudaGraphAddEmptyNode(&join, graph, &child, 1));
    CHECK(cudaGraphAddMemcpyNode1D(&copy, graph, &join, 1, h_result, d_number, sizeof(int),
                                   cudaMemcpyDeviceToHost));
    CHECK(cudaGraphAddHostNode(&last, graph, &copy, 1, &call));
    cudaGraphNodeType type;
    CHECK(cudaGraphNodeGetType(fill, &type));
    EXPECT(type == cudaGraphNodeTypeMemset && nodesIn(graph) == 6);

    cudaGraphExec_t ready;
    CHECK(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    CHECK(cudaGraphUpload(ready, 0));
    run(ready, 0);
    EXPECT(*h_result == 2 * 30014);
    digit = 2;
    CHECK(cudaGraphExecKernelNodeSetParams(ready, kernel, &launch));
    run(ready, 0);
    EXPECT(*h_result == 2 * 30024);
    CHECK(cudaGraphClone(&clone, graph));
    run(readyAndDestroyed(clone), 0);
    EXPECT(*h_result == 2 * 30014);
    CHECK(cudaFree(d_number));
    CHECK(cudaFreeHost(h_result));
}

static void argumentTypes(void)
{
    int *d_sum = newZeros(1);
    Pair pair = {1, 20};
    short unused = 0;
    float a = 300;
    long long b = 4000;
    void *arguments[] = {(void *)&d_sum, &pair, &unused, &a, &b};
    cudaKernelNodeParams launch = {
        (void *)takeAnything<int, float, long long>, 1, 1, 0, arguments, NULL};
    cudaGraph_t graph;
    cudaGraphNode_t node;
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    run(readyAndDestroyed(graph), 0);
    EXPECT(firstOf(d_sum) == 4321);
    CHECK(cudaFree(d_sum));
}

static void refusals(void)
{
    const cudaError_t invalid = cudaErrorInvalidValue;
    int *d_number = newZeros(1), digit = 0;
    cudaGraph_t graph, another;
    cudaGraphNode_t pair[2], node;
    cudaGraphExec_t ready;
    EXPECT(cudaGraphCreate(&graph, 1) == invalid);
    CHECK(cudaGraphCreate(&graph, 0));
    CHECK(cudaGraphCreate(&another, 0));
    CHECK(cudaGraphAddEmptyNode(&pair[0], graph, NULL, 0));
    pair[1] = pair[0];
    EXPECT(cudaGraphAddEmptyNode(&node, graph, pair, 2) == invalid);
    EXPECT(cudaGraphAddEmptyNode(&node, another, pair, 1) == invalid);
    void *arguments[] = {(void *)&d_number, &digit};
    cudaKernelNodeParams launch = {(void *)appendDigit, 1, 2000, 0, arguments, NULL};
    cudaMemsetParams pattern = {d_number, 0, 0, 3, 1, 1};
    EXPECT(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch) != cudaSuccess);
    EXPECT(cudaGraphAddMemsetNode(&node, graph, NULL, 0, &pattern) == invalid);
    EXPECT(nodesIn(graph) == 1);
    EXPECT(cudaGraphInstantiate(&ready, NULL) == invalid && cudaGraphLaunch(NULL, 0) == invalid);
#if CUDART_VERSION >= 13000
    CHECK(cudaGraphAddEmptyNode(&pair[1], graph, pair, 1));
    EXPECT(cudaGraphAddDependencies(graph, &pair[0], &pair[1], NULL, 1) == invalid);
    CHECK(cudaGraphAddDependencies(graph, &pair[1], &pair[0], NULL, 1));
    EXPECT(cudaGraphInstantiate(&ready, graph) == invalid);
#endif
}

int main(int argc, char **argv)
{
    CASE(replay);
    CASE(branches);
    CASE(nodes);
    CASE(argumentTypes);
    CASE(refusals);
    return expectStatus();
}
