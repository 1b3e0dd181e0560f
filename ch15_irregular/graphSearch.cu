// How many edges lie between one vertex and each of the others: breadth-first search. The kernels
// are in sparse/search.h.
//
//   1  by levels     a thread for every vertex, at every level
//   2  by frontier   a thread for each vertex of the level
//   3  the same      a warp for each
//
// Try:    graphSearch --data stencil, and then --data skewed
// Notice: the first has thousands of small levels, and the second a few with very uneven vertices.
#include "sparse/search.h"
#include "support/answers.h"
#include "support/sparseLabs.h"

// The host must learn after each level whether there is another.
static int takeCount(int *d_count)
{
    int count;
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
    CHECK(cudaMemsetAsync(d_count, 0, sizeof count));
    return count;
}

// The arrays are on the device. Those of a search have an int for each vertex.
static void searchByLevels(Csr graph, int *levels, int *isMarked, int *d_count)
{
    unsigned grid = blocksFor(graph.rows, 256);
    CHECK(cudaMemset(isMarked, 0, graph.rows * sizeof(int)));
    for (int level = 0, foundAny = 1; foundAny; level++) {
        markNeighbours<<<grid, 256>>>(isMarked, levels, graph.rowStarts, graph.columns, graph.rows,
                                      level);
        takeMarked<<<grid, 256>>>(levels, d_count, isMarked, graph.rows, level);
        foundAny = takeCount(d_count);
    }
}

// Each vertex joins one frontier at most. So they all lie in one queue, each behind the last.
template <int LANES>
static void searchByFrontier(Csr graph, int source, int *levels, int *frontier, int *d_count)
{
    CHECK(cudaMemcpy(frontier, &source, sizeof source, cudaMemcpyHostToDevice));
    for (int level = 0, count = 1; count > 0; level++) {
        int *next = frontier + count;
        byFrontier<LANES><<<blocksFor(count, 256 / LANES), 256>>>(
            levels, next, d_count, frontier, count, graph.rowStarts, graph.columns, level);
        frontier = next;
        count = takeCount(d_count);
    }
}

static const char usage[] =
    "Searches a graph breadth first, in three ways. An entry of the matrix is an edge.\n"
    "defaults: --n 2^24 --seed 1 --repeat 3 --device 0\n"
    "example:  --data stencil --n 2^20\n" MATRIX_OPTIONS
    "option:   --source V  the vertex to start from, counted from 0 [0]\n"
    "recorded: ch15_irregular/README.md#searching-a-graph\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);

    // 1. The graph and the expected answer.
    Csr graph = chooseMatrix(&options), d_graph = graph;
    if (graph.rows != graph.cols)
        failWith(EXIT_BAD_OPTION, "%s is %d x %d, and a graph's matrix must be square",
                 nameOfData(&options), graph.rows, graph.cols);
    const char *given = extraOption(&options, "--source");
    int source = given ? (int)countOrFail("--source", given, 0, graph.rows - 1) : 0;
    size_t bytes = graph.rows * sizeof(int);
    int *hostRef = (int *)hostMalloc(bytes), *gpuRef = (int *)hostMalloc(bytes), *d_levels,
        *d_scratch, *d_count;
    int depth = searchOnHost(graph, source, hostRef, gpuRef);
    d_graph.rowStarts = (int *)copyToDevice(graph.rowStarts, bytes + sizeof(int));
    d_graph.columns = (int *)copyToDevice(graph.columns, graph.entries * sizeof(int));
    CHECK(cudaMalloc(&d_levels, bytes));
    CHECK(cudaMalloc(&d_scratch, bytes));
    CHECK(cudaMalloc(&d_count, sizeof(int)));

    const char *const names[] = {"byLevels", "frontierByThread", "frontierByWarp"};
    bool isTooDeep = (double)depth * graph.rows > (ON_EMULATOR ? 2e9 : 2e11), verified = true;
    if (isTooDeep) printNote("byLevels is left out: it would look at every vertex %d times", depth);
    for (int step = isTooDeep; step < COUNT_OF(names); step++) {
        // 2. Search, from where only the source has a level.
        Timing timing;
        TIME_ON_GPU(&timing, &options) {
            CHECK(cudaMemset(d_levels, 0xFF, bytes));
            CHECK(cudaMemset(d_levels + source, 0, sizeof(int)));
            CHECK(cudaMemset(d_count, 0, sizeof(int)));
            if (step == 0) searchByLevels(d_graph, d_levels, d_scratch, d_count);
            if (step == 1) searchByFrontier<1>(d_graph, source, d_levels, d_scratch, d_count);
            if (step == 2) searchByFrontier<32>(d_graph, source, d_levels, d_scratch, d_count);
        }

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_levels, bytes, cudaMemcpyDeviceToHost));
        verified &= reportSparse(&options, graph, names[step], timing,
                                 graph.entries * sizeof(int) + 2 * bytes,
                                 checkIntegers(hostRef, gpuRef, graph.rows));
    }

    // 4. Release.
    CHECK(cudaFree(d_graph.rowStarts));
    CHECK(cudaFree(d_graph.columns));
    CHECK(cudaFree(d_levels));
    CHECK(cudaFree(d_scratch));
    CHECK(cudaFree(d_count));
    freeCsr(graph);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
