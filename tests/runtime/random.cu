// cuRAND's sequences. The expected numbers are those of CUDA 13.0 on a GPU. Normal numbers go
// through sines and logarithms, so their last bits are left out.
#include "support.h"

#include <curand.h>
#include <curand_kernel.h>
#include <nvtx3/nvToolsExt.h>

#define OK(call) EXPECT((call) == CURAND_STATUS_SUCCESS)

enum { COUNT = 300002, THREADS = 64 };

typedef struct {
    unsigned long long exact;
    double close;
} Digest;

__host__ __device__ static void addExact(Digest *digest, double value)
{
    digest->exact = digest->exact * 1000003 + (unsigned long long)(value * 0x1p53);
}

__host__ __device__ static void addClose(Digest *digest, double value)
{
    digest->close = digest->close * 0.99 + value;
}

static void expectDigest(Digest found, Digest expected)
{
    printf("{0x%llx, %.5f}\n", found.exact, found.close);
    EXPECT(found.exact == expected.exact && fabs(found.close - expected.close) < 1e-3);
}

template <class T>
static void addOutput(Digest *digest, const T *output, size_t count, bool isExact)
{
    static T values[COUNT];
    CHECK(cudaMemcpy(values, output, count * sizeof(T), cudaMemcpyDefault));
    for (size_t i = 0; i < count; i++)
        (isExact ? addExact : addClose)(digest, (T)0.5 == 0 ? values[i] * 0x1p-32 : values[i]);
}

// Calls of every kind share one generator, at lengths that stop in the middle of its turns.
static Digest generateAll(curandRngType_t type, bool onHost)
{
    static double own[COUNT];
    double *doubles = onHost ? own : (double *)newZeros(2 * (size_t)COUNT);
    float *floats = (float *)doubles;
    Digest digest = {0, 0};
    curandGenerator_t generator;
    OK((onHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type));
    for (size_t count = 6; count <= COUNT; count += COUNT - 6) {
        OK(curandGenerate(generator, (unsigned *)floats, count - 1));
        addOutput(&digest, (unsigned *)floats, count - 1, true);
        OK(curandGenerateUniform(generator, floats, count));
        addOutput(&digest, floats, count, true);
        OK(curandGenerateNormal(generator, floats, count, 1, 2));
        addOutput(&digest, floats, count, false);
        OK(curandGenerateUniformDouble(generator, doubles, count));
        addOutput(&digest, doubles, count, true);
        OK(curandGenerateNormalDouble(generator, doubles, 6, 1, 2));
        addOutput(&digest, doubles, 6, false);
        OK(curandGenerateLogNormal(generator, floats, 6, 0, 0.5f));
        addOutput(&digest, floats, 6, false);
        OK(curandSetPseudoRandomGeneratorSeed(generator, 0x123456789ABCull));
        OK(curandSetGeneratorOffset(generator, 1000003));
    }
    if (type == CURAND_RNG_PSEUDO_DEFAULT)
        EXPECT(curandGenerateNormal(generator, floats, 3, 0, 1) ==
               CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    OK(curandDestroyGenerator(generator));
    return digest;
}

static void generators(void)
{
    for (int onHost = 0; onHost < 2; onHost++) {
        expectDigest(generateAll(CURAND_RNG_PSEUDO_DEFAULT, onHost),
                     {0x9d6c837a281954a2, 100.56856});
        expectDigest(generateAll(CURAND_RNG_PSEUDO_PHILOX4_32_10, onHost),
                     {0xb9faf55be70367e7, 94.77397});
    }
}

template <class State> __global__ void seed(State *states)
{
    unsigned long long t = threadIdx.x;
    curand_init(0xABCDEF0123ull + t % 2, t * t * t * t * t * t, t * t * t * t * t, &states[t]);
}

template <class State> __global__ void draw(State *states, Digest *digests)
{
    State *state = &states[threadIdx.x];
    Digest digest = {0, 0};
    for (int round = 0; round < 3; round++) {
        addExact(&digest, curand(state) * 0x1p-32);
        addExact(&digest, curand_uniform(state));
        addClose(&digest, curand_normal(state));
        addExact(&digest, curand_uniform_double(state));
        addClose(&digest, curand_normal_double(state));
        addClose(&digest, curand_normal2(state).y);
        skipahead(threadIdx.x, state);
    }
    for (int round = 0; round < 3; round++) {
        addClose(&digest, curand_log_normal(state, 0, 0.5f));
        addClose(&digest, curand_log_normal_double(state, 0, 0.5));
        skipahead_sequence(3, state);
    }
    if constexpr (sizeof(State) == sizeof(curandStatePhilox4_32_10_t)) {
        addExact(&digest, curand4(state).z * 0x1p-32);
        addExact(&digest, curand_uniform4(state).w);
        addExact(&digest, curand_uniform2_double(state).y);
        addClose(&digest, curand_normal4(state).z);
    }
    digests[threadIdx.x] = digest;
}

// Joins the threads' digests, and frees them.
static Digest takeDigests(Digest *d_digests, unsigned count)
{
    Digest digests[THREADS], all = {0, 0};
    CHECK(cudaMemcpy(digests, d_digests, count * sizeof(Digest), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_digests));
    for (unsigned i = 0; i < count; i++)
        all.exact = all.exact * 31 + digests[i].exact, addClose(&all, digests[i].close);
    return all;
}

template <class State> static Digest drawAll(void)
{
    State *d_states;
    Digest *d_digests;
    CHECK(cudaMalloc(&d_states, THREADS * sizeof(State)));
    CHECK(cudaMalloc(&d_digests, THREADS * sizeof(Digest)));
    seed<<<1, THREADS>>>(d_states);
    draw<<<1, THREADS>>>(d_states, d_digests);
    CHECK(cudaFree(d_states));
    return takeDigests(d_digests, THREADS);
}

static void inKernels(void)
{
    EXPECT(sizeof(curandState) == 48 && sizeof(curandStatePhilox4_32_10_t) == 64);
    EXPECT(nvtxRangePushA("draw") == NVTX_NO_PUSH_POP_TRACKING);
    expectDigest(drawAll<curandState>(), {0x9346ff2a741f2533, 281.67711});
    expectDigest(drawAll<curandStatePhilox4_32_10_t>(), {0x7105a5526d347c5c, 332.37698});
    EXPECT(nvtxRangePop() == NVTX_NO_PUSH_POP_TRACKING);
}

template <class T>
static void addRoundOfSobol(Digest *digest, curandGenerator_t generator, T *output, size_t count)
{
    if constexpr (sizeof(T) == 4)
        OK(curandGenerateUniform(generator, output, count));
    else
        OK(curandGenerateUniformDouble(generator, output, count));
    addOutput(digest, output, count, true);
    if constexpr (sizeof(T) == 4)
        OK(curandGenerateNormal(generator, output, count, 1, 2));
    else
        OK(curandGenerateLogNormalDouble(generator, output, count, 0, 0.5));
    addOutput(digest, output, count, false);
}

static Digest generateSobol(curandRngType_t type, bool onHost)
{
    static double own[16 * 101];
    double *doubles = onHost ? own : (double *)newZeros(2 * sizeof own / sizeof *own);
    Digest digest = {0, 0};
    curandGenerator_t generator;
    OK((onHost ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type));
    addRoundOfSobol(&digest, generator, doubles, 3);
    OK(curandSetQuasiRandomGeneratorDimensions(generator, 16));
    OK(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
    OK(curandGenerateSeeds(generator));
    addRoundOfSobol(&digest, generator, (float *)doubles, (size_t)16 * 101);
    OK(curandSetGeneratorOffset(generator, 0xFEDCBA98));
    addRoundOfSobol(&digest, generator, doubles, (size_t)16 * 101);
    if (type == CURAND_RNG_QUASI_SOBOL64) {
        EXPECT(curandGenerate(generator, (unsigned *)doubles, 16) == CURAND_STATUS_TYPE_ERROR);
    } else {
        OK(curandGenerate(generator, (unsigned *)doubles, 16));
        addOutput(&digest, (unsigned *)doubles, 16, true);
    }
    EXPECT(curandGenerateUniformDouble(generator, doubles, 17) ==
           CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    EXPECT(curandSetPseudoRandomGeneratorSeed(generator, 1) == CURAND_STATUS_TYPE_ERROR);
    EXPECT(curandSetQuasiRandomGeneratorDimensions(generator, 0) == CURAND_STATUS_OUT_OF_RANGE);
    EXPECT(curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_BEST) ==
           CURAND_STATUS_OUT_OF_RANGE);
    OK(curandDestroyGenerator(generator));
    return digest;
}

static void sobol(void)
{
    for (int onHost = 1; onHost >= 0; onHost--) {
        expectDigest(generateSobol(CURAND_RNG_QUASI_DEFAULT, onHost),
                     {0xbca06a9c5a00000, 112.60730});
        expectDigest(generateSobol(CURAND_RNG_QUASI_SOBOL64, onHost),
                     {0x85b350d6ac000000, 112.60730});
    }
}

// Each thread has a dimension.
template <class State, class Directions>
__global__ void drawDimensions(Directions *directions, Digest *digests)
{
    State state;
    Digest digest = {0, 0};
    curand_init(directions[threadIdx.x], threadIdx.x % 3, &state);
    for (int round = 0; round < 6; round++) {
        addExact(&digest, (double)(curand(&state) % 1000003) * 0x1p-53);
        addExact(&digest, curand_uniform(&state));
        addExact(&digest, curand_uniform_double(&state));
        addClose(&digest, curand_normal(&state));
        addClose(&digest, curand_normal_double(&state));
        addClose(&digest, curand_log_normal(&state, 0, 0.5f));
        skipahead((decltype(curand(&state)))0x9E3779B97F4A7C15, &state);
    }
    digests[threadIdx.x] = digest;
}

template <class State, class Directions>
static Digest drawSobolInKernel(Directions *directions, unsigned dimensions)
{
    Directions *d_directions;
    Digest *d_digests;
    CHECK(cudaMalloc(&d_directions, 20000 * sizeof(Directions)));
    CHECK(cudaMalloc(&d_digests, dimensions * sizeof(Digest)));
    CHECK(cudaMemcpy(d_directions, directions, 20000 * sizeof(Directions), cudaMemcpyHostToDevice));
    drawDimensions<State><<<1, dimensions>>>(d_directions, d_digests);
    CHECK(cudaFree(d_directions));
    return takeDigests(d_digests, dimensions);
}

static void sobolInKernels(void)
{
    EXPECT(sizeof(curandStateSobol32) == 140 && sizeof(curandStateSobol64_t) == 536);
    curandDirectionVectors32_t *narrow;
    curandDirectionVectors64_t *wide;
    OK(curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    OK(curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    expectDigest(drawSobolInKernel<curandStateSobol32>(narrow, 16), {0xfd27c6b2766fa7cb, 99.53901});
    expectDigest(drawSobolInKernel<curandStateSobol64>(wide, 16), {0xe507c885c1182e5e, 85.10061});
}

// The emulator says that it cannot.
static void sobolPastItsTable(void)
{
    curandDirectionVectors32_t *directions;
    OK(curandGetDirectionVectors32(&directions, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    drawSobolInKernel<curandStateSobol32>(directions, 17);
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(generators);
    CASE(inKernels);
    CASE(sobol);
    CASE(sobolInKernels);
    CASE(sobolPastItsTable);
    return expectStatus();
}
