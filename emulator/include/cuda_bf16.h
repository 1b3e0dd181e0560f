// bfloat16: the 8 bits of exponent that a float has, and 7 of fraction.
#pragma once

#include "cuda_fp16.h"

#define EMU_ONE __nv_bfloat16
#define EMU_PAIR __nv_bfloat162
#define EMU_RAW __nv_bfloat16_raw
#define EMU_RAW_PAIR __nv_bfloat162_raw
#define EMU_FRACTION EMU_BFLOAT_FRACTION
#define EMU_NAME(before, after) before##bfloat16##after
#define EMU_PAIR_OF_ONE __bfloat162bfloat162
#include "emulator/narrowTypes.h"

#include "emulator/narrowFunctions.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(EMU_HALF_NAN)
