// What an exercise is worth. points/NN_name.txt holds a number, or a line for each part:
//
//     results  4
//     unseen   2  hidden
//     speed    2  gpu
#pragma once

#include "catalogue.h"

typedef struct {
    const char *name; // "" for an exercise that has no parts
    double points;
    bool isHidden, needsGpu;
} Part;

typedef struct {
    Part *at;
    int count;
} Parts;

// Without such a file, one part of one point. A bad file ends the tool.
Parts partsOf(const Exercise *exercise);
// Why the part cannot be judged here; else NULL.
const char *whyLeftOut(const Exercise *exercise, Part part, const char *backend);
