"""Breaks a kernel, and requires that the program's own CTest test then fails."""

import re

from support import BUILD, ROOT, Case, GpuCase

WRONG_OPERATOR = ("] + B[", "] - B[")
WRONG_STRIDE = ("iy * nx + ix", "iy * ny + ix")
MUTATIONS = {
    "sumArrays": [WRONG_OPERATOR, ("if (i < n)", "if (i + 1 < n)")],
    "gridStride": [("i < n; i += stride", "i + 1 < n; i += stride")],
    "sumMatrix2D": [WRONG_OPERATOR, WRONG_STRIDE, ("iy < ny)", "iy < ny && (ix < nx - 1 || iy < ny - 1))")],
    "sumMatrix1D": [WRONG_STRIDE],
    "sumMatrixMix": [WRONG_STRIDE],
    "sumMatrixTuned": [("a.w + b.w", "a.w - b.w"), ("; idx < n;", "; idx + 1 < n;")],
    "printThreadInfo": [WRONG_STRIDE],
}


class Mutants:
    def run_test_of(self, name, old, new):
        source = next(ROOT.glob(f"ch*/{name}.cu")).read_text()
        start = source.index("__global__")
        self.assertIn(old, source[start : source.index("\n}", start)])
        mutant = self.write("a/mutant.cu", source[:start] + source[start:].replace(old, new, 1))
        spec = next(BUILD.glob(f"tests/specs/**/{self.backend}.{name}.shapes.cmake")).read_text()
        spec = self.write("spec.cmake", f"{spec}\nset(PROGRAM [[{self.compile(self.backend, mutant)}]])")
        return self.call("cmake", f"-DSPEC={spec}", "-P", ROOT / "tests/expect.cmake", status=None)

    def test_the_unchanged_copy_passes(self):
        self.assertEqual(self.run_test_of("sumMatrix2D", "ix", "ix").returncode, 0)

    def test_each_mutant_fails(self):
        for name in self.programs:
            for old, new in MUTATIONS[name]:
                with self.subTest(program=name, mutation=new):
                    result = self.run_test_of(name, old, new)
                    self.assertEqual(result.returncode, 1)
                    self.assertIn("exit code 1, expected 0", re.sub(r"\s+", " ", result.stderr))


class OnEmulator(Mutants, Case):
    backend, programs = "cpu", list(MUTATIONS)


class OnGpu(Mutants, GpuCase):
    backend, programs = "gpu", ["sumMatrix2D"]
