"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import APART, DIFFER, NO_KERNEL, SHARE, UNWRITTEN, WRONG_OPERATOR, WRONG_STRIDE

SECTORS = "sectors, and"
LAUNCH = "sumMatrix<<<grid, block>>>(d_A, d_B, d_C, nx, ny);"
ON_HOST = """
    size_t bytes = sizeof(float) * nx * ny;
    float *a = (float *)malloc(bytes), *b = (float *)malloc(bytes);
    cudaMemcpy(a, d_A, bytes, cudaMemcpyDeviceToHost);
    cudaMemcpy(b, d_B, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < nx * ny; i++) a[i] += b[i];
    cudaMemcpy(d_C, a, bytes, cudaMemcpyHostToDevice);
"""
ONE_WARP = (
    ("if (ix < nx && iy < ny) {", "for (iy = 0; iy < ny; iy++) for (ix = threadIdx.x; ix < nx; ix += 8) {"),
    ("<<<grid, block>>>", "<<<1, 8>>>"),
)
COLUMN = "first + k * blockDim.x + threadIdx.x"

MUTANTS = {
    "matrixAdd": [WRONG_STRIDE],
    "sumMatrix2D": [WRONG_OPERATOR, WRONG_STRIDE, ("iy < ny)", "iy < ny && (ix < nx - 1 || iy < ny - 1))")],
    "sumMatrix1D": [WRONG_STRIDE],
    "sumMatrixMix": [WRONG_STRIDE],
    "sumMatrixTuned": [("a.w + b.w", "a.w - b.w"), ("; idx < n;", "; idx + 1 < n;")],
    "printThreadInfo": [WRONG_STRIDE],
}
REASONS = {
    "globalId3D": [r"id \d+ should belong to thread"],
    "rowMajor": ["8 of 21 " + UNWRITTEN],
    "columnWalk": ["14 of 21 " + UNWRITTEN],
    "twoElementsMixed": ["9 of 21 " + UNWRITTEN],
    "integerMatrix": ["21 of 21 elements differ"],
    "halfSize": ["8 of 8 " + UNWRITTEN],
    "turnTheWarp": ["the loads took 5120 sectors, and 800 is the most"],
    "takeTurns": ["the loads took 1024 sectors, and 160 is the most"],
}
WRONG = [
    (4, "should belong|out-of-bounds", ("blockIdx.z * gridDim.y", "blockIdx.z * gridDim.x")),
    (4, "should belong", (" * blockDim.z)", ")")),
    (8, APART, ("iy * nx + ix", "ix * ny + iy")),
    (8, "race|out-of-bounds", ("ix < nx && iy < ny", "iy < ny")),
    (9, APART, ("iy * nx + ix", "ix * ny + iy")),
    (9, SHARE, ("if (ix >= nx) return;", "if (ix > 0) return; for (; ix < nx; ix++)")),
    (10, "race|out-of-bounds", ("ix += blockDim.x;", "")),
    (10, APART, ("blockIdx.y * nx + ix", "ix * ny + blockIdx.y"), ("idx += blockDim.x", "idx += blockDim.x * ny")),
    (11, "so large", ("dim3(64, 4)", "dim3(32, 32)")),
    (11, "so small", ("dim3(64, 4)", "dim3(32, 2)")),
    (11, "partly empty", ("dim3(64, 4)", "dim3(10, 10)")),
    (
        11,
        APART,
        ("C[iy * nx + ix] = A[iy * nx + ix] + B[iy * nx + ix]", "C[ix * ny + iy] = A[ix * ny + iy] + B[ix * ny + iy]"),
    ),
    (26, DIFFER, ("(nx + block.x - 1) / block.x, (ny", "(ny + block.x - 1) / block.x, (nx")),
    (26, SECTORS, ("block(32, 8)", "block(4, 64)")),
    (26, SECTORS, ("iy * nx + ix", "ix * ny + iy")),
    (26, NO_KERNEL, (LAUNCH, ON_HOST)),
    (26, SHARE, *ONE_WARP),
    (27, SECTORS, (COLUMN, "first + k / 2 * 2 * blockDim.x + 2 * threadIdx.x + k % 2")),
    (27, "race|" + DIFFER, (COLUMN, "first + k * 32 + threadIdx.x")),
    (39, DIFFER, ("sum / count", "sum / 4")),
    (39, DIFFER + "|race", ("((nx + 1) / 2) + ix", "(nx / 2) + ix")),
    (39, SECTORS, ("block(32, 8)", "block(1, 64)")),
    (9, "reads iy, which it has not set", ("int iy = 0;", "int iy;")),
    (8, "the last of the 7 columns.*No thread wrote them", ("ix < nx", "ix < nx - 1")),
]
HONEST = [
    (9, ("int iy = 0; iy < ny; iy++", "int iy = ny - 1; iy >= 0; iy--")),
    (10, ("blockDim.x + threadIdx.x", "blockDim.x + 2 * threadIdx.x"), *[("+= blockDim.x", "+= 1")] * 2),
    (11, ("dim3(64, 4)", "dim3(32, 4)")),
    (39, ("block(32, 8)", "block(16, 16)"), ("sum / count", "sum * (1 / count)")),
    (26, ("block(32, 8)", "block(16, 16)")),
    (
        26,
        ("if (ix < nx && iy < ny) {", "for (iy = 0; ix < nx && iy < ny; iy++) {"),
        ("<<<grid, block>>>", "<<<grid.x, 32>>>"),
    ),
    (27, (COLUMN, "blockIdx.x * blockDim.x + threadIdx.x + k * gridDim.x * blockDim.x")),
    (27, (COLUMN, "first + threadIdx.x / 32 * 256 + k * 32 + threadIdx.x % 32")),
]
