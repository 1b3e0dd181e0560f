"""Exercises 21 to 25: why each starter fails, and the answers that students are likely to give."""

from support import Case
from test_answers import DIFFER, Trying

# The reason on the emulator, and on a GPU where that differs. A GPU may hide a race or a small
# overrun, and then it is the checker that objects.
REASONS = {
    "missingBarrier": [r": race: .*tile\[", f"{DIFFER}|: race: "],
    "sharedBytes": ["out-of-bounds.*counts bytes", f"cudaErrorIllegalAddress|{DIFFER}|out-of-bounds"],
    "oddAddress": [": misaligned: ", "cudaErrorMisalignedAddress"],
    "divideByZero": [": arithmetic: ", r"shares\[2\] is .*should be 0|: arithmetic: "],
    "twoStreams": [": race: .*another stream", f"{DIFFER}|another stream"],
}

BARRIER = "    __syncthreads();\n"
STORE = "    tile[threadIdx.x] = A[i];\n"
PAIR = "make_float2(A[2 * i + 1], A[2 * i + 2])"
SHARE = "shares[i] = children[i] ? sweets[i] / children[i] : 0;"
RECORD = "    cudaEventRecord(doubled, first);\n"
WAIT = "cudaStreamWaitEvent(second, doubled, 0);"

WRONG = [
    (21, "race", (STORE + BARRIER, BARRIER + STORE)),
    (21, "race", ("__syncthreads", "__syncwarp")),
    (21, "race", ("__syncthreads", "__threadfence")),
    (22, "out-of-bounds", ("threadsInBlock * sizeof(float)", "256 * sizeof(float)")),
    (22, "bad-launch", ("threadsInBlock * sizeof(float)", "n * sizeof(float)")),
    (23, DIFFER, (PAIR, "*(const float2 *)&A[2 * i]")),
    (23, "misaligned", (PAIR, "((const float2 *)(A + 1))[i]")),
    (24, "arithmetic", (SHARE, "{ shares[i] = sweets[i] / children[i]; if (!children[i]) shares[i] = 0; }")),
    (24, "should be 0", (SHARE, "if (children[i]) shares[i] = sweets[i] / children[i];")),
    (24, "should be 0", (SHARE, "shares[i] = sweets[i] / max(children[i], 1);")),
    (25, "race", (RECORD, ""), ("    twice<<<", RECORD + "    twice<<<")),
    (25, "race", (WAIT, "cudaStreamWaitEvent(first, doubled, 0);")),
]
HONEST = [
    (23, None, (PAIR, "{A[2 * i + 1], A[2 * i + 2]}")),
    (25, None, (WAIT, "cudaStreamSynchronize(first);")),
]


class Answers(Trying, Case):
    def test_likely_mistakes(self):
        self.expect(WRONG, ["failed"])

    def test_honest_answers(self):
        self.expect(HONEST, ["passed"])
