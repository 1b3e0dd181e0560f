// Corners of the language and of the runtime in which a CPU could easily differ from a GPU.
#include "support.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/std/limits>

// The emulator and its tools must leave these names to the program.
int faultCount, emu, shortcuts;

__device__ unsigned companions(void) { return __activemask(); }
__device__ unsigned companionsAgain(void) { return companions(); }

#define ADD_FROM(values, t, distance) ((values)[t] += (values)[(t) + (distance)])

__global__ void inBranches(void)
{
    __shared__ int parts[64];
    unsigned t = threadIdx.x, even = 0x55555555;
    if (t % 2)
        HOLDS((companionsAgain() & even) == 0);
    else
        HOLDS((companions() & ~even) == 0);
    parts[t] = parts[t + 32] = 1;
    __syncthreads();
    volatile int *shared = parts;
    ADD_FROM(shared, t, 32);
    if (t < 16) ADD_FROM(shared, t, 16);
    if (t < 8) ADD_FROM(shared, t, 8);
    if (t == 0) HOLDS(parts[0] == 8);
}

__global__ void inWideTiles(void)
{
    namespace groups = cooperative_groups;
    __shared__ groups::block_tile_memory<128> memory;
    auto tile = groups::tiled_partition<64>(groups::this_thread_block(memory));
    for (int round = 1; round < 3; round++)
        HOLDS(groups::reduce(tile, round * (int)threadIdx.x, groups::plus<int>()) ==
              round * (2016 + 4096 * (int)tile.meta_group_rank()));
}

static void lanes(void)
{
    inBranches<<<1, 32>>>();
    inWideTiles<<<2, 128>>>();
    EXPECT(held());
}

struct Shape {
    static constexpr int SIDES = 3;
};

template <class T> __global__ void declare(T *__restrict__ out, Shape shape)
{
    __shared__ struct __align__(8) {
        short parts[3];
    } records[2];
    __shared__ T first;
    if (threadIdx.x == 0) first = 5;
    __syncthreads();
    decltype(first) own = first;
    T sides[shape.SIDES] = {};
    own += threadIdx.x;
    out[threadIdx.x] = (T)own * sides[threadIdx.x] + own;
    HOLDS(sizeof records == 16 && (uintptr_t)records % 8 == 0 && first == 5);
    static_assert(cuda::std::numeric_limits<T>::max() == INT_MAX);
}

__constant__ int table[2];

__global__ void carry(const char *tag, const char **kept) { *kept = tag + table[1]; }

static void pointers(void)
{
    int *d_values = newZeros(4), values[2] = {0, 3};
    const void *symbol = table;
    CHECK(cudaMemcpyToSymbol(symbol, values, sizeof values));
    const char *text = "a host's text", *back = NULL, **d_kept = (const char **)d_values;
    void *stored = (void *)carry, *arguments[] = {(void *)&text, (void *)&d_kept};
    CHECK(cudaLaunchKernel(stored, 1, 1, arguments, 0, 0));
    CHECK(cudaMemcpy((void *)&back, (void *)d_kept, sizeof back, cudaMemcpyDeviceToHost));
    EXPECT(back == text + 3);

    back ? declare<<<1, 2>>>(d_values, Shape()) : (void)0;
    EXPECT(held() && firstOf(d_values + 1) == 6);
    CHECK(cudaFree(d_values));
}

template <class T> __device__ T fresh(const T *address) { return *(const volatile T *)address; }

// The first thread of the grid waits for the last.
__global__ void waitForLast(int *flag)
{
    unsigned t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t == gridDim.x * blockDim.x - 1) atomicExch(flag, 7);
    if (t > 0) return;
    while (fresh(&flag[0]) == 0) {
    }
    HOLDS(fresh(flag) == 7);
}

static void polling(void)
{
    int *d_flags = newZeros(2);
    waitForLast<<<1, 64>>>(d_flags);
    waitForLast<<<3, 1>>>(d_flags + 1);
    EXPECT(held());
}

static void nullResults(void)
{
    void *pointer;
    size_t bytes;
    EXPECT(cudaMemGetInfo(NULL, &bytes) == cudaSuccess);
    EXPECT(cudaMallocPitch(&pointer, NULL, 8, 8) == cudaErrorInvalidValue);
    EXPECT(cudaPointerGetAttributes(NULL, &bytes) == cudaErrorInvalidValue);
    EXPECT(cudaDeviceGetLimit(NULL, cudaLimitMallocHeapSize) == cudaErrorInvalidValue);
    EXPECT(cudaGetDeviceFlags(NULL) == cudaErrorInvalidValue);
    EXPECT(cudaStreamGetFlags(0, NULL) == cudaErrorInvalidValue);
    EXPECT(cudaStreamGetPriority(0, NULL) == cudaErrorInvalidValue);
    EXPECT(cudaStreamCreate(NULL) == cudaErrorInvalidValue);
    EXPECT(cudaEventCreate(NULL) == cudaErrorInvalidValue);
    EXPECT(cudaGetDevice(NULL) == cudaErrorInvalidValue);
}

static void unknownFlags(void)
{
    static char own[64];
    void *pointer;
    cudaEvent_t event;
    EXPECT(cudaHostAlloc(&pointer, 64, 64) == cudaErrorInvalidValue);
    EXPECT(cudaHostRegister(own, sizeof own, 64) == cudaErrorInvalidValue);
    EXPECT(cudaEventCreateWithFlags(&event, 8) == cudaErrorInvalidValue);
    CHECK(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming));
    EXPECT(cudaStreamWaitEvent(0, event, 2) == cudaErrorInvalidValue);
}

__global__ void loadPair(const float *from, float *to)
{
    *to = reinterpret_cast<const float2 *>(from)[0].x * reinterpret_cast<const float2 *>(from)[0].y;
}

// Its test sets CUDA_LAUNCH_BLOCKING.
static void blocking(void)
{
    float *values;
    CHECK(cudaMallocHost(&values, 4 * sizeof(float)));
    values[0] = values[1] = values[2] = 3;
    loadPair<<<1, 1>>>(values, values + 3);
    EXPECT(values[3] == 9);
    loadPair<<<1, 1>>>(values + 1, values + 3);
    EXPECT(cudaGetLastError() == cudaErrorMisalignedAddress);
}

#define CLOSE_TO(value, expected) HOLDS(fabs((value) - (expected)) <= 1e-5 * fabs(expected))

__global__ void calculate(float half)
{
    float sine, cosine, parts[] = {3, 4, 12};
    CLOSE_TO(erff(erfinvf(half)), 0.5);
    CLOSE_TO(erfc(erfcinv(1e-20 * half)), 5e-21);
    CLOSE_TO(normcdff(normcdfinvf(half / 2)), 0.25);
    CLOSE_TO(erfcx(20.0 * half), 0.05614099);
    CLOSE_TO(cyl_bessel_i0f(4 * half) / cyl_bessel_i1f(4 * half), 1.433127);
    CLOSE_TO(normf(3, parts) * rnorm4df(half, half, half, half), 13.0);
    CLOSE_TO(std::sqrt(half) * std::exp(half) * rsqrt(half), 1.648721);
    sincospif(half, &sine, &cosine);
    HOLDS(sine == 1 && cosine == 0 && sinpi(2.0 * half) == 0);
}

// clang-format off
#define EACH_PACKED(X, n)                                                                        \
    X(__vabsdiffs##n) X(__vabsdiffu##n) X(__vadd##n) X(__vaddss##n) X(__vaddus##n) X(__vavgs##n) \
    X(__vavgu##n) X(__vcmpeq##n) X(__vcmpges##n) X(__vcmpgtu##n) X(__vcmples##n) X(__vcmpltu##n) \
    X(__vcmpne##n) X(__vhaddu##n) X(__vmaxs##n) X(__vminu##n) X(__vsads##n) X(__vsadu##n)        \
    X(__vseteq##n) X(__vsetgts##n) X(__vsetleu##n) X(__vsub##n) X(__vsubss##n) X(__vsubus##n)
// clang-format on

__global__ void digestPacked(unsigned *digests)
{
    unsigned a = threadIdx.x * 0x9E3779B9u ^ 0x80008080,
             b = threadIdx.x % 5 ? a * a >> 1 ^ a << 9 : a, at = 0;
#define KEEP(value) atomicAdd(&digests[at++], (unsigned)(value) * (2 * threadIdx.x + 1));
#define KEEP_PAIR(name) KEEP(name(a, b))
    EACH_PACKED(KEEP_PAIR, 2)
    EACH_PACKED(KEEP_PAIR, 4)
    KEEP(__vabs2(a) + __vabs4(b) + __vneg2(a) + __vneg4(b))
    KEEP(__vabsss2(a) + __vabsss4(a) + __vnegss2(a) + __vnegss4(a))
    KEEP(__funnelshift_lc(a, b, threadIdx.x) + __funnelshift_rc(a, b, threadIdx.x))
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 610
    KEEP(__dp4a(a, b, 3u) + __dp4a((int)a, (int)b, -3))
    KEEP(__dp2a_lo(a, b, 3u) + __dp2a_hi((int)a, (int)b, -3))
#endif
}

static void functions(void)
{
    enum { DIGESTS = 53 };
    unsigned digests[DIGESTS], all = 0, *d_digests = (unsigned *)newZeros(DIGESTS);
    calculate<<<1, 1>>>(0.5f);
    EXPECT(held());
    digestPacked<<<1, 1024>>>(d_digests);
    CHECK(cudaMemcpy(digests, d_digests, sizeof digests, cudaMemcpyDeviceToHost));
    for (unsigned each : digests) printf("%08x ", each), all = all * 31 + each;
    printf("give %#x\n", all);
    EXPECT(all == 0x22239a70); // a GPU's
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(lanes);
    CASE(pointers);
    CASE(polling);
    CASE(nullResults);
    CASE(unknownFlags);
    CASE(blocking);
    CASE(functions);
    return expectStatus() + faultCount + emu + shortcuts;
}
