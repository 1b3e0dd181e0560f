"""primer run, with the samples and with files as students save them."""

import json
import shutil

from support import DRIVER, NO_GPU, PRIMER, ROOT, Case, GpuCase, need

HELLO = """// 第一个程序
#include <stdio.h>
__global__ void hello(int n) { printf("kernel %d\\n", n); }
int main(int argc, char **argv)
{
    // 成功
    hello<<<1, 1>>>(argc);
    cudaDeviceSynchronize();
    puts(argv[argc - 1]);
    return 5;
}
"""
BROKEN = "__global__ void k(int *p) {}\nint main() {\n    k<<<1,\n 1>>>(NULL);\n    oops = 1;\n}\n"


class OwnFiles:
    def test_encodings_and_paths(self):
        # In GBK the second byte of this character is a backslash.
        trap = HELLO.replace("成功", "淺")
        self.assertIn(b"\\\n", trap.encode("gbk"))
        files = {
            "my files/día 1/$(x) 'a' \"b\".cu": HELLO.replace("\n", "\r\n").encode("utf-8-sig"),
            "gbk.cu": trap.encode("gbk"),
            "utf16.cu": HELLO.encode("utf-16"),
        }
        for name, content in files.items():
            path = self.write(name, content)
            before = sorted(self.folder.rglob("*"))
            result = self.call(PRIMER, "run", self.switch, name, "--json", "two words", status=5)
            self.assertEqual(result.stdout, "kernel 3\ntwo words\n")
            self.assertEqual(sorted(self.folder.rglob("*")), before)
            self.assertEqual(path.read_bytes(), content)

    def test_cublas_is_linked_wherever_it_is_included(self):
        self.write("blas.h", '# include "cublas_v2.h"\n')
        self.write("a.cu", '#include "blas.h"\nint main() { cublasHandle_t h; return 5 + cublasCreate(&h); }')
        self.call(PRIMER, "run", self.switch, "a.cu", status=5)

    def test_bytes_that_are_not_utf8_are_kept(self):
        for encoding, text in [("cp1252", "terminé"), ("gbk", "成功"), ("shift_jis", "完了"), ("koi8-r", "готово")]:
            self.write(
                "a.cu",
                f'#include <stdio.h>\n// {text}\nint main() {{ /* {text} */ printf("{text}\\n"); }}'.encode(encoding),
            )
            with open(self.folder / "printed", "wb") as printed:
                self.call(PRIMER, "run", self.switch, "a.cu", stdout=printed, status=None)
            self.assertEqual((self.folder / "printed").read_bytes(), f"{text}\n".encode(encoding))

    def test_headers_get_the_same_encodings(self):
        self.write("inc/gbk.h", '#pragma once\n// 淺\nconst char *word = "ok";\n#include "../wide.h"\n'.encode("gbk"))
        self.write("wide.h", '#pragma once\n__global__ void k() { printf("%s 淺\\n", __FILE__); }\n'.encode("utf-16"))
        main = "int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); puts(word); }"
        self.write("a.cu", f'#include <stdio.h>\n#include "wide.h"\n#include <gbk.h>\n{main}')
        self.assertEqual(self.call(PRIMER, "run", self.switch, "-I", "inc", "a.cu").stdout, "wide.h 淺\nok\n")

    def test_macros_folders_and_other_files(self):
        self.write("my, $(headers)/parts.h", '__device__ int part(int);\nextern "C" int fromC(void);\n')
        self.write("lib/part.cu", "__device__ int part(int x) { return PICK(x, 2); }")
        self.write("lib/plain.c", "int fromC(void) { int class = FLAG; return class; }")
        self.write(
            "a.cu",
            """#include <stdio.h>
            #include <parts.h>
            __global__ void k(int n) { printf("%d %d %s\\n", part(1), n, TEXT); }
            int main() { k<<<1, 1>>>(fromC()); return cudaDeviceSynchronize(); }""",
        )
        text = "a, $(touch made) & `b`"
        macros = ["-DFLAG", "-D", "PICK(a,b)=b", "-D", f'TEXT="{text}"']
        others = ["--with", "lib/part.cu", "--with=lib/plain.c"]
        result = self.call(PRIMER, "run", self.switch, *macros, "-Imy, $(headers)", *others, "a.cu")
        self.assertEqual(result.stdout, f"2 1 {text}\n")
        self.assertFalse((self.folder / "made").exists())

    def test_a_pasted_character_is_named(self):
        self.write("a.cu", "int main() {\n    return 0；\n}\n")
        self.assertRegex(self.call(PRIMER, "run", self.switch, "a.cu", status=2).stderr, "a.cu:2: .* full-width ';'")

    def test_own_common_header_wins(self):
        self.write("common/common.h", '__global__ void k() { printf("mine\\n"); }\n#define GO k<<<1, 1>>>()\n')
        self.write(
            "chapter/a.cu",
            '#include <stdio.h>\n#include "../common/common.h"\nint main() { GO; return cudaDeviceReset(); }',
        )
        self.assertEqual(self.call(PRIMER, "run", self.switch, "chapter/a.cu").stdout, "mine\n")

    def test_our_common_header(self):
        self.write("homework.cu", (ROOT / "examples/homework.cu").read_text())
        self.assertIn("times 1", self.call(PRIMER, "run", self.switch, "homework.cu").stdout)

    def test_errors_name_the_users_line(self):
        self.write("my dir/a.cu", BROKEN)
        self.assertRegex(
            self.call(PRIMER, "run", self.switch, "my dir/a.cu", status=2).stderr, r"(?m)^my dir/a.cu[:(]5.*oops"
        )


class Rebuilds(Case):
    def test_a_kept_object_is_never_out_of_date(self):
        self.write("a.cu", '#include "a.h"\nint main() { printf("%d %.3f", N + M, std::betaf(1, 2)); }')
        for header, define, printed in [(1, 1, "2"), (1, 1, "2"), (2, 1, "3"), (2, 2, "4")]:
            self.write("a.h", f"#include <cmath>\nconst int N = {header};")
            self.assertEqual(self.call(PRIMER, "run", "--cpu", f"-DM={define}", "a.cu").stdout, f"{printed} 0.500")
        self.write("a.h", "const int N = 1; [[deprecated]] int old; int *use = &old;")
        for _ in range(2):
            self.assertIn("deprecated", self.call(PRIMER, "run", "--cpu", "-DM=1", "a.cu").stderr)


class OwnFilesOnEmulator(OwnFiles, Case):
    switch = "--cpu"

    def test_the_copy_for_nvcc_has_the_same_bytes_as_escapes(self):
        self.write("a.h", b'#define WORD "\xe91\\\\\xe9"')
        self.write("a.cu", b'#include <stdio.h>\n#include "a.h"\nint main() { printf(WORD "%c", \'\xe8\'); }')
        self.call(DRIVER, "--copy-utf8", "a.cu", "-o", "copy.cu")
        self.assertTrue(all(path.read_bytes().isascii() for path in self.folder.glob("copy.cu*")))
        with open(self.folder / "printed", "wb") as printed:
            self.call(PRIMER, "run", "--cpu", "copy.cu", stdout=printed)
        self.assertEqual((self.folder / "printed").read_bytes(), b"\xe91\\\xe9\xe8")

    def test_textbook_habits(self):
        self.write(
            "a.cu",
            """#include <cuda.h>
            #include <helper_cuda.h>
            #include "device_launch_parameters.h"
            #include <iostream>
            using namespace std;
            __managed__ int total;
            __global__ void add(int n, float *x) { x[threadIdx.x] = min(n, 3); atomicAdd(&total, n); }
            int main() {
                float *x;
                cudaDeviceProp p;
                checkCudaErrors(cudaGetDeviceProperties(&p, 0));
                cudaMallocManaged(&x, sizeof(float) * 2);
                add<<<1, 2>>>(7, x);
                cudaThreadSynchronize();
                cout << x[1] << " " << total << " " << p.clockRate + sqrt(4.0) + strlen("") << endl;
                cudaFree(x);
            }""",
        )
        for switch in ("--cpu", "--check"):
            self.assertEqual(self.call(PRIMER, "run", switch, "a.cu").stdout, "3 14 2\n")

    def test_missing_features_are_named(self):
        cases = {
            "__global__ void k() { k<<<1, 1>>>(); }": "launches from a kernel",
            "__global__ void k() { malloc(4); }": "allocation in a kernel",
            "__global__ int k() { return 1; }": "must return void",
            "__global__ void k() {} int main() { k<<<1, 1>>(); }": "a launch is written",
            "int main() { cudaIpcCloseMemHandle(0); }": "does not support memory that processes share",
            "#include <nvJitLink.h>": "'nvJitLink.h': the CPU emulator does not support",
        }
        for source, message in cases.items():
            self.write("a.cu", source)
            self.assertRegex(self.call(PRIMER, "run", "--cpu", "a.cu", status=2).stderr, message)

    def test_debugger_stops_on_one_thread(self):
        need(shutil.which("gdb"), "gdb")
        self.write(
            "a.cu",
            """__global__ void k(int *out, int scale) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                out[i] = i * scale;
            }
            int main(int argc, char **) {
                int *out;
                cudaMalloc(&out, 64 * sizeof(int));
                k<<<4, 16>>>(out, argc);
                return cudaDeviceSynchronize();
            }""",
        )
        commands = "break 3 if threadIdx.x == 5 && blockIdx.x == 2\nrun\nprint threadIdx\nprint i * scale\ncontinue\n"
        with self.write("commands", commands).open() as typed:
            printed = self.call(PRIMER, "run", "--debug", "a.cu", "one", stdin=typed).stdout
        self.assertRegex(printed, r"(?s)\$1 = \{x = 5, y = 0, z = 0\}.*\$2 = 74\n.*exited normally")

    def test_host_reading_device_memory_crashes_as_on_a_gpu(self):
        result = self.call(
            PRIMER, "run", "--cpu", "--unchecked", ROOT / "tests/faults/pointers.cu", "hostReads", status=None
        )
        self.assertIn(result.returncode, (138, 139))
        self.assertIn("host code touched device memory", result.stderr)


class OwnFilesOnGpu(OwnFiles, GpuCase):
    switch = "--gpu"

    def test_gpu_is_the_default(self):
        self.assertEqual(json.loads(self.call(PRIMER, "run", "sumArrays", "--json").stdout)["backend"], "gpu")


class Samples(Case):
    def test_stdout_and_exit_code_are_the_programs(self):
        result = self.call(PRIMER, "run", "--cpu", "sumArrays", "--grid", "1", "--json", status=1)
        self.assertFalse(json.loads(result.stdout)["verified"])
        self.call(PRIMER, "run", "--cpu", "compileTargets", status=77)
        self.assertIn("--cpu", self.call(PRIMER, "run", "--gpu", "sumArrays", status=77, env=NO_GPU).stderr)

    def test_bad_input(self):
        for words, message in [
            (["summatrix2d"], "Did you mean sumMatrix2D"),
            (["absent.cu"], "no file 'absent.cu'"),
            (["--n", "5"], "unknown switch '--n'"),
            (["--cpu", "--gpu"], "choose one"),
            (["--check"], "need a file"),
            (["-D", "2fast", "sumArrays"], "expected NAME or NAME=VALUE"),
            (["-I", "absent", "sumArrays"], "no such folder"),
            (["--with", "absent.cu", "sumArrays"], "no such file"),
            (["--debug", "--check", "sumArrays"], "one at a time"),
            (["--width", "4", "sumArrays"], "goes with --map"),
        ]:
            self.assertIn(message, self.call(PRIMER, "run", *words, status=2).stderr)
