// Of the driver API there are only the types that a kernel's parameters may have.
#pragma once

#include "cuda_runtime.h"

typedef cudaTextureObject_t CUtexObject;
typedef cudaSurfaceObject_t CUsurfObject;
typedef unsigned long long CUdeviceptr;
