// The last steps of lesson 15, as plain C functions for beside_pytorch.py. The arrays hold
// bfloat16.
#include "../../../ch13_flash_attention/hopper/steps.h"
#include "../../../ch13_flash_attention/tensor/steps.h"

extern "C" void attend(int onHopper, const void *d_Q, const void *d_K, const void *d_V, void *d_O,
                       int heads, int kvHeads, int tokens, int width, int isCausal,
                       cudaStream_t stream)
{
    Problem problem = {(const Input *)d_Q,
                       (const Input *)d_K,
                       (const Input *)d_V,
                       (Input *)d_O,
                       heads,
                       kvHeads,
                       tokens,
                       isCausal != 0};
    if (onHopper && width == 64) launchHopperStep<64>(HOPPER_STEP_COUNT - 1, problem, stream);
    if (onHopper && width == 128) launchHopperStep<128>(HOPPER_STEP_COUNT - 1, problem, stream);
    if (!onHopper && width == 64) launchTensorStep<64>(TENSOR_STEPS - 1, problem, stream);
    if (!onHopper && width == 128) launchTensorStep<128>(TENSOR_STEPS - 1, problem, stream);
}
