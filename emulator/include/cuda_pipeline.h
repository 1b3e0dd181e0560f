// Asynchronous copies from global to shared memory. Each lands only when its thread waits for it.
#pragma once

#include "cuda_runtime.h"
#include "emulator/tensors.h"

EMU_INLINE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0,
                                        EMU_LOCATION)
{
    emuStartCopy(to, from, bytes, zeros, {file, line});
}

inline void __pipeline_commit() { emuCommitCopies(); }

// CUDA takes any number over 8 as 8.
inline void __pipeline_wait_prior(size_t batches) { emuAwaitCopies(batches < 8 ? batches : 8); }
