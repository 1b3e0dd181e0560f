"""Calls from Python: a library of primer-nvcc's under ctypes, and cuda_primer.load."""

import importlib.util
import sys
import textwrap

from support import BUILD, ROOT, Case, GpuCase, need

SOURCE = """#include <cuda_fp16.h>
    #include <stdio.h>
    #define EXPORT extern "C"
    template <class T> __global__ void scale(const T *in, T *out, size_t n, float factor) {
        __shared__ float tile[SIZE];
        tile[threadIdx.x] = threadIdx.x < n ? (float)in[threadIdx.x] : 0;
        __syncthreads();
        if (threadIdx.x < n) out[threadIdx.x] = tile[threadIdx.x] * factor + SIZE; }
    extern "C" __global__ void count(int *total) { *total += 1; }
    __global__ void jam() { if (threadIdx.x) __syncwarp(); else __syncthreads(); }
    __global__ void greet(int n) { printf("hello %d\\n", n); }
    EXPORT void solve(const float *in, float *out, size_t n, double factor) { scale<<<1, SIZE>>>(in, out, n, factor); }
    extern "C" {
    static int calls;
    void halve(half *x, int n, cudaStream_t stream) { scale<<<1, SIZE, 0, stream>>>(x, x, n, 0.5f); }
    long long race(int *total, unsigned threads) { count<<<1, threads>>>(total); return -++calls; }
    float peek(const float *x) { return x[0]; }
    int hang(void) { jam<<<1, 32>>>(); return cudaDeviceSynchronize(); }
    const char *hello(int n) { greet<<<1, 1>>>(n); return "done"; }
    void byValue(dim3 shape) { (void)shape; }
    #if 0
    void leftOut(void) {}
    #endif
    }
    int main() { return 1; }
    """

PRELUDE = """import ctypes, unittest, numpy as np, cuda_primer
t = unittest.TestCase()
x, y = np.arange(12, dtype=np.float32), np.zeros(12, np.float32)
"""


class Python:
    def setUp(self):
        super().setUp()
        need(importlib.util.find_spec("numpy"), "NumPy")
        self.write("a b/solve.cu", "\ufeff" + SOURCE.replace("\n", "\r\n"))

    def python(self, script):
        script = PRELUDE + textwrap.dedent(script)
        return self.call(sys.executable, "-B", "-c", script, env={"PYTHONPATH": ROOT / "python"}, timeout=300)

    def try_arrays(self, backend):
        self.python(f"""
            m = cuda_primer.load("a b/solve.cu", backend="{backend}", options=["-DSIZE=16"])
            t.assertIsNone(m.solve(x, y, 12, 2))
            t.assertEqual(list(y), list(2 * x + 16))
            grid = np.zeros((3, 8), np.float32)
            m.solve(x.reshape(4, 3).T, grid[:, ::2], np.int64(12), 1.0)
            t.assertEqual(grid[1].tolist(), [17, 0, 20, 0, 23, 0, 26, 0])
            m.solve(x, x, 12, 1)
            t.assertEqual(x[1], 17)
            m.solve(x[:0], y[:0], 0, 1)
            halves, total = np.ones(3, np.float16), np.zeros(1, np.int32)
            m.halve(halves, 3, None)
            t.assertEqual((halves[2], m.race(total, 1), m.race(total, 1), total[0]), (16.5, -1, -2, 2))
            t.assertEqual(m.hello(1), "done")
            for words, arguments in {{
                "argument 1 of solve: it takes an array of float32, and not of float64": (np.zeros(3), y, 3, 1),
                "argument 2 .* not a list": (x, [1.0], 1, 1),
                "argument 3": (x, y, -1, 1),
                "takes 4 arguments, and not 1": (x,),
                "overlaps argument 1": (x[1:], x[:-1], 11, 1),
                "read-only": (x, np.broadcast_to(y[0], 12), 12, 1),
            }}.items():
                t.assertRaisesRegex(TypeError, words, m.solve, *arguments)
            t.assertRaisesRegex(TypeError, "only if it takes", m.byValue, 1)
            with t.assertRaisesRegex(AttributeError, "It has solve, halve, race, peek, hang, hello, byValue[.]"):
                m.count
            t.assertRaisesRegex(cuda_primer.CudaError, "race failed with cudaErrorInvalid", m.race, total, 2000)
            t.assertRaisesRegex(cuda_primer.CudaError, r"solve.cu:9: race: .* total.0.", m.race, total, 8, check=True)
            m.race(total, 1, check=True)
            t.assertEqual(total[0], 3)
            """)


class OnEmulator(Python, Case):
    def test_arrays_and_numbers(self):
        self.try_arrays("cpu")

    def test_attention_against_the_formula(self):
        """The labs' queries repeat, and have few digits. These do neither."""
        self.python(f"""
            m = cuda_primer.load(r"{ROOT}/tests/benchmarks/pytorch/attention.cu", backend="cpu")
            normal = np.random.default_rng(1).standard_normal
            narrow = lambda *shape: ((1.5 * normal(shape, np.float32)).view(np.uint32) >> 16).astype(np.uint16)
            wide = lambda bits: (bits.astype(np.uint32) << 16).view(np.float32).astype(np.float64)
            for width, tokens, causal in (64, 270, 1), (128, 141, 0):
                q, k, v = narrow(4, tokens, width), narrow(2, tokens, width), narrow(2, tokens, width)
                scores = wide(q) @ wide(k).repeat(2, 0).transpose(0, 2, 1) / np.sqrt(width)
                weights = np.exp(scores) * (np.tri(tokens) if causal else 1)
                weights /= weights.sum(-1, keepdims=True)
                values = wide(v).repeat(2, 0)
                for on_hopper in 0, 1:
                    out = np.full_like(q, 0xFFFF)
                    m.attend(on_hopper, q, k, v, out, 4, 2, tokens, width, causal, None)
                    t.assertTrue((abs(wide(out) - weights @ values) <= weights @ abs(values) / 128).all())
            """)

    def test_a_softmax_in_place_by_each_plan(self):
        self.python(f"""
            m = cuda_primer.load(r"{ROOT}/ch12_attention/python/launch.cu", backend="cpu")
            for ny, nx in (9, 20), (3, 700), (160, 16500), (2, 20000):
                scores = np.random.default_rng(1).normal(0, 9, (ny, nx)).astype(np.float32)
                scores[0, : nx * 7 // 8] = -np.inf
                powers = np.exp(scores.astype(np.float64))
                m.softmax(scores, scores, nx, ny, np.empty(m.scratchBytes(nx, ny), np.uint8), None)
                np.testing.assert_allclose(scores, powers / powers.sum(1, keepdims=True), atol=1e-37, rtol=2e-5)
            """)

    def test_no_mistake_ends_the_interpreter(self):
        result = self.python("""
            with t.assertRaisesRegex(cuda_primer.BuildError, "solve.cu:5.*SIZE"):
                cuda_primer.load("a b/solve.cu", backend="cpu")
            open("none.cu", "w").write("void solve() {}")
            t.assertRaisesRegex(cuda_primer.BuildError, 'no extern "C"', cuda_primer.load, "none.cu", backend="cpu")
            m = cuda_primer.load("a b/solve.cu", backend="cpu", options=["-DSIZE=16"])
            t.assertRaisesRegex(cuda_primer.CudaError, "host code touched device memory", m.peek, x)
            t.assertRaisesRegex(cuda_primer.CudaError, "can never go on", m.hang)
            t.assertRaisesRegex(cuda_primer.CudaError, "cudaErrorIllegalAddress", m.solve, None, y, 12, 1)
            m.hello(7)
            """)
        self.assertEqual(result.stdout, "hello 7\n")

    def test_several_libraries_under_ctypes(self):
        for size in 16, 64:
            options = ["-shared", "-Xcompiler", "-fPIC", f"-DSIZE={size}", "-o", f"{size}.so"]
            self.call(BUILD / "tools/primer-nvcc", "a b/solve.cu", *options)
        result = self.python("""
            from ctypes import byref, c_double, c_size_t, c_void_p
            small, large, device = ctypes.CDLL("./16.so"), ctypes.CDLL("./64.so"), c_void_p()
            t.assertEqual(small.cudaMalloc(byref(device), c_size_t(48)), 0)
            small.cudaMemcpy(device, c_void_p(x.ctypes.data), c_size_t(48), 1)
            for library in small, large, small:
                library.solve(device, device, c_size_t(12), c_double(1))
            t.assertEqual(large.cudaMemcpy(c_void_p(y.ctypes.data), device, c_size_t(48), 2), 0)
            t.assertEqual(list(y), list(x + 96))
            large.count(None)
            t.assertEqual(large.cudaGetLastError(), 801)
            large.solve(c_void_p(x.ctypes.data), device, c_size_t(12), c_double(1))
            t.assertEqual(small.cudaDeviceSynchronize(), 700)
            """)
        self.assertIn("called without <<<", result.stderr)
        self.assertIn("can never go on", self.python('t.assertEqual(ctypes.CDLL("./16.so").hang(), 719)').stderr)


class OnGpu(Python, GpuCase):
    def test_arrays_and_numbers(self):
        self.try_arrays("gpu")

    def test_tensors(self):
        need(importlib.util.find_spec("torch"), "PyTorch")
        self.python("""
            import torch
            m = cuda_primer.load("a b/solve.cu", options=["-DSIZE=16"])
            t.assertEqual(m.backend, "gpu")
            for device, check in ("cuda", False), ("cpu", False), ("cuda", True):
                values = torch.ones(4, dtype=torch.float16, device=device)
                m.halve(values, 3, torch.cuda.current_stream(), check=check)
                t.assertEqual(values.tolist(), [16.5, 16.5, 16.5, 1])
            t.assertRaisesRegex(TypeError, "contiguous", m.halve, values[::2], 2, None)
            """)
