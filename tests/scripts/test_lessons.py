"""The lesson pages, against the sources, pictures and glossary that they rest on."""

import re

from support import ROOT, Case, program
from test_docs import changed_file, fences, lines_pattern

LESSONS = sorted(ROOT.glob("ch*/*.md"))


def section(page, anchor):
    for heading, body in re.findall(r"(?ms)^## ([^\n]*)\n(.*?)(?=^## |\Z)", page.read_text()):
        if heading.lower().replace(" ", "-") == anchor:
            return body
    raise AssertionError(f"{page} has no section {anchor}")


class Pages(Case):
    def test_code_is_taken_from_its_source(self):
        for page in LESSONS:
            kinds = set()
            for (kind, *names), body in fences(page):
                kinds.add(kind)
                with self.subTest(page=page.parent.name, code=body[:70]):
                    self.assertIn(kind, ("sh", "console", "cuda", "python", "diff"))
                    if kind in ("cuda", "python"):
                        self.assertRegex((page.parent / names[0]).read_text(), lines_pattern(body.splitlines()))
                    elif kind == "diff":
                        changed_file(page.parent / names[0], body)
            self.assertIn("cuda", kinds)

    def test_no_run_is_in_view_between_a_prediction_and_its_answer(self):
        for page in LESSONS:
            for question in page.read_text().split("**Predict.**")[1:]:
                self.assertIn("<details>", question)
                self.assertNotRegex(question.split("<details>")[0], r"```console|\n## ", page)

    def test_drift_is_noticed(self):
        pattern = lines_pattern(["int i = 1;", "...", "i++;"])
        self.assertRegex("{\n    int i = 1;\n    f();\n    i++;\n}\n", pattern)
        self.assertNotRegex("{\n    int i = 2;\n    i++;\n}\n", pattern)
        self.assertNotRegex("{\n    // int i = 1;\n    i++;\n}\n", pattern)

    def test_maps_are_what_the_program_draws(self):
        """A picture's title is the command that draws it."""
        drawn = [(page, *image) for page in LESSONS for image in re.findall(r'\((\S+\.svg) "(.*)"\)', page.read_text())]
        self.assertTrue(drawn)
        for page, picture, command in drawn:
            name, *options = command.split()
            self.call(program(name), *options, "--svg", "new.svg")
            self.assertEqual((self.folder / "new.svg").read_text(), (page.parent / picture).read_text(), command)

    def test_timed_programs_point_to_a_recorded_run(self):
        for source in ROOT.glob("ch*/*.cu"):
            text = source.read_text()
            if re.search(r"TIME_ON_|cpuSecond", text):
                page, anchor = re.search(r"(ch\w+/\w+\.md)#([\w-]+)", text).groups()
                self.assertRegex(section(ROOT / page, anchor), r"```console gpu\n\$ .*\n.*NVIDIA", source)

    def test_terms_are_in_the_glossary(self):
        rows = re.findall(r"(?m)^\| (.*?) \|", (ROOT / "docs/glossary.md").read_text())
        known = {term.lower() for row in rows for term in row.split(", ")} | {"bold"}
        for page in LESSONS:
            for term in re.findall(r"\*\*([^*]+)\*\*", page.read_text()):
                term = " ".join(term.lower().split())
                if not re.match(r"predict|the usual mistake|what to see|step \d", term):
                    self.assertTrue({term, term.removesuffix("s")} & known, f"{page}: {term}")
