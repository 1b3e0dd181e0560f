"""Inline PTX, as the driver and the tools see it. tests/runtime/ptx*.cu have its results."""

import json
import re
import shutil

from support import BUILD, PRIMER, ROOT, BrowserCase, Case

DRIVER = BUILD / "tools/primer-nvcc"
MAIN = "\nint main() { k<<<1, 32>>>(); return cudaDeviceSynchronize() != cudaSuccess; }\n"
LACKED = 'asm volatile("tcgen05.fence::before_thread_sync;");'


class Lessons(Case):
    def test_the_instructions_that_a_t4_lacks(self):
        """The emulator is a T4 unless it is asked, and matmulMma takes other lines on one."""
        for options in (["-arch=sm_86"], ["-arch=sm_80", "-DBFLOAT16"]):
            self.call(DRIVER, ROOT / "ch11_tensor_cores/matmulMma.cu", *options)
            for K in 1, 333:
                self.assertEqual(self.call("./a.out", "--nx", 150, "--ny", 140, "--nk", K).stdout.count("verified"), 5)


class Refusals(Case):
    def errors(self, source, *options, status=2):
        self.write("a.cu", source)
        return self.call(DRIVER, "a.cu", *options, status=status).stderr

    def test_each_instruction_is_tried(self):
        tests = "".join(path.read_text() for path in ROOT.glob("tests/runtime/ptx*"))
        opcodes = re.findall(r'ROW\(\w+, +"([a-z][\w.]+)"', (ROOT / "emulator/ptx/instructions.h").read_text())
        self.assertGreater(len(opcodes), 100)
        self.assertEqual([each for each in opcodes if not re.search(rf'[ ";]{re.escape(each)}[. ;]', tests)], [])

    def test_only_what_a_kernel_reaches_is_refused(self):
        helpers = f"__device__ void inner() {{ {LACKED} }}\n__device__ void outer() {{ inner(); }}\n"
        self.assertEqual(
            self.errors(helpers + "__global__ void k() { outer(); }" + MAIN),
            "a.cu:1: error: 'tcgen05.fence::before_thread_sync': the CPU emulator does not support this inline PTX; "
            "this needs a GPU\n",
        )
        for unreached in [
            "__global__ void k() {}",
            "template <int n> __global__ void never() { outer(); }\n__global__ void k() {}",
            "template <int n> __device__ void f() { if constexpr (n) outer(); }\n__global__ void k() { f<0>(); }",
            "__device__ void f(int) {} __device__ void f(float) { outer(); }\n__global__ void k() { f(1); }",
        ]:
            self.errors(helpers + unreached + MAIN, status=0)
            self.call("./a.out")
        self.errors(
            helpers + "struct S { __device__ S() { outer(); } };\n__global__ void k() { S s; }" + MAIN, status=0
        )
        self.assertRegex(self.call("./a.out", status=3).stderr, "a.cu:1: 'tcgen05.fence.*does not support")

    def test_an_empty_statement_evaluates_its_operands(self):
        source = """__device__ int count;
            __device__ void hold(float *sums, int i) { asm volatile("" : "+f"(sums[count++]) : "r"(i) : "memory"); }
            __global__ void k() { float sums[2] = {}; hold(sums, 0); asm volatile("" ::: "memory"); hold(sums, 1); }
            int main() { int n; k<<<1, 1>>>(); cudaMemcpyFromSymbol(&n, count, sizeof n); return n; }"""
        self.assertEqual(self.errors(source, "-Xcompiler", "-Wall,-Wextra", status=0), "")
        self.call("./a.out", status=2)

    def test_the_architecture(self):
        for text, lacks, has in [
            ("cp.async.commit_group;", "sm_75", "sm_86"),
            ("fence.proxy.async;", "sm_89", "sm_120"),
            ("wgmma.fence.sync.aligned;", "sm_90", "sm_90a"),
            ("wgmma.fence.sync.aligned;", "sm_100a", None),
        ]:
            source = f'__global__ void k() {{ asm volatile("{text}"); }}' + MAIN
            self.assertRegex(self.errors(source, f"-arch={lacks}"), f"^a.cu:1: error: '{text[:-1]}' needs -arch=sm_")
            self.errors(source, *([f"-arch={has}"] if has else []), status=0)

    def test_with_no_architecture_the_device_has_what_is_used(self):
        source = """__device__ void unused() { asm volatile("fence.proxy.async;"); }
            __global__ void k() { asm volatile("cp.async.commit_group;"); }
            int main() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); return 10 * p.major + p.minor; }"""
        self.errors(source, status=0)
        self.call("./a.out", status=80)

    def test_statements_as_people_write_them(self):
        source = r"""template <int n> __device__ int plus(int x) {
                asm("add.s32 %0, %0, %1;" : "+r"(x) : "n"(n)); return x; }
            __host__ __device__ unsigned lane() {
                unsigned id = 0;
            #ifdef __CUDA_ARCH__
                __asm__ __volatile__("mov.u32 %0, %laneid;\n\t" : "=r"(id));
            #endif
                return id; }
            __global__ void k() {
                float x = 2;
                auto twice = [&] { asm(R"(
                    add.f32 %0, %0, %0; // a comment
                )" : "+f"(x)); };
                if (threadIdx.x % 2) asm volatile("" : "+f"(x) :: "memory"); else twice();
                if (x != 4 - threadIdx.x % 2 * 2 || plus<-3>(lane()) != (int)threadIdx.x - 3) __trap(); }"""
        for options in [[], ["--check"], *([["-ccbin", "clang++"]] if shutil.which("clang++") else [])]:
            self.assertEqual(self.errors(source + MAIN, *options, status=0), "")
            self.call("./a.out")

    def test_a_pointer_is_no_shared_address(self):
        source = '__global__ void k() { __shared__ int s; asm("st.shared.u32 [%0], 1;" :: "r"(&s)); }'
        self.assertIn("__cvta_generic_to_shared", self.errors(source + MAIN))

    def test_the_toolkits_names_are_told_from_typos(self):
        for source, name, feature in [
            ("void f() { cudaMemcpy3DPeer(0); }", "cudaMemcpy3DPeer", "several GPUs"),
            ("__global__ void __cluster_dims__(2) k() {}", "__cluster_dims__", "thread block clusters"),
            ("__global__ void k() { __cluster_barrier_wait(); }", "__cluster_barrier_wait", "thread block clusters"),
            ("__global__ void k(float *x) { *x = __fns(1, 2, 3); }", "__fns", "this part of CUDA"),
            ("#include <cuda.h>\nCUmodule module;", "CUmodule", "this part of the driver API"),
            ("#include <cub/cub.cuh>\nusing T = cub::BlockShuffle<int, 32>;", "cub::BlockShuffle", "this part of CUB"),
            ("#include <cute/tensor.hpp>", "cute/tensor.hpp", "CuTe"),
            ("#include <torch/extension.h>", "torch/extension.h", "PyTorch"),
            ("#include <cuda_occupancy.h>", "cuda_occupancy.h", "this part of"),
        ]:
            self.assertRegex(self.errors(source, "-c"), rf"\Aa.cu:\d: error: '{name}': .* not support {feature}.*\n\Z")
        for typo in [
            "void f() { cudaMaloc(0, 0); }",
            "__global__ void k() { __syncthread(); }",
            "int x = norm + type;",
        ]:
            self.assertNotIn("support", self.errors(typo, "-c"))


class Profiler(Case):
    def test_a_swizzle_shows_its_gain(self):
        source = """template <int mask> __device__ void load(unsigned *out) {
                __shared__ uint4 tile[16][8];
                unsigned row = threadIdx.x % 16, piece = threadIdx.x / 16 ^ (row & mask), r[4];
                asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                    : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                    : "r"((unsigned)__cvta_generic_to_shared(&tile[row][piece])));
                out[threadIdx.x] = r[0] + r[3]; }
            __global__ void plain(unsigned *out) { load<0>(out); }
            __global__ void swizzled(unsigned *out) { load<7>(out); }
            int main() { unsigned *out; cudaMalloc(&out, 128); plain<<<1, 32>>>(out); swizzled<<<1, 32>>>(out);
                return cudaFree(out); }"""
        lines = self.call(PRIMER, "profile", "--cpu", "--json", self.write("a.cu", source)).stdout.splitlines()
        counts = {each["kernel"]: each["shared_load_wavefronts"] for each in map(json.loads, lines) if "cost" in each}
        self.assertEqual(counts, {"plain": 32, "swizzled": 4})


class Player(BrowserCase):
    def test_which_lane_holds_which_element(self):
        self.call(PRIMER, "step", ROOT / "examples/oneProduct.cu", "-o", "page.html")
        self.page.goto((self.folder / "page.html").as_uri())
        self.page.keyboard.press("End")
        while self.page.locator("#fragments figure").count() < 3:
            self.assertNotIn("step 1 of", self.page.inner_text("#count"))
            self.page.keyboard.press("ArrowLeft")

        def labels(matrix):
            return self.page.locator("#fragments figure").nth(matrix).locator("span").all_inner_texts()

        # The PTX manual's layouts for m16n8k8.
        self.assertEqual(labels(0), [str(row % 8 * 4 + k // 2) for row in range(16) for k in range(8)])
        self.assertEqual(labels(1), [str(column * 4 + k // 2) for k in range(8) for column in range(8)])
        self.page.click("#fragments button:text('register')")
        self.assertEqual(labels(2), [str(row // 8 * 2 + column % 2) for row in range(16) for column in range(8)])
        self.page.click("#fragments button:text('value')")
        self.assertEqual(labels(1), [str((16 + column) % 5 + k) for k in range(8) for column in range(8)])
        self.page.locator("#fragments [data-lane='9']").first.click()
        self.assertEqual(self.page.locator("#fragments .own[data-lane='9']").count(), 4 + 2 + 4)
