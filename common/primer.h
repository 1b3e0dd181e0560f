// All that a first program needs: four helpers.
//
//   CHECK(call)                       stops the program, with an explanation, if a CUDA call fails
//   cpuSecond()                       the host's clock, in seconds
//   initialData(data, n)              fills n floats with random numbers from 0 to 1
//   checkResult(hostRef, gpuRef, n)   true if the n floats match; otherwise it shows the first miss
//
// There is nothing else to learn here. Every other name in helpers/ starts with "primer", so none
// gets in the way of your own.
#pragma once

#include "helpers/clock.h"
#include "helpers/data.h"

#ifdef PRIMER_HAS_CUDA
#include "helpers/check.h"
#endif
