// The host's end of a copy, and host code that crashes.
#include "cases.h"

#include <vector>

enum { N = 24,
       BYTES = N * sizeof(int) };
struct Sparse {
    char tag;
    double value;
};
struct Holder {
    Sparse *items;
};
static int tooFew[N - 1];
static volatile int zero;

static void fetch(void *host) { cudaMemcpy(host, zeros<int>(N), BYTES, cudaMemcpyDeviceToHost); } // fromMalloc filledFirst fromNew fromVector movedPointer localArray globalArray -> bad-copy: 96 bytes from offset

__global__ void fill(Holder holder) { holder.items[threadIdx.x].tag = 1, holder.items[threadIdx.x].value = 2; }
__global__ void addOne(int *a) { a[threadIdx.x] += 1; }

static int descend(int depth) { return zero ? 0 : descend(depth + 1) % 7 + descend(depth + 2); } // hostRecursion -> crash: runs out of stack

static void fromMalloc(void) { fetch(malloc(N)); }
static void fromNew(void) { fetch(new int[N - 1]); }
static void fromVector(void) { fetch(std::vector<int>(N / 2).data()); }
static void movedPointer(void) { fetch(std::vector<int>(N).data() + 1); }
static void globalArray(void) { fetch(tooFew); }
static void hostRecursion(void) { descend(0); }
static void hostNull(void) { *(volatile int *)getenv("no such name") = 1; } // hostNull -> crash: NULL
static void hostDivides(void) { zero = N / zero; }                          // hostDivides -> crash: divides an integer by zero
static void hostAborts(void) { abort(); }                                   // hostAborts -> crash: aborts here

static void filledFirst(void)
{
    int *values = (int *)malloc(N + zero);
    for (int i = 0; i < N; i++) values[i] = i;
    fetch(values);
    free(values);
}

static void neverCopied(void)
{
    volatile int *values = (int *)malloc(N + zero);
    for (int i = 0; i < N; i++) values[i] = i;
    free((void *)values); // neverCopied -> out-of-bounds: past the 24 bytes from malloc
}

static void localArray(void)
{
    int values[N - 1];
    fetch(values);
}

static void allFit(void)
{
    int rows[2][N], *grown = (int *)realloc(malloc(4), BYTES), *d_a = zeros<int>(N), **d_table = zeros<int *>(1);
    std::vector<int> values(N);
    fetch(rows[1]), fetch(grown), fetch(values.data());
    cudaMemcpy(&values[0], d_a, BYTES, cudaMemcpyDeviceToHost);
    cudaMemcpy(d_table, &d_a, sizeof d_a, cudaMemcpyHostToDevice);
    free(grown);
    __extension__ int varying[N + zero];
    cudaMemcpy(varying, d_a, BYTES, cudaMemcpyDeviceToHost);
    cudaMemcpy(&varying, d_a, BYTES, cudaMemcpyDeviceToHost);
}

static void oneVariable(void)
{
    int sum = 0;
    cudaMemcpy(zeros<int>(N), (void *)&sum, BYTES, cudaMemcpyHostToDevice); // oneVariable -> bad-copy: the source, which is the host's variable sum and has 4
}

static void addressOfPointer(void)
{
    int sum, *result = &sum;
    cudaMemcpy(&result, zeros<int>(1), sizeof sum, cudaMemcpyDeviceToHost); // addressOfPointer -> bad-copy: the pointer result itself
    *result = 0;
}

static void lastRow(void)
{
    int rows[3][4] = {{5}};
    cudaMemcpy2D(rows, sizeof *rows, zeros<int>(N), 16, 16, 4, cudaMemcpyDeviceToHost); // lastRow -> bad-copy: 64 bytes
    if (rows[0][0] != 5) exit(9);
}

static void paddingBehindPointer(void)
{
    Sparse host[4];
    Holder holder;
    cudaMalloc(&holder.items, sizeof host);
    fill<<<1, 4>>>(holder);
    cudaMemcpy(host, holder.items, sizeof host, cudaMemcpyDeviceToHost);
}

// Each host thread has a quarter to fill, so none may be left out.
static void openMp(void)
{
    int *values, next = 0, threads = 1;
    cudaMallocManaged(&values, BYTES);
#ifdef _OPENMP
    threads = 4;
#pragma omp parallel num_threads(4)
#endif
    {
        int part = __atomic_fetch_add(&next, 1, __ATOMIC_RELAXED), own[N] = {0}, *d_own = zeros<int>(N);
        addOne<<<1, N>>>(d_own);
        cudaMemcpy(own, d_own, sizeof own, cudaMemcpyDeviceToHost);
        for (int i = part; i < N; i += threads) values[i] = own[i];
    }
    addOne<<<1, N>>>(values);
}

int main(int argc, char **argv)
{
    CASE(fromMalloc);
    CASE(fromNew);
    CASE(fromVector);
    CASE(movedPointer);
    CASE(globalArray);
    CASE(hostRecursion);
    CASE(hostNull);
    CASE(hostDivides);
    CASE(hostAborts);
    CASE(filledFirst);
    CASE(neverCopied);
    CASE(localArray);
    CASE(allFit);
    CASE(oneVariable);
    CASE(addressOfPointer);
    CASE(lastRow);
    CASE(paddingBehindPointer);
    CASE(openMp);
    return finish();
}
