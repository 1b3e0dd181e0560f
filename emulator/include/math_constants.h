// The constants that first programs take from CUDA's header of this name.
#pragma once

#include "cuda_runtime.h"

#define CUDART_PI 3.14159265358979323846
#define CUDART_PI_F ((float)CUDART_PI)
#define CUDART_INF ((double)INFINITY)
#define CUDART_INF_F INFINITY
#define CUDART_NAN ((double)NAN)
#define CUDART_NAN_F NAN
