"""The tour and the list."""

import re

from support import NO_GPU, PRIMER, ROOT, Case


class Tour(Case):
    def test_tour(self):
        result = self.call(PRIMER, "run", env=NO_GPU)
        self.assertIn("Using the CPU emulator", result.stderr)
        self.assertRegex(
            result.stdout, "(?s)Hello from thread 2.*1000 elements: verified.*idle thread.*10 of 10 verified"
        )
        source = (ROOT / "ch02_programming_model/hello.cu").read_text()
        self.assertLess(result.stdout.index(source), result.stdout.index("primer run hello"))

    def test_list_has_every_program(self):
        text = self.call(PRIMER, "run", "--list").stdout
        self.assertIn("\nLesson 5. The execution model (ch03_execution_model/)\n  ", text)
        listed = [line.split()[0] for line in text.splitlines() if line.startswith(" ")]
        self.assertEqual(sorted(listed), sorted(path.stem for path in ROOT.glob("ch*/*.c*")))
        chapters = [next(ROOT.glob(f"ch*/{name}.c*")).parent for name in listed]
        openers = [name for i, name in enumerate(listed) if chapters.index(chapters[i]) == i]
        self.assertEqual(openers[:4], ["hello", "timeKernel", "matrixAdd", "whichGpu"])

    def test_a_first_program_takes_no_options(self):
        self.assertIn("vectorAdd takes no options", self.call(PRIMER, "run", "vectorAdd", "--n", "5", status=2).stderr)
        self.assertRegex(self.call(PRIMER, "run", "hello", "--help").stdout, r"\AThe first program.*\n\Z")

    def test_each_program_shows_its_kernel_and_a_first_one_needs_only_primer_h(self):
        for path in ROOT.glob("ch*/*.cu"):
            text = path.read_text()
            if "__global__" in text:
                self.assertRegex("".join(text.splitlines()[:30]), "__global__|__device__", path)
            if "main(void)" in text:
                self.assertEqual(re.findall('#include "(.*)"', text), ["../common/primer.h"])
