"""Builds the website, with the slides. It needs zensical and mkslides, of website/requirements.txt, on PATH."""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .course import LESSONS, ROOT
from .pages import Site, menu
from .slides import deck_of

HERE = ROOT / "website"


def write_all(folder: Path, contents: Mapping[Path, str | bytes]) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def run(*words: str | Path, folder: Path) -> None:
    subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True)


def build_slides(source: Path, slides: Path) -> None:
    files = {Path(lesson.folder.name, name): data for lesson in LESSONS for name, data in deck_of(lesson).items()}
    write_all(source, files | {Path(name): (HERE / name).read_bytes() for name in ("deck.css", "deck.js")})
    run("mkslides", "build", "--config-file", "mkslides.yml", "--site-dir", slides, source, folder=HERE)
    # mkslides copies reveal.js whole, with its sources and its tests. Its own index of the decks has no order.
    (slides / "index.html").unlink()
    for entry in (slides / "mkslides-assets/reveal-js").iterdir():
        if entry.is_dir() and entry.name != "dist":
            shutil.rmtree(entry)
        elif entry.is_file() and entry.name != "LICENSE":
            entry.unlink()


def build(output: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        build_slides(work / "decks", work / "pages/slides")
        shutil.make_archive(str(work / "pages/slides"), "zip", work / "pages", "slides")
        write_all(work / "pages", Site().gather())
        shutil.copy(HERE / "site.css", work / "pages")
        settings = (HERE / "zensical.yml").read_text("utf-8") + f"nav: {json.dumps(menu())}\n"
        (work / "mkdocs.yml").write_text(settings, "utf-8")
        run("zensical", "build", "--strict", folder=work)
        shutil.copytree(work / "site", output, dirs_exist_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m website", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build-website", help="[build-website]")
    output = parser.parse_args().folder
    for tool in "zensical", "mkslides":
        if not shutil.which(tool):
            parser.error(f"{tool} is not on PATH. Install website/requirements.txt")
    try:
        build(output)
    except subprocess.CalledProcessError as error:
        print(f"{error.stdout}{error.stderr}website: {error}", file=sys.stderr)
        return 1
    print(f"Wrote {output / 'index.html'}")
    return 0


sys.exit(main())
