"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

MUTANTS = {"slowProgram": [("*length = sqrtf(sums[0])", "*length = sqrtf(sums[1])")]}
REASONS = {
    "fourFaults": ["out-of-bounds|uninitiali|race|count should be|freed"],
    "closeTheGaps": ["were copied"],
    "rowsByGroups": [DIFFER],
    "scratchInStream": ["wait"],
    "commonestValue": ["the commonest value is"],
}
WRONG = [
    (102, "not been freed", ("    CHECK(cudaFree(d_total));\n", "")),
    (102, "out-of-bounds", (" && i + 1 < n) tile[THREADS]", ") tile[THREADS]")),
    (103, DIFFER, ("h_values, d_in, bytes", "h_values, d_out, bytes")),
    (103, "wait", ("int *d_old", "cudaDeviceSynchronize();\nint *d_old")),
    (104, DIFFER, ("cg::less<int>()", "cg::plus<int>()")),
    (105, "wait", ("cudaFreeAsync(d_scratch, stream)", "cudaFree(d_scratch)")),
    (105, "not been freed", ("    CHECK(cudaFreeAsync(d_scratch, stream));\n", "")),
    (106, "the commonest value is", ("    thrust::sort(values.begin(), values.end());\n", "")),
    (106, "library", ("thrust::device_vector<", "thrust::host_vector<"), ("device_vector.h", "host_vector.h")),
]
HONEST = []
