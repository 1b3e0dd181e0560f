"""primer init, and the switches that an editor and a notebook build on."""

from support import PRIMER, ROOT, Case

HELLO = "ch02_programming_model/hello.cu"


def line_for(name, content):
    """As .primer-course has it: FNV-1a, and the name."""
    state = 0xCBF29CE484222325
    for byte in content.encode():
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return f"{state:016x} {name}\n"


class Folder(Case):
    def init(self):
        return self.call(PRIMER, "init", "my course").stdout

    def test_an_upgrade_replaces_only_what_the_student_has_not_changed(self):
        self.write("my course/.primer-course", line_for(HELLO, "old") + line_for("README.md", "old"))
        untouched = self.write(f"my course/{HELLO}", "old")
        changed = self.write("my course/README.md", "my notes")
        unlisted = self.write("my course/docs/maps.md", "mine")
        outside = self.write("elsewhere", "mine")
        (self.folder / "my course/docs/glossary.md").symlink_to(outside)
        self.assertRegex(self.init(), r"and 1 brought up to date.\nKept your README.md")
        answer = next(self.folder.glob("my course/my-exercises/01*"))
        answer.write_text("my answer")
        self.assertIn(" 0 files added, and 0 brought", self.init())
        self.assertEqual(untouched.read_text(), (ROOT / HELLO).read_text())
        kept = [path.read_text() for path in (changed, unlisted, outside, answer)]
        self.assertEqual(kept, ["my notes", "mine", "mine", "my answer"])

    def test_a_name_means_the_students_copy(self):
        self.init()
        self.write(f"my course/{HELLO}", 'int main(void) { puts("changed"); }\n')
        result = self.call("../scripts/primer", "run", "--cpu", "hello", cwd=self.folder / "my course/docs")
        self.assertEqual((result.stdout, result.stderr), ("changed\n", ""))

    def test_bad_folders(self):
        for words, cause in ([], "one folder"), ([ROOT], "the course itself"), ([self.write("f", "")], "cannot make"):
            self.assertIn(cause, self.call(PRIMER, "init", *words, status=2).stderr)

    def test_build_writes_a_program_and_never_over_a_source(self):
        source = self.write("mine.cu", "int main(void) { return CODE; }\n")
        self.call(PRIMER, "run", "--cpu", "-X=-DCODE=5", "--build", "new/program", source)
        self.call("new/program", status=5)
        for name in "mine.cu", "other.cu":
            self.call(PRIMER, "run", "--cpu", "-X=-DCODE=5", "--build", name, source, status=2)
        self.assertIn("CODE", source.read_text())
