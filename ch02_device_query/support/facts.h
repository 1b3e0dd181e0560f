// One fact about a device: a line for people, and a key in the record.
#pragma once

#include "../../common/lab.h"

static inline void sayFact(const char *label, const char *text)
{
    say("  %-36s %s\n", label, text);
}

static inline void textFact(Record *record, const char *key, const char *label, const char *text)
{
    sayFact(label, text);
    recordText(record, key, text);
}

static inline void countFact(Record *record, const char *key, const char *label, uint64_t count)
{
    sayFact(label, shortText("%llu", (unsigned long long)count).text);
    recordCount(record, key, count);
}

static inline void bytesFact(Record *record, const char *key, const char *label, size_t bytes)
{
    sayFact(label, bytesText((double)bytes).text);
    recordCount(record, key, bytes);
}

// For a figure that the device may not give: 0 and NaN are "unknown", and null in a record.
static inline void figureFact(Record *record, const char *key, const char *label, double value)
{
    sayFact(label, value > 0 ? shortText("%.0f", value).text : "unknown");
    recordNumber(record, key, value > 0 ? value : NAN);
}

static inline void flagFact(Record *record, const char *key, const char *label, int flag)
{
    sayFact(label, flag ? "yes" : "no");
    recordFlag(record, key, flag != 0);
}

static inline void shapeFact(Record *record, const char *key, const char *label, const int *sizes,
                             int rank)
{
    Dims dims = makeDims(sizes[0], rank > 1 ? sizes[1] : 1, rank > 2 ? sizes[2] : 1);
    sayFact(label, dimsText(dims).text);
    recordDims(record, key, dims);
}

// Both as nvidia-smi prints them.
static inline ShortText pciText(const cudaDeviceProp *p)
{
    return shortText("%08X:%02X:%02X.0", p->pciDomainID, p->pciBusID, p->pciDeviceID);
}

static inline ShortText uuidText(const cudaDeviceProp *p)
{
    ShortText text = shortText("GPU");
    for (int i = 0; i < 16; i++) {
        bool dash = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
        text = shortText("%s%s%02x", text.text, dash ? "-" : "", (unsigned char)p->uuid.bytes[i]);
    }
    return text;
}
