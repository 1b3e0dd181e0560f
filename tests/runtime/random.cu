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

template <class State> static Digest drawAll(void)
{
    State *d_states;
    Digest *d_digests, digests[THREADS], all = {0, 0};
    CHECK(cudaMalloc(&d_states, THREADS * sizeof(State)));
    CHECK(cudaMalloc(&d_digests, sizeof digests));
    seed<<<1, THREADS>>>(d_states);
    draw<<<1, THREADS>>>(d_states, d_digests);
    CHECK(cudaMemcpy(digests, d_digests, sizeof digests, cudaMemcpyDeviceToHost));
    for (Digest each : digests) all.exact = all.exact * 31 + each.exact, addClose(&all, each.close);
    CHECK(cudaFree(d_states));
    CHECK(cudaFree(d_digests));
    return all;
}

static void inKernels(void)
{
    EXPECT(sizeof(curandState) == 48 && sizeof(curandStatePhilox4_32_10_t) == 64);
    EXPECT(nvtxRangePushA("draw") == NVTX_NO_PUSH_POP_TRACKING);
    expectDigest(drawAll<curandState>(), {0x9346ff2a741f2533, 281.67711});
    expectDigest(drawAll<curandStatePhilox4_32_10_t>(), {0x7105a5526d347c5c, 332.37698});
    EXPECT(nvtxRangePop() == NVTX_NO_PUSH_POP_TRACKING);
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(generators);
    CASE(inKernels);
    return expectStatus();
}
