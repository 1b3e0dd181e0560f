"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER, NO_KERNEL, SHARE, UNWRITTEN, WRONG_OPERATOR, before

INDEX = "int i = blockIdx.x * blockDim.x + threadIdx.x;"
LOOP = "if (i == 0) for (int j = 0; j < n; j++) C[j] = A[j] + B[j];"
SUM = "if (i < n) C[i] = A[i] + B[i];"
CEILING = "(n + threadsInBlock - 1) / threadsInBlock"
STRIDE = "for (; i < n; i += gridDim.x * blockDim.x) C[i] = A[i] + B[i];"
LAUNCH = "sumArrays<<<(n + 255) / 256, 256>>>(d_A, d_B, d_C, n);"
COPY_BACK = "cudaMemcpy(h_C, d_C, bytes, cudaMemcpyDeviceToHost);"
ON_HOST = "for (int i = 0; i < n; i++) h_C[i] = h_A[i] + h_B[i];"
STORE = "    tile[threadIdx.x] = A[i];\n"
BARRIER = "    __syncthreads();\n"
DIVISION = "shares[i] = children[i] ? sweets[i] / children[i] : 0;"
NO_LAUNCH = [
    (
        "addDoubles<<<(n + 255) / 256, 256>>>(d_A, d_B, d_C, n);",
        "const double *A = firstVector(), *B = secondVector();",
    ),
    ("CHECK(cudaMemcpy(h_C, d_C, bytes, cudaMemcpyDeviceToHost));", ""),
]
MANAGED = [(f"cudaMalloc(&d_{name}", f"cudaMallocManaged(&d_{name}") for name in "ABC"]

MUTANTS = {
    "vectorAdd": [WRONG_OPERATOR],
    "sumArrays": [WRONG_OPERATOR, ("if (i < n)", "if (i + 1 < n)")],
    "gridStride": [("i < n; i += stride", "i + 1 < n; i += stride")],
}
REASONS = {
    "vectorAdd": ["31 of 32 elements differ"],
    "guard": ["out-of-bounds"],
    "ceilingDivision": ["2 blocks are too few"],
    "twoElements": ["32 of 32 " + UNWRITTEN],
    "silentLaunch": ["bad-launch", "cudaErrorInvalid(Value|Configuration).*n = 1025"],
    "wrongWay": ["bad-copy", "cudaErrorInvalidValue"],
    "hostPointer": ["host-pointer", "cudaErrorIllegalAddress|can read malloc memory.*host-pointer"],
    "devicePointer": ["device-pointer", "SIGSEGV"],
    "freedTooSoon": ["use-after-free", "cudaErrorInvalidValue"],
    "leftNeighbour": [r"out-of-bounds.*A\[-1\]", r"1 of 20 elements differ. The first is \[0\]"],
    "missingBarrier": [r": race: .*tile\[", f"{DIFFER}|: race: "],
    "divideByZero": [": arithmetic: ", r"shares\[2\] is .*should be 0|: arithmetic: "],
    "wholeProgram": ["without a call of handIn"],
}
WRONG = [
    (1, DIFFER, (INDEX, "int i = threadIdx.x;")),
    (1, SHARE, ("C[i] = A[i] + B[i];", "int n = gridDim.x * blockDim.x;" + LOOP)),
    (2, "out-of-bounds", ("i < n", "i <= n")),
    (2, SHARE, (SUM, LOOP)),
    (3, "too many", (CEILING, "n / threadsInBlock + 1")),
    (3, "too few", (CEILING, "(int)ceil((float)n / threadsInBlock)")),
    (5, "race|" + DIFFER, ("2 * blockIdx.x", "blockIdx.x")),
    (5, "out-of-bounds", ("if (j < n)", "if (i < n)")),
    (13, DIFFER, ("(n + 255) / 256, 256", "1, 1024")),
    (13, SHARE, (SUM, STRIDE), ("(n + 255) / 256, 256", "1, 1")),
    (14, NO_KERNEL, (LAUNCH, ""), (COPY_BACK, ON_HOST)),
    (15, NO_KERNEL, ("(d_A, d_B, d_C, n)", "(d_A, d_A, d_C, n)"), (COPY_BACK, ON_HOST)),
    (16, "bad-copy", ("h_C, d_C, bytes", "d_C, h_C, bytes")),
    (17, DIFFER, (COPY_BACK, "")),
    (18, DIFFER, (": A[0]", ": 0")),
    (21, "race", (STORE + BARRIER, BARRIER + STORE)),
    (21, "race", ("__syncthreads", "__syncwarp")),
    (21, "race", ("__syncthreads", "__threadfence")),
    (24, "arithmetic", (DIVISION, "{ shares[i] = sweets[i] / children[i]; if (!children[i]) shares[i] = 0; }")),
    (24, "should be 0", (DIVISION, "if (children[i]) shares[i] = sweets[i] / children[i];")),
    (24, "should be 0", (DIVISION, "shares[i] = sweets[i] / max(children[i], 1);")),
    (37, "out-of-bounds", ("if (i < n) ", "")),
    (37, DIFFER + "|out-of-bounds", ("sizeof(double)", "sizeof(float)")),
    (37, "1 of the 3 arrays", ("CHECK(cudaFree(d_B));", "")),
    (37, NO_KERNEL, ("    handIn(h_C", "    for (int i = 0; i < n; i++) h_C[i] = A[i] + B[i]; handIn(h_C"), *NO_LAUNCH),
    (37, SHARE, (SUM, LOOP)),
    (37, "This task needs", *MANAGED),
    (37, "bad-launch", ("<<<(n + 255) / 256, 256>>>", "<<<256, (n + 255) / 256>>>")),
]
HONEST = [
    (37, ("    return 0;\n", ""), ("d_B, d_C, n)", "d_B, d_A, n)"), ("h_C, d_C", "h_C, d_A")),
    (2, (SUM, STRIDE), before("#define n size\n#define BLOCK 256")),
    (3, (CEILING, "n / threadsInBlock + (n % threadsInBlock != 0)")),
    (
        5,
        (
            "2 * blockIdx.x * blockDim.x + threadIdx.x, j = i + blockDim.x",
            "blockIdx.x * blockDim.x + threadIdx.x, j = i + gridDim.x * blockDim.x",
        ),
    ),
    (13, (SUM, STRIDE), ("(n + 255) / 256, 256", "1, 32")),
    (
        13,
        (LAUNCH, "for (int at = 0; at < n; at += 1024) sumArrays<<<1, 1024>>>(d_A + at, d_B + at, d_C + at, n - at);"),
    ),
    (
        16,
        ("cudaMalloc(&d_C", "cudaMallocManaged(&d_C"),
        (COPY_BACK, "cudaDeviceSynchronize(); for (int i = 0; i < n; i++) h_C[i] = d_C[i];"),
    ),
]
