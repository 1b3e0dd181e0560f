// cuRAND's generators for the host. Each has many subsequences, which take turns to give numbers.
#include "curand.h"

#include "calls.h"
#include "emulator/random.h"

#include <stdlib.h>

enum { XORWOW_SEQUENCES = 4096, PHILOX_SEQUENCES = 65536 };

// Only a running job touches these, so they move on in the order of the stream.
typedef struct {
    EmuXorwow xorwow[XORWOW_SEQUENCES];
    uint64_t philoxBlocks[PHILOX_SEQUENCES];
} Sequences;

struct curandGenerator_st {
    bool isPhilox, isOnHost, startsAnew;
    unsigned long long seed, offset, position;
    cudaStream_t stream;
    Sequences *sequences;
};

typedef enum { BITS, UNIFORM, NORMAL, LOG_NORMAL } Distribution;

typedef struct {
    EmuCall call;
    Distribution distribution;
    cudaDataType type;
    void *output;
    size_t count;
    double mean, deviation;
    struct curandGenerator_st generator;
} Job;

static void seed(const struct curandGenerator_st *generator)
{
    Sequences *sequences = generator->sequences;
    uint64_t count = generator->isPhilox ? PHILOX_SEQUENCES : XORWOW_SEQUENCES;
    uint64_t turns = generator->isPhilox ? generator->offset / 4 : generator->offset;
    for (uint64_t each = 0; each < count; each++) {
        uint64_t skipped = turns / count + (each < turns % count);
        if (generator->isPhilox)
            sequences->philoxBlocks[each] = skipped;
        else
            sequences->xorwow[each] = emuSkipXorwow(emuSeedXorwow(generator->seed), each, skipped);
    }
}

// What one subsequence gives in one turn.
typedef struct {
    unsigned bits[8];
    int numbers;
} Turn;

static Turn takeTurn(const Job *job, uint64_t number, bool isUsedUp)
{
    const struct curandGenerator_st *generator = &job->generator;
    int wordsEach = job->type == CUDA_R_64F ? 2 : 1;
    Turn turn = {.numbers = generator->isPhilox ? 4 : job->distribution >= NORMAL ? 2 : 1};
    if (!generator->isPhilox) {
        for (int i = 0; i < turn.numbers * wordsEach; i++)
            turn.bits[i] = emuNextXorwow(&generator->sequences->xorwow[number % XORWOW_SEQUENCES]);
        return turn;
    }
    uint64_t *block = &generator->sequences->philoxBlocks[number % PHILOX_SEQUENCES];
    for (size_t i = 0; i < (size_t)wordsEach; i++) {
        uint4 words = emuPhilox(generator->seed, number % PHILOX_SEQUENCES, *block + i);
        turn.bits[4 * i] = words.x, turn.bits[4 * i + 1] = words.y;
        turn.bits[4 * i + 2] = words.z, turn.bits[4 * i + 3] = words.w;
    }
    if (isUsedUp) *block += (uint64_t)wordsEach;
    return turn;
}

static double numberOf(const Job *job, const unsigned *bits, size_t index)
{
    bool isDouble = job->type == CUDA_R_64F;
    if (job->distribution == BITS) return bits[index];
    if (job->distribution == UNIFORM)
        return isDouble ? emuUniformDouble(bits[2 * index], bits[2 * index + 1])
                        : emuUniformFloat(bits[index]);
    double normal;
    if (isDouble) {
        const unsigned *own = bits + index / 2 * 4;
        double2 pair = emuNormalDoubles((uint4){own[0], own[1], own[2], own[3]});
        normal = index % 2 ? pair.y : pair.x;
    } else {
        float2 pair = emuNormalFloats(bits[index / 2 * 2], bits[index / 2 * 2 + 1]);
        normal = index % 2 ? pair.y : pair.x;
    }
    double scaled = job->mean + job->deviation * normal;
    return job->distribution == LOG_NORMAL ? exp(scaled) : scaled;
}

static void run(const void *closure, uint3 first, unsigned lastBlock)
{
    (void)lastBlock;
    if (!emuEnterOnlyThread(first)) return;
    const Job *job = closure;
    const struct curandGenerator_st *generator = &job->generator;
    size_t bytes = emuSizeOfType(job->type);
    if (generator->startsAnew) seed(generator);
    uint64_t number = generator->isPhilox ? generator->position / 4 : generator->position;
    size_t index = generator->isPhilox ? generator->position % 4 : 0;
    for (size_t done = 0; done < job->count; index = 0) {
        Turn turn = takeTurn(job, number++, job->count - done + index >= 4);
        for (; index < (size_t)turn.numbers && done < job->count; index++) {
            char *address = (char *)job->output + done++ * bytes;
            if (!generator->isOnHost) emuAnnounce(&job->call, address, bytes, true);
            emuSetValueAt(address, job->type, numberOf(job, turn.bits, index));
        }
    }
}

static curandStatus_t generate(curandGenerator_t generator, Job job)
{
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    bool inPairs = job.distribution >= NORMAL && !generator->isPhilox;
    if (inPairs && job.count % 2) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (generator->startsAnew) generator->position = generator->offset;
    job.generator = *generator;
    generator->startsAnew = false;
    generator->position += inPairs ? job.count / 2 : job.count;
    if (generator->isOnHost) {
        run(&job, (uint3){0}, 0);
        return CURAND_STATUS_SUCCESS;
    }
    emuBeginLibraryCall(1, 1, generator->stream);
    job.output = emuLibraryArgument(job.output, job.type, "output");
    emuLaunch(job.call.name, "", run, &job, sizeof job);
    return emuLaunchResult() ? CURAND_STATUS_LAUNCH_FAILURE : CURAND_STATUS_SUCCESS;
}

#define GENERATE(distribution, type, mean, deviation) \
    generate(generator,                               \
             (Job){EMU_THIS_CALL, distribution, type, output, count, mean, deviation, {0}})

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count)
{
    return GENERATE(BITS, CUDA_R_32I, 0, 0);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DISTRIBUTIONS(Ending, T, type)                                                     \
    curandStatus_t curandGenerateUniform##Ending(curandGenerator_t generator, T *output,   \
                                                 size_t count)                             \
    {                                                                                      \
        return GENERATE(UNIFORM, type, 0, 0);                                              \
    }                                                                                      \
    curandStatus_t curandGenerateNormal##Ending(curandGenerator_t generator, T *output,    \
                                                size_t count, T mean, T deviation)         \
    {                                                                                      \
        return GENERATE(NORMAL, type, mean, deviation);                                    \
    }                                                                                      \
    curandStatus_t curandGenerateLogNormal##Ending(curandGenerator_t generator, T *output, \
                                                   size_t count, T mean, T deviation)      \
    {                                                                                      \
        return GENERATE(LOG_NORMAL, type, mean, deviation);                                \
    }
// NOLINTEND(bugprone-macro-parentheses)
DISTRIBUTIONS(, float, CUDA_R_32F)
DISTRIBUTIONS(Double, double, CUDA_R_64F)

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type)
{
    bool isPhilox = type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    if (!isPhilox && type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW)
        emuFatal("of cuRAND's generators there are only XORWOW and Philox, and not number %d",
                 type);
    *generator = emuNew(sizeof **generator);
    **generator = (struct curandGenerator_st){isPhilox, .startsAnew = true,
                                              .sequences = emuNew(sizeof(Sequences))};
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type)
{
    curandCreateGenerator(generator, type);
    (*generator)->isOnHost = true;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (!generator->isOnHost) cudaDeviceSynchronize();
    free(generator->sequences);
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

#define WITH_GENERATOR(work) \
    (generator ? ((work), CURAND_STATUS_SUCCESS) : CURAND_STATUS_NOT_INITIALIZED)

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    return WITH_GENERATOR(generator->stream = stream);
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed)
{
    return WITH_GENERATOR((generator->seed = seed, generator->startsAnew = true));
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    return WITH_GENERATOR((generator->offset = offset, generator->startsAnew = true));
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator)
{
    return WITH_GENERATOR(generator->startsAnew = true);
}
