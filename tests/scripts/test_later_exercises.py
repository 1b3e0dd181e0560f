"""The exercises of chapters 3 to 5: why each starter fails, and other answers."""

from support import Case
from test_answers import APART, DIFFER, SHARE, Trying

REASONS = {
    "warpsAgree": ["warp 0 diverges"],
    "treeMaximum": [DIFFER],
    "anyBlockSize": ["Case 1 .*right.*" + DIFFER],
    "alignedRows": ["middle of a sector"],
    "particleFields": ["fetches 16 sectors"],
    "transposeWrites": [APART],
    "throughATile": ["sectors"],
    "bankConflicts": ["bank"],
    "warpMinimum": [DIFFER],
}
HALVES = "thread < n / 2 ? 2 * thread : 2 * (thread - n / 2) + 1"
ROUND = "if (tid < stride) part[tid] = max(part[tid], part[tid + stride]);"
WRONG = [
    (28, "taken or does not exist", (HALVES, "2 * thread % n")),
    (29, "race", ("__syncthreads();", "")),
    (29, SHARE, (ROUND, "if (tid == 0) for (unsigned i = stride; i < 2 * stride; i++) *part = max(*part, part[i]);")),
    (30, DIFFER + "|out-of-bounds", ("tid + half < count", "tid < half")),
    (31, "wastes", ("(nx + 7) / 8 * 8", "(nx + 31) / 32 * 32")),
    (32, "taken", ("field * n", "field * 32")),
    (33, DIFFER + "|out-of-bounds", ("ix < ny && iy < nx", "ix < nx && iy < ny")),
    (34, "race", ("__syncthreads();", "")),
    (34, "sectors", ("tile[x][y]", "in[(top + x) * nx + left + y]")),
    (35, "bank", ("[33]", "[34]")),
    (36, DIFFER, ("__shfl_xor_sync", "__shfl_down_sync")),
]
HONEST = [
    (28, "", (HALVES, "thread / 64 * 64 + 2 * (thread % 32) + thread / 32 % 2")),
    (32, "", ("field * n + particle", "particle / 32 * 128 + field * 32 + particle % 32")),
    (35, "", ("[33]", "[32]"), ("tile[y][x]", "tile[y][x ^ y]"), ("tile[x][y]", "tile[x][y ^ x]")),
]


class Answers(Trying, Case):
    def test_likely_mistakes(self):
        self.expect(WRONG, ["failed"])

    def test_honest_answers(self):
        self.expect(HONEST, ["passed"])
