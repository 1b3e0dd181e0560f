"""What nvcc refuses, the emulator refuses too. tests/frontend/ has the valid code that looks like it."""

import re

from support import BUILD, DRIVER, Case, nvcc

START = """#include <algorithm>
#include <stdio.h>
#include <string.h>
#include <vector>
int count = 1; const float mask[] = {1, 2};
int square(int x) { return x * x; }
namespace maths { template <class T> T cube(T x) { return x * x * x; } }
constexpr int half(int x) { return x / 2; }
__device__ int twice(int x) { return 2 * x; }
struct Pair { int a; Pair() {} Pair(int, int) {} }; struct Cell { int a; int value() { return a; } };
__global__ void fill(int *) {} template <int N> __global__ void sized(int *) {}
"""
LINE = START.count("\n") + 1

# Each is one line, with the start of the message and a part of the cure.
CASES = {
    "__global__ void k(int *p) { *p = square(*p); }": "'square' is a host function.*Put __device__",
    "__device__ int f(int x) { return 1 + maths::cube<int>(x); }": "'cube' is a host function",
    "static __device__ int f() { return square(2); } __global__ void k(int *p) { *p = f(); }": "'square' is a host",
    "template <class T> __global__ void k(T *p) { *p = square(1); } void f() { k<<<1, 1>>>(&count); }": "'square'",
    "__global__ void k(int *p) { *p = half(*p); }": "'half' is a host function",
    "__global__ void k(Cell *p) { p->a = p[1].value(); }": "'value' is a host function",
    "__global__ void k(Pair *p) { *p = Pair(1, 2); }": "'Pair' has only host constructors",
    "__global__ void k(char *p) { *p = strlen(p); }": "'strlen' is for the host",
    "__global__ void k(int *p) { *p = rand(); }": "'rand' is for the host",
    "__global__ void k(int *p) { *p = std::max(*p, 0); }": "'max' from std .* leave out the std::",
    "__global__ void k(int *p) { p[threadIdx.y * count] = 1; }": "'count' is a host variable.*__constant__",
    "__global__ void k(int *p) { for (int i = 0; i < count; i++) p[i] = 1; }": "'count' is a host variable",
    '__global__ void k() { printf("%d", count); }': "'count' is a host variable",
    "__host__ __device__ int f() { return count; }": "'count' is a host variable",
    "__global__ void k(float *p) { *p = mask[threadIdx.x]; }": "'mask' is an array in the host's",
    "__global__ void k() { std::vector<int> v(3); }": "'vector' is a standard container",
    "using namespace std; __global__ void k(vector<int> v) { v[0] = 1; }": "'v' is a standard container",
    "__device__ int elsewhere(); __global__ void k(int *p) { *p = elsewhere(); }": "'elsewhere' is not defined.*-rdc",
    "void f() { square<<<1, 1>>>(2); }": "'square' is not a kernel.*Put __global__",
    "void f() { twice<<<1, 1>>>(2); }": "'twice' is a __device__ function, so it cannot be launched",
    "void f(int *p) { fill(p); }": "'fill' is a kernel.*fill<<<grid, block>>>",
    "void f(int *p) { if (p) sized<4>(p); }": "'sized' is a kernel",
    "int f() { return twice(2); }": "'twice' is a __device__ function.*__host__ __device__",
    "void f(int *p) { p[threadIdx.x] = 1; }": "'threadIdx' is for device code.*Put __global__",
    "void f(int *p) { atomicAdd(p, 1); }": "'atomicAdd' is for device code",
    "float f(cudaTextureObject_t t) { return tex2D<float>(t, 0, 0); }": "'tex2D' is for device code",
    "__global__ void k(int *p) { *p = __shfl_down(*p, 1); }": "'__shfl_down' is gone.*Use __shfl_down_sync",
    "__global__ void k(int *p) { *p = __ballot(*p); }": "'__ballot' is gone.*Use __ballot_sync",
    "void f(int *p) { cudaBindTexture(0, p, p, 4); }": "'cudaBindTexture' went.*cudaCreateTextureObject",
    "void f() { __shared__ int tile[4]; }": "'__shared__' is for device code",
    "__global__ void k(int *p) { atomicInc(p, 9); }": "atomicInc takes only unsigned.*use atomicAdd",
    "__global__ void k(double *p) { atomicMin(p, 1.0); }": "atomicMin takes int.*loop on atomicCAS",
    "__global__ void k(size_t *p) { atomicAdd(p, 1); }": "atomicAdd takes int.*Cast a size_t",
    "__global__ void k(int3 *p) { *p = __ldg(p + 1); }": "__ldg takes a number",
    "__global__ void k(int *p, int n) { int own[2], more[n + 1]; *p = *more + *own; }": "the size of 'more' is not",
    "__global__ void k() { __shared__ int parts[warpSize]; }": "warpSize is not a constant.*Write 32",
    "__global__ void k() { blockIdx.y += 1; }": "'blockIdx' cannot be changed",
    "__global__ void k(int *p) { if (*p) throw 1; }": "device code has no exceptions",
    "__device__ int start = square(3);": "a device variable's first value must be a constant",
    "struct S { __global__ void k() {} };": "a kernel cannot be a member",
    "template <class F> __global__ void k(F f) { f(); } void g() { k<<<1, 1>>>([] {}); }": "a kernel is given a lambda",
    "__global__ float k() { return 1; }": "a __global__ function must return void",
    "__global__ void größer() {}": "nvcc takes only ASCII",
    "int größe; __global__ void k(int *p) { *p = größe; }": "'größe' is a host variable",
}


class ByTheEmulator(Case):
    def test_each_is_refused_at_its_line(self):
        for line, message in CASES.items():
            with self.subTest(line):
                self.write("a.cu", START + line)
                errors = self.call(BUILD / "tools/primer-nvcc", "-c", "a.cu", status=2).stderr
                self.assertRegex(errors, rf"\Aa.cu:{LINE}: error: {message}.*\n\Z")

    def test_options_that_make_it_valid(self):
        for word, option in (("half", "--expt-relaxed-constexpr"), ("elsewhere", "-dc")):
            self.write("a.cu", START + next(line for line in CASES if word in line))
            self.call(DRIVER, "-c", option, "a.cu")


class ByNvcc(Case):
    def attempt(self, lines):
        spaces = [f"namespace n{number} {{ {line} }}\n" for number, line in enumerate(lines)]
        self.write("a.cu", START + "".join(spaces) + "int main() {}")
        return self.call(*nvcc(), "-w", "a.cu", status=None)

    def test_nvcc_agrees(self):
        """It stops after the first phase that objects, so it runs again on the lines that it has not named."""
        self.assertEqual(self.attempt([]).returncode, 0)
        lines = list(CASES)
        while named := {int(number) for number in re.findall(r"a.cu\((\d+)\): error", self.attempt(lines).stderr)}:
            self.assertGreaterEqual(min(named), LINE)
            lines = [line for number, line in enumerate(lines, LINE) if number not in named]
        for line in lines:
            with self.subTest(line):
                result = self.attempt([line])
                self.assertNotEqual(result.returncode, 0)
                self.assertRegex(result.stderr, "Unresolved extern|undefined reference|without '.sync'|a.cu.*error")
