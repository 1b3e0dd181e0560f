"""The pip package as a user gets it: from a git URL, in a fresh environment, with the checkout gone."""

import importlib.util
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from support import NO_GPU, ROOT, Case, GpuCase, need, setting

SPINS = '#include <unistd.h>\nint main() { printf("pid %d\\n", getpid()); for (;;) usleep(1000); }'
SAYS = 'int main(int argc, char **argv) { printf("%d %s\\n", N, argv[argc - 1]); }'


class Installed:
    installation = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        modules = "scikit_build_core", "nbclient", "ipykernel"
        need(shutil.which("git") and all(map(importlib.util.find_spec, modules)), f"git and {modules}")
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.venv = Path(folder.name).resolve() / "an environment"

    def install(self):
        checkout = self.copy_checkout("checkout")
        self.call("git", "init", "-q", cwd=checkout)
        self.call("git", "add", ".", cwd=checkout)
        self.call("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "All", cwd=checkout)
        pip = [sys.executable, "-m", "pip"]
        unoptimised = {"SKBUILD_CMAKE_BUILD_TYPE": "None"}  # it builds in a third of the time
        self.call(*pip, "wheel", "--no-build-isolation", "--no-index", f"git+{checkout.as_uri()}", env=unoptimised)
        shutil.rmtree(checkout)
        self.call(sys.executable, "-m", "venv", "--without-pip", self.venv)
        self.call(*pip, "--python", self.venv / "bin/python", "install", "--no-index", *self.folder.glob("*.whl"))
        type(self).installation = next(self.venv.glob("lib/*/site-packages/cuda_primer/installation"))

    def setUp(self):
        super().setUp()
        if not self.installation:
            self.install()
        variables = {
            "PATH": os.pathsep.join([str(self.venv / "bin"), os.environ["PATH"], os.path.dirname(setting("nvcc")[0])]),
            "XDG_CACHE_HOME": str(self.venv.parent / "cache"),
            "IPYTHONDIR": str(self.folder / "ipython"),
            "PYTHONPATH": str(self.installation.parents[1]),  # for the notebook's kernel
            **({} if isinstance(self, GpuCase) else NO_GPU),
        }
        patch = mock.patch.dict(os.environ, variables)
        patch.start()
        self.addCleanup(patch.stop)

    def execute(self, notebook):
        """Returns what each code cell shows. An exception in one fails the test."""
        import nbclient

        nbclient.execute(notebook, cwd=self.folder, timeout=300)
        cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
        return ["".join(part.get("text") or "".join(part.data.values()) for part in cell) for cell in cells]

    def test_colab_notebook(self):
        import nbformat

        _, tour, plain, checked, drawn, played, counted = self.execute(nbformat.read(ROOT / "docs/colab.ipynb", 4))
        self.assertIn("verified", tour)
        self.assertIn("9 squared is 81", plain)
        self.assertEqual("emulator" in plain, not isinstance(self, GpuCase))
        self.assertRegex(checked, r"(?ms)^cell.cu:7: out-of-bounds.*Exit code 1")
        self.assertIn("<svg", drawn)
        self.assertRegex(played, "(?s)<iframe.*srcdoc=.*square")
        self.assertNotIn("Open it in a browser", played)
        self.assertIn("sectors", counted)


class WithNoGpu(Installed, Case):
    def test_it_builds_in_the_cache_and_only_once(self):
        def files(folder):
            return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}

        before, cache = files(self.installation), self.venv.parent / "cache"
        for name in "sumArrays", "sumArraysOnHost":
            self.call("primer", "run", name)
        built = files(cache)
        self.assertLessEqual({"sumArrays", "sumArraysOnHost"}, {path.name for path in built})
        self.assertIn("verified", self.call("primer", "run", "sumArrays").stdout)
        self.assertEqual((files(self.installation), files(cache)), (before, built))
        no_cache = {"XDG_CACHE_HOME": self.write("a file", "")}
        self.assertIn("verified", self.call("primer", "run", "sumArrays", env=no_cache).stdout)
        self.assertIn("needs a GPU", self.call("primer", "run", "matmulHopper", status=77).stderr)

    def test_no_compiler(self):
        bare = {"PATH": self.venv / "bin", "XDG_CACHE_HOME": self.folder}
        self.assertIn("no C++ compiler", self.call("primer", "run", "hello", env=bare, status=2).stderr)
        self.assertRegex(self.call("primer", "doctor", env=bare, status=1).stdout, r"NO +compiler")

    def test_with_a_driver_it_builds_the_probe_and_falls_back(self):
        need(setting("nvcc")[0], "nvcc")
        result = self.call("primer", "run", "hello", env=self.fake_tool("nvidia-smi", "exit 0"))
        self.assertIn("Using the CPU emulator: no usable GPU", result.stderr)

    def test_with_a_gpu_it_builds_for_that_one(self):
        """The emulator stands in for the toolkit and its GPU."""
        self.fake_tool("nvidia-smi", "exit 0")
        machine = self.fake_tool("nvcc", f'echo "$*" >>"{self.folder}/calls"; exec primer-nvcc "$@"')
        for _ in range(2):
            result = self.call("primer", "run", "sumArrays", env={**machine, "CUDA_VISIBLE_DEVICES": None})
            self.assertEqual(("verified" in result.stdout, result.stderr), (True, ""))
        probe, lesson = (self.folder / "calls").read_text().splitlines()
        self.assertIn("-arch=native", probe)
        self.assertIn("code=sm_75", lesson)

    def test_cuda_home(self):
        home = Path(self.call("primer-nvcc", "--cuda-home").stdout.strip())
        self.call(home / "bin/nvcc", "-c", ROOT / "ch02_programming_model/vectorAdd.cu", "-o", "add.o")
        self.write("more.cpp", "#include <cuda_runtime.h>\nvoid finish() { cudaDeviceSynchronize(); }\n")
        self.call("c++", "add.o", "more.cpp", f"-I{home}/include", f"-L{home}/lib64", "-lcudart", "-o", "add")
        self.call("./add")

    def test_a_students_folder_has_all_that_the_pages_run(self):
        self.call("primer", "init", "course")
        course = self.folder / "course"
        for page in course.rglob("*.md"):
            for file in re.findall(r"(?m)^(?:\$ )?primer .* (\S+/\S+\.cu)\b", page.read_text()):
                self.assertEqual((course / file).exists(), (ROOT / file).exists() or "my-exercises" in file, file)
        self.call("scripts/primer", "exercise", "check", "1", cwd=course, status=1)
        answer = next(course.glob("my-exercises/01*"))
        shutil.copy(next(ROOT.glob(f"ch*/exercises/solutions/{answer.name}")), answer)
        self.call("primer", "exercise", "check", "1", cwd=course / "docs")
        self.call("primer", "run", answer, cwd=course)

    def test_cells(self):
        from nbformat import v4

        cells = [
            "%load_ext cuda_primer",
            f'%%cuda -c "-DN=7 -O1" -a --set=full -t -- "a word"\n{SAYS}',
            f"%%cuda\n{SAYS}",
            f"%%cuda --nonsense\n{SAYS}",
            f"%%cuda -c '\n{SAYS}",
        ]
        _, timed, broken, unknown, unclosed = self.execute(v4.new_notebook(cells=[*map(v4.new_code_cell, cells)]))
        self.assertRegex(timed, r"(?s)left out.*7 a word\n.* takes [\d.]+ ms")
        self.assertRegex(broken, r"(?m)^cell.cu:2:.*N")
        self.assertIn("--nonsense", unknown)
        self.assertIn("quotation", unclosed)

    def test_output_comes_at_once_and_an_interrupt_ends_the_program(self):
        from jupyter_client.manager import start_new_kernel

        kernel, client = start_new_kernel(cwd=self.folder)
        self.addCleanup(kernel.shutdown_kernel, now=True)
        self.addCleanup(client.stop_channels)

        def wait_for(pattern):
            while not (found := re.search(pattern, client.get_iopub_msg(timeout=120)["content"].get("text", ""))):
                pass
            return found

        client.execute("%load_ext cuda_primer")
        client.execute(f"%%cuda\n{SPINS}")
        pid = int(wait_for(r"pid (\d+)")[1])
        kernel.interrupt_kernel()
        wait_for("Interrupted")
        with self.assertRaises(ProcessLookupError):
            for _ in range(100):
                os.kill(pid, 0)
                time.sleep(0.1)


class OnGpu(Installed, GpuCase):
    def test_lessons(self):
        for name in "sumArrays", *(["matmulHopper"] if self.architecture == 90 else []):
            self.assertIn("verified", self.call("primer", "run", "--gpu", name).stdout)
