"""Breaks a kernel, and requires that the program's own CTest test then fails."""

import re

from support import BUILD, ROOT, Case, GpuCase

WRONG_OPERATOR = ("] + B[", "] - B[")
WRONG_STRIDE = ("iy * nx + ix", "iy * ny + ix")
MUTATIONS = {
    "vectorAdd": [WRONG_OPERATOR],
    "timeKernel": [("+= 1", "+= 2")],
    "matrixAdd": [WRONG_STRIDE],
    "peakPerformance": [("1.0001f, 0.5f", "1.0002f, 0.5f"), ("step < 32", "step < 31")],
    "sumArrays": [WRONG_OPERATOR, ("if (i < n)", "if (i + 1 < n)")],
    "gridStride": [("i < n; i += stride", "i + 1 < n; i += stride")],
    "sumMatrix2D": [WRONG_OPERATOR, WRONG_STRIDE, ("iy < ny)", "iy < ny && (ix < nx - 1 || iy < ny - 1))")],
    "sumMatrix1D": [WRONG_STRIDE],
    "sumMatrixMix": [WRONG_STRIDE],
    "sumMatrixTuned": [("a.w + b.w", "a.w - b.w"), ("; idx < n;", "; idx + 1 < n;")],
    "warpDivergence": [("i / 32 % 2", "i / 16 % 2")],
    "reduceInteger": [
        ("tid % (2 * stride)", "tid % (4 * stride)"),
        ("index < blockDim.x", "index < 64"),
        ("k < 4", "k < 3"),
    ],
    "readOffset": [("offset + i * stride", "(offset + i) * stride % count")],
    "structLayouts": [("particles[i].mass", "particles[i].z"), ("particles.mass[i]", "particles.mass[0]")],
    "transposeGlobal": [("in[(size_t)at.x * nx + at.y]", "in[(size_t)at.y * ny + at.x]")],
    "transposeShared": [("__syncthreads();", "")],
    "reduceShared": [("stride > 0", "stride > 1"), ("lane < blockDim.x / 32", "lane < 8")],
    "reduceTuned": [("n % 4", "n % 2")],
    "transposeTuned": [("top + y < ny) out", "top + y + 1 < ny) out")],
    "printThreadInfo": [WRONG_STRIDE],
}


class Mutants:
    def run_test_of(self, name, old, new):
        path = next(ROOT.glob(f"ch*/{name}.cu"))
        source = path.read_text()
        kernel = next(body for body in re.findall(r"(?s)__global__.*?\n}", source) if old in body)
        if not (self.folder / name).exists():
            (self.folder / name).mkdir()
            (self.folder / name / "support").symlink_to(path.parent / "support")
        mutant = self.write(f"{name}/{path.name}", source.replace(kernel, kernel.replace(old, new, 1)))
        specs = sorted(BUILD.glob(f"tests/specs/**/{self.backend}.{name}.*.cmake"))
        spec = next((spec for spec in specs if ".shapes." in spec.name), specs[0]).read_text()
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
