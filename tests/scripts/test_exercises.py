"""Each starter fails for its own reason, each solution passes, and the command behaves."""

import json
import re
import shutil
import subprocess

from chapters import REASONS, STARTERS, solution_of
from support import BUILD, DRIVER, PRIMER, ROOT, Case, GpuCase, unpack_stored_course

STORED = ROOT / "tests/stored/my-exercises"


def text_of(top, folder):
    return "".join(path.read_text() for path in (top / folder).rglob("*.h"))


class Grading:
    def grade(self, files):
        for path in files:
            shutil.copy(path, self.folder)
        only = ",".join(path.stem for path in files)
        words = ["--json", "--dir", ".", self.switch, "--timeout", "120", "--only", only]
        records = [json.loads(line) for line in self.call(PRIMER, "grade", *words, status=None).stdout.splitlines()]
        self.assertEqual([record["exercise"] for record in records], [path.stem for path in files])
        return records

    def test_solutions_pass(self):
        # On the emulator, Stored grades those that have not changed since.
        graded = {path.read_text() for path in STORED.iterdir() if self.switch == "--cpu"}
        solutions = [path for path in map(solution_of, STARTERS) if path.read_text() not in graded]
        for record in self.grade(solutions):
            self.assertEqual(record["status"], "passed", record)
            self.assertNotIn("warning", record["message"])

    def test_starters_fail_for_the_intended_reason(self):
        def check(_, starter):
            words = ["--json", "--dir", starter.parent, self.switch, "--timeout", "120"]
            return json.loads(self.call(PRIMER, "exercise", "check", starter.stem, *words, status=1).stdout)

        for starter, record in self.side_by_side(check, STARTERS):
            with self.subTest(starter.stem):
                self.assertEqual(record["status"], "failed", record)
                self.assertRegex(record["message"], re.compile(REASONS[starter.stem.split("_")[1]][self.reason], re.S))


class OnEmulator(Grading, Case):
    switch, reason = "--cpu", 0


class OnGpu(Grading, GpuCase):
    switch, reason = "--gpu", -1


class Stored(Case):
    def test_the_answers_of_earlier_releases_still_pass(self):
        output = self.call(PRIMER, "grade", "--json", "--dir", STORED, "--only", "1-36", "--timeout", "120").stdout
        self.assertNotIn("warning", output)
        passed = {record["exercise"] for record in map(json.loads, output.splitlines()) if record["status"] == "passed"}
        self.assertEqual(passed, {path.stem for path in STORED.iterdir()})
        self.assertEqual(len(passed), 36)

    def test_an_exercise_set_of_format_1_still_proves(self):
        self.assertIn("1 of 1", self.call(PRIMER, "exercise", "prove", "--set", ROOT / "tests/stored/set").stdout)

    def test_stored_checks_find_every_helper(self):
        """A set that was copied from the course's own checks. These few use all the helpers that any did."""
        unpack_stored_course(self.folder)
        sets = {path.parent for path in self.folder.glob("course/ch*/exercises/*.cu")}
        definition = r"(?m)^(?:static inline [^(\n]*\b(?=\w+\()|#define |PRIMER_DEFINE_CHECK\()(\w+)"
        helpers = set(re.findall(definition, text_of(self.folder, "course/common")))
        uses = {
            (folder, check.stem): helpers & set(re.findall(r"\w+", check.read_text()))
            for folder in sorted(sets)
            for check in sorted(folder.glob("checks/[0-9]*.h"))
        }
        chosen, missing = [], set().union(*uses.values())
        self.assertLessEqual({"scrambleBits", "timerStart", "checkResultInt", "usedTensorCores"}, missing)
        while missing:
            chosen.append(max(uses, key=lambda one: len(uses[one] & missing)))
            missing -= uses[chosen[-1]]
        chosen.append((self.folder / "course/docs/assignment", "01_tiledProduct"))

        def grade(_, one):
            return self.call(PRIMER, "grade", "--set", one[0], "--only", one[1], "--dir", one[0] / "solutions")

        self.assertIn("10 of 10 points", self.side_by_side(grade, chosen)[-1][1].stdout)


class Script(Case):
    def exercise(self, *words, status=0):
        return self.call(PRIMER, "exercise", *words, status=status, env={"PRIMER_EXERCISE_DIR": self.folder / "mine"})

    def attempt(self, body, status):
        text = solution_of(STARTERS[0]).read_text().replace("C[i] = A[i] + B[i];", body)
        self.write(f'a "b"/{STARTERS[0].name}', text)
        record = json.loads(self.exercise("check", "1", "--json", "--dir", 'a "b"', "--timeout", "2", status=1).stdout)
        self.assertEqual(record["status"], status, record)
        return record["message"]

    def test_progress_never_overwrites(self):
        self.assertEqual(self.exercise().stdout.count("todo "), len(STARTERS))
        solved = solution_of(STARTERS[0]).read_text() + "// mine\n"
        path = self.write(f"mine/{STARTERS[0].name}", solved)
        listed = self.exercise().stdout
        self.assertIn(f"1 of {len(STARTERS)} passed", listed)
        self.assertRegex(listed, r"\ALesson 1\. .* \(ch02_programming_model/\): 1 of 13\n  passed +01_")
        self.assertRegex(listed, r"\n\nLesson 2\. Timing \(ch02_timing/\): 0 of 4\n  todo +06_")
        self.assertRegex(listed, r"Next: edit .*02_guard.cu, and run .*exercise check 2\n\Z")
        self.assertRegex(self.exercise("check", status=1).stdout, "(?s)^02_guard.*primer exercise map 02_guard")
        self.assertEqual(path.read_text(), solved)

    def test_a_map_is_suggested_only_if_a_kernel_touched_memory(self):
        for name, drawable in [("deviceLimits", False), ("silentLaunch", False), ("rowMajor", True)]:
            self.assertEqual("Picture:" in self.exercise("check", name, status=1).stdout, drawable, name)

    def test_the_list_follows_the_lessons(self):
        names = [json.loads(line)["exercise"] for line in self.exercise("list", "--json").stdout.splitlines()]
        lessons = re.findall(r"(?m)^ch\S+(.*)", (ROOT / "course.txt").read_text())
        self.assertEqual(
            [int(name.split("_")[0]) for name in names], [int(number) for number in " ".join(lessons).split()]
        )
        self.assertEqual(sorted(names), sorted(starter.stem for starter in STARTERS))

    def test_a_typo_gets_the_compilers_words_and_no_others(self):
        text = solution_of(STARTERS[0]).read_text().replace("B[i];", "b[i];")
        line = next(number for number, each in enumerate(text.splitlines(), 1) if "b[i]" in each)
        self.write(f"typo/{STARTERS[0].name}", text)
        for compiler in filter(shutil.which, ("g++", "clang++")):
            tools = self.folder / compiler / "tools"
            shutil.copytree(BUILD / "tools", tools, ignore=shutil.ignore_patterns("precompiled"))
            shutil.copy(BUILD / "primer-settings.txt", tools.parent)
            (tools / "primer-nvcc").write_text(f'#!/bin/sh\nexec "{DRIVER}" -ccbin {compiler} "$@"\n')
            record = self.call(tools / "primer", "exercise", "check", 1, "--json", "--dir", "typo", status=1).stdout
            heading = r"typo/01_vectorAdd.cu: In kernel 'sumArrays':\n" if compiler == "g++" else ""
            self.assertRegex(
                json.loads(record)["message"],
                rf"\A{heading}typo/01_vectorAdd.cu:{line}:\d+: error: .*\bb\b.*\n"
                r"[ \d|]*C\[i\] = A\[i\] \+ b\[i\];\n[ |]*\^(\n1 error generated.)?\Z",
            )

    def test_mutants_show_a_hole_in_a_set(self):
        self.exercise("new", "twice", "--set", "week")
        prove = ["prove", "--mutants", "--set", "week"]
        self.assertRegex(self.exercise(*prove).stdout, r"[1-9]\d* fail, 0 are listed as harmless, and 0 pass")
        check = self.folder / "week/checks/01_twice.h"
        check.write_text(re.sub(r"(?s)(shapes\[\] = ).*?;", r"\1{{64, 1, 32}};", check.read_text()))
        entries = re.findall(r"(?m)^01_twice: .*", self.exercise(*prove, status=1).stdout)
        self.assertTrue([entry for entry in entries if "if (true)" in entry], entries)
        self.write("week/solutions/harmless.txt", "\ufeff" + "".join(f"{each}\r\n  Why.\r\n" for each in entries))
        self.assertIn(f"{len(entries)} are listed as harmless", self.exercise(*prove).stdout)

    def test_a_map_marks_the_wrong_results(self):
        self.write(
            f"wrong/{STARTERS[0].name}", solution_of(STARTERS[0]).read_text().replace("B[i];", "B[i] * (i != 9);")
        )
        picture = self.exercise("map", 1, "--dir", "wrong", status=1).stdout.split("The wrong results")[1]
        self.assertRegex(picture, r"\| ?1 +# +1 ")
        self.assertIn("# wrong result: 1", picture)

    def test_only(self):
        lines = self.exercise("list", "--json", "--only", "8, 2-3,guard").stdout.splitlines()
        self.assertEqual([json.loads(line)["exercise"][:2] for line in lines], ["02", "03", "08"])
        for only, words in [("5-1", "backwards"), ("1-999", "'999'"), ("1,x", "'x'"), (",", "such as 1-5,8")]:
            self.assertIn(words, self.exercise("list", "--only", only, status=2).stderr)

    def test_watch_checks_each_save_and_moves_on(self):
        self.exercise()
        command = [
            "timeout",
            "120",
            PRIMER,
            "exercise",
            "watch",
            "--json",
            "--only",
            "1,3",
            "--dir",
            self.folder / "mine",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watcher:
            for starter in (STARTERS[0], STARTERS[2]):
                self.assertRegex(watcher.stdout.readline(), f'{starter.stem}.*"status":"failed"')
                shutil.copy(solution_of(starter), self.folder / "mine")
                self.assertRegex(watcher.stdout.readline(), f'{starter.stem}.*"status":"passed"')
        self.assertEqual(watcher.returncode, 0)

    def test_a_constant_answer_fails(self):
        self.assertIn("elements differ", self.attempt("C[i] = 1.0f;", "failed"))

    def test_an_endless_loop_times_out(self):
        """It works, since on a busy machine the emulator would name a loop that only waits before its time is up."""
        loop = "for (unsigned n = 0; A[i] >= 0; n++) C[i] = n;"
        self.assertIn("Stopped after 2 seconds", self.attempt(loop, "timeout"))

    def test_compile_errors_stay_text(self):
        self.assertIn(r'"a\b"', self.attempt('\n#error "a\\b"\n', "error"))

    def test_a_compile_error_shows_the_students_line(self):
        self.write(f"R&D/{STARTERS[0].name}", STARTERS[0].read_text().replace("int i = 0;", "int i = oops;"))
        output = self.exercise("check", "1", "--dir", "R&D", status=1).stdout
        self.assertRegex(output, r"(?m)^R&D/01_vectorAdd.cu:8:.*oops.*\n.*int i = oops;")

    def test_a_file_without_its_check_fails(self):
        self.write(f"theirs/{STARTERS[0].name}", "int main() { return 0; }")
        records = self.call(PRIMER, "grade", "--json", "--dir", "theirs", status=1).stdout.splitlines()
        self.assertEqual([json.loads(line)["status"] for line in records[:2]], ["error", "missing"])
        self.assertEqual(len(list((self.folder / "theirs").iterdir())), 1)

    def test_hints_and_map(self):
        for starter in STARTERS:
            self.assertTrue((starter.parent / "hints" / f"{starter.stem}.txt").read_text().strip())
        self.assertNotIn("Hint 2", self.exercise("hint", "guard").stdout)
        self.assertRegex(self.exercise("hint", "guard", "2").stdout, "(?s)Hint 2.*exercise solution 02_guard")
        self.assertEqual(self.exercise("solution", "2").stdout, solution_of(STARTERS[1]).read_text())
        self.assertIn("primer grade", self.exercise("grade", status=2).stderr)
        self.assertRegex(self.exercise("map", "rowMajor", status=1).stdout, "written twice: 7\n.*missed: 8")
        self.assertIn("no exercise is called '999'", self.exercise("check", "999", status=2).stderr)
