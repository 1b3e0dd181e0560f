// The inputs, the check and the table of the labs on the matrix product. lab.h leaves it out, to
// keep the names free.
#pragma once

#include "../lab.h"

#define NK_OPTION "option:   --nk K  the length of each sum; --ny is M, and --nx is N [4096]\n"

enum { LARGEST_EXACT_SUM = 1 << 24, USUAL_PRODUCT_SIDE = 4096, EMULATOR_PRODUCT_SIDE = 256 };

// The multiply-adds that an SM finishes in a cycle, at the least, in the naive step and in a tiled
// one.
enum { NAIVE_PACE = 1, TILED_PACE = 16 };

// The type of A and B.
typedef struct {
    int bytes;        // 4 for floats, and 2 for the tensor cores
    int largestWhole; // the last of the whole numbers that it holds without a gap
    int padding;      // the device's matrices have sides that are multiples of this
} InputType;

static const InputType FLOAT_INPUTS = {4, LARGEST_EXACT_SUM, 1};

// C = A B, on the host.
typedef struct {
    int M, N, K;
    float *A; // [M][K]
    float *B; // [K][N]
    InputType type;
} Product;

static inline int paddedSide(Product product, int side)
{
    return (int)blocksFor(side, product.type.padding) * product.type.padding;
}

// Of the three matrices, and of the copies of A and B in 16 bits.
static inline double bytesOfProduct(Product product)
{
    double M = paddedSide(product, product.M), N = paddedSide(product, product.N),
           K = paddedSide(product, product.K);
    return sizeof(float) * (M * N + (product.type.bytes == 2 ? 1.5 : 1) * K * (M + N));
}

// Random whole numbers, none of them 0, so small that a float holds every partial sum exactly.
static inline void initialFactors(Product product)
{
    double largestFactor = sqrt((double)LARGEST_EXACT_SUM / product.K);
    uint64_t limit = (uint64_t)fmin(largestFactor, product.type.largestWhole);
    bool isSmall = primerWantsSmallData();
    if (isSmall && limit > 3) limit = 3;
    for (int isB = 0; isB < 2; isB++) {
        float *factor = isB ? product.B : product.A;
        int64_t n = (int64_t)product.K * (isB ? product.N : product.M);
        uint64_t stream = primerNextRandomStream();
        PARALLEL_FOR(n * sizeof *factor)
        for (int64_t i = 0; i < n; i++) {
            uint64_t bits = primerScrambleBits(stream + i);
            factor[i] =
                (float)(1 + ((bits >> 32) * limit >> 32)) * (bits & 1 || isSmall ? 1.0f : -1.0f);
        }
    }
}

// The default side, halved until the slowest step takes under 0.4 s. Windows stops a kernel after 2
// s.
static inline int primerDefaultSide(int device, double pace)
{
    if (ON_EMULATOR) return EMULATOR_PRODUCT_SIDE;
    double perSecond = pace * deviceAttribute(cudaDevAttrMultiProcessorCount, device) * 1e3 *
                       deviceAttribute(cudaDevAttrClockRate, device);
    int side = USUAL_PRODUCT_SIDE;
    while (side > EMULATOR_PRODUCT_SIDE && pow(side, 3) > 0.4 * perSecond) side /= 2;
    return side;
}

// Reads the sizes, and makes sure that the matrices fit, also when their sides are padded.
static inline Product newProduct(Options *options, InputType type, double pace)
{
    int side = primerDefaultSide(options->device, pace);
    int K = extraCount(options, "--nk", side, LARGEST_EXACT_SUM);
    bool allGiven = options->nxGiven && options->nyGiven && extraOption(options, "--nk");
    if (side < USUAL_PRODUCT_SIDE && !allGiven) {
        printNote("each default size shrinks to %d, for %s", side,
                  ON_EMULATOR ? "the emulator" : "this GPU's speed");
        if (!options->nxGiven) options->nx = side;
        if (!options->nyGiven) options->ny = side;
        options->n = (size_t)options->nx * options->ny;
    }
    Product product = {options->ny, options->nx, K, NULL, NULL, type};
    requireRoom(bytesOfProduct(product));
    product.A = (float *)hostMalloc(sizeof(float) * product.M * K);
    product.B = (float *)hostMalloc(sizeof(float) * K * product.N);
    initialFactors(product);
    return product;
}

// The sum of a row's elements, each times its weight. It wraps around, and so never rounds. An
// element that is no whole number of the right size cannot be right.
static inline bool primerWeighRow(const float *row, const uint64_t *weights, int n, uint64_t *sum)
{
    *sum = 0;
    for (int i = 0; i < n; i++) {
        if (!(fabsf(row[i]) <= (float)LARGEST_EXACT_SUM) || row[i] != (float)(int)row[i])
            return false;
        *sum += (uint64_t)(int)row[i] * weights[i];
    }
    return true;
}

static inline void primerShowWrongElement(Product product, const float *found, int row,
                                          int wrongRows)
{
    float *expected = (float *)hostMalloc(sizeof(float) * product.N);
    memset(expected, 0, sizeof(float) * product.N);
    for (size_t k = 0; k < (size_t)product.K; k++)
        for (int col = 0; col < product.N; col++)
            expected[col] +=
                product.A[(size_t)row * product.K + k] * product.B[k * product.N + col];
    int col = 0;
    while (col + 1 < product.N && found[col] == expected[col]) col++;
    printNote(
        "elements differ in %d of %d rows of C. The first is [%d][%d]: host %.9g, device %.9g%s",
        wrongRows, product.M, row, col, expected[col], found[col],
        isnan(found[col]) ? " (was it never written?)" : "");
    free(expected);
}

// Freivalds' check: for random weights w, C w must equal A (B w). The weights are odd, so that no
// single wrong element can wrap around to nothing. The rows of C start `pitch` floats apart.
static inline bool checkProduct(Product product, const float *C, size_t pitch)
{
    uint64_t *w = (uint64_t *)hostMalloc(sizeof *w * ((size_t)product.N + product.K));
    uint64_t *Bw = w + product.N, stream = primerNextRandomStream();
    for (int col = 0; col < product.N; col++) w[col] = primerScrambleBits(stream + col) | 1;
    PARALLEL_FOR(sizeof(float) * product.K * product.N)
    for (int k = 0; k < product.K; k++)
        primerWeighRow(product.B + (size_t)k * product.N, w, product.N, &Bw[k]);

    int wrongRows = 0, first = product.M;
    PARALLEL_FOR(sizeof(float) * product.M * ((size_t)product.N + product.K))
    for (int row = 0; row < product.M; row++) {
        uint64_t Cw, ABw;
        primerWeighRow(product.A + (size_t)row * product.K, Bw, product.K, &ABw);
        if (primerWeighRow(C + row * pitch, w, product.N, &Cw) && Cw == ABw) continue;
        PRIMER_OMP(critical)
        {
            wrongRows++;
            if (row < first) first = row;
        }
    }
    free(w);
    if (wrongRows) primerShowWrongElement(product, C + first * pitch, first, wrongRows);
    return wrongRows == 0;
}

typedef struct ProductStep {
    const char *name;
    dim3 block;
    int rows, cols; // of a block's tile of C
    // If the block does not share its loads: the side of the squares of C that load for themselves.
    int unshared = 0;
    int splits = 1; // the parts into which each sum is cut
} ProductStep;

// A block for each tile of C, but no more rows of them than a grid may have.
static inline dim3 gridForProduct(ProductStep step, int M, int N)
{
    const unsigned limit = LIMIT_GRID_YZ, down = blocksFor(M, step.rows);
    return dim3(blocksFor(N, step.cols), down < limit ? down : limit);
}

// The multiply-adds that an SM can finish in a cycle, on inputs of this type. 0 if that is unknown.
static inline int multiplyAddsPerCycle(InputType type, int device)
{
    if (type.bytes == 4) return lanesPerSm(deviceCapability(device));
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, device));
    return tensorMultiplyAddsPerSm(deviceCapability(device), properties.name);
}

// Returns `verified`.
static inline bool reportProduct(const Options *options, Product product, ProductStep step,
                                 dim3 grid, Timing timing, bool verified)
{
    static double firstGflops;
    size_t inputs = (size_t)product.K * ((size_t)product.N + product.M);
    KernelSpeed speed =
        kernelSpeed(timing, product.type.bytes * inputs + sizeof(float) * options->n, verified);
    double gflops = 2.0 * (double)options->n * product.K / speed.ms / 1e6;
    double intensity =
        step.unshared ? step.unshared : 2.0 * step.rows * step.cols / (step.rows + step.cols);
    intensity /= product.type.bytes;
    int device = options->device, sms = deviceAttribute(cudaDevAttrMultiProcessorCount, device);
    double clockMhz = deviceAttribute(cudaDevAttrClockRate, device) / 1e3;
    double peak = peakGflops(sms, multiplyAddsPerCycle(product.type, device), clockMhz);
    bool onTensorCores = product.type.bytes == 2;

    Record record = launchRecord(options, step.name, grid, step.block, verified);
    recordCount(&record, "nk", product.K);
    recordSpeed(&record, speed);
    recordNumber(&record, "gflops", gflops);
    recordNumber(&record, "kernel_flop_per_byte", intensity);
    recordNumber(&record, "peak_gflops",
                 peakGflops(sms, multiplyAddsPerCycle(FLOAT_INPUTS, device), clockMhz));
    recordNumber(&record, "peak_gbps", primerSession()->peakGbps);
    recordNumber(&record, "peak_tensor_gflops", onTensorCores ? peak : NAN);
    recordCount(&record, "tile_rows", step.rows);
    recordCount(&record, "tile_columns", step.cols);
    recordCount(&record, "splits", step.splits);
    recordPrint(&record);

    const char *row = "%-19s %11s %9s %8s %14s %7s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("M = %d, N = %d, K = %d\n", product.M, product.N, product.K);
        say(row, "step", "FLOP a byte", "ms", "GFLOP/s",
            onTensorCores ? "of tensor peak" : "of FP32 peak", "gain", "result");
        primerSession()->headerPrinted = true;
        firstGflops = gflops;
    }
    say(row, step.name, figureText(intensity, 2, "").text, figureText(speed.ms, 3, "").text,
        figureText(gflops, 0, "").text, figureText(100 * gflops / peak, 1, "%").text,
        figureText(gflops / firstGflops, 2, "x").text, verdictText(verified));
    return verified;
}
