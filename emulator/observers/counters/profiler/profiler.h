// What primer profile shows on the emulator. This is what its parts share.
#pragma once

#include "../threadTraces.h"
#include "model.h"

#include <stdio.h>

// The instructions of one source line that use one array in one way.
typedef struct {
    const char *location; // FILE:LINE
    Cost cost;
    Example example;
} Line;

// What a launch makes of what. Two launches that agree in this are two ways to do one job.
typedef struct {
    uint64_t inputs;    // a hash of the buffers that it reads, each in the state that it had
    const void *output; // the buffer that it writes most to, and that one's size
    size_t outputBytes;
    double touchedBytes;
} Job;

// One launch, or several of the same kernel, shape and size.
typedef struct Profile {
    const char *kernel;
    EmuBlockRunner *code; // tells a template's instances apart
    dim3 grid, block;
    uint64_t launches;
    Line *lines;
    int lineCount;
    Cost arithmetic;
    Instruction idlest; // the statement whose lanes idle most; it has no requests if there is none
    uint64_t barriers;  // that blocks have passed
    Estimate estimate;
    Footprint *footprints; // of the first launch
    Job job;               // the same
    struct Profile *next;
} Profile;

static inline const char *bufferName(const EmuBuffer *buffer)
{
    return buffer->name ? buffer->name : "buffer";
}

static inline const char *arrayName(const Line *line) { return bufferName(&line->example.buffer); }

static inline const char *accessName(AccessKind kind)
{
    return kind == ACCESS_READ ? "load" : kind == ACCESS_WRITE ? "store" : "atomic";
}

static inline Space spaceOf(const Line *line) { return line->example.request.space; }

// A few lanes meet by chance, whatever the data.
static inline bool collides(const Line *line)
{
    return line->cost.turns >= 4 * line->cost.requests;
}

static inline double ratio(uint64_t a, uint64_t b) { return b ? (double)a / (double)b : 0; }

static inline double costPerLaunch(const Profile *profile)
{
    return emuCostOfEstimate(&profile->estimate) / (double)profile->launches;
}

static inline double wholeCost(const Profile *profile)
{
    return emuCostOfEstimate(&profile->estimate);
}

static inline double usedPercent(Cost cost)
{
    return 100.0 * (double)cost.usedBytes / (double)(cost.transactions * SECTOR_BYTES);
}

// branches.c

// Before each kernel.
void emuForgetRunner(void);

// lines.c

// Adds a launch's instructions to the lines, and sorts those with the worst first.
void emuAddLaunch(Profile *profile, Instruction *instructions);
Cost emuTotalCost(const Profile *profile, Space space, AccessKind kind);
// Of the lanes of each request and instruction, the share that takes part.
double emuActivePercent(const Profile *profile);
// NULL if its first launch did not touch the buffer.
const Footprint *emuFootprintIn(const Profile *profile, const EmuBuffer *buffer);
uint64_t emuAtomicsOf(const Profile *profile);

// jobs.c

Job emuJobOf(const Footprint *footprints);
bool emuAreOfOneSize(Job a, Job b);
bool emuAreRivals(const Profile *a, const Profile *b);

// names.c

// Where several of a kernel's parameters lead into one allocation, each access gets the right name.
void emuNameArrays(const EmuKernel *kernel, Instruction *instructions, Footprint *footprints);

// shares.c

// The profiles of one kernel, whatever their shapes.
typedef struct {
    const Profile *costliest;
    uint64_t launches;
    double cost;
} Share;

// The costliest comes first. The caller frees them.
Share *emuSharesOf(const Profile *profiles, int *count);
void emuWriteShares(FILE *out, const Share *shares, int count);

// records.c

void emuWriteRecord(FILE *out, const Profile *profile, bool asCsv);

// report.c

// Unless it `isWhole`, a program of many kernels has only its costliest explained.
void emuWriteReport(FILE *out, const Profile *profiles, bool isWhole);

// findings.c

// Explains what is wasteful in a kernel, or says that nothing is.
void emuWriteFindings(FILE *out, const Profile *profile, bool isBrief);

// comparison.c

// These all do the same job.
void emuWriteComparison(FILE *out, const Profile *const *rivals, int count);

// advice.c

// Why something is wasteful, and what would help. `help` is empty where no cure is known.
typedef struct {
    char why[320], help[320];
} Advice;

#define SAY(field, ...) snprintf(advice.field, sizeof advice.field, __VA_ARGS__)

// For the line's sectors, banks or constant addresses. `why` is empty if nothing is wrong.
Advice emuAdviceFor(const Profile *profile, const Line *line);

// Whether the data, and not the threads' numbers, choose where the loads of this buffer go.
bool emuIsGathered(const Profile *profile, const EmuBuffer *buffer);

// reuse.c

void emuWriteReuse(FILE *out, const Profile *profile, bool isBrief);
Advice emuAdviceOnReuse(const Profile *profile);
// Of each element that a block loads at all.
double emuLoadsInBlock(const Footprint *footprint);

// padding.c

// The length of row at which the line's shared array has the fewest conflicts, on all its lines.
unsigned emuBestRowLength(const Profile *profile, const Line *line);

// pictures.c

void emuDrawExample(FILE *out, const Line *line);
void emuDrawLanes(FILE *out, unsigned lanes);
void emuDrawHeat(FILE *out, const Footprint *footprint);

// text.c

enum { PAGE_WIDTH = 80 };

typedef struct {
    char text[48];
} Fragment;

// Only the dimensions that the shape uses.
Fragment emuJoinedFragment(uint3 values, dim3 shape, const char *between);
Fragment emuShapeFragment(dim3 shape);
// With a point, whatever locale the program has chosen, and none for a large or a whole number.
Fragment emuNumberFragment(double number);
// To three digits, since it is no more than an estimate.
Fragment emuCostFragment(double cost);
const char *emuWithoutFolder(const char *location);
void emuWriteWrapped(FILE *out, const char *label, const char *text);
