"""scripts/profile.sh."""

import shutil

from support import BUILD, ROOT, Case, GpuCase, need

PROFILE = ROOT / "scripts/profile.sh"


class Explanations(Case):
    def test_counters_are_forbidden(self):
        settings = (BUILD / "primer-settings.txt").read_text()
        self.write("build/primer-settings.txt", settings.replace("backends=", "backends=gpu;"))
        self.write("build/tools/gpu/gpuProbe", "#!/bin/sh\necho 90 A GPU").chmod(0o755)
        env = self.fake_tool("ncu", "echo '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission'; exit 1")
        errors = self.call(
            PROFILE, "--counters", "sumArrays", status=3, env={**env, "PRIMER_BUILD_DIR": "build"}
        ).stderr
        self.assertIn("NVreg_RestrictProfilingToAdminUsers=0", errors)

    def test_profiler_is_missing(self):
        checkout = self.copy_checkout("checkout")
        with (checkout / "scripts/lib/compile.sh").open("a") as library:
            library.write("find_cuda_tool() { return 1; }\n")
        errors = self.call(checkout / "scripts/profile.sh", "sumArrays", status=2).stderr
        self.assertIn("Nsight Systems (nsys) was not found", errors)


class SystemsOnGpu(GpuCase):
    def test_summary(self):
        need(shutil.which("nsys"), "Nsight Systems")
        text = self.call(PROFILE, "--keep", "run", "sumMatrix2D", "--nx", "999", "--ny", "99", "--block", "32x8").stdout
        self.assertRegex(text, r"(?m)^ *100\.0 +[\d.,]+ +1 .*sumMatrixOnGPU2D")  # launched once
        for words in ("copy in", "Host-to-Device", "cudaMalloc"):
            self.assertIn(words, text)
        self.assertTrue((self.folder / "run.nsys-rep").exists())


class ComputeOnGpu(GpuCase):
    def test_counters(self):
        need(shutil.which("ncu"), "Nsight Compute")
        result = self.call(
            PROFILE, "--counters", "sumMatrix2D", "--nx", "64", "--ny", "64", "--block", "1x32", status=None
        )
        need("ERR_NVGPUCTRPERM" not in result.stderr, "permission to read the GPU's counters")
        self.assertEqual((result.returncode, result.stdout.count("t_sectors")), (0, 1))
        self.assertRegex(result.stdout, "t_sectors.* 8,?192\n")
