// Which nvcc builds for the GPU. In a checkout CMake has found and tried it. A pip package does
// both each time that it runs.
#pragma once

// NULL if there is none.
const char *findNvcc(void);
// "" leaves the choice to nvcc.
const char *hostCompilerOfNvcc(void);
// nvcc's option for a GPU of this capability, such as 86; or, for 0, for any GPU.
const char *codeFor(int capability);
// The same, where this nvcc is known to have that GPU.
const char *machineCodeFor(int capability);

// These are for a package, and give a cause with its cure. The first is NULL if nothing is known to
// be wrong. The capability may be 0.
const char *whyToolkitCannotServe(int capability);
const char *whyProbeDidNotBuild(const char *messages);
