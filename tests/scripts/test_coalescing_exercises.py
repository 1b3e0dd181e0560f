"""The exercises that demand coalesced accesses, and the ceilings that checks can set."""

from support import RUN, Case
from test_answers import DIFFER, NO_KERNEL, SHARE, Trying

REASONS = {
    "turnTheWarp": ["the loads took 5120 sectors, and 800 is the most"],
    "takeTurns": ["the loads took 1024 sectors, and 160 is the most"],
}

SECTORS = "sectors, and"
LAUNCH = "sumMatrix<<<grid, block>>>(d_A, d_B, d_C, nx, ny);"
COLUMN = "first + k * blockDim.x + threadIdx.x"
ON_HOST = """
    size_t bytes = sizeof(float) * nx * ny;
    float *a = (float *)malloc(bytes), *b = (float *)malloc(bytes);
    cudaMemcpy(a, d_A, bytes, cudaMemcpyDeviceToHost);
    cudaMemcpy(b, d_B, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < nx * ny; i++) a[i] += b[i];
    cudaMemcpy(d_C, a, bytes, cudaMemcpyHostToDevice);
"""
ONE_WARP = (
    ("if (ix < nx && iy < ny) {", "for (iy = 0; iy < ny; iy++) for (ix = threadIdx.x; ix < nx; ix += 8) {"),
    ("<<<grid, block>>>", "<<<1, 8>>>"),
)
WRONG = [
    (26, DIFFER, ("(nx + block.x - 1) / block.x, (ny", "(ny + block.x - 1) / block.x, (nx")),
    (26, SECTORS, ("block(32, 8)", "block(4, 64)")),
    (26, SECTORS, ("iy * nx + ix", "ix * ny + iy")),
    (26, NO_KERNEL, (LAUNCH, ON_HOST)),
    (26, SHARE, *ONE_WARP),
    (27, SECTORS, (COLUMN, "first + k / 2 * 2 * blockDim.x + 2 * threadIdx.x + k % 2")),
    (27, "race|" + DIFFER, (COLUMN, "first + k * 32 + threadIdx.x")),
]
HONEST = [
    (26, None, ("block(32, 8)", "block(16, 16)")),
    (
        26,
        None,
        ("if (ix < nx && iy < ny) {", "for (iy = 0; ix < nx && iy < ny; iy++) {"),
        ("<<<grid, block>>>", "<<<grid.x, 32>>>"),
    ),
    (27, None, (COLUMN, "blockIdx.x * blockDim.x + threadIdx.x + k * gridDim.x * blockDim.x")),
    (27, None, (COLUMN, "first + threadIdx.x / 32 * 256 + k * 32 + threadIdx.x % 32")),
]

CEILINGS = r"""
#include "exercise.h"
__global__ void turn(float *data, int apart)
{
    __shared__ float tile[32 * 8];
    tile[threadIdx.x * apart] = data[threadIdx.x];
    __syncthreads();
    data[32 + threadIdx.x * apart] = tile[(31 - threadIdx.x) * apart];
}
int main(int argc, char **)
{
    float *data;
    cudaMalloc(&data, 4096);
    cudaMemset(data, 0, 4096);
    turn<<<1, 32>>>(data, 8); // not counted
    if (argc == 1) countAccesses();
    turn<<<1, 32>>>(data, 4);
    turn<<<1, 32>>>(data, 1);
    printf("%d", loadSectorsAtMost(8) && storeSectorsAtMost(20) && bankConflictsAtMost(4));
    printf(" %d%d%d", loadSectorsAtMost(7), storeSectorsAtMost(19), bankConflictsAtMost(3));
    countAccesses();
    turn<<<1, 32>>>(data, 1);
    printf(" %d", storeSectorsAtMost(4) && bankConflictsAtMost(1));
    return cudaFree(data);
}
"""


class Answers(Trying, Case):
    def test_likely_mistakes(self):
        self.expect(WRONG, ["failed"])

    def test_honest_answers(self):
        self.expect(HONEST, ["passed"])


class Ceilings(Case):
    def test_each_is_exact(self):
        program = self.compile("checker", self.write("ceilings.cu", CEILINGS))
        result = self.call(program)
        self.assertEqual(result.stdout, "1 000 1")
        for words in ("loads took 8 sectors", "stores took 20 sectors", "4 different words from one bank"):
            self.assertIn(words, result.stderr)
        self.assertIn("countAccesses()", self.call(program, "forget", status=2).stderr)

    def test_all_pass_where_nothing_is_counted(self):
        self.assertEqual(self.call(RUN, "--cpu", self.write("ceilings.cu", CEILINGS)).stdout, "1 111 1")
