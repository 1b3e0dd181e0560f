"""Broken kernels and likely answers. tests/scripts/chapters.py describes the tables."""

from phrases import DIFFER, SHARE

HALVES = "thread < n / 2 ? 2 * thread : 2 * (thread - n / 2) + 1"
ROUND = "if (tid < stride) part[tid] = max(part[tid], part[tid + stride]);"
COUNT = "if (i < n && A[i] > 0.5f) atomicAdd(count, 1);"

MUTANTS = {
    "memoryLatency": [("i < warmUp", "i + 1 < warmUp"), ("at = copy[at]", "at = copy[0]")],
    "latencyHiding": [("i += loads * threads", "i += 8 * threads")],
    "warpDivergence": [("i / 32 % 2", "i / 16 % 2")],
    "reduceInteger": [
        ("tid % (2 * stride)", "tid % (4 * stride)"),
        ("index < blockDim.x", "index < 64"),
        ("k < 4", "k < 3"),
    ],
}
REASONS = {
    "staleCount": ["uninitialized", r"the count is 168\d+, and should be"],
    "racingCount": [": race: ", r"the count is \d+, and should be"],
    "warpsAgree": ["warp 0 diverges"],
    "treeMaximum": [DIFFER],
    "anyBlockSize": ["Case 1 .*right.*" + DIFFER],
    "placeOfSmallest": [DIFFER],
}
WRONG = [
    (20, "should be", ("0, sizeof count", "1, sizeof count")),
    (19, "race", ("atomicAdd(count, 1)", "*(volatile int *)count += 1")),
    (19, SHARE, (COUNT, "if (i == 0) for (int j = 0; j < n; j++) *count += A[j] > 0.5f;")),
    (19, "should be", ("> 0.5f", ">= 0.5f")),
    (29, "reaches each", ("        __syncthreads();", "        if (tid < stride) __syncthreads();")),
    (
        29,
        "atomics",
        ("stride = blockDim.x / 2", "stride = 0"),
        (
            "if (tid == 0) largest[blockIdx.x] = part[0];",
            "if (tid == 0) largest[blockIdx.x] = part[0]; __syncthreads(); atomicMax(&largest[blockIdx.x], part[tid]);",
        ),
    ),
    (
        30,
        "one thread read",
        ("count = blockDim.x;", "count = 0;"),
        (
            "if (tid == 0) sums",
            "__shared__ int all[1024]; all[tid] = part[tid]; __syncthreads(); for (unsigned i = 1; "
            "tid == 0 && i < blockDim.x; i++) part[0] += all[i]; if (tid == 0) sums",
        ),
    ),
    (
        30,
        "barriers",
        ("half = (count + 1) / 2", "half = count - 1"),
        ("tid + half < count", "tid == half - 1"),
        ("part[tid + half]", "part[half]"),
    ),
    (28, "taken or does not exist", (HALVES, "2 * thread % n")),
    (29, "race", ("__syncthreads();", "")),
    (29, SHARE, (ROUND, "if (tid == 0) for (unsigned i = stride; i < 2 * stride; i++) *part = max(*part, part[i]);")),
    (30, DIFFER + "|out-of-bounds", ("tid + half < count", "tid < half")),
    (41, DIFFER, (" || (A[other] == A[mine] && other < mine)", "")),
    (41, "out-of-bounds", ("i < n ? i : n - 1", "i")),
    (
        41,
        "reaches each __syncthreads",
        ("part[tid] = other;\n        }\n        __syncthreads();", "part[tid] = other;\n__syncthreads();\n}"),
    ),
]
HONEST = [
    (
        19,
        (COUNT, "int mine = __syncthreads_count(i < n && A[i] > 0.5f); if (threadIdx.x == 0) atomicAdd(count, mine);"),
    ),
    (
        29,
        (
            "int *part = work + blockIdx.x * blockDim.x;",
            "__shared__ int part[1024]; part[threadIdx.x] = work[blockIdx.x * blockDim.x + threadIdx.x]; "
            "__syncthreads();",
        ),
    ),
    (
        29,
        (
            "        __syncthreads();",
            "        if (stride > 32) __syncthreads(); "
            "else __syncwarp(blockDim.x < 32 ? (1u << blockDim.x) - 1 : ~0u);",
        ),
    ),
    (
        30,
        ("count > 1;", "count > 4;"),
        ("for (unsigned count = blockDim.x;", "unsigned count = blockDim.x; for (;"),
        (
            "if (tid == 0) sums",
            "for (unsigned i = 1; tid == 0 && i < count; i++) part[0] += part[i]; if (tid == 0) sums",
        ),
    ),
    (41, ("int *part = work + blockIdx.x * blockDim.x;", "__shared__ int part[1024];")),
    (28, (HALVES, "thread / 64 * 64 + 2 * (thread % 32) + thread / 32 % 2")),
]
