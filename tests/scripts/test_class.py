"""An instructor's day: downloads as they come, bad submissions, a set of their own, Gradescope."""

import csv
import glob
import io
import json
import os
import shutil
import signal
import subprocess
import time
import zipfile
from pathlib import Path

from chapters import STARTERS, answer
from cuda_primer.classroom.downloads import read_download
from cuda_primer.classroom.students import sort_by_student
from cuda_primer.classroom.submissions import gather
from support import OWN_BUILD, PRIMER, Case

CEILING = "(n + threadsInBlock - 1) / threadsInBlock"
ONE, RIGHT = answer(1)
THREE = answer(3)[0]
TWO_EXERCISES = {path.stem: path for path in STARTERS[:2]}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def running_from(folder):
    """The processes whose working folder lies in this one."""
    places = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            places.append(os.readlink(link))
        except OSError:
            continue
    return [place for place in places if place.startswith(str(folder))]


class Placing(Case):
    def place(self, files):
        """Each student's files, and the strays' reasons. A zip and a folder must give the same."""
        shutil.rmtree(self.folder / "d", ignore_errors=True)
        for name, content in files.items():
            os.utime(self.write(f"d/{name}", content), (0, 0))
        of_folder = self.read(self.folder / "d")
        self.assertEqual(self.read(self.write("d.zip", zipped(files))), of_folder)
        return of_folder

    def read(self, download):
        students, strays = sort_by_student(read_download(download), TWO_EXERCISES)
        work = {}
        for student, entries in students.items():
            submission = gather(student, entries, TWO_EXERCISES)
            work[student.name, student.id] = {
                name.removeprefix("a/b/"): text.decode() for name, text in submission.files.items()
            }
            strays += submission.strays
        return work, {stray.path: stray.reason.split(",")[0] for stray in strays}

    def test_canvas(self):
        work, strays = self.place(
            {
                "lovelaceada_11_501_01_vectorAdd.cu": "old",
                "lovelaceada_11_502_01_VECTORADD-1.CU": '#include "lib/Mine.h"',
                "lovelaceada_11_503_mine-2.h": "header",
                "o_neilbo_LATE_12_504_02_guard (1).cu": "late",
                "lovelaceada_13_505_work.zip": zipped({"hw/guard.cu": "namesake", "__MACOSX/hw/._guard.cu": ""}),
                "chenli_14_506_report.pdf": "",
                "notes.txt": "",
            }
        )
        self.assertEqual(
            work,
            {
                ("lovelaceada", "11"): {ONE: '#include "lib/Mine.h"', "lib/Mine.h": "header"},
                ("lovelaceada", "13"): {"02_guard.cu": "namesake"},
                ("o_neilbo", "12"): {"02_guard.cu": "late"},
                ("chenli", "14"): {},
            },
        )
        self.assertEqual(set(strays), {"lovelaceada_11_501_01_vectorAdd.cu", "chenli_14_506_report.pdf", "notes.txt"})

    def test_moodle_inside_a_folder(self):
        work, strays = self.place(
            {
                f"CS1/Jose\u0301 Díaz_7_assignsubmission_file_/deep/er/{ONE}": "a",
                f"CS1/李 明_8_assignsubmission_file/{ONE}": "b",
                f"CS1/Cy Ng_9_assignsubmission_file_{ONE}": "c",
                "CS1/.DS_Store": "",
            }
        )
        self.assertEqual(work, {("José Díaz", "7"): {ONE: "a"}, ("李 明", "8"): {ONE: "b"}, ("Cy Ng", "9"): {ONE: "c"}})
        self.assertEqual(strays, {})

    def test_a_wrapper_is_told_from_a_class_of_one(self):
        self.assertEqual(set(self.place({f"x/y/ada/{ONE}": "", f"x/y/bo/{ONE}": ""})[0]), {("ada", ""), ("bo", "")})
        self.assertEqual(set(self.place({f"ada/one/{ONE}": "", "ada/two/02_guard.cu": ""})[0]), {("ada", "")})

    def test_a_whole_checkout(self):
        work, strays = self.place(
            {
                f"ada/ch/exercises/{ONE}": STARTERS[0].read_text(),
                f"ada/ch/exercises/solutions/{ONE}": RIGHT,
                f"ada/my/own/work/here/{ONE}": "mine",
                f"bo/{ONE}": "bo",
            }
        )
        self.assertEqual(work["ada", ""], {ONE: "mine"})
        self.assertEqual(len(strays), 2)

    def test_hostile_zips_cost_only_their_owner(self):
        nested = zipped({"a.zip": zipped({"b.zip": zipped({ONE: ""})})})
        files = {
            f"../{ONE}": "",
            f"/tmp/{ONE}": "",
            f"big/{ONE}": bytes(1 << 24),
            "deep/x.zip": nested,
            "torn/x.zip": "PK",
        }
        files |= {f"up/{ONE}": '#include "../../../x.h"\n#include "/x.h"', "up/x.h": "", f"good\\{ONE}": "ok"}
        work, strays = self.read(self.write("d.zip", zipped(files)))
        self.assertEqual({name: set(files) for (name, _), files in work.items() if files}, {"good": {ONE}, "up": {ONE}})
        self.assertRegex(" ".join(strays.values()), "leads out.*leads out.*limit of 1 MiB.*too many.*not a zip")

    def test_links_are_not_followed(self):
        self.write("d/ada/notes", "")
        (self.folder / "d/ada" / ONE).symlink_to(STARTERS[0])
        self.assertIn("link", self.read(self.folder / "d")[1][f"ada/{ONE}"])


class Grading(Case):
    def grade(self, *options, status=1):
        (self.folder / "tmp").mkdir(exist_ok=True)
        return self.call(PRIMER, "grade", "--class", *options, status=status, env={"TMPDIR": self.folder / "tmp"})

    def test_gradebook_table_and_feedback(self):
        own = answer(1, ("__global__", '#include "mine.h"\n__global__'), ("A[i] + B[i]", "ADD(A[i], B[i])"))[1]
        self.write(
            "all.zip",
            zipped(
                {
                    f"=SUM(A1), Zoë_7_assignsubmission_file/{ONE}": own.encode("utf-16"),
                    "=SUM(A1), Zoë_7_assignsubmission_file/mine.h": "#define ADD(a, b) (a + b)",
                    f"Bo_8_assignsubmission_file/{ONE}": STARTERS[0].read_text(),
                    f"Bo_8_assignsubmission_file/checks/{ONE[:-2]}h": "int main() {}",
                }
            ),
        )
        text = self.grade("all.zip", "--only", "1,3", "--csv").stdout
        self.assertEqual(
            list(csv.reader(text.splitlines())),
            [
                ["\ufeffstudent", "id", "01_vectorAdd", "03_ceilingDivision", "total"],
                ["'=SUM(A1), Zoë", "7", "1", "0", "1"],
                ["Bo", "8", "0", "0", "0"],
            ],
        )
        precious = self.write("out/Bo_8.txt", "mine")
        result = self.grade("all.zip", "--only", "1", "--feedback", "out")
        self.assertRegex(result.stdout, r"(?s)Bo \(8\) +X +0 of 1.*1 of 2 passed\s+1: the starter")
        self.assertRegex(result.stderr, "(?s)checks/01_vectorAdd.h: is none.*Checked 2 of 2")
        self.assertRegex((self.folder / "out/Bo_8_.txt").read_text(), r"(?m)^31 of 32 elements differ")
        self.assertEqual(precious.read_text(), "mine")
        edited = self.write("out/Bo_8_.txt", (self.folder / "out/Bo_8_.txt").read_text() + "See me.")
        self.grade("all.zip", "--only", "1", "--feedback", "out")
        self.assertEqual((len(list(edited.parent.iterdir())), edited.read_text()[-7:]), (4, "See me."))

    def test_one_bad_submission_costs_only_its_own_mark(self):
        deeds = {
            "loop": ("for (volatile int i = 0;;) i = 0;", "timeout", "after 5 seconds of work"),
            "output": ('for (;;) printf("%99999d", 1);', "failed", "over 64 MiB"),
            "forks": (
                "for (int i = 0; i < 99; i++) if (!fork()) { setsid(); sleep(99); _exit(0); } sleep(99);",
                "failed",
                "32 processes",
            ),
            "daemon": ("if (!fork()) { setsid(); if (!fork()) sleep(99); _exit(0); }", "passed", "right"),
            "reads": ('if (getchar() != EOF) abort(); fclose(fopen("litter", "w"));', "passed", "right"),
        }
        for name, (deed, _, _) in deeds.items():
            self.write(
                f"class/{name}/{THREE}",
                answer(3, ("return " + CEILING, f"static int once; if (!once++) {{ {deed} }} return {CEILING}"))[1],
            )
        before = sorted((self.folder / "class").rglob("*"))
        records = [
            json.loads(line)
            for line in self.grade("class", "--only", "3", "--json", "--timeout", "5").stdout.splitlines()
        ]
        self.assertEqual([record["student"] for record in records], sorted(deeds))
        for record in records:
            self.assertEqual(record["status"], deeds[record["student"]][1], record)
            self.assertIn(deeds[record["student"]][2], record["message"])
            self.assertEqual(record["file"], f"{record['student']}/{THREE}")
        self.assertEqual(sorted((self.folder / "class").rglob("*")), before)
        self.assertEqual((running_from(self.folder), list((self.folder / "tmp").iterdir())), ([], []))

    def test_a_memory_hog(self):
        hog = "for (int i = 0; i < 3000; i++) { void *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }"
        hog += "sleep(99); return 1"
        self.write(f"class/hog/{THREE}", answer(3, ("return " + CEILING, hog))[1])
        self.assertIn("over 2048 MiB", self.grade("class", "--only", "3", "--json", "--timeout", "90").stdout)

    def test_an_interruption_leaves_nothing_running(self):
        self.write(
            f"class/ada/{THREE}",
            answer(3, ("return " + CEILING, 'fclose(fopen("begun", "w")); fork(); sleep(99); return 1'))[1],
        )
        command = [PRIMER, "grade", "--class", self.folder / "class", "--only", "3"]
        with subprocess.Popen(
            command, env={**os.environ, "TMPDIR": str(self.folder)}, stderr=subprocess.DEVNULL
        ) as grading:
            # Folders come and go meanwhile, which Path.glob does not put up with.
            while grading.poll() is None and not glob.glob(f"{self.folder}/primer.*/**/begun", recursive=True):
                time.sleep(0.1)
            grading.send_signal(signal.SIGTERM)
        self.assertEqual((grading.returncode, running_from(self.folder)), (130, []))

    def test_bad_input(self):
        self.write(f"class/ada/{ONE}", RIGHT)
        self.write("torn.zip", "PK")
        for words, message in [
            (["absent"], "no such folder or zip"),
            (["torn.zip"], "is not a zip"),
            (["class/ada"], "neither a folder for each student"),
            (["class", "--feedback", "class/notes"], "among the submissions"),
            (["class", "--jobs", "0"], "--jobs '0'"),
            (["class", "--json", "--csv"], "choose one"),
        ]:
            self.assertIn(message, self.grade(*words, status=2).stderr)


class OwnSet(Case):
    def exercise(self, *words, status=0):
        env = {"PRIMER_EXERCISE_DIR": self.folder / "mine"}
        return self.call(PRIMER, "exercise", *words, "--set", "my set, é", status=status, env=env)

    def test_every_command(self):
        self.exercise("new", "first")
        self.assertIn("02_second.cu", self.exercise("new", "second").stdout)
        self.assertIn("has 01_first already", self.exercise("new", "First", status=2).stderr)
        self.assertIn("a name is a letter", self.exercise("new", "../x", status=2).stderr)
        self.assertEqual(self.exercise().stdout.count("todo "), 2)
        self.assertIn("Hint 2", self.exercise("hint", "second", "2").stdout)
        self.assertIn("doubleAll writes C", self.exercise("map", "1", status=1).stdout)
        shutil.copytree(self.folder / "my set, é/solutions", self.folder / "class/ada")
        self.assertIn(
            "1 of 1", self.call(PRIMER, "grade", "--class", "class", "--only", "2", "--set", "my set, é").stdout
        )

        shutil.copy(self.folder / "class/ada/02_second.cu", self.folder / "my set, é")
        self.assertRegex(self.exercise("prove", status=1).stdout, "(?s)ok  01_first.*NO  02_second: the starter")
        shutil.copy(self.folder / "my set, é/01_first.cu", self.folder / "my set, é/solutions")
        self.assertIn("NO  01_first: the solution", self.exercise("prove", "--only", "1", status=1).stdout)


class Gradescope(Case):
    def test_as_the_service_runs_it(self):
        self.write("work.zip", zipped({ONE: RIGHT}))
        self.assertIn("left alone", self.call(PRIMER, "exercise", "gradescope", "work.zip", status=2).stderr)
        self.call(PRIMER, "exercise", "gradescope", "grader.zip", "--only", "1-3")
        top = self.folder / "autograder"
        with zipfile.ZipFile(self.folder / "grader.zip") as archive:
            self.assertEqual([name for name in archive.namelist() if "solutions/" in name], [])
            self.assertTrue(archive.getinfo("run_autograder").external_attr >> 16 & 0o100)
            archive.extractall(top / "source")
        shutil.copy(top / "source/run_autograder", top)
        self.write(f"autograder/submission/hw/{ONE}", RIGHT)
        self.write("autograder/submission/02_guard.cu", STARTERS[1].read_text())
        self.write("autograder/submission/essay.pdf", "")
        self.call("bash", top / "source/setup.sh", env=OWN_BUILD)
        self.call("bash", "run_autograder", cwd=top, env=OWN_BUILD)
        results = json.loads((top / "results/results.json").read_text())
        self.assertEqual(
            [(test["name"], test["score"], test["max_score"], test["status"]) for test in results["tests"]],
            [("01_vectorAdd", 1, 1, "passed"), ("02_guard", 0, 1, "failed"), ("03_ceilingDivision", 0, 1, "failed")],
        )
        self.assertIn("out-of-bounds", results["tests"][1]["output"])
        self.assertIn("essay.pdf", results["output"])
