// The blur at nearly the speed of a copy. Each thread works out a patch of 4 x 8 pixels, and keeps
// what it reuses in registers.
//
// Try:    blurTuned --nx 16384 --ny 16384
// Notice: there is no shared memory and no barrier.
#include "../common/lab.h"
#include "blur.h"

enum { COLUMNS = 4, ROWS = 8, BLOCK_X = 64, BLOCK_Y = 2 };

__constant__ float c_weights[SIDE][SIDE];

// Every row starts on a multiple of 16 bytes: `pitch` is a multiple of 4.
__global__ void __launch_bounds__(BLOCK_X *BLOCK_Y, 8)
    blurTuned(const float *__restrict__ in, float *__restrict__ out, int nx, int ny, int pitch)
{
    unsigned across = (nx + COLUMNS * BLOCK_X - 1) / (COLUMNS * BLOCK_X);
    int ix = COLUMNS * (blockIdx.x % across * BLOCK_X + threadIdx.x);
    int iy = ROWS * (blockIdx.x / across * BLOCK_Y + threadIdx.y);
    if (ix >= nx || iy >= ny) return;

    // 1. Where the right edge would cut through one of the wide loads, go pixel by pixel.
    if (ix + COLUMNS + RADIUS > nx && ix + COLUMNS != nx) {
        for (int y = iy; y < iy + ROWS && y < ny; y++)
            for (int x = ix; x < ix + COLUMNS && x < nx; x++)
                out[(size_t)y * pitch + x] = blurPixel(in, pitch, nx, ny, x, y, c_weights);
        return;
    }

    // 2. Load each of 12 rows once, and add it to the five rows of results that it touches.
    float sums[ROWS][COLUMNS] = {{0}};
#pragma unroll
    for (int r = 0; r < ROWS + 2 * RADIUS; r++) {
        const float *at = in + (size_t)clampIndex(iy + r - RADIUS, ny) * pitch + ix;
        float4 own = *(const float4 *)at;
        float2 left = ix > 0 ? *(const float2 *)(at - RADIUS) : make_float2(own.x, own.x);
        float2 right =
            ix + COLUMNS < nx ? *(const float2 *)(at + COLUMNS) : make_float2(own.w, own.w);
        float row[] = {left.x, left.y, own.x, own.y, own.z, own.w, right.x, right.y};
#pragma unroll
        for (int j = 0; j < SIDE; j++) {
            if (r - j < 0 || r - j >= ROWS) continue;
            for (int x = 0; x < COLUMNS; x++)
                for (int i = 0; i < SIDE; i++) sums[r - j][x] += c_weights[j][i] * row[x + i];
        }
    }

    // 3. One wide store for each row.
#pragma unroll
    for (int y = 0; y < ROWS; y++)
        if (iy + y < ny)
            *(float4 *)(out + (size_t)(iy + y) * pitch + ix) =
                make_float4(sums[y][0], sums[y][1], sums[y][2], sums[y][3]);
}

static dim3 gridForBlur(dim3 block, int nx, int ny)
{
    return gridOfTiles(dim3(COLUMNS * block.x, ROWS * block.y), nx, ny);
}

// cudaMemcpy2D takes rows of less than 2 GiB.
static int pitchFor(int nx)
{
    const int widest = (1 << 29) - COLUMNS;
    if (nx > widest)
        failWith(EXIT_BAD_OPTION, "--nx %d: the limit is %d, the widest row of a 2D copy", nx,
                 widest);
    return (nx + COLUMNS - 1) / COLUMNS * COLUMNS;
}

static const char usage[] = "Blurs a picture with 5 x 5 weights at nearly the speed of a copy.\n"
                            "defaults: --nx 8192 --ny 8192 --seed 1 --repeat 11 --device 0\n"
                            "example:  --nx 16384 --ny 16384\n"
                            "recorded: ch08_stencil/README.md#at-the-speed-of-a-copy\n";

int main(int argc, char **argv)
{
    PrimerLab lab = {usage};
    lab.hostBytesEach = 3 * sizeof(float);
    lab.deviceBytesEach = 2 * sizeof(float);
    Options options = startLab(argc, argv, &lab);
    int nx = options.nx, ny = options.ny, pitch = pitchFor(nx);
    size_t n = options.n, bytes = n * sizeof(float);
    size_t rowBytes = nx * sizeof(float), pitchBytes = pitch * sizeof(float);

    // 1. The input and the expected answer. On the device, the rows are padded.
    float *h_in = (float *)hostMalloc(bytes), *hostRef = (float *)hostMalloc(bytes);
    float *gpuRef = (float *)hostMalloc(bytes), weights[SIDE][SIDE], *d_in, *d_out;
    initialData(h_in, n);
    makeWeights(weights);
    blurOnHost(h_in, hostRef, nx, ny, weights);
    CHECK(cudaMalloc(&d_in, ny * pitchBytes));
    CHECK(cudaMalloc(&d_out, ny * pitchBytes));
    CHECK(cudaMemcpy2D(d_in, pitchBytes, h_in, rowBytes, rowBytes, ny, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbol(c_weights, weights, sizeof weights));

    // 2. Launch, with NaN in the output.
    dim3 block(BLOCK_X, BLOCK_Y), grid = gridForBlur(block, nx, ny);
    CHECK(cudaMemset(d_out, 0xFF, ny * pitchBytes));
    Timing timing;
    TIME_ON_GPU(&timing, &options) {
        blurTuned<<<grid, block>>>(d_in, d_out, nx, ny, pitch);
        CHECK(cudaGetLastError());
    }

    // 3. Copy back and compare.
    CHECK(cudaMemcpy2D(gpuRef, rowBytes, d_out, pitchBytes, rowBytes, ny, cudaMemcpyDeviceToHost));
    bool verified = checkBlur(hostRef, gpuRef, n);
    reportStep(&options, "blurTuned", grid, block, timing, 2 * bytes, verified);

    // 4. Release.
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    free(h_in);
    free(hostRef);
    free(gpuRef);
    return endLab(&options, verified);
}
