"""threadMap's page, in a real browser with no network."""

from support import PRIMER, BrowserCase, program
from test_maps import FAULTY, TILES


class InChromium(BrowserCase):
    def setUp(self):
        super().setUp()
        self.call(program("threadMap"), "--nx", "16", "--ny", "9", "--block", "6x6", "--html", "map.html")
        self.page.goto((self.folder / "map.html").as_uri())
        self.panels = self.page.locator("section")

    def counts(self, selector):
        return [self.panels.nth(index).locator(f".cells {selector}").count() for index in range(3)]

    def test_pointer(self):
        boxes = [self.panels.nth(index).bounding_box() for index in range(3)]
        self.assertEqual(len({box["y"] for box in boxes}), 1)
        self.assertLessEqual(self.page.evaluate("document.documentElement.scrollHeight"), 1080)
        self.assertGreaterEqual(
            self.page.evaluate("parseFloat(getComputedStyle(document.querySelector('pre')).fontSize)"), 24
        )

        self.panels.first.locator(".cells div").nth(2 * 18 + 7).hover()
        self.assertEqual(
            self.panels.first.locator("pre").inner_text().splitlines(),
            [
                "block 1 = (1, 0), warp 0",
                "thread 13 = (1, 2)",
                "ix  = 1 * 6 + 1 = 7",
                "iy  = 0 * 6 + 2 = 2",
                "idx = 2 * 16 + 7 = 39",
            ],
        )
        self.assertEqual(self.counts(".thread"), [1, 9, 1])  # a 1D thread has its whole column
        self.assertEqual(self.counts(".warp")[0], 31)
        self.assertEqual(self.counts("div:not(.apart)")[0], 36)

    def style(self, selector, name):
        return self.page.locator(selector).first.evaluate("(node, name) => getComputedStyle(node)[name]", name)

    def test_it_fills_a_small_projector(self):
        self.page.set_viewport_size({"width": 1280, "height": 720})
        self.page.reload()
        footer = self.page.locator("footer").bounding_box()
        self.assertTrue(600 < footer["y"] + footer["height"] <= 720, footer)
        self.assertEqual(self.panels.first.locator(".down").inner_text().split(), [str(y) for y in range(12)])
        self.assertIn("16", self.panels.first.locator(".across").inner_text().split())
        self.page.select_option("#show", index=1)
        self.assertEqual(self.panels.count(), 1)
        self.assertGreaterEqual(float(self.style(".cells div", "fontSize")[:-2]), 20)

    def test_faults_and_tiles(self):
        self.call(PRIMER, "run", "--map", "--html", "faults.html", self.write("faulty.cu", FAULTY))
        self.page.goto((self.folder / "faults.html").as_uri())
        self.assertIn("gradient", self.style(".cells .missed", "backgroundImage"))
        self.assertEqual(self.style(".cells .outside", "backgroundImage"), "none")
        self.assertRegex(self.page.locator("#legend").inner_text(), r"X\s*out of bounds\s*\?\s*missed")

        self.call(PRIMER, "run", "--map", "--by", "bank", "--html", "tiles.html", self.write("tiles.cu", TILES))
        self.page.goto((self.folder / "tiles.html").as_uri())
        self.page.select_option("#choice", label="1: k, shared memory after barrier 1")
        cells = self.panels.first.locator(".cells div")
        self.assertEqual(cells.all_inner_texts()[:7], ["0", "2", "4", "6", "-", "10", "12"])
        cells.nth(6).hover()
        self.assertIn("tile[6]: bank 12, block 0, warp 0, thread 4", self.panels.first.inner_text())

    def cells(self):
        fields = "cell => [cell.x, cell.y, cell.mark, cell.block, cell.thread]"
        return self.page.evaluate(f"panels.map(p => [p.map.title, p.map.grid, p.map.block, p.cells.map({fields})])")

    def enter(self, **sizes):
        for name, size in sizes.items():
            self.page.fill(f"#{name}", str(size))
            self.page.keyboard.press("Tab")

    def test_other_sizes_are_drawn_as_the_kernels_record_them(self):
        for nx, ny, width, height in ((13, 7, 4, 3), (1, 1, 1, 1), (40, 5, 32, 8), (9, 33, 1, 32), (64, 64, 5, 7)):
            self.page.goto((self.folder / "map.html").as_uri())
            self.enter(nx=nx, ny=ny, width=width, height=height)
            worked_out = self.cells()
            sizes = ("--nx", nx, "--ny", ny, "--block", f"{width}x{height}")
            self.call(program("threadMap"), *sizes, "--html", "recorded.html")
            self.page.goto((self.folder / "recorded.html").as_uri())
            self.assertEqual(worked_out, self.cells())

    def test_a_wrong_size_is_named_and_the_maps_stay(self):
        before = self.cells()
        for sizes, words in (({"nx": 0}, "Columns"), ({"nx": ""}, "Columns"), ({"nx": 16, "width": 200}, "1024")):
            self.enter(**sizes)
            self.assertIn(words, self.page.inner_text("#refusal"))
            self.assertEqual(self.cells(), before)

    def test_keyboard(self):
        press = self.page.keyboard.press
        for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
            press(key)
        self.assertIn("idx = 1 * 16 + 1 = 17", self.panels.first.inner_text())
        self.page.focus("#height")
        for key in ("Tab", "End", "Tab", "Tab", "Space"):  # the last block, and sectors
            press(key)
        self.assertRegex(self.panels.first.inner_text(), "(?s)block 1x32.*sectors: 9")
        self.assertEqual(self.counts(".wasted")[0], 9 * 7)
        for key in ("Tab", "ArrowRight", "ArrowRight"):  # the slider
            press(key)
        self.assertEqual(self.page.locator("output").inner_text(), "block 2 of 16")
        self.assertEqual(self.counts(".later")[0], 14 * 32)
