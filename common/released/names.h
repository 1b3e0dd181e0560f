// Names that common.h has always offered, and that primer.h keeps out of a student's way.
#pragma once

#define printToStderr primerPrintToStderr
#define scrambleBits primerScrambleBits
#define nextRandomStream primerNextRandomStream
#define randomAt primerRandomAt

#ifdef PRIMER_HAS_CUDA
#define meansNoGpu primerMeansNoGpu
#define adviseEmulator primerAdviseEmulator
#define adviseOnDriver primerAdviseOnDriver
#define adviseOnVisibleDevices primerAdviseOnVisibleDevices
#define adviseOnArchitecture primerAdviseOnArchitecture
#define fixedAdvice primerFixedAdvice
#define printAdvice primerPrintAdvice
#define oldestCapability primerOldestCapability
#define lastToolkitFor primerLastToolkitFor
#endif
