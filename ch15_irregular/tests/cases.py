"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

MUTANTS = {
    "sparseProduct": [("t < tile; t += 32", "t < tile - 1; t += 32")],
    "graphSearch": [("e += LANES", "e += LANES + 1")],
    "merge": [("b[outputs - 1 - middle]", "b[outputs - middle]")],
    "sortTuned": [("sorted[place] = keys[k]", "sorted[place] = keys[k] ^ (pass == 3 && place == 7)")],
}
REASONS = {
    "rowOfEntry": [DIFFER],
    "sparseTranspose": [DIFFER],
    "onlyOnce": ["race|listed|outside its buffer"],
    "mergePairs": [DIFFER],
    "eightLanes": [DIFFER],
}
WRONG = [
    (97, DIFFER, ("rowStarts[middle + 1] <= e", "rowStarts[middle] < e")),
    (97, "Share the work|too many to judge", ("(low + high) / 2", "low")),  # the rows are random
    (98, "race", ("atomicAdd(&y[columns[e]], values[e] * own)", "y[columns[e]] += values[e] * own")),
    (
        99,
        "listed|out-of-bounds",
        ("(atomicExch(&isSeen[v], 1)) return;", "(atomicAdd(&isSeen[v], 0)) return;\natomicExch(&isSeen[v], 1);"),
    ),
    (100, DIFFER, ("aKeys[i] <= bKeys[j]", "aKeys[i] < bKeys[j]")),
    (101, "requests", ("LANES = 8", "LANES = 32")),
    (101, "sectors", ("LANES = 8", "LANES = 1")),
]
HONEST = [(101, ("LANES = 8", "LANES = 4")), (100, ("EACH = 8", "EACH = 1"))]
