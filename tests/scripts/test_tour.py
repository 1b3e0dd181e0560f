"""The tour and the list."""

from support import NO_GPU, ROOT, RUN, Case


class Tour(Case):
    def test_tour(self):
        result = self.call(RUN, env=NO_GPU)
        self.assertIn("Using the CPU emulator", result.stderr)
        self.assertRegex(result.stdout, "(?s)sumArraysOnGPU.*verified.*idle thread.*10 of 10 verified")

    def test_list_has_every_program(self):
        listed = [line.split()[0] for line in self.call(RUN, "--list").stdout.splitlines()]
        self.assertEqual(sorted(listed), sorted(path.stem for path in ROOT.glob("ch*/*.c*")))
        self.assertEqual(listed[0], "helloFromGPU")
