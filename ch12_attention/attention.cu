// Attention: O = softmax(Q K^T / sqrt(width)) V, for each head. First with kernels that you know,
// and then with the one in fusedAttention.h.
//
// Try:    attention --ny 16384
// Notice: twice the tokens need four times the scratch memory. The fused kernel needs none.
#include "../ch10_matrix_product/registerTiles.h"
#include "fusedAttention.h"
#include "softmaxTuned.h"
#include "support/reference.h"

// Makes K^T / sqrt(width). That is small beside the scores, so a plain transpose will do.
__global__ void transposeKeys(const float *K, // [tokens][width]
                              float *turned,  // [width][tokens]
                              int tokens, int width)
{
    size_t key = (size_t)blockIdx.x * blockDim.x + threadIdx.x, d = blockIdx.y;
    if (key < (size_t)tokens) turned[d * tokens + key] = K[key * width + d] * rsqrtf(width);
}

// One head. Its scores S are [tokens][tokens], with a row for each query and a column for each key.
static void attendSeparately(const float *d_Q, const float *d_K, const float *d_V, float *d_O,
                             float *d_S, int tokens, int width)
{
    dim3 block(SIDE, SIDE);
    unsigned down = blocksFor(tokens, 4 * SIDE), across = blocksFor(width, 4 * SIDE);
    // Until the last step, O's room is free for the transposed keys.
    transposeKeys<<<dim3(blocksFor(tokens, 256), width), 256>>>(d_K, d_O, tokens, width);
    matmulRegisters<<<dim3(down, down), block>>>(d_Q, d_O, d_S, tokens, tokens, width);
    launchSoftmax(d_S, d_S, tokens, tokens, NULL, 0); // a square's rows are never split
    matmulRegisters<<<dim3(across, down), block>>>(d_S, d_V, d_O, tokens, width, tokens);
}

static const char usage[] =
    "Works out attention for --ny tokens of --nx numbers, in separate kernels and in one.\n"
    "defaults: --nx 64 --ny 8192 --seed 1 --repeat 11 --device 0\n"
    "example:  --nx 128 --ny 16384\n"
    "option:   --heads N  each has its own queries, keys and values [8; 2 on the emulator]\n"
    "recorded: ch12_attention/README.md#attention-in-one-kernel\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    Options options = startLab(argc, argv, &lab);
    if (options.nx > MAX_WIDTH)
        failWith(EXIT_BAD_OPTION,
                 "--nx %d: the limit is %d numbers in a token, which the fused kernel keeps in "
                 "registers",
                 options.nx, MAX_WIDTH);

    // 1. The inputs and the expected answer.
    Attention job = newAttention(&options, 8, false);
    attendOnHost(job);
    int tokens = job.tokens, width = job.width;
    size_t bytes = job.queryCount * sizeof(float), scoreBytes = sizeof(float) * tokens * tokens;
    float *gpuRef = (float *)hostMalloc(bytes), *d_Q, *d_K, *d_V, *d_O, *d_S = NULL;
    CHECK(cudaMalloc(&d_Q, bytes));
    CHECK(cudaMalloc(&d_K, bytes));
    CHECK(cudaMalloc(&d_V, bytes));
    CHECK(cudaMalloc(&d_O, bytes));
    CHECK(cudaMemcpy(d_Q, job.Q, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_K, job.K, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_V, job.V, bytes, cudaMemcpyHostToDevice));
    if (hasRoomForScores(tokens)) CHECK(cudaMalloc(&d_S, scoreBytes));

    bool verified = true;
    for (int fused = d_S ? 0 : 1; fused < 2; fused++) {
        // 2. Launch, with NaN in the output.
        dim3 block(TILE_QUERIES), grid(blocksFor(tokens, TILE_QUERIES), job.heads);
        CHECK(cudaMemset(d_O, 0xFF, bytes));
        Timing timing;
        TIME_ON_GPU(&timing, &options) {
            if (!fused)
                for (size_t head = 0; head < job.queryCount; head += (size_t)tokens * width)
                    attendSeparately(d_Q + head, d_K + head, d_V + head, d_O + head, d_S, tokens,
                                     width);
            else if (width <= 64)
                attentionFused<64><<<grid, block>>>(d_Q, d_K, d_V, d_O, tokens, width);
            else
                attentionFused<128><<<grid, block>>>(d_Q, d_K, d_V, d_O, tokens, width);
            CHECK(cudaGetLastError());
        }

        // 3. Copy back and compare.
        CHECK(cudaMemcpy(gpuRef, d_O, bytes, cudaMemcpyDeviceToHost));
        bool same = checkAttention(job, gpuRef);
        verified &= reportAttention(job, fused ? "attentionFused" : "attentionSeparate", timing,
                                    fused ? 0 : scoreBytes, same);
    }

    // 4. Release.
    CHECK(cudaFree(d_Q));
    CHECK(cudaFree(d_K));
    CHECK(cudaFree(d_V));
    CHECK(cudaFree(d_O));
    CHECK(cudaFree(d_S));
    freeAttention(job);
    free(gpuRef);
    return endLab(&options, verified);
}
