"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

MUTANTS = {"matmulTensor": [("wait_prior(depth - 2)", "wait_prior(depth - 1)")]}
REASONS = {
    "narrowSum": [DIFFER],
    "lastBatch": ["asynchronous copy", "asynchronous copy|" + DIFFER],
    "otherLayout": [DIFFER],
    "wholeLayer": [DIFFER],
    "highAndLow": [DIFFER],
}
WRONG = [
    (70, "race", ("- t];\n        __syncthreads();", "- t];")),
    (71, DIFFER, ("left * nk + k], nk", "k * nx + left], nx")),
    (72, DIFFER, ("bias[left + x]", "bias[x]")),
    (69, DIFFER, ("(float)values[iy * nx + ix] * (float)weights[iy]", "(float)(values[iy * nx + ix] * weights[iy])")),
    (73, DIFFER, ("part < 2", "part < 1")),
]
HONEST = [(70, ("__pipeline_wait_prior(1);", "__pipeline_wait_prior(first + GROUP < n);"))]
