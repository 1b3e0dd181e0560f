// Makes sure, before any long work, that the data fit in memory.
#pragma once

#include "../devices/device.h"
#include "hostMemory.h"

// The emulator runs threads one after another, so its defaults are smaller.
enum { EMULATOR_DEFAULT_ELEMENTS = 1 << 22 };

// Halves one of the sizes that the user did not give. False if there is none left to halve.
static inline bool halveDefaultSize(Options *options)
{
    if (!options->nx) {
        if (options->nGiven || options->n == 1) return false;
        options->n = (options->n / 2) | (options->n & 1); // an odd size stays odd
        return true;
    }
    int columns = options->nxGiven ? 1 : options->nx, rows = options->nyGiven ? 1 : options->ny;
    if (columns == 1 && rows == 1) return false;
    if (rows >= columns)
        options->ny /= 2;
    else
        options->nx /= 2;
    options->n = (size_t)options->nx * (size_t)options->ny;
    return true;
}

static inline ShortText sizeText(const Options *options)
{
    return options->nx ? shortText("%d x %d", options->nx, options->ny)
                       : shortText("%zu", options->n);
}

// Given the bytes that one element takes on each side, shrinks a default size until it fits, and
// says so. A size that the user gave is never changed: if it is too large, the exit code is 3.
static inline void fitToMemory(Options *options, size_t hostBytesEach, size_t deviceBytesEach)
{
    size_t deviceFree, deviceTotal;
    CHECK(cudaMemGetInfo(&deviceFree, &deviceTotal));
    double hostFree = hostFreeBytes();
    double hostEach = (double)hostBytesEach, deviceEach = (double)deviceBytesEach;
    if (ON_EMULATOR || deviceAttribute(cudaDevAttrIntegrated, options->device))
        hostEach += deviceEach; // one memory serves both
    // A timer needs room to clear the L2 cache.
    double timerBytes =
        options->repeat ? 2.0 * deviceAttribute(cudaDevAttrL2CacheSize, options->device) : 0;

    // A default leaves a tenth free, for the driver and the desktop.
    double most = 0.9 * fmin(hostFree / hostEach, ((double)deviceFree - timerBytes) / deviceEach);
    bool forSpeed = ON_EMULATOR && most > EMULATOR_DEFAULT_ELEMENTS;
    if (forSpeed) most = EMULATOR_DEFAULT_ELEMENTS;
    Options wanted = *options;
    while ((double)options->n > most && halveDefaultSize(options)) {
    }

    requireMemory("device", (double)options->n * deviceEach + timerBytes, (double)deviceFree);
    requireMemory("host", (double)options->n * hostEach, hostFree);
    if (options->n != wanted.n)
        printNote("the default size shrinks from %s to %s, %s", sizeText(&wanted).text,
                  sizeText(options).text, forSpeed ? "for the emulator" : "to fit in memory");
}

// For a size that cannot shrink: `bytes` are needed on the host, and as many on the device.
static inline void requireRoom(double bytes)
{
    size_t deviceFree, deviceTotal;
    CHECK(cudaMemGetInfo(&deviceFree, &deviceTotal));
    requireMemory("device", bytes, (double)deviceFree);
    requireMemory("host", ON_EMULATOR ? 2 * bytes : bytes, hostFreeBytes());
}
