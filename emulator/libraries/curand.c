// cuRAND's generators for the host. XORWOW and Philox have many subsequences, which take turns to
// give numbers. Sobol gives one dimension after the other.
#include "curand.h"

#include "calls.h"
#include "emulator/random.h"
#include "emulator/sobol.h"

#include <stdlib.h>

enum { XORWOW_SEQUENCES = 4096, PHILOX_SEQUENCES = 65536 };

// Only a running job touches these, so they move on in the order of the stream.
typedef struct {
    EmuXorwow xorwow[XORWOW_SEQUENCES];
    uint64_t philoxBlocks[PHILOX_SEQUENCES];
} Sequences;

struct curandGenerator_st {
    bool isPhilox, isOnHost, startsAnew;
    int sobolWidth; // 32 or 64 bits, or 0 for the other generators
    unsigned dimensions;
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

static double scaled(const Job *job, double normal)
{
    double value = job->mean + job->deviation * normal;
    return job->distribution == LOG_NORMAL ? exp(value) : value;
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
    return scaled(job, normal);
}

static void store(const Job *job, size_t index, double value)
{
    size_t bytes = emuSizeOfType(job->type);
    char *address = (char *)job->output + index * bytes;
    if (!job->generator.isOnHost) emuAnnounce(&job->call, address, bytes, true);
    emuSetValueAt(address, job->type, value);
}

static double sobolNumberOf(const Job *job, unsigned long long number)
{
    bool isDouble = job->type == CUDA_R_64F;
    int width = job->generator.sobolWidth;
    if (job->distribution == BITS) return (unsigned)(number >> 32);
    return job->distribution == UNIFORM ? emuSobolUniform(number, width, isDouble)
                                        : scaled(job, emuSobolNormal(number, width, isDouble));
}

static void runSobol(const Job *job)
{
    size_t points = job->count / job->generator.dimensions;
    for (unsigned dimension = 0; dimension < job->generator.dimensions; dimension++) {
        curandDirectionVectors64_t directions;
        emuSobolDirections(dimension, directions);
        for (size_t point = 0; point < points; point++) {
            unsigned long long index = job->generator.position + point, number = 0;
            if (job->generator.sobolWidth == 32) index = (unsigned)index;
            for (unsigned long long bits = emuGrayCode(index); bits; bits &= bits - 1)
                number ^= directions[__builtin_ctzll(bits)];
            store(job, dimension * points + point, sobolNumberOf(job, number));
        }
    }
}

static void runSubsequences(const Job *job)
{
    const struct curandGenerator_st *generator = &job->generator;
    if (generator->startsAnew) seed(generator);
    uint64_t number = generator->isPhilox ? generator->position / 4 : generator->position;
    size_t index = generator->isPhilox ? generator->position % 4 : 0;
    for (size_t done = 0; done < job->count; index = 0) {
        Turn turn = takeTurn(job, number++, job->count - done + index >= 4);
        for (; index < (size_t)turn.numbers && done < job->count; index++)
            store(job, done++, numberOf(job, turn.bits, index));
    }
}

static void run(const void *closure, uint3 first, unsigned lastBlock)
{
    (void)lastBlock;
    const Job *job = closure;
    if (emuEnterOnlyThread(first)) (job->generator.sobolWidth ? runSobol : runSubsequences)(job);
}

static curandStatus_t generate(curandGenerator_t generator, Job job)
{
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->sobolWidth == 64 && job.distribution == BITS) return CURAND_STATUS_TYPE_ERROR;
    bool inPairs = job.distribution >= NORMAL && !generator->isPhilox && !generator->sobolWidth;
    size_t eachStep = inPairs ? 2 : generator->dimensions;
    if (job.count % eachStep) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (generator->startsAnew) generator->position = generator->offset;
    job.generator = *generator;
    generator->startsAnew = false;
    generator->position += job.count / eachStep;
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
    bool isXorwow = type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_PSEUDO_XORWOW;
    bool isSobol32 = type == CURAND_RNG_QUASI_DEFAULT || type == CURAND_RNG_QUASI_SOBOL32;
    int sobolWidth = type == CURAND_RNG_QUASI_SOBOL64 ? 64 : isSobol32 ? 32 : 0;
    if (!isPhilox && !isXorwow && !sobolWidth)
        emuFatal(
            "of cuRAND's generators there are only XORWOW, Philox and Sobol, and not number %d",
            type);
    *generator = emuNew(sizeof **generator);
    **generator =
        (struct curandGenerator_st){isPhilox, .startsAnew = true, .sobolWidth = sobolWidth,
                                    .dimensions = 1, .sequences = emuNew(sizeof(Sequences))};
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
    if (generator && generator->sobolWidth) return CURAND_STATUS_TYPE_ERROR;
    return WITH_GENERATOR((generator->seed = seed, generator->startsAnew = true));
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    return WITH_GENERATOR((generator->offset = offset, generator->startsAnew = true));
}

// Each generator has only its default order.
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order)
{
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    bool isPseudo = order == CURAND_ORDERING_PSEUDO_BEST || order == CURAND_ORDERING_PSEUDO_DEFAULT;
    bool fits = generator->sobolWidth ? order == CURAND_ORDERING_QUASI_DEFAULT : isPseudo;
    return fits ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions)
{
    if (generator && !generator->sobolWidth) return CURAND_STATUS_TYPE_ERROR;
    if (dimensions < 1 || dimensions > EMU_MOST_SOBOL_DIMENSIONS) return CURAND_STATUS_OUT_OF_RANGE;
    return WITH_GENERATOR(generator->dimensions = dimensions);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator)
{
    return WITH_GENERATOR(generator->startsAnew |= !generator->sobolWidth);
}
