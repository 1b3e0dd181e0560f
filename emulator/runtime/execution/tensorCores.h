// A whole warp's fragment as a plain matrix, and the arithmetic on those.
#pragma once

#include "emulator/tensors.h"

enum { MOST_IN_FRAGMENT = 32 * 16 };

typedef struct {
    EmuNumber number;
    unsigned rows, columns;
    double values[MOST_IN_FRAGMENT]; // row by row
} Matrix;

double emuReadNumber(const void *element, EmuNumber number);
void emuWriteNumber(void *element, EmuNumber number, double value);
// sums += a b, to be written as `result`.
void emuAddProduct(Matrix *sums, const Matrix *a, const Matrix *b, EmuNumber result,
                   bool saturates);
