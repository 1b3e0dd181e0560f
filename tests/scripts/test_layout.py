"""Who may include what. docs/architecture.md gives the reasons."""

import os
import re

from support import ROOT, Case

BASE, INCLUDE, INSTRUMENT = "emulator/base/", "emulator/include/", "emulator/instrument/"
PROTOCOL = "common/helpers/protocol.h"  # both sides of it may include this
SYNTAX, PTX = "emulator/rewriter/syntax/", "emulator/ptx/"
# The first pattern that fits a file gives the paths that it may include. \1 is the file's own folder.
RULES = [
    ("(ch15_irregular/|ch16_toolkit/)", [r"\1", "ch09_scan/", "ch12_attention/rowReductions.h", "common/"]),
    ("(ch14_language_model/)", [r"\1", "ch13_flash_attention/", "ch12_attention/", "ch11_tensor_cores/", "common/"]),
    ("(ch13_flash_attention/)", [r"\1", "ch12_attention/", "ch11_tensor_cores/", "common/"]),
    (r"(ch\d+_\w+/)(threadMap.cu|support/)", [r"\1", "common/", "maps/"]),
    ("(ch11_tensor_cores/|ch12_attention/)", [r"\1", "ch10_matrix_product/", "common/"]),
    (r"(ch\d+_\w+/)", [r"\1", "common/"]),
    ("common/exercises/", ["common/", INCLUDE + "emulator/judging.h"]),
    ("common/", ["common/"]),
    ("maps/", ["maps/", "common/"]),
    ("cli/(templates/|gpuProbe.cu)", ["common/"]),
    (BASE + "files.c", [BASE, "common/basics/wholeFile.h"]),
    ("cli/toolkit.c", ["cli/", BASE, "common/helpers/toolkits.h"]),
    ("(cli/|emulator/driver/|emulator/base/)", [r"\1", BASE]),
    ("(emulator/rewriter/passes/)", [r"\1passes.h", SYNTAX, BASE]),
    ("(emulator/rewriter/(checks|syntax)/)", [r"\1", SYNTAX, BASE, PTX]),
    ("(emulator/rewriter/)", [r"\1", BASE, PTX]),
    ("(emulator/ptx/)", [PTX]),
    ("(emulator/(include|compat)/)", [r"\1", INCLUDE]),
    ("(emulator/runtime/)", [r"\1", BASE, INCLUDE, PTX]),
    ("(emulator/(instrument|libraries)/)", [r"\1", BASE, INCLUDE, "emulator/runtime/runtime.h"]),
    ("(emulator/observers/map/)", [r"\1", INSTRUMENT, BASE, INCLUDE, "maps/", "common/"]),
    (r"(emulator/observers/\w+/)", [r"\1", INSTRUMENT, BASE, INCLUDE]),
]
STANDARD = r"\w+|(assert|ctype|errno|fenv|float|inttypes|limits|math|setjmp|signal|std\w+|string|time)\.h"
# A lesson builds from headers alone, so common/ and maps/ hold their own system calls.
MAY_CALL_THE_SYSTEM = r"(common|maps)/.*|.*_(posix|windows)\.[ch]"


def sources(*patterns):
    found = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {str(path.relative_to(ROOT)): path.read_text() for path in found if path.suffix in (".c", ".h", ".cu")}


def breaches(name, text):
    rule, allowed = next((match, paths) for pattern, paths in RULES if (match := re.match(pattern, name)))
    for bracket, header in re.findall(r'(?m)^ *# *include (["<])(.*?)[">]', text):
        folders = [os.path.dirname(name), "common", INCLUDE]
        paths = (os.path.normpath(f"{folder}/{header}") for folder in folders)
        path = next((path for path in paths if (ROOT / path).is_file()), None)
        if re.fullmatch(
            r"(cuda\w*|cublas_v2|mma|cooperative_groups.*|(nvtx3|thrust)/.*)\.h|cub/.*", header
        ) or header.startswith("checks/"):
            continue
        if path and path != PROTOCOL and not path.startswith(tuple(map(rule.expand, allowed))):
            yield path
        if not path and not (
            bracket == "<" and (re.fullmatch(STANDARD, header) or re.fullmatch(MAY_CALL_THE_SYSTEM, name))
        ):
            yield header


class Includes(Case):
    def test_each_file_keeps_to_its_rule(self):
        files = sources("ch*/**/*", "cli/**/*", "common/**/*", "emulator/**/*", "maps/**/*")
        self.assertEqual([(name, header) for name, text in files.items() for header in breaches(name, text)], [])

    def test_a_breach_is_noticed(self):
        for name, header in [
            ("emulator/observers/counters/a.c", '"../checker/checker.h"'),
            ("emulator/runtime/a.c", '"../instrument/observer.h"'),
            ("emulator/rewriter/passes/a.c", '"../checks/checks.h"'),
            ("emulator/driver/a.c", "<unistd.h>"),
            ("common/a.h", '"emulator/judging.h"'),
        ]:
            self.assertTrue(list(breaches(name, f"#include {header}")), name)

    def test_no_lesson_asks_for_the_emulator(self):
        files = sources("ch*/*", "ch*/support/*", "ch*/exercises/*", "ch*/exercises/solutions/*")
        self.assertEqual([name for name, text in files.items() if re.search(r"(?m)^#\s*if.*EMULATOR", text)], [])

    def test_each_header_says_what_it_is_for(self):
        files = sources("cli/**/*.h", "common/**/*.h", "emulator/**/*.h", "maps/**/*.h")
        self.assertEqual([name for name, text in files.items() if not text.startswith("// ")], [])
