// Before CUDA 12.9, NVTX was also under this name.
#include "nvtx3/nvToolsExt.h"
