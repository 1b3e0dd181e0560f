// FlashAttention in bfloat16, with mma.sync. It needs compute capability 8.0, and by hand nvcc
// -arch=sm_80 or a later one.
//
//   1  tensor/throughShared.h  both products on the tensor cores
//   2  tensor/inRegisters.h    the softmax on the fragments
//   3  tensor/pipelined.h      swizzled tiles, on their way during the products
//   4  tensor/skipping.h       masked tiles are left out
//
// Try:    attentionTensor --causal
// Notice: only the last step turns the mask into time saved.
#include "support/narrow.h"
#include "tensor/steps.h"

#include "../ch11_tensor_cores/support/padded.h"

static const char usage[] =
    "Works out attention on the tensor cores, in four steps.\n" ATTENTION_OPTIONS
    "recorded: ch13_flash_attention/README.md#leaving-out-masked-tiles\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    requireCapability(80, (const void *)attentionTensor<64>, options.device);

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
    for (int step = 0; step < TENSOR_STEPS; step++) {
        // 2. Launch, with NaN in the output.
        CHECK(cudaMemset(d_O, 0xFF, bytesQ));
        Timing timing;
        const char *name = "";
        TIME_ON_GPU(&timing, &options) {
            name = job.width == 64 ? launchTensorStep<64>(step, problem, 0)
                                   : launchTensorStep<128>(step, problem, 0);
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
