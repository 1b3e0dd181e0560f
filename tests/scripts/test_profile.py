"""primer profile, under its released name."""

import csv
import io
import json
import os
import re
import shutil

from support import BUILD, NO_GPU, PRIMER, Case, GpuCase, need

WASTEFUL = r"""#include <stdio.h>
struct Body { float mass, x, y, z; };
__global__ void strided(float *a) { a[4 * threadIdx.x] = a[512 + threadIdx.x]; }
__global__ void shifted(float *a) { a[threadIdx.x + 1] = 0; }
__global__ void field(Body *bodies) { bodies[threadIdx.x].x = 0; }
__global__ void narrow(float *a) { a[threadIdx.y * 64 + threadIdx.x] = 0; }
__global__ void gaps(float *a) { if (threadIdx.x % 2) a[threadIdx.x] = 0; }
__global__ void scattered(float *a) { a[threadIdx.x * threadIdx.x] = 0; }
__global__ void column(float *a)
{
    __shared__ float tile[32][16];
    tile[threadIdx.x][3] = a[0];
}
__global__ void tidy(float *a) { atomicAdd(&a[threadIdx.x], 1); }
int main(int argc, char **)
{
    float *a;
    cudaMalloc(&a, 8192);
    cudaMemset(a, 0, 8192);
    strided<<<1, 32>>>(a);
    shifted<<<1, 32>>>(a);
    field<<<1, 32>>>((Body *)a);
    narrow<<<1, dim3(2, 16)>>>(a);
    gaps<<<1, 32>>>(a);
    scattered<<<1, 32>>>(a);
    column<<<1, 32>>>(a);
    tidy<<<8, 1>>>(a);
    for (int i = 0; i < 3; i++) tidy<<<2, 32>>>(argc > 1 ? NULL : a);
    puts("my own words");
    return 0;
}
"""
EXPLANATIONS = [
    r"strided, .*?:3 +store +a +1 +16 +25.0%\n.*?:3 +load +a +1 +4 +100.0%.*?a\[8\] \|#...#...\|.*?4 elements apart",
    r"shifted, .*?a\[0\] \|\.#######\|.*?middle of a sector",
    r"field, .*?\|\.#\.\.\.#\.\.\|.*?4 bytes of a struct of 16.*?struct of arrays",
    r"narrow, .*?2 threads wide, so the warp lies in 16 rows",
    r"gaps, .*?Only 16 of the lanes",
    r"scattered, .*?addresses are scattered",
    r"column, .*?:12 +store +tile +1 +16 +16-way.*?words +\. +\. +\. +16 .*?tile\[\.\.\.\]\[17\]",
    r"tidy, grid 8, block 1\n.*?leaves 31 of the 32 lanes",
    r"tidy, grid 2, block 32, 3 launches.*?atomic a +6 +24 +100.0%\n",
    r"Estimated cost \d+ a launch.*?No line is wasteful",
]

PROGRAM = """
__global__ void scale(float *a, int n) { for (int i = threadIdx.x; i < n; i += blockDim.x) a[i] *= 2; }
__global__ void shift(float *a) { a[threadIdx.x] += 1; }
__global__ void mix(const float *K, const float *V, float *out)
{
    float k = K[threadIdx.x % 8];
    out[threadIdx.x] = k * V[threadIdx.x % 8];
}
__global__ void turn(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x % 16 * 16 + threadIdx.x / 16]; }
__global__ void turnAgain(const float *in, float *out)
{
    out[threadIdx.x % 16 * 16 + threadIdx.x / 16] = in[threadIdx.x];
}
__global__ void spread(float *a, int n) { a[blockIdx.x * blockDim.x + threadIdx.x] += n; }
int main()
{
    float *a, *b, *c;
    cudaMalloc(&a, 1 << 16), cudaMalloc(&b, 1024), cudaMalloc(&c, 1024);
    cudaMemset(a, 0, 1 << 16);
    for (int layer = 0; layer < 6; layer++) scale<<<1, 256>>>(a, layer % 2 ? 16384 : 256), shift<<<1, 256>>>(a);
    for (int level = 1; level < 30; level++) spread<<<level, 32>>>(a, level);
    mix<<<1, 256>>>(a, a + 512, b);
    turn<<<1, 256>>>(a, b), turnAgain<<<1, 256>>>(a, c);
    return cudaDeviceReset();
}
"""


class WholePrograms(Case):
    def test_shares_lead_and_only_rivals_are_compared(self):
        program = self.compile("counters", self.write("a.cu", PROGRAM))
        text = self.call(program).stdout
        rows = re.findall(r"(?m)^  (\w+) +(\d+) +(\d+) +([\d.]+)%", text.split("Memory accesses")[0])
        self.assertEqual({row[:2] for row in rows[:2]}, {("spread", "29"), ("scale", "6")})
        self.assertAlmostEqual(sum(float(row[3]) for row in rows), 100, delta=0.5)
        self.assertEqual([int(row[2]) for row in rows], sorted((int(row[2]) for row in rows), reverse=True))
        self.assertIn("scale, grid 1, block 256, 3 launches", text)  # the large ones, apart from the small
        self.assertEqual(text.count("\nspread, grid"), 1)
        self.assertRegex(text, r"same inputs.*\n.*\n +1 turn .*\n +2 turnAgain .*\n +2 against 1")
        self.assertEqual(text.count(" against "), 1)
        self.assertLess(len(text.splitlines()), 100)
        text = self.call(program, env={"PRIMER_KERNEL": "mix"}).stdout
        self.assertRegex(text, r"(?s)a.cu:6 +load +K .*a.cu:7 +load +V .*\n  K, V +16 ")

    def test_the_language_model_fits_two_screens(self):
        report = self.call(PRIMER, "profile", "--cpu", "generate", "--step", 1).stdout
        self.assertRegex(report, r"worst first:\n.*\n  matVec +18 ")
        self.assertNotIn(" against ", report)
        self.assertLess(len(report.splitlines()), 100)

    def test_a_sparse_product_is_told_no_tile(self):
        report = " ".join(self.call(PRIMER, "profile", "--cpu", "sparseProduct").stdout.split())
        self.assertRegex(report, "threadToRow, grid.*Give each run to a warp.*warpToRow, grid")
        self.assertNotRegex(report, "into a tile")

    def test_fused_attention_costs_less_than_its_parts(self):
        records = self.call(PRIMER, "profile", "--cpu", "--json", "attention", "--heads", 1).stdout.splitlines()
        *parts, fused = (json.loads(line)["cost"] for line in records)
        self.assertLess(fused, sum(parts))


class OnEmulator(Case):
    def test_each_kind_of_waste_is_explained(self):
        text = self.call(PRIMER, "profile", "--all", self.write("slow.cu", WASTEFUL), env=NO_GPU).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertRegex(text, "(?s)^my own words.*" + ".*".join(EXPLANATIONS))

    def test_one_kernel(self):
        self.write("slow.cu", WASTEFUL)
        records = self.call(PRIMER, "profile", "--cpu", "--json", "--kernel", "tidy", "slow.cu").stdout.splitlines()
        self.assertEqual([json.loads(line)["kernel"] for line in records], ["tidy"] * 4)
        errors = self.call(PRIMER, "profile", "--cpu", "--kernel", "tidier", "slow.cu", status=2).stderr
        self.assertRegex(errors, "(?s)launches only these:.*\n  column\n  tidy\n$")

    def test_records_keep_a_files_name_as_text(self):
        name = '=a",b\u00e9.cu'
        self.write(name, WASTEFUL)
        result = self.call(PRIMER, "profile", "--cpu", "--json", name)
        self.assertIn("my own words", result.stderr)
        records = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([record["kernel"] for record in records[-5:]], ["column", *["tidy"] * 4])
        place = {"file": name, "line": 3, "array": "a", "memory": "global", "access": "store"}
        self.assertEqual(records[0]["lines"][0], {**place, "requests": 1, "sectors": 16, "used_percent": 25})
        rows = list(csv.DictReader(io.StringIO(self.call(PRIMER, "profile", "--cpu", "--csv", name).stdout)))
        self.assertEqual(list(rows[0]), list(records[0]))
        self.assertEqual([json.loads(row["lines"]) for row in rows], [record["lines"] for record in records])

    def test_what_goes_wrong_is_said(self):
        program = self.compile("counters", self.write("slow.cu", WASTEFUL))
        self.assertRegex(self.call(program, "crash", status=None).stderr, "(?s)tidy stopped early.*primer check")
        need(os.path.exists("/dev/full"), "/dev/full")
        with open("/dev/full", "w") as full:
            self.assertEqual(self.call(program, stdout=full, status=None).returncode, 2)
            self.assertEqual(
                self.call(PRIMER, "profile", "--cpu", "--json", "slow.cu", stdout=full, status=None).returncode, 2
            )

    def test_bad_switches(self):
        source = self.write("slow.cu", WASTEFUL)
        (self.folder / "link.nsys-rep").symlink_to(source)
        os.link(source, self.folder / "twin.ncu-rep")
        for words, message in (
            (["--cpu", "--gpu"], "choose one"),
            (["--json", "--csv"], "choose one"),
            (["--cpu", "--keep", "run"], "does not go with --cpu"),
            (["--keep", "link"], "would write over the input"),
            (["--counters", "--keep", "twin"], "would write over the input"),
        ):
            self.assertIn(message, self.call(PRIMER, "profile", *words, "slow.cu", status=2).stderr)
        self.assertEqual(source.read_text(), WASTEFUL)


# Each refuses a name that it has not listed, as the real ones do.
FAKE_NCU = r"""
case $1 in
--query-metrics) printf '%s   Counter\n' $METRICS ;;
--import) cat "$2" ;;
*)
    for metric in $(echo "$4" | tr , ' '); do
        case " $METRICS " in *" ${metric%%.*} "*) ;; *) echo "==ERROR== no $metric" && exit 1 ;; esac
    done
    echo "the program's words"
    if [ -f table.csv ]; then cp table.csv "$6.ncu-rep"; else echo "$4" >"$6.ncu-rep"; fi ;;
esac
"""
FAKE_NSYS = r"""
if [ "$1" = profile ]; then : >"$6.nsys-rep" && exit; fi
if [ "$2" = --help-reports ]; then printf '  %s[:base] -- A summary\n' $REPORTS && exit 1; fi
echo "$@"
"""
GLOBAL_LOADS = "l1tex__t_requests_pipe_lsu_mem_global_op_ld l1tex__t_sectors_pipe_lsu_mem_global_op_ld"


class WithOtherTools(Case):
    def profile(self, tool, script, *switches, status=0, **variables):
        settings = (BUILD / "primer-settings.txt").read_text().replace("backends=", "backends=gpu;")
        self.write("build/primer-settings.txt", re.sub("(?m)^(tool_folders|nvcc)=.*", r"\1=", settings))
        self.write("build/tools/primer", (BUILD / "tools/primer").read_bytes()).chmod(0o755)
        self.write("build/tools/gpu/gpuProbe", "#!/bin/sh\necho 90 A GPU").chmod(0o755)
        env = {**self.fake_tool(tool, script), "PRIMER_BUILD_DIR": "build", **variables}
        return self.call(PRIMER, "profile", *switches, "sumArrays", status=status, env=env)

    def test_counters_are_forbidden(self):
        refusal = "echo '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission'; exit 1"
        errors = self.profile("ncu", refusal, "--counters", status=3).stderr
        self.assertIn("NVreg_RestrictProfilingToAdminUsers=0", errors)

    def test_each_gpu_is_asked_for_the_metrics_that_it_has(self):
        cache = f"gpu__time_duration {GLOBAL_LOADS} lts__t_sectors_op_read"
        for listed, wanted in (
            (f"{cache} dram__bytes_read dram__throughput", "dram__bytes_read.sum,dram__throughput.avg"),
            (f"{cache} dram__bytes dram__bytes_op_read", "dram__bytes_op_read.sum,l1tex"),  # RTX 50
            (cache, "lts__t_sectors_op_read.sum,l1tex"),  # Orin and Spark
        ):
            self.assertIn(wanted, self.profile("ncu", FAKE_NCU, "--counters", METRICS=listed).stdout)

    def test_records(self):
        sectors = GLOBAL_LOADS.split()[1] + ".sum"
        rows = [["ID", "Kernel Name", "Block Size", "Grid Size", "Metric Name", "Metric Value"]]
        rows += [[number, "add", "(32, 8, 1)", "(4, 1, 1)", sectors, f"{number},024"] for number in (1, 2)]
        self.write("table.csv", "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows))
        result = self.profile("ncu", FAKE_NCU, "--gpu", "--counters", "--json", METRICS=GLOBAL_LOADS)
        self.assertIn("the program's words", result.stderr)
        records = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual(
            [
                (record["kernel"], record["block"], record["load_sectors"], record["store_sectors"])
                for record in records
            ],
            [("add", [32, 8, 1], 1024, None), ("add", [32, 8, 1], 2024, None)],
        )

    def test_reports_of_old_and_new_releases(self):
        for reports in ("nvtxsum gpukernsum gpumemtimesum cudaapisum", "nvtx_sum cuda_gpu_kern_sum cuda_api_sum"):
            asked = self.profile("nsys", FAKE_NSYS, REPORTS=f"osrtsum {reports}").stdout
            self.assertIn("column " + "".join(f"--report {name} " for name in reports.split()) + "/", asked)

    def test_profiler_is_missing(self):
        path = [folder for folder in os.get_exec_path() if not shutil.which("nsys", path=folder)]
        errors = self.profile("ncu", "", "--gpu", status=2, PATH=os.pathsep.join(path)).stderr
        self.assertIn("Nsight Systems (nsys) was not found", errors)


class SystemsOnGpu(GpuCase):
    def test_summary(self):
        need(shutil.which("nsys"), "Nsight Systems")
        text = self.call(
            PRIMER, "profile", "--keep", "run", "sumMatrix2D", "--nx", "999", "--ny", "99", "--block", "32x8"
        ).stdout
        self.assertRegex(text, r"(?m)^ *100\.0 +[\d.,]+ +1 .*sumMatrixOnGPU2D")  # launched once
        for words in ("copy in", "Host-to-Device", "cudaMalloc"):
            self.assertIn(words, text)
        self.assertTrue((self.folder / "run.nsys-rep").exists())


class ComputeOnGpu(GpuCase):
    def test_counters(self):
        need(shutil.which("ncu"), "Nsight Compute")
        result = self.call(
            PRIMER, "profile", "--counters", "sumMatrix2D", "--nx", "64", "--ny", "64", "--block", "1x32", status=None
        )
        need("ERR_NVGPUCTRPERM" not in result.stderr, "permission to read the GPU's counters")
        self.assertEqual((result.returncode, result.stdout.count("t_sectors")), (0, 1))
        self.assertRegex(result.stdout, "t_sectors.* 8,?192\n")
        chosen = ["profile", "--json", "--kernel", "scanByTree", "scanBlock", "--n", "512"]
        self.assertEqual(json.loads(self.call(PRIMER, *chosen).stdout)["kernel"], "scanByTree")
        errors = self.call(PRIMER, "profile", "--kernel", "none", "scanBlock", "--n", "512", status=2).stderr
        self.assertIn("no such kernel", errors)
