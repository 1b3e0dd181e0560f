// Everything that the emulator has is in one header.
#include "cuda_runtime.h"
