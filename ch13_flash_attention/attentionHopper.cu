// FlashAttention with the TMA and wgmma. It needs compute capability 9.0, and by hand
// nvcc -gencode arch=compute_90a,code=sm_90a.
//
//   1  hopper/inTurn.h      a producer, and consumers that multiply with wgmma
//   2  hopper/overlapped.h  the softmax runs during a product
//   3  hopper/kernel.h      persistent blocks, with equal shares under the mask
//
// Try:    attentionHopper --nx 64, and then --nx 128
// Notice: narrow tokens have as many exponentials for half the products, and so get less of the
// peak.
#include "hopper/steps.h"
#include "support/narrow.h"

#include "../ch11_tensor_cores/support/hopper.h"

static const char usage[] =
    "Works out attention with the TMA and wgmma, in three steps.\n" ATTENTION_OPTIONS
    "recorded: ch13_flash_attention/README.md#on-hopper\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    const char *obstacle = whyNoWgmma(options.device);
    if (obstacle) failWith(EXIT_NO_GPU, "%s", obstacle);

    // 1. The inputs in bfloat16, and the expected answer.
    Attention job = newNarrowAttention(&options);
    size_t bytesQ = job.queryCount * sizeof(Input), bytesK = job.keyCount * sizeof(Input);
    Input *h_in = newNarrowInputs(job), *gpuRef = (Input *)hostMalloc(bytesQ), *d_Q, *d_K, *d_V,
          *d_O;
    CHECK(cudaMalloc(&d_Q, bytesQ));
    CHECK(cudaMalloc(&d_K, bytesK));
    CHECK(cudaMalloc(&d_V, bytesK));
    CHECK(cudaMalloc(&d_O, bytesQ));
    CHECK(cudaMemcpy(d_Q, h_in, bytesQ, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_K, h_in + job.queryCount, bytesK, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_V, h_in + job.queryCount + job.keyCount, bytesK, cudaMemcpyHostToDevice));
    Problem problem = {d_Q, d_K, d_V, d_O, job.heads, job.kvHeads, job.tokens, job.isCausal};

    bool verified = true;
    for (int step = 0; step < HOPPER_STEP_COUNT; step++) {
        // 2. Launch, with NaN in the output.
        CHECK(cudaMemset(d_O, 0xFF, bytesQ));
        Timing timing;
        const char *name = "";
        TIME_ON_GPU(&timing, &options) {
            name = job.width == 64 ? launchHopperStep<64>(step, problem, 0)
                                   : launchHopperStep<128>(step, problem, 0);
        }

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_O, bytesQ, cudaMemcpyDeviceToHost));
        verified &= reportAttention(job, name, timing, 0, checkNarrowAttention(job, gpuRef));
    }

    // 4. Release.
    CHECK(cudaFree(d_Q));
    CHECK(cudaFree(d_K));
    CHECK(cudaFree(d_V));
    CHECK(cudaFree(d_O));
    freeAttention(job);
    free(h_in);
    free(gpuRef);
    return endLab(&options, verified);
}
