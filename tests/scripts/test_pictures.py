"""blurImage with a user's own picture: PGM files as editors save them, and files that are none."""

import random

from support import Case, program

NX, NY = 7, 5
BELL = (1, 4, 6, 4, 1)
# It begins with what would be blanks and a comment in the header.
PIXELS = [10, 13, 32, 35, *random.Random(1).choices(range(256), k=NX * NY - 4)]


def blurred(pixels):
    def at(x, y):
        return pixels[min(max(y, 0), NY - 1) * NX + min(max(x, 0), NX - 1)]

    def total(x, y):
        return sum(BELL[j] * BELL[i] * at(x + i - 2, y + j - 2) for j in range(5) for i in range(5))

    return [(total(x, y) + 128) // 256 for y in range(NY) for x in range(NX)]


def binary(pixels, white=255):
    return b"P5\n%d %d\n%d\n" % (NX, NY, white) + b"".join(p.to_bytes(1 + (white > 255), "big") for p in pixels)


def text(pixels, between=" "):
    return f"P2\n{NX} {NY}\n255\n{between.join(map(str, pixels))}\n".encode()


class OwnPicture(Case):
    def blur(self, *options, status=0):
        return self.call(program("blurImage"), "--repeat", "1", *options, status=status)

    def test_each_form_gives_the_same_picture(self):
        forms = {
            "binary": binary(PIXELS),
            "a comment": binary(PIXELS).replace(b"P5\n", b"P5\n# Created by an editor, 2 x 2\n"),
            "one line": b"P5 7 5 255 " + bytes(PIXELS),
            "a CRLF header": b"P5\r\n7 5\r\n255\r\n" + bytes(PIXELS),
            "a last line end": binary(PIXELS) + b"\n",
            "text": text(PIXELS),
            "a number a line": text(PIXELS, "\n\n"),
            "tabs, no last line end": text(PIXELS, "\t")[:-1],
            "comments among the pixels": text(PIXELS, " # note\n"),
            "Notepad": b"\xef\xbb\xbf" + text(PIXELS, "\n").replace(b"\n", b"\r\n"),
            "CR": text(PIXELS, "\n").replace(b"\n", b"\r"),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.blur("--image", self.write("my photo.PGM", content), "--out", "out.pgm")
                self.assertEqual((self.folder / "out.pgm").read_bytes(), binary(blurred(PIXELS)))

    def test_sixteen_bits(self):
        deep = [257 * pixel for pixel in PIXELS]
        self.blur("--image", self.write("in.pgm", binary(deep, 65535)), "--out", "out.pgm")
        self.assertEqual((self.folder / "out.pgm").read_bytes(), binary(blurred(deep), 65535))

    def test_its_own_picture_can_be_read_back(self):
        self.blur("--nx", "33", "--ny", "9", "--before", "before.pgm", "--out", "after.pgm")
        self.blur("--image", "before.pgm", "--out", "again.pgm")
        before, after, again = ((self.folder / f"{name}.pgm").read_bytes() for name in ("before", "after", "again"))
        self.assertEqual(again, after)
        self.assertNotEqual(before, after)

    def test_bad_files_are_named(self):
        for content, cause in [
            (b"", "not a grey PGM"),
            (b"\x89PNG\r\n\x1a\n", "not a grey PGM"),
            (b"P6\n1 1\n255\nrgb", "not a grey PGM"),
            (b"P5\n7", "cut off"),
            (binary(PIXELS)[:-1], "cut off"),
            (text(PIXELS[:-1]), "cut off"),
            (b"P5\n1000000 1000000\n255\nabc", "cut off"),
            (b"P5\n0 5\n255\n", "the width"),
            (b"P5\n7 99999999999999999999\n255\n", "the height"),
            (b"P2\n1 1\n70000\n1", "white"),
            (b"P2\n2 1\n9\n1 10", "from 0 to 9"),
            (b"P2\n2 1\n9\n1 -1", "from 0 to 9"),
            (b"P5\n1 1\n9\nz", "brighter"),
            (text([*PIXELS, 1]), "goes on"),
        ]:
            with self.subTest(content[:20]):
                self.write("bad.pgm", content)
                message = self.blur("--image", "bad.pgm", "--out", "out.pgm", status=2).stderr
                self.assertRegex(message, f"'bad.pgm': .*{cause}")
                self.assertFalse((self.folder / "out.pgm").exists())
        self.assertIn("'none.pgm': No such file", self.blur("--image", "none.pgm", status=2).stderr)
        self.assertIn("not an ordinary file", self.blur("--image", ".", status=2).stderr)

    def test_nothing_of_the_users_is_overwritten(self):
        picture, notes = self.write("in.pgm", binary(PIXELS)), self.write("notes.txt", "mine")
        (self.folder / "soft.pgm").symlink_to(picture)
        self.call("ln", picture, "hard.pgm")
        for option in ("--out", "--before"):
            for name in ("in.pgm", "./in.pgm", picture, "soft.pgm", "hard.pgm", notes):
                self.assertIn("would write over", self.blur("--image", "in.pgm", option, name, status=2).stderr)
        self.assertEqual((picture.read_bytes(), notes.read_text()), (binary(PIXELS), "mine"))
