"""Matrix Market files as people have them, and files that are none."""

import gzip
import random

from support import Case, program

BANNER = "%%MatrixMarket matrix coordinate"
# A path of six vertices, and a loop at its start.
ENTRIES = ["1 1 2.5", "2 1 -1", "3 2 1e-3", "4 3 7", "5 4 .25", "6 5 -3E+2"]
CLEAN = f"{BANNER} real symmetric\n6 6 6\n" + "\n".join(ENTRIES) + "\n"
SHOW = """#include "../ch15_irregular/support/matrixMarket.h"
int main(int, char **argv)
{
    Csr A = readMatrixMarket(argv[1]);
    for (int row = 0; row < A.rows; row++)
        for (int e = A.rowStarts[row]; e < A.rowStarts[row + 1]; e++)
            printf("%d,%d=%g ", row, A.columns[e], A.values[e]);
}
"""


class OwnMatrix(Case):
    def run_on(self, content, name="sparseProduct", status=0):
        return self.call(
            program(name), "--repeat", 1, "--matrix", self.write("my a.mtx", content), status=status, timeout=60
        )

    def test_each_form_gives_the_same_matrix(self):
        shuffled = random.Random(1).sample(ENTRIES, 6)
        forms = {
            "clean": CLEAN,
            "Notepad": "\ufeff" + CLEAN.replace("\n", "\r\n"),
            "CR, and no last one": CLEAN.replace("\n", "\r")[:-1],
            "PowerShell": CLEAN.replace("\n", "\r\n").encode("utf-16"),
            "comments and empty lines": CLEAN.replace("\n", f"\n\n% M\u00fcller {'x' * 2000}\n \t\n"),
            "capitals and tabs": CLEAN.upper().replace(" ", "\t"),
            "commas": CLEAN.replace(" ", ","),
            "Fortran": CLEAN.replace("E+", "D+").replace("\n", "\n   "),
            "any order": f"{BANNER} real symmetric\n6 6 6\n" + "\n".join(shuffled),
            "the upper half": CLEAN.replace("2 1 -1", "1 2 -1"),
            "a pattern": f"{BANNER} pattern symmetric\n6 6 6\n" + "\n".join(entry[:3] for entry in ENTRIES),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assertIn("6 x 6, with 11 entries. The longest row has 2", self.run_on(content).stdout)
                self.assertIn("reaches 6 in 6 levels", self.run_on(content, "graphSearch").stdout)

    def test_the_values_and_their_mirror_images(self):
        self.write("show.cu", SHOW)
        show = self.compile("cpu", self.folder / "show.cu")
        for kind, body, expected in [
            ("integer skew-symmetric", "3 3 2\n3 2 5\n2 1 -4\n", "0,1=4 1,0=-4 1,2=-5 2,1=5"),
            ("real symmetric", "2 2 2\n2 1 1.5D1\n2 2 -.5\n", "0,1=15 1,0=15 1,1=-0.5"),
            ("pattern general", "3 4 2\n3 4\n1 2\n", "0,1=1 2,3=1"),
        ]:
            self.assertEqual(self.call(show, self.write("a.mtx", f"{BANNER} {kind}\n{body}")).stdout.strip(), expected)

    def test_odd_shapes(self):
        long_row = "".join(f"2 {col + 1} {col % 7 - 3.1}\n" for col in range(9000))
        for sizes in "1 1 0\n", "5000 3 2\n4999 3 1\n4999 3 2\n", f"3 9000 9000\n{long_row}":
            self.assertEqual(self.run_on(f"{BANNER} real general\n{sizes}").stdout.count("verified"), 3)

    def test_a_bad_file_is_named_with_its_line(self):
        for content, message in [
            ("", "should begin like"),
            (gzip.compress(CLEAN.encode()), "compressed"),
            (CLEAN.replace("coordinate", "array"), ":1: it has 'matrix array'"),
            (CLEAN.replace("real", "complex"), ":1: 'complex'"),
            (CLEAN.replace("symmetric", "hermitian"), ":1: 'hermitian'"),
            (CLEAN.replace("6 6 6", "6 7 6"), ":2: a symmetric matrix must be square"),
            (CLEAN.replace("6 6 6", "6 6 400000000"), ":2: the file's .* bytes cannot hold"),
            (CLEAN.replace("6 6 6", "99999999999 6 6"), ":2: the rows should be from 1"),
            (CLEAN.replace("6 6 6", "6 6 7"), "ends after 6 of its 7"),
            (CLEAN.replace("6 6 6", "6 6 5"), ":8: it goes on"),
            (CLEAN.replace("4 3 7", "0 3 7"), ":6: the row should be from 1 to 6"),
            (CLEAN.replace("4 3 7", "4 3"), ":6: expected a row, a column and a value"),
            (CLEAN.replace("2.5", "2,5"), ":3: '2,5' is not a number"),
            (CLEAN.replace("2.5", "1e39"), ":3: a float cannot hold"),
            (CLEAN.replace("2.5", "nan"), ":3: a float cannot hold"),
            (CLEAN.replace("4 3 7", "1 2 -1"), "mirror image"),
            (CLEAN.replace("symmetric", "skew-symmetric"), ":3: .* only zeros on its diagonal"),
        ]:
            with self.subTest(message):
                self.assertRegex(self.run_on(content, status=2).stderr, f"my a.mtx.*{message}")
        self.assertIn("must be square", self.run_on(f"{BANNER} real general\n2 3 0\n", "graphSearch", 2).stderr)
