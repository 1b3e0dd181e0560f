// Matrix sum, C = A + B, with a 2D grid of 2D blocks and one thread for each element.
#include "../common/primer.h"

__global__ void matrixAdd(const float *A, const float *B, float *C, int nx, int ny)
{
    int ix = blockIdx.x * blockDim.x + threadIdx.x; // the column
    int iy = blockIdx.y * blockDim.y + threadIdx.y; // the row
    if (ix < nx && iy < ny) {
        int idx = iy * nx + ix; // iy whole rows, then ix more
        C[idx] = A[idx] + B[idx];
    }
}

int main(void)
{
    // The inputs and the expected answer. The rows of a matrix lie end to end in one array.
    int nx = 1000, ny = 700, n = nx * ny;
    size_t bytes = n * sizeof(float);
    float *h_A = (float *)malloc(bytes), *h_B = (float *)malloc(bytes);
    float *hostRef = (float *)malloc(bytes), *gpuRef = (float *)malloc(bytes);
    initialData(h_A, n);
    initialData(h_B, n);
    for (int i = 0; i < n; i++) hostRef[i] = h_A[i] + h_B[i];

    // 1 and 2. Allocate device memory, and copy the inputs to it.
    float *d_A, *d_B, *d_C;
    CHECK(cudaMalloc(&d_A, bytes));
    CHECK(cudaMalloc(&d_B, bytes));
    CHECK(cudaMalloc(&d_C, bytes));
    CHECK(cudaMemcpy(d_A, h_A, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(d_B, h_B, bytes, cudaMemcpyHostToDevice));

    // 3. Launch enough blocks to cover the columns, and enough to cover the rows.
    dim3 block(32, 8);
    dim3 grid((nx + block.x - 1) / block.x, (ny + block.y - 1) / block.y);
    matrixAdd<<<grid, block>>>(d_A, d_B, d_C, nx, ny);
    CHECK(cudaGetLastError());

    // 4. Copy the result back, and check it.
    CHECK(cudaMemcpy(gpuRef, d_C, bytes, cudaMemcpyDeviceToHost));
    bool same = checkResult(hostRef, gpuRef, n);
    printf("%u x %u blocks of %u x %u threads added %d x %d elements: %s\n", grid.x, grid.y,
           block.x, block.y, nx, ny, same ? "verified" : "WRONG");

    // 5. Free.
    CHECK(cudaFree(d_A));
    CHECK(cudaFree(d_B));
    CHECK(cudaFree(d_C));
    free(h_A);
    free(h_B);
    free(hostRef);
    free(gpuRef);
    return same ? 0 : 1;
}
