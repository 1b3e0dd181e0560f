// Valid code that looks like what the rewriter refuses, or that is awkward to take apart.
#include "result.h"

#include <new>
#include <type_traits>
#include <utility>
#include <vector>

// clang-format off
int n = 100, total, step = 100, width = 100, red = 100;
const int limit = 3, sizes[] = {1, 2};
int twice(int x) { return 200 * x; }
int scale(int x) { return 200 * x; }
__device__ int scale(int x, int factor) { return x * factor; }

struct Cell { int n, total; __device__ int sum() const { return n + total; } };
struct Row : Cell { __device__ int last() const { return total; } };
struct Log { int sum() const { return 0; } };
typedef int Count;

__global__ void parameters(int *out, int n, int twice) { *out = n * twice + limit; }
__global__ void members(int *out) { Row row; row.n = 1; row.total = 2; *out = row.sum() + (&row)->last(); }
__global__ void unevaluated(int *out) { decltype(n) own = sizeof n + sizeof(twice(n)) + sizeof sizes; *out = own; }
__global__ void overloads(int *out) { *out = scale(2, 3); }
__global__ void locals(int *out)
{
    int one = 1, n = 2;
    Count *total = &one;
    enum { red = 4 };
    auto twice = [](Count &width) { return 2 * width; };
    for (int i = 0, step = 1; i < 3; i += step) *total += twice(n);
    *out = *total + red;
}
template <int width> __global__ void constants(int *out) { *out = width; }

// nvcc compiles these only if something uses them.
template <class T> __global__ void neverLaunched(T *out) { *out = twice(n); }
inline __device__ int neverCalled() { return twice(1); }
template <class T> __global__ void discards(T *out) { if constexpr (sizeof(T) > 64) *out = twice(1); else *out = 5; }

struct Counter { __device__ int next(); int value; };
__device__ int Counter::next() { return ++value + (int)threadIdx.x; }
struct Point {
    int x, y;
    Point() = default;
    Point(int both) : x(both), y(both) {}
    __host__ __device__ Point(int x, int y) : x{x}, y{y} {}
};
__global__ void classes(int *out) { Counter counter{1}; Point p, q(1, 2); p = q; *out = counter.next() + p.y; }

template <class T> struct vector { T x; __device__ T size() const { return x; } };
__device__ unsigned rand(unsigned *state) { return ++*state; }
__device__ int free(int slots, int used) { return slots - used; }
__global__ void ownLibrary(int *out, vector<int> given, std::vector<int> *unused)
{
    unsigned state = 1, cout = 10;
    vector<int> made{std::move(given.x)};
    std::vector<int>::size_type count = unused ? 0 : 100;
    new (out) int(rand(&state) + free(5, 2) + cout + made.size() + count);
    asm volatile("" ::: "memory");
}

__global__ void letters(int *输出, int é) { int größe = 3; *输出 = größe + é; }

template <class T> __global__ typename std::enable_if<std::is_integral<T>::value>::type chosen(int *out, T) { *out = 1; }
template <class T> __global__ std::enable_if_t<!std::is_integral<T>::value, void> chosen(int *out, T) { *out = 2; }

template <class T, int N = 1> __device__ T stock = T(N);
template <> __device__ long stock<long, 1> = 40;
template <class T> __constant__ T pair[2] = {T(5), T(6)};
__global__ void variableTemplates(int *out) { *out = ++stock<int> + stock<int, 7> + (int)stock<long> + pair<int>[1]; }

__device__ struct { int first, second; } unnamed = {8, 9};
__global__ void unnamedType(int *out) { *out = unnamed.second; }

__device__ int negated(int x) { return -x; }
__device__ int (*operation)(int) = negated;
__global__ void throughPointer(int *out) { *out = operation(-3); }

__global__ void lane(int *out) { unsigned id; asm volatile("mov.u32 %0, %%laneid;" : "=r"(id)); if (threadIdx.x == 37) *out = id; }

static int hostNames(int gridDim)
{
    dim3 blockDim(2);
    void (*locals)(int *) = members;
    locals<<<1, 1>>>(resultSlot());
    return blockDim.x + gridDim + sizeof(scale(1, 2)) + fetchResult();
}

// What nvcc has dropped may stand in a template that nothing uses.
template <class T> __device__ T oldShuffle(T value) { return __shfl_down(value, 1); }

int main(void)
{
    if (cudaFree(NULL) != cudaSuccess) return 77; // no GPU: a skip
    EXPECT(RESULT(parameters, 2, 4) == 11);
    EXPECT(RESULT(members) == 5);
    EXPECT(RESULT(unevaluated) == 16);
    EXPECT(RESULT(overloads) == 6);
    EXPECT(RESULT(locals) == 17);
    EXPECT(RESULT(constants<8>) == 8);
    EXPECT(RESULT(discards) == 5);
    EXPECT(RESULT(classes) == 4);
    EXPECT(RESULT(ownLibrary, vector<int>{20}, nullptr) == 135);
    EXPECT(RESULT(letters, 4) == 7);
    EXPECT(RESULT(chosen, 1) == 1 && RESULT(chosen, 1.0) == 2);
    EXPECT(RESULT(variableTemplates) == 55);
    int stocked = 0;
    EXPECT(cudaMemcpyFromSymbol(&stocked, stock<int>, sizeof stocked) == cudaSuccess && stocked == 2);
    EXPECT(cudaMemcpyToSymbol(unnamed, &stocked, sizeof stocked, sizeof stocked) == cudaSuccess);
    EXPECT(RESULT(unnamedType) == 2);
    void *address = NULL;
    EXPECT(cudaGetSymbolAddress(&address, operation) == cudaSuccess && RESULT(throughPointer) == 3);
    lane<<<1, 64>>>(resultSlot());
    EXPECT(fetchResult() == 5);
    EXPECT(hostNames(1) == 12);
    return expectStatus();
}
// clang-format on
