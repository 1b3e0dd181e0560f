// Demands that the work is done in a certain way, judged by what the threads did since
// watchThreads. Only --check can watch; elsewhere all answers are yes.
#pragma once

#include "../exercise.h"

#ifdef CUDA_EMULATOR_CHECK
static inline EmuTechniques primerTechniques(void)
{
    cudaDeviceSynchronize();
    if (!emuTechniques().isWatching)
        failWith(EXIT_BAD_OPTION,
                 "the check demands a technique, but has not called watchThreads()");
    return emuTechniques();
}

#define PRIMER_DEMAND(holds, ...) ((holds) || (printNote(__VA_ARGS__), false))

// Threads read, from shared memory, at least so many words that other threads had stored there.
static inline bool usedSharedMemory(size_t words)
{
    size_t passed = primerTechniques().wordsPassed;
    return PRIMER_DEMAND(
        passed >= words,
        "the task asks for shared memory, but only %zu values went through it from one thread to "
        "another, where %zu or more should.",
        passed, words);
}

static inline bool usedNoSharedMemory(void)
{
    return PRIMER_DEMAND(primerTechniques().wordsPassed == 0,
                         "the task asks that the threads pass no values through shared memory.");
}

static inline bool noThreadReadMoreSharedThan(size_t elements)
{
    size_t most = primerTechniques().mostSharedWordsRead;
    return PRIMER_DEMAND(most <= elements,
                         "one thread read %zu elements of shared memory, and %zu is the most that "
                         "it may. Share the work among the threads.",
                         most, elements);
}

static inline bool usedShuffles(void)
{
    return PRIMER_DEMAND(primerTechniques().shuffles > 0,
                         "the task asks for shuffles, and no thread made one.");
}

static inline bool usedNoAtomics(void)
{
    size_t atomics = primerTechniques().atomics;
    return PRIMER_DEMAND(atomics == 0, "the task asks for no atomics, and the threads made %zu.",
                         atomics);
}

// Thrust, cuBLAS or cuRAND.
static inline bool usedNoLibrary(void) { return primerUsedNoLibrary(); }

static inline bool usedLibrary(void)
{
    bool used = primerTechniques().libraryCalls > 0;
    if (!used) printNote("no library did any work on the device.");
    return used;
}

// A product of m x k by k x n has m n k multiplications.
static inline bool usedTensorCores(size_t multiplications)
{
    size_t made = primerTechniques().tensorMultiplications;
    return PRIMER_DEMAND(made >= multiplications,
                         "the task asks for the tensor cores, but they made only %zu of the "
                         "%zu multiplications.",
                         made, multiplications);
}

static inline bool copiedAsynchronously(size_t bytes)
{
    size_t copied = primerTechniques().bytesCopiedAsync;
    return PRIMER_DEMAND(
        copied >= bytes,
        "the task asks for asynchronous copies, but only %zu of the %zu bytes came by them.",
        copied, bytes);
}

// While a thread reads shared memory, its copies have so many bytes on their way, on average.
static inline bool keptInFlight(size_t bytes)
{
    EmuTechniques used = primerTechniques();
    size_t average = used.sharedReads ? used.bytesInFlight / used.sharedReads : 0;
    return PRIMER_DEMAND(
        average >= bytes,
        "while a thread read shared memory, its copies had %zu bytes on their way on average, and "
        "the task asks for %zu. Start them earlier, and wait only for the oldest batch.",
        average, bytes);
}

// A block combines its values in few rounds, in none of which a thread has much to do. Shuffles may
// stand for rounds, and each warp may hand in its result with an atomic.
static inline bool reducedInTree(size_t elementsForAThread)
{
    const size_t mostBarriers = 64;
    EmuTechniques used = primerTechniques();
    return noThreadTouchedMoreThan(elementsForAThread) &&
           PRIMER_DEMAND(used.mostSharedWordsRead <= elementsForAThread,
                         "the task asks for a tree, but one thread read %zu elements of shared "
                         "memory. Share the work among the threads.",
                         (size_t)used.mostSharedWordsRead) &&
           PRIMER_DEMAND(used.atomics <= used.warps,
                         "the task asks for a tree, but the threads made %zu atomics.",
                         (size_t)used.atomics) &&
           PRIMER_DEMAND(used.barriers <= mostBarriers * used.blocks,
                         "the task asks for a tree, but a block passed %zu barriers. Each round "
                         "should halve what is left.",
                         (size_t)(used.barriers / used.blocks));
}

static inline bool everyThreadReachedEachBarrier(void)
{
    return PRIMER_DEMAND(primerTechniques().absences == 0,
                         "the task asks that every thread of a block reaches each __syncthreads(), "
                         "and some did not. Move it "
                         "out of the if, and let no thread leave before it.");
}

// For code that works here, but that CUDA does not promise to.
static inline bool checkerGaveNoWarning(void)
{
    return PRIMER_DEMAND(primerTechniques().warnings == 0,
                         "the results are right here, but a GPU need not give them: see the "
                         "checker's warning.");
}
#undef PRIMER_DEMAND
#else
static inline bool usedSharedMemory(size_t) { return true; }
static inline bool usedNoSharedMemory(void) { return true; }
static inline bool noThreadReadMoreSharedThan(size_t) { return true; }
static inline bool usedShuffles(void) { return true; }
static inline bool usedNoAtomics(void) { return true; }
static inline bool usedNoLibrary(void) { return true; }
static inline bool usedLibrary(void) { return true; }
static inline bool usedTensorCores(size_t) { return true; }
static inline bool copiedAsynchronously(size_t) { return true; }
static inline bool keptInFlight(size_t) { return true; }
static inline bool reducedInTree(size_t) { return true; }
static inline bool everyThreadReachedEachBarrier(void) { return true; }
static inline bool checkerGaveNoWarning(void) { return true; }
#endif
