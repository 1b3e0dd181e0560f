// Every name that common.h and reference.h offered in release 1.0, with its type or its value.
// This file is compiled and never edited: a change that needs an edit here breaks users' programs.
#pragma once

// A function cannot be cast in this way to any type but its own.
#define HAS_TYPE(name, ...)         \
    using name##Type = __VA_ARGS__; \
    static_assert(noexcept(static_cast<name##Type *>(name)), #name)

HAS_TYPE(cudaVersionText, ShortText(int));
HAS_TYPE(meansNoGpu, bool(cudaError_t));
HAS_TYPE(adviseEmulator, void(void));
HAS_TYPE(adviseOnDriver, void(void));
HAS_TYPE(adviseOnVisibleDevices, void(cudaError_t));
HAS_TYPE(adviseOnArchitecture, void(cudaError_t));
HAS_TYPE(fixedAdvice, const char *(cudaError_t));
HAS_TYPE(printAdvice, void(cudaError_t));
HAS_TYPE(warnAboutVisibleDevices, void(int));
HAS_TYPE(primerCheck, void(cudaError_t, const char *, const char *, int));
HAS_TYPE(cpuSecond, double(void));
HAS_TYPE(millisecondsSince, double(double));
HAS_TYPE(scrambleBits, uint64_t(uint64_t));
HAS_TYPE(nextRandomStream, uint64_t(void));
HAS_TYPE(randomAt, float(uint64_t, uint64_t));
HAS_TYPE(initialData, void(float *, size_t));
HAS_TYPE(initialDataDouble, void(double *, size_t));
HAS_TYPE(deviceAttribute, int(enum cudaDeviceAttr, int));
HAS_TYPE(deviceCapability, int(int));
HAS_TYPE(devicePeakGbps, double(int));
HAS_TYPE(countDevices, int(void));
HAS_TYPE(chooseDevice, void(const Options *));
HAS_TYPE(useDevice, void(const Options *));
HAS_TYPE(makeDims, Dims(unsigned, unsigned, unsigned));
HAS_TYPE(dimsVolume, size_t(Dims));
HAS_TYPE(dimsRank, int(Dims));
HAS_TYPE(sameDims, bool(Dims, Dims));
HAS_TYPE(coordinatesOf, Dims(size_t, Dims));
HAS_TYPE(dimsText, ShortText(Dims));
HAS_TYPE(blocksFor, unsigned(size_t, size_t));
HAS_TYPE(blockProblem, ShortText(Dims));
HAS_TYPE(gridProblem, ShortText(Dims));
HAS_TYPE(halveDefaultSize, bool(Options *));
HAS_TYPE(sizeText, ShortText(const Options *));
HAS_TYPE(fitToMemory, void(Options *, size_t, size_t));
HAS_TYPE(requireRoom, void(double));
HAS_TYPE(numberInFile, double(const char *, const char *, const char *));
HAS_TYPE(freeInControlGroup, double(const char *, const char *, bool));
HAS_TYPE(linuxFreeBytes, double(const char *));
HAS_TYPE(hostFreeBytes, double(void));
HAS_TYPE(lanesPerSm, int(int));
HAS_TYPE(peakGflops, double(double, double, double));
HAS_TYPE(peakGbps, double(double, double));
HAS_TYPE(oldestCapability, int(int));
HAS_TYPE(lastToolkitFor, const char *(int));
HAS_TYPE(requireMemory, void(const char *, double, double));
HAS_TYPE(hostMalloc, void *(size_t));
HAS_TYPE(requireLaunch, void(dim3, dim3));
HAS_TYPE(requireLaunches, void(const Options *, dim3 (*)(dim3, int, int)));
HAS_TYPE(vectorGrid, dim3(const Options *, dim3));
HAS_TYPE(requireVectorLaunches, void(const Options *));
HAS_TYPE(mostThreads, double(const Options *));
HAS_TYPE(reservePrintf, void(double));
HAS_TYPE(countOrFail, uint64_t(const char *, const char *, uint64_t, uint64_t));
HAS_TYPE(dimsOrFail, Dims(const Usage *, const char *, const char *));
HAS_TYPE(addBlockOption, void(Options *, const char *, bool));
HAS_TYPE(setStandardOption, void(Options *, const char *, const char *, bool));
HAS_TYPE(setUniversalOption, void(const Usage *, const char *));
HAS_TYPE(takeOption, int(Options *, char **));
HAS_TYPE(parseOptions, Options(int, char **, const Usage *));
HAS_TYPE(extraOption, const char *(const Options *, const char *));
HAS_TYPE(extraCount, int(const Options *, const char *, int, int));
HAS_TYPE(hostThreads, int(void));
HAS_TYPE(hostThread, int(void));
HAS_TYPE(isDecimalDigit, bool(char));
HAS_TYPE(cappedProduct, uint64_t(uint64_t, uint64_t));
HAS_TYPE(cappedPower, uint64_t(uint64_t, uint64_t));
HAS_TYPE(skipWord, bool(const char **, const char *));
HAS_TYPE(skipSpaces, void(const char **));
HAS_TYPE(appendDigits, int(const char **, uint64_t *));
HAS_TYPE(readScientific, bool(const char **, uint64_t *));
HAS_TYPE(readCount, bool(const char **, bool, uint64_t *));
HAS_TYPE(parseCount, bool(const char *, uint64_t *));
HAS_TYPE(skipDimsSeparator, bool(const char **));
HAS_TYPE(parseDims, bool(const char *, Dims *));
HAS_TYPE(beginPhase, void(const char *));
HAS_TYPE(isTerminal, bool(FILE *));
HAS_TYPE(appendToLine, void(RecordLine *, const char *));
HAS_TYPE(jsonOutput, bool(void));
HAS_TYPE(recordRaw, void(Record *, const char *, const char *, const char *));
HAS_TYPE(recordText, void(Record *, const char *, const char *));
HAS_TYPE(recordCount, void(Record *, const char *, uint64_t));
HAS_TYPE(recordNumber, void(Record *, const char *, double));
HAS_TYPE(recordFlag, void(Record *, const char *, bool));
HAS_TYPE(recordDims, void(Record *, const char *, Dims));
HAS_TYPE(recordBegin, Record(bool));
HAS_TYPE(recordPrint, void(const Record *));
HAS_TYPE(sumArraysOnHost, void(const float *, const float *, float *, size_t));
HAS_TYPE(sumMatrixOnHost, void(const float *, const float *, float *, int, int));
HAS_TYPE(kernelSpeed, KernelSpeed(Timing, size_t, bool));
HAS_TYPE(recordSpeed, void(Record *, KernelSpeed));
HAS_TYPE(launchRecord, Record(const Options *, const char *, dim3, dim3, bool));
HAS_TYPE(reportLaunch, bool(const Options *, const char *, dim3, dim3, bool));
HAS_TYPE(reportTimedLaunch, bool(const Options *, const char *, dim3, dim3, size_t, bool));
HAS_TYPE(primerSession, PrimerSession *(void));
HAS_TYPE(textOutput, bool(void));
HAS_TYPE(say, void(const char *, ...));
HAS_TYPE(printToStderr, void(const char *, va_list));
HAS_TYPE(printNote, void(const char *, ...));
HAS_TYPE(failWith, void(int, const char *, ...));
HAS_TYPE(verdictText, const char *(bool));
HAS_TYPE(exitStatus, int(bool));
HAS_TYPE(unmeasuredTiming, Timing(void));
HAS_TYPE(compareDoubles, int(const void *, const void *));
HAS_TYPE(quantileOfSorted, double(const double *, int, double));
HAS_TYPE(summariseRuns, Timing(double *, int));
HAS_TYPE(withinNoise, bool(Timing, Timing));
HAS_TYPE(stopwatchStart, Stopwatch(Options *, const char *));
HAS_TYPE(stopwatchNext, bool(Stopwatch *));
HAS_TYPE(shortText, ShortText(const char *, ...));
HAS_TYPE(bytesText, ShortText(double));
HAS_TYPE(figureText, ShortText(double, int, const char *));
HAS_TYPE(barText, ShortText(double, double, int));
HAS_TYPE(showProgress, void(const char *));
HAS_TYPE(timesAreReal, bool(void));
HAS_TYPE(measuredOnly, double(double, bool));
HAS_TYPE(runsToMake, int(const Options *));
HAS_TYPE(timingOfRuns, Timing(const Options *, double *));
HAS_TYPE(cleanerCreate, CacheCleaner(const Options *));
HAS_TYPE(cleanCache, void(CacheCleaner));
HAS_TYPE(cleanerDestroy, void(CacheCleaner));
HAS_TYPE(timerStart, Timer(Options *));
HAS_TYPE(timerBeginRun, void(Timer *));
HAS_TYPE(timerEndRun, double(Timer *));
HAS_TYPE(timerRelease, void(Timer *));
HAS_TYPE(timerNext, bool(Timer *));
HAS_TYPE(findOptionIn, const OptionSpec *(const OptionSpec *, const char *));
HAS_TYPE(nextDefault, bool(const char **, ShortText *, ShortText *));
HAS_TYPE(defaultsOf, ShortText(const Usage *, const char *));
HAS_TYPE(findOption, const OptionSpec *(const Usage *, const char *));
HAS_TYPE(printOptions, void(FILE *, const Usage *));
HAS_TYPE(printHelp, void(const Usage *));
HAS_TYPE(checkResult, bool(const float *, const float *, size_t));
HAS_TYPE(checkResultDouble, bool(const double *, const double *, size_t));
HAS_TYPE(checkResultInt, bool(const int *, const int *, size_t));

static_assert(EXIT_WRONG_RESULT == 1 && EXIT_BAD_OPTION == 2 && EXIT_CUDA_ERROR == 3 &&
                  EXIT_NO_GPU == 77,
              "exit codes");
static_assert(OUTPUT_TEXT == 0 && OUTPUT_JSON == 1 && OUTPUT_CSV == 2, "formats");
static_assert(BLOCKS_1D == 1 && BLOCKS_2D == 2 && BLOCKS_3D == 3, "ranks");
static_assert(LIMIT_BLOCK_THREADS == 1024 && LIMIT_BLOCK_Z == 64 && LIMIT_GRID_X == 2147483647 &&
                  LIMIT_GRID_YZ == 65535 && THREADS_IN_WARP == 32,
              "a launch's limits");
static_assert(MOST_BLOCK_OPTIONS >= 128 && MOST_EXTRA_OPTIONS >= 16 && MOST_TIMED_RUNS >= 10000 &&
                  LONGEST_MATRIX_SIDE >= INT32_MAX - 1024 && MOST_PRINTED_LINES >= 1 << 20,
              "our limits");
static_assert(RECORD_FORMAT >= 1 && PRINTF_BYTES_A_LINE > 0 && EMULATOR_DEFAULT_ELEMENTS > 0,
              "other constants");
static_assert(COUNT_OF(STANDARD_OPTIONS) > 1 && COUNT_OF(UNIVERSAL_OPTIONS) > 1, "tables");

#if !defined(CHECK) || !defined(ON_EMULATOR) || !defined(NO_EXTRAS) || !defined(PARALLEL_FOR) || \
    !defined(PRIMER_OMP) || !defined(PRIMER_VERSION) || !defined(PRIMER_HAS_CUDA) ||             \
    !defined(PRIMER_PRINTF) || !defined(PRIMER_SHARED) || !defined(PRIMER_NORETURN) ||           \
    !defined(PRIMER_DEFINE_CHECK) || !defined(COUNT_FORMS) || !defined(DIMS_FORMS)
#error "a macro of release 1.0 has gone"
#endif
