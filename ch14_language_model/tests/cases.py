"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

MUTANTS = {
    "generate": [
        ("seen = *position + 1", "seen = *position"),
        ("(head - c.heads) % c.kvHeads", "(head - c.heads) / 2 % c.kvHeads"),
        ("W.scales[row]", "W.scales[0]"),
    ],
}
REASONS = {
    "embedToken": [DIFFER],
    "rmsNorm": [DIFFER],
    "matVec": [DIFFER],
    "rotaryPositions": [DIFFER],
    "attendToCache": [DIFFER],
    "gate": [DIFFER],
    "likeliestToken": ["the token should be"],
}
WRONG = [
    (90, "could not be recorded", (", 0, stream>>>", ">>>")),
    (91, DIFFER, ("rsqrtf(all / width + epsilon)", "1 / (sqrtf(all / width) + epsilon)")),
    (91, "twice|again", ("held[k] * scale", "x[i] * scale")),
    (
        92,
        "sectors",
        ("int i = lane; i < pairs; i += 32", "int i = lane * pairs / 32; i < (lane + 1) * pairs / 32; i++"),
    ),
    (93, DIFFER, ("a * angle.y + b", "own[0] * angle.y + b")),
    (94, DIFFER, ("head / groupHeads", "head % (gridDim.x / groupHeads)")),
    (94, DIFFER, ("rowMax = -INFINITY", "rowMax = 0")),
    (95, DIFFER, ("/ (1 + expf(-row.x))", "* expf(row.x) / (1 + expf(row.x))")),
    (96, "the token should be", ("best = -INFINITY", "best = 0")),
    (96, "the token should be", ("places[tid + stride] < places[tid]", "false")),
]
HONEST = [(95, ("row.y * row.x / (1 + expf(-row.x))", "row.y * row.x * (0.5 + 0.5 * tanh(row.x / 2.0))"))]
