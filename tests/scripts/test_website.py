"""The website and the slides. Zensical itself checks the links between pages, and their anchors."""

import re
import shutil
import sys

from support import ROOT, BrowserCase, need

CHAPTERS = re.findall(r"(?m)^ch\S+", (ROOT / "course.txt").read_text())
PLAYER = r"(?m)^primer (?:step .* -o|run threadMap .*--html) "
RUNNING_OVER = """[...document.querySelectorAll('.slides section')].filter(slide => {
    slide.style.display = 'flex';
    return slide.scrollHeight > slide.clientHeight + 1 || slide.scrollWidth > slide.clientWidth + 1;
}).map(slide => slide.innerText)"""


class Pages(BrowserCase):
    def test_the_site(self):
        need(shutil.which("zensical") and shutil.which("mkslides"), "zensical and mkslides")
        self.call(sys.executable, "-B", "-m", "website", self.folder, cwd=ROOT)
        self.page.set_viewport_size({"width": 1366, "height": 768})
        for check in self.is_whole, self.has_the_exercises, self.code_is_easy_to_read_and_copy, self.has_the_slides:
            with self.subTest(check.__name__):
                check()

    def is_whole(self):
        for page in self.folder.rglob("*.html"):
            for address in re.findall(r'<(?:img|iframe|script|link) [^>]*(?:src|href)="([^"]+)"', page.read_text()):
                is_here = (page.parent / address).is_file() or (self.folder / address.lstrip("/")).is_file()
                self.assertTrue(is_here or address.startswith("data:"), f"{page}: {address}")

        menu = re.findall(
            r'href="(?:\./)?(ch\w+)/index.html" class="md-nav__link', (self.folder / "index.html").read_text()
        )
        self.assertEqual(menu, CHAPTERS)
        lessons = []
        for markdown in ROOT.glob("ch*/*.md"):
            lessons.append(self.folder / markdown.parent.name / f"{markdown.stem.replace('README', 'index')}.html")
            source, page = markdown.read_text(), lessons[-1].read_text()
            self.assertNotIn("```", page)
            self.assertEqual(page.count("<details"), source.count("<details"))
            self.assertEqual(page.count("<table"), len(re.findall(r"(?m)^ *\| ---", source)), markdown)
            self.assertEqual(page.count("<iframe"), len(re.findall(PLAYER, source)))
        manual = [self.folder / "docs" / f"{page.stem}.html" for page in ROOT.glob("docs/*.md")]
        for page in *manual, *lessons:
            prose = re.sub(r"(?s)<pre>.*?</pre>", "", page.read_text())
            self.assertEqual(re.findall(r"(?m)^(?:-|\d\.) .*", prose), [], f"{page} has a list that is left as text")
        self.assertIn("coalesc", (self.folder / "search.json").read_text())

    def has_the_exercises(self):
        for starter in ROOT.glob("ch*/exercises/*.cu"):
            page = (self.folder / f"{starter.relative_to(ROOT)}.html").read_text()
            hints = (starter.parent / "hints" / f"{starter.stem}.txt").read_text().strip().split("\n\n")
            self.assertEqual(page.count('<details class="tip">'), len(hints), starter)
        self.assertIn("rowSums", (self.folder / "search.json").read_text())

    def code_is_easy_to_read_and_copy(self):
        for chapter in "ch10_matrix_product", "ch16_toolkit", "ch02_programming_model":
            self.page.goto((self.folder / chapter / "index.html").as_uri())
            too_wide = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
            self.assertEqual(self.page.locator("pre > code").evaluate_all(too_wide), 0)
        copied = self.page.locator("pre:has(button[data-md-type=copy]) > code").all_text_contents()
        self.assertIn("primer run hello", [text.strip() for text in copied])
        self.assertEqual([text for text in copied if "Hello from thread 0" in text or "exit code" in text], [])

    def has_the_slides(self):
        shutil.unpack_archive(self.folder / "slides.zip", self.folder / "unpacked")
        for chapter in reversed(CHAPTERS):
            source = "".join(page.read_text() for page in (ROOT / chapter).glob("*.md"))
            address = (self.folder / "unpacked/slides" / chapter / "deck.html").as_uri()
            self.page.goto(address)
            self.page.wait_for_selector("body.fitted")
            counts = [self.page.locator(f".slides {part}").count() for part in ("img", ".answer", "iframe")]
            self.assertEqual(
                counts, [len(re.findall(each, source)) for each in (r"!\[", r"\*\*Predict", PLAYER)], chapter
            )
            self.assertTrue(self.page.evaluate("[...document.images].every(image => image.naturalWidth)"), chapter)
            self.assertEqual(self.page.evaluate(RUNNING_OVER), [])

        self.page.reload()
        self.page.wait_for_selector("body.fitted")
        slides = self.page.evaluate("Reveal.getTotalSlides()")
        self.page.evaluate("Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector('.answer')))")
        answer = self.page.locator(".present .answer")
        self.assertFalse(answer.is_visible())
        self.page.keyboard.press("ArrowRight")
        answer.wait_for()
        self.assertIn("12 lines", answer.inner_text())

        self.page.goto(f"{address}?print-pdf")
        self.page.wait_for_selector(".pdf-page")
        pages = len(re.findall(rb"/Type /Page\b", self.page.pdf(prefer_css_page_size=True)))
        self.assertEqual(pages, slides + source.count("**Predict"))
