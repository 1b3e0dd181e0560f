// The one header that a sample includes. Start with the four classic helpers:
//
//   CHECK(call)                       check.h
//   cpuSecond()                       clock.h
//   initialData(data, n)              data.h
//   checkResult(hostRef, gpuRef, n)   data.h
#pragma once

#include "platform.h"

// Plain C11.
#include "clock.h"
#include "data.h"
#include "hostMemory.h"
#include "options.h"
#include "parallel.h"
#include "record.h"
#include "session.h"
#include "text.h"

#ifdef PRIMER_HAS_CUDA
#include "check.h"
#include "device.h"
#include "fit.h"
#include "launch.h"
#include "phase.h"
#include "report.h"
#include "stopwatch.h"
#include "timer.h"
#endif
