// The type of A and B, and the shape of a fragment.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifdef BFLOAT16
#define INPUT_ARCHITECTURE 800 // the first whose mma.sync takes it
typedef __nv_bfloat16 Input;
#define INPUT_IN_PTX "bf16"
enum { LARGEST_WHOLE_INPUT = 256 };
#else
#define INPUT_ARCHITECTURE 750
typedef half Input;
#define INPUT_IN_PTX "f16"
enum { LARGEST_WHOLE_INPUT = 2048 };
#endif

enum { FRAGMENT = 16 }; // the host pads every side of A, B and C to a multiple of this
