"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER

CEILING = "(n + threadsInBlock - 1) / threadsInBlock"
CHECKED = "CHECK(cudaGetLastError());"
RECORD = "    cudaEventRecord(doubled, first);\n"
WAIT = "cudaStreamWaitEvent(second, doubled, 0);"

MUTANTS = {
    "timeKernel": [("+= 1", "+= 2")],
    "peakPerformance": [("1.0001f, 0.5f", "1.0002f, 0.5f"), ("step < 32", "step < 31")],
}
REASONS = {
    "twoStreams": [": race: .*another stream", f"{DIFFER}|another stream"],
    "block1023": ["you expect 2048 warps, and the kernel counted 2080"],
    "honestTiming": ["is too short", "is too (short|long)"],
    "chunksInStreams": ["1024 of 1024 elements differ"],
}
WRONG = [
    (25, "race", (RECORD, ""), ("    twice<<<", RECORD + "    twice<<<")),
    (25, "race", (WAIT, "cudaStreamWaitEvent(first, doubled, 0);")),
    (6, "you expect", ("(threadsInBlock + 31) / 32", "threadsInBlock / 32")),
    (6, "you expect", (CEILING, "(int)ceilf((float)n / threadsInBlock)")),
    (7, "too short", ("1e3 * ", "")),
    (7, "too long", ("launch(); // a warm-up", "")),
    (38, "no two kernels", ("first / chunk % STREAMS", "0")),
    (38, "no two kernels", (CHECKED, CHECKED + "cudaStreamSynchronize(stream);")),
    (38, "default stream", ("cudaMemcpyAsync(d_A", "cudaMemcpy(d_A"), ("HostToDevice, stream", "HostToDevice")),
    (38, "larger than a chunk", ("    float *d_A;", "    float *d_A; chunk = n;")),
    (38, "race", ("256, 0, stream>>>", "256, 0, streams[0]>>>")),
    (38, "out-of-bounds|bad-copy", ("n - first < chunk ? n - first : chunk", "chunk")),
    (38, "a kernel is in the default stream", ("256, 0, stream>>>", "256>>>")),
    (38, "cudaStreamDestroy", ("CHECK(cudaStreamDestroy(streams[s]));", ";")),
]
HONEST = [
    (25, (WAIT, "cudaStreamSynchronize(first);")),
    (38, ("        int count", "        cudaStreamSynchronize(stream);\n        int count")),
]
