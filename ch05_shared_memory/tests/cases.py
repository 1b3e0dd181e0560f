"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

PAIR = "make_float2(A[2 * i + 1], A[2 * i + 2])"

MUTANTS = {
    "transposeShared": [("__syncthreads();", "")],
    "reduceShared": [("stride > 0", "stride > 1"), ("lane < blockDim.x / 32", "lane < 8")],
    "rankElements": [("INFINITY", "0")],
    "reduceTuned": [("n % 4", "n % 2")],
    "transposeTuned": [("top + y < ny) out", "top + y + 1 < ny) out")],
}
REASONS = {
    "oddAddress": [": misaligned: ", "cudaErrorMisalignedAddress"],
    "sharedBytes": ["out-of-bounds.*counts bytes", f"cudaErrorIllegalAddress|{DIFFER}|out-of-bounds"],
    "throughATile": ["sectors"],
    "bankConflicts": ["bank"],
    "warpMinimum": [DIFFER],
    "shareOfRow": [DIFFER],
}
WRONG = [
    (23, DIFFER, (PAIR, "*(const float2 *)&A[2 * i]")),
    (23, "misaligned", (PAIR, "((const float2 *)(A + 1))[i]")),
    (22, "out-of-bounds", ("threadsInBlock * sizeof(float)", "256 * sizeof(float)")),
    (22, "bad-launch", ("threadsInBlock * sizeof(float)", "n * sizeof(float)")),
    (
        36,
        "no values through shared",
        (
            "    for (int k = 16",
            "__shared__ int all[1024]; all[threadIdx.x] = value; __syncthreads(); for (int i = 0; i < 32; "
            "i++) value = min(value, all[threadIdx.x ^ i]);\n for (int k = 1",
        ),
    ),
    (34, "race", ("__syncthreads();", "")),
    (34, "sectors", ("tile[x][y]", "in[(top + x) * nx + left + y]")),
    (35, "bank", ("33 * row", "34 * row"), ("32 * 33", "32 * 34")),
    (35, "out-of-bounds", ("32 * 33", "32 * 32")),
    (36, DIFFER, ("__shfl_xor_sync", "__shfl_down_sync")),
    (43, "sectors", ("row[ix] / sums[0]", "in[blockIdx.x * nx + ix] / sums[0]")),
    (43, "race", ("    __syncthreads();\n    for (unsigned", "    for (unsigned")),
    (43, DIFFER, ("mine += row[ix];", "if (ix != 3000) mine += row[ix];")),
    (43, "dynamic shared memory stops", ("extern __shared__ float row[];", "__shared__ float row[4096];")),
    (
        43,
        "elements of shared memory",
        (
            "out[blockIdx.x * nx + ix] = row[ix] / sums[0];",
            "{ if (ix == tid) { mine = 0; for (int k = 0; k < nx; k++) mine += row[k]; } "
            "out[blockIdx.x * nx + ix] = row[ix] / mine; }",
        ),
    ),
]
HONEST = [
    (23, (PAIR, "{A[2 * i + 1], A[2 * i + 2]}")),
    (36, ("__shfl_xor_sync", "__shfl_down_sync"), ("return value;", "return __shfl_sync(~0u, value, 0);")),
    (35, ("33 * row + column", "32 * row + (column ^ row)"), ("32 * 33", "32 * 32")),
    (43, ("row[ix] / sums[0]", "row[ix] * (1 / sums[0])")),
]
