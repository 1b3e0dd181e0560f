"""Runs the commands that the docs show. A fence's words say how:

sh         run; each command must exit 0
console    run each line after "$ "; it must print the lines below it, where "..." is any text,
           and exit 0, or as its comment "# exit code N" says
diff FILE  the file with this change becomes mine.cu, for the commands that follow
gpu        needs a GPU; its output, which depends on the card, is not compared
manual     not run here: it builds or tests the whole project, or waits for keys
"""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import textwrap

from support import NO_GPU, PRIMER, ROOT, Case, GpuCase, need, setting

LINKED = ["CMakeLists.txt", "course.txt", "scripts", "python", "common", "emulator", "maps", "examples"]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("ch*/*.md")), *sorted(ROOT.glob("docs/*.md"))]


def fences(page):
    return [
        (words.split() or [""], body if "diff" in words else textwrap.dedent(body))
        for words, body in re.findall(r"(?ms)^ *```([^\n]*)\n(.*?)^ *```", page.read_text())
    ]


def lines_pattern(lines):
    """Matches these whole lines in a row, at any indentation. "..." stands for any lines."""
    parts = ["(?:.*\n)*?" if line == "..." else " *" + re.escape(line.strip()) + "\n" for line in lines]
    return "(?m)^" + "".join(parts)


def changed_file(source, diff):
    before, after = ([line[1:] for line in diff.splitlines() if line[0] != other] for other in "+-")
    text, count = re.subn(lines_pattern(before), lambda _: "".join(f"{line}\n" for line in after), source.read_text())
    assert count == 1, f"{source} has these lines {count} times:\n{diff}"
    return text


def commands_in(body):
    """Each command of a console block, with its exit code and the output that is shown."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", body):
        code = re.search(r"# exit code (\d+)$", command)
        yield command, int(code[1]) if code else 0, shown


class InACheckout:
    def setUp(self):
        super().setUp()
        for path in [*(ROOT / name for name in LINKED), *ROOT.glob("ch*")]:
            (self.folder / path.name).symlink_to(path)
        shutil.copytree(ROOT / "docs", self.folder / "docs")
        self.call(PRIMER, "exercise", env={"PRIMER_EXERCISE_DIR": "my-exercises"})
        tools = [str(self.folder / "scripts"), os.path.dirname(sys.executable)]
        tools += [os.environ["PATH"], os.path.dirname(setting("nvcc")[0])]
        self.env = {
            "PATH": os.pathsep.join(tools),
            "PRIMER_EXERCISE_DIR": self.folder / "my-exercises",
            "PYTHONDONTWRITEBYTECODE": 1,
            "PYTHONPATH": ROOT / "python",
        }

    def run_pages(self, on_gpu):
        for page in PAGES:
            for words, body in fences(page):
                with self.subTest(page=str(page.relative_to(ROOT)), block=body[:70]):
                    if words[0] == "diff":
                        self.write("mine.cu", changed_file(page.parent / words[1], body))
                    elif words[0] in ("sh", "console") and "manual" not in words and ("gpu" in words) == on_gpu:
                        self.run_block(words[0], body, on_gpu)

    def run_block(self, kind, body, on_gpu):
        for command, status, shown in commands_in(body) if kind == "console" else [(body, 0, "")]:
            printed = re.sub(r"(?m) +$", "", self.shell(command, status, **({} if on_gpu else NO_GPU)))
            if shown and not on_gpu:
                self.assertRegex(printed, "(?s)" + ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown))))

    def shell(self, commands, status=0, **variables):
        if "primer plot" in commands:
            need(importlib.util.find_spec("matplotlib"), "matplotlib")
        if re.search(r"primer profile (?!--cpu)", commands):
            need(shutil.which("nsys") and shutil.which("ncu"), "Nsight Systems and Nsight Compute")
        if re.match("nsys|ncu|cuda-gdb|compute-sanitizer|cuobjdump", commands):
            need(shutil.which(commands.split()[0]), commands.split()[0])
        if "in_numpy.py" in commands:
            need(importlib.util.find_spec("numpy"), "NumPy")
        if "in_pytorch.py" in commands:
            need(importlib.util.find_spec("torch"), "PyTorch")
        if re.search("(?m)^nvcc ", commands):
            need(setting("nvcc")[0], "nvcc")
        words = ["bash", "-e", "-o", "pipefail", "-c", commands]
        return self.call(*words, status=status, env={**self.env, **variables}, stderr=subprocess.STDOUT).stdout


class Commands(InACheckout, Case):
    def test_commands_and_their_output(self):
        self.run_pages(on_gpu=False)

    def test_a_wrong_exit_code_is_noticed(self):
        self.run_block("console", "$ echo a; exit 3  # exit code 3\na\n", on_gpu=False)
        for body in ("$ echo a; exit 3\na\n", "$ echo a  # exit code 3\na\n"):
            self.assertRaises(AssertionError, self.run_block, "console", body, on_gpu=False)

    def test_the_readmes_picture_is_current(self):
        command = re.search(r"primer run threadMap [^#]*", (ROOT / "README.md").read_text())
        self.shell(f"{command[0]} --svg docs/threadMap.svg", **NO_GPU)
        self.assertEqual((self.folder / "docs/threadMap.svg").read_text(), (ROOT / "docs/threadMap.svg").read_text())

    def test_the_lists_of_lessons_and_exercises_are_whole(self):
        lessons = re.findall(r"(?m)^(ch\S+)(.*)", (ROOT / "course.txt").read_text())
        for page in "README.md", "docs/class-plan.md", "docs/exercises.md":
            self.assertEqual(re.findall(r"`(ch\d\d_\w+)`", (ROOT / page).read_text()), [name for name, _ in lessons])
        rows = []
        for folder, numbers in lessons:
            for number in numbers.split():
                (starter,) = ROOT.glob(f"{folder}/exercises/{number:0>2}_*.cu")
                goal = starter.read_text().splitlines()[0].removeprefix("// ")
                rows.append(f"| [{starter.stem}](../{starter.relative_to(ROOT)}) | {goal} |")
        self.assertEqual(re.findall(r"(?m)^\| \[\d+_.*", (ROOT / "docs/exercises.md").read_text()), rows)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)", page.read_text()):
                path = page.parent / target if target else page
                self.assertTrue(path.exists(), f"{page}: {target}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings])

    def test_every_record_key_is_in_the_reference(self):
        reference = (ROOT / "docs/reference.md").read_text()
        sources = [
            path
            for path in [*ROOT.glob("ch*/*.*"), *ROOT.glob("ch*/support/*"), *ROOT.glob("common/*/*.h")]
            if path.stem != "deviceQuery"
        ]
        keys = {key for path in sources for key in re.findall(r'record\w+\(&?record, "(\w+)"', path.read_text())}
        self.assertIn("kernel_ms", keys)
        self.assertEqual({key for key in keys if f"`{key}`" not in reference}, set())


class CommandsOnGpu(InACheckout, GpuCase):
    def test_commands(self):
        self.run_pages(on_gpu=True)
