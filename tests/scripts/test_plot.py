"""primer plot, and results as spreadsheets and PowerShell save them."""

import csv
import importlib.util
import io
import json
import re
import subprocess
import xml.etree.ElementTree as ElementTree

from cuda_primer.figures.recordings import with_new_recordings
from cuda_primer.files import BadInput
from cuda_primer.plotting.results import read_results
from support import PRIMER, ROOT, Case, need, program

# Saved by release 1.0.0 on a GPU. Every later release must read them.
SAVED = ROOT / "tests/stored/records"
PLOT = [PRIMER, "plot"]


def summary(path):
    return [
        (r.text("device"), r.verified, r.shape("block"), r.number("n"), r.number("kernel_ms"), r.number("gbps"))
        for r in read_results(path)
    ]


def as_european_sheet(text):
    out = io.StringIO()
    rows = [
        [cell.replace(".", ",").replace("true", "WAHR") for cell in row] + [""] for row in csv.reader(text.splitlines())
    ]
    csv.writer(out, delimiter=";").writerows([["My GPU", "", ""], [], *rows, [""] * 9])
    return out.getvalue()


class Reading(Case):
    def test_saved_forms_read_the_same(self):
        for name in ("layouts.csv", "layouts.json"):
            text, expected = (SAVED / name).read_text(), summary(SAVED / name)
            self.assertEqual(len(expected), 31)
            forms = [
                text.encode("utf-8-sig"),
                text.replace("\n", "\r\n").encode("utf-16"),
                text.encode("utf-16-be"),
                "Results of Monday\n\n" + text + "\n\n",
            ]
            if name.endswith("csv"):
                forms += [
                    as_european_sheet(text).encode("cp1252"),
                    text.replace(",", "\t"),
                    "sep=,\n" + text.replace("kernel_ms", "Kernel ms"),
                ]
            else:
                forms.append(json.dumps([json.loads(line) for line in text.splitlines()], indent=2))
            for form in forms:
                self.assertEqual(summary(self.write("copy", form)), expected)
            self.assertEqual(summary(self.write("twice", text + text)), expected + expected)

    def test_todays_json_and_csv_agree(self):
        saved = [
            self.write(form, self.call(program("sumMatrix2D"), "--nx", "7", "--ny", "3", form).stdout)
            for form in ("--json", "--csv")
        ]
        self.assertEqual(summary(saved[0]), summary(saved[1]))

    def test_causes_are_named(self):
        table, lines = (SAVED / "layouts.csv").read_text(), (SAVED / "layouts.json").read_text()
        for content, cause in [
            ("", "no records"),
            (b"PK\x03\x04", "save the sheet as CSV"),
            (lines[:-20], "bad:31: broken JSON"),
            (table.replace(".", ","), "bad:2: 2. cells under 19 headings"),
            (table[:-40], "bad:32: .* cells under"),
            (lines.replace('"format":1', '"format":2'), "a newer cuda-primer"),
            (lines.replace('"gbps":', '"gbps":"fast","x":'), "gbps is 'fast'"),
            ('{"a": 1}', "has no 'program'"),
        ]:
            with self.assertRaisesRegex(BadInput, cause):
                summary(self.write("bad", content))


class Recordings(Case):
    def record(self, command):
        return with_new_recordings(self.write("page.md", f"```console gpu\n$ {command}\nold\n```\n"), self.folder)

    def test_a_command_must_exit_as_stated(self):
        self.assertIn("# exit code 1\nnew\n```", self.record("echo new; exit 1  # exit code 1"))
        for command in ("exit 1", "true  # exit code 1"):
            self.assertRaises(subprocess.CalledProcessError, self.record, command)


class Charts(Case):
    def setUp(self):
        super().setUp()
        need(importlib.util.find_spec("matplotlib"), "matplotlib")

    def test_each_chart_overlays_two_gpus(self):
        sources = {
            "ranking": "layouts.json",
            "heatmap": "layouts.json",
            "breakdown": "timing.json",
            "roofline": "timing.json",
        }
        for chart, name in sources.items():
            records = [
                {**json.loads(line), "device": "<My $GPU_$>"} for line in (SAVED / name).read_text().splitlines()
            ]
            other = self.write("other.json", "\n".join(map(json.dumps, records)))
            self.call(*PLOT, chart, SAVED / name, other, "-o", "chart.svg")
            words = "".join(ElementTree.parse(self.folder / "chart.svg").getroot().itertext())
            self.assertIn("NVIDIA", words)
            self.assertIn("<My $GPU_$>", words)
        with (SAVED / "layouts.csv").open() as results:
            self.call(*PLOT, "heatmap", "-", stdin=results)
        self.assertEqual((self.folder / "heatmap.png").read_bytes()[1:4], b"PNG")

    def test_the_peers_and_the_products(self):
        self.call(*PLOT, "peers", *sorted(ROOT.glob("docs/figures/*/results.json")), "-o", "peers.svg")
        self.assertRegex((self.folder / "peers.svg").read_text(), "(?s)transposeTuned / cuBLAS.*blurTuned / cudaMemcpy")
        self.assertIn("sortTuned / CUB", (self.folder / "peers.svg").read_text())
        line = json.loads(next(ROOT.glob("docs/figures/*/results.json")).read_text().splitlines()[0])
        line |= {"program": "comparePeers", "task": "matmul", "data": "", "n": 4, "nx": 2, "ny": 2}
        contests = [("ours", 1, 25), ("cublasSgemm", 1, 100), ("ours", 2, 60), ("cublasSgemm", 2, 50)]
        records = [json.dumps(line | {"kernel": kernel, "nk": nk, "gbps": gbps}) for kernel, nk, gbps in contests]
        self.call(*PLOT, "peers", self.write("shapes.json", "\n".join(records)), "-o", "shapes.svg")
        self.assertIn("0.25 to 1.20", (self.folder / "shapes.svg").read_text())
        steps = self.call(program("matmul"), "--nx", "3", "--ny", "2", "--nk", "5", "--json").stdout.splitlines()
        timed = [{**json.loads(line), "gflops": 900, "peak_gflops": 9000, "peak_gbps": 500} for line in steps]
        self.call(*PLOT, "roofline", self.write("steps.json", "\n".join(map(json.dumps, timed))), "-o", "steps.svg")
        self.assertRegex((self.folder / "steps.svg").read_text(), "(?s)matmulNaive.*matmulRegisters")

    def test_the_ranking_has_a_colour_for_each_layout(self):
        self.call(*PLOT, "ranking", SAVED / "layouts.json", "-o", "chart.svg")
        fills = re.findall(r'clip-path="[^"]*" style="fill: (#\w+)', (self.folder / "chart.svg").read_text())
        kernels = [json.loads(line)["kernel"] for line in (SAVED / "layouts.json").read_text().splitlines()]
        self.assertEqual((len(fills), len(set(fills)), len(set(zip(kernels, fills)))), (len(kernels), 4, 4))

    def test_no_chart_writes_over_an_input(self):
        content = (SAVED / "layouts.json").read_text()
        results, source = self.write("results.svg", content), self.write("kernel.cu", content)
        (self.folder / "link.png").symlink_to(results)
        (self.folder / "other.png").symlink_to(source)
        for name, output in ((results, results), ("-", "link.png"), (results, "other.png")):
            with results.open() as stdin:
                errors = self.call(*PLOT, "ranking", name, "-o", output, stdin=stdin, status=2).stderr
            self.assertIn("Choose another name", errors)
        self.assertEqual([results.read_text(), source.read_text()], [content, content])

    def test_a_name_that_was_not_given_replaces_only_a_chart(self):
        for _ in range(2):
            self.call(*PLOT, "ranking", SAVED / "layouts.json")
        photo = self.write("heatmap.png", b"\x89PNG mine")
        self.assertIn("with -o", self.call(*PLOT, "heatmap", SAVED / "layouts.json", status=2).stderr)
        self.assertEqual(photo.read_bytes(), b"\x89PNG mine")

    def test_nothing_to_draw(self):
        self.write("cpu.json", self.call(program("sumMatrix2D"), "--nx", "7", "--ny", "3", "--json").stdout)
        self.assertIn("the CPU emulator measures none", self.call(*PLOT, "ranking", "cpu.json", status=2).stderr)
        self.assertIn("peakPerformance", self.call(*PLOT, "roofline", "cpu.json", status=2).stderr)
        self.assertEqual(len(list(self.folder.iterdir())), 1)
