"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

MUTANTS = {
    "softmax": [("running->sum *= expf(running->largest - value);", "")],
    "softmaxTuned": [("largest = blockMax(largest);", "largest = 0;")],
    "layerNorm": [("if (ix < nx) squares +=", "squares +=")],
    "attention": [("results[j][i] *= shrink;", "")],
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
]
HONEST = [(74, ("float largest = fmaxf(x, 0);", "float largest = x;"))]
