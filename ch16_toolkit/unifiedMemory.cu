// Two other ways to get memory: one pointer for both sides, and an allocation that is part of a
// stream's work.
//
// Try:    take out cudaStreamSynchronize, and run primer check on the file
// Notice: with no cudaMemcpy, nothing else makes the host wait for the kernels.
#include "../common/primer.h"

__global__ void reverse(int *out, const int *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[n - 1 - i];
}

__global__ void addTo(int *sums, const int *more, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sums[i] += more[i];
}

int main(void)
{
    const int n = 1000, block = 256, grid = (n + block - 1) / block;
    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));

    // 1. The host fills managed memory where it is. There is no copy to make.
    int *numbers;
    CHECK(cudaMallocManaged(&numbers, n * sizeof(int)));
    for (int i = 0; i < n; i++) numbers[i] = i * i;

    // 2. The scratch array exists from one place in the stream to another. The host waits for
    // neither.
    int *d_reversed;
    CHECK(cudaMallocAsync(&d_reversed, n * sizeof(int), stream));
    reverse<<<grid, block, 0, stream>>>(d_reversed, numbers, n);
    addTo<<<grid, block, 0, stream>>>(numbers, d_reversed, n);
    CHECK(cudaGetLastError());
    CHECK(cudaFreeAsync(d_reversed, stream));

    // 3. Only after this wait may the host touch the numbers again.
    CHECK(cudaStreamSynchronize(stream));
    int wrong = 0;
    for (int i = 0; i < n; i++) wrong += numbers[i] != i * i + (n - 1 - i) * (n - 1 - i);
    printf("%d of %d elements are wrong\n", wrong, n);

    CHECK(cudaFree(numbers));
    CHECK(cudaStreamDestroy(stream));
    return wrong > 0;
}
