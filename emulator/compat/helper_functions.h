// What programs copied from NVIDIA's samples expect of this header.
#pragma once

#include "helper_image.h"
#include "helper_string.h"
#include "helper_timer.h"

// The samples count on getting these from here.
#include <algorithm>
#include <assert.h>
#include <fstream>
#include <iostream>
#include <math.h>
#include <string>
#include <vector>

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

// Whether all elements agree to within `epsilon`; or, given a `share`, whether less than that
// share of them do not.
template <class T, class Epsilon>
bool compareData(const T *reference, const T *data, unsigned count, Epsilon epsilon, float share)
{
    unsigned wrong = 0;
    for (unsigned i = 0; i < count; i++)
        wrong += !(fabs((double)reference[i] - (double)data[i]) <= epsilon);
    return wrong == 0 || wrong < (double)count * share;
}

// Whether the difference, as a vector, is shorter than `epsilon` times the reference.
inline bool sdkCompareL2fe(const float *reference, const float *data, unsigned count, float epsilon)
{
    double difference = 0, length = 0;
    for (unsigned i = 0; i < count; i++) {
        difference += pow((double)reference[i] - data[i], 2);
        length += pow((double)reference[i], 2);
    }
    return sqrt(difference) < epsilon * sqrt(length);
}

// Writes a line with "# epsilon", and then the values.
template <class T, class Epsilon>
bool sdkWriteFile(const char *name, const T *data, unsigned count, Epsilon epsilon,
                  bool /*verbose*/, bool append = false)
{
    std::ofstream file(name, append ? std::ios::app : std::ios::out);
    file << "# " << epsilon << '\n';
    for (unsigned i = 0; i < count; i++) file << data[i] << ' ';
    return (bool)(file << '\n' << std::flush);
}
