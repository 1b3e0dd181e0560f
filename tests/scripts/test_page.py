"""threadMap's page, in a real browser with no network."""

import importlib.util
import shutil

from support import Case, need, program


class InChromium(Case):
    def setUp(self):
        super().setUp()
        need(shutil.which("chromium") and importlib.util.find_spec("playwright"), "Chromium and Playwright")
        from playwright.sync_api import sync_playwright

        self.call(program("threadMap"), "--nx", "16", "--ny", "9", "--block", "6x6", "--html", "map.html")
        driver = sync_playwright().start()
        self.addCleanup(driver.stop)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        self.addCleanup(browser.close)
        self.page = browser.new_page(offline=True, viewport={"width": 1920, "height": 1080})
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto((self.folder / "map.html").as_uri())
        self.panels = self.page.locator("section")

    def tearDown(self):
        self.assertEqual(self.errors, [])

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
                "block (1, 0), warp 0",
                "thread (1, 2)",
                "ix  = 1 * 6 + 1 = 7",
                "iy  = 0 * 6 + 2 = 2",
                "idx = 2 * 16 + 7 = 39",
            ],
        )
        self.assertEqual(self.counts(".thread"), [1, 9, 1])  # a 1D thread has its whole column
        self.assertEqual(self.counts(".warp")[0], 31)
        self.assertEqual(self.counts("div:not(.apart)")[0], 36)

    def test_keyboard(self):
        press = self.page.keyboard.press
        for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
            press(key)
        self.assertIn("idx = 1 * 16 + 1 = 17", self.panels.first.inner_text())
        for key in ("Tab", "End", "Tab", "Tab", "Space"):  # the last block, and sectors
            press(key)
        self.assertRegex(self.panels.first.inner_text(), "(?s)block 1x32.*sectors: 9")
        self.assertEqual(self.counts(".wasted")[0], 9 * 7)
        for key in ("Tab", "ArrowRight", "ArrowRight"):  # the slider
            press(key)
        self.assertEqual(self.page.locator("output").inner_text(), "block 2 of 16")
        self.assertEqual(self.counts(".later")[0], 14 * 32)
