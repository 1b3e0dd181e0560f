"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

MUTANTS = {
    "softmax": [("running->sum.total *= shrink;", "")],
    "softmaxTuned": [
        ("rowMax = groupMax(rowMax, LANES);", "rowMax = 0;"),
        ("rowSum += restOfRow[i];", ""),
        ("raiseMax(&own, part.max);", "own.max = 0;"),
    ],
    "layerNorm": [("if (ix < nx) squares.total +=", "squares.total +=")],
    "attention": [("o[d] *= shrink;", ";")],
}
REASONS = {
    "stableSigmoid": [DIFFER],
    "mergeTwo": [DIFFER],
    "varianceOnce": [DIFFER],
    "crossEntropy": [DIFFER],
    "causalAttention": [DIFFER],
}
WRONG = [
    (74, DIFFER, ("fmaxf(x, 0)", "0")),
    (76, DIFFER, ("origin = A[ix]", "origin = A[0]")),
    (77, DIFFER, ("sum *= expf(mine - largest);", "")),
    (75, DIFFER, ("if (both.largest == -INFINITY) return both;", "")),
    (78, DIFFER, ("fmaxf(largest, score)", "0")),
    (78, DIFFER, ("largest = -INFINITY", "largest = 0")),
]
HONEST = [
    (
        78,
        (
            "float score = query * K[key * 32 + lane];",
            "float score = 0;\nfor (int x = 0; x < 32; x++) score += Q[blockIdx.x * 32 + x] * K[key * 32 + x];",
        ),
        ("bit = 16", "bit = 0"),
    ),
    (74, ("float largest = fmaxf(x, 0);", "float largest = x;")),
]
