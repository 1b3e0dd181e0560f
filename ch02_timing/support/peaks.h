// The working that peakPerformance shows, and where a kernel stands against the result.
#pragma once

#include "../../common/lab.h"

// All but `chips` are for one chip. 0 is unknown.
typedef struct {
    int chips, sms, lanes;
    double clockMhz;
    int busBits;
    double memoryMhz;
} Figures;

typedef struct {
    double gflops, gbps;
} Peaks;

static inline Figures figuresOfDevice(int device)
{
    Figures figures = {1,
                       deviceAttribute(cudaDevAttrMultiProcessorCount, device),
                       lanesPerSm(deviceCapability(device)),
                       deviceAttribute(cudaDevAttrClockRate, device) / 1e3,
                       deviceAttribute(cudaDevAttrGlobalMemoryBusWidth, device),
                       primerMemoryMhz(device)};
    return figures;
}

static inline Peaks workOutPeaks(Figures f)
{
    Peaks peaks = {f.chips * peakGflops(f.sms, f.lanes, f.clockMhz),
                   f.chips * peakGbps(f.busBits, f.memoryMhz)};
    ShortText chips = f.chips > 1 ? shortText("%d chips x ", f.chips) : shortText("%s", "");
    if (isnan(peaks.gflops))
        say("Arithmetic  unknown: %s\n", f.lanes
                                             ? "this device gives no clock"
                                             : "this architecture's lanes are not in the table");
    else
        say("Arithmetic  %s%d SMs x %d lanes x 2 (multiply, add) x %g MHz\n            = %.2f "
            "TFLOP/s\n",
            chips.text, f.sms, f.lanes, f.clockMhz, peaks.gflops / 1e3);
    if (isnan(peaks.gbps))
        say("Memory      unknown: this device does not give its memory's clock.\n"
            "            --help shows how to type in the figures of a data sheet.\n");
    else
        say("Memory      %s%d bits / 8 x 2 (both clock edges) x %g MHz\n            = %.0f GB/s\n",
            chips.text, f.busBits, f.memoryMhz, peaks.gbps);
    if (isfinite(peaks.gflops / peaks.gbps))
        say("Balance     %.0f GFLOP/s / %.0f GB/s = %.1f FLOP a byte\n"
            "            Vector add has 1/12 FLOP a byte, so it can use %.2f%% of the "
            "arithmetic.\n",
            peaks.gflops, peaks.gbps, peaks.gflops / peaks.gbps,
            100 * fmin(1, peaks.gbps / 12 / peaks.gflops));
    return peaks;
}

static inline Peaks reportDevicePeaks(int device) { return workOutPeaks(figuresOfDevice(device)); }

static inline void recordPeaks(Record *record, Peaks peaks)
{
    recordNumber(record, "peak_gflops", peaks.gflops);
    recordNumber(record, "peak_gbps", peaks.gbps);
    recordNumber(record, "flop_per_byte", peaks.gflops / peaks.gbps);
}

static inline bool anyFigureTyped(const Options *options)
{
    for (const OptionSpec *spec = options->usage->extras; spec->name; spec++)
        if (extraOption(options, spec->name)) return true;
    return false;
}

static inline int typedFigure(const Options *options, const char *name)
{
    if (!extraOption(options, name))
        failWith(EXIT_BAD_OPTION,
                 "%s is missing: typed-in figures need --sms, --lanes, --clock, --bus and "
                 "--memory-clock",
                 name);
    return extraCount(options, name, 0, 1000000);
}

// No kernel runs, so there is no result that could be wrong. Returns the exit code.
static inline int reportTypedPeaks(const Options *options)
{
    Figures figures = {extraCount(options, "--chips", 1, 1000000),
                       typedFigure(options, "--sms"),
                       typedFigure(options, "--lanes"),
                       (double)typedFigure(options, "--clock"),
                       typedFigure(options, "--bus"),
                       (double)typedFigure(options, "--memory-clock")};
    Peaks peaks = workOutPeaks(figures);
    snprintf(primerSession()->device, sizeof primerSession()->device, "typed-in figures");
    Record record = recordBegin(true);
    recordPeaks(&record, peaks);
    recordPrint(&record);
    return exitStatus(true);
}

typedef struct {
    const char *kernel;
    size_t n;
    unsigned block;
    double flopEach, bytesEach;
    Timing timing;
} Workload;

// Returns `verified`.
static inline bool reportWorkload(const Options *options, Peaks peaks, Workload work, bool verified)
{
    KernelSpeed speed = kernelSpeed(work.timing, work.n * (size_t)work.bytesEach, verified);
    double intensity = work.flopEach / work.bytesEach, gflops = speed.gbps * intensity;

    Options sized = *options;
    sized.n = work.n;
    Record record = launchRecord(&sized, work.kernel, dim3(blocksFor(work.n, work.block)),
                                 dim3(work.block), verified);
    recordSpeed(&record, speed);
    recordNumber(&record, "gflops", gflops);
    recordNumber(&record, "kernel_flop_per_byte", intensity);
    recordPeaks(&record, peaks);
    recordPrint(&record);

    const char *row = "%-15s %11s %9s %8s %7s %8s  %s\n";
    if (!primerSession()->headerPrinted) {
        say("\n");
        say(row, "measured", "FLOP a byte", "GFLOP/s", "of peak", "GB/s", "of peak", "result");
        primerSession()->headerPrinted = true;
    }
    say(row, work.kernel, figureText(intensity, 2, "").text, figureText(gflops, 0, "").text,
        figureText(100 * gflops / peaks.gflops, 1, "%").text, figureText(speed.gbps, 0, "").text,
        figureText(speed.percentOfPeak, 1, "%").text, verdictText(verified));
    return verified;
}
