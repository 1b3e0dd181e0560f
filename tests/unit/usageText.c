// The text in which a lab describes its command line. Given an argument, it reads that instead.
#include "../expect.h"
#include "lab.h"

static bool same(const char *a, const char *b) { return a && strcmp(a, b) == 0; }

int main(int argc, char **argv)
{
    static UsageText parsed;
    if (argc > 1) {
        readUsageText(&parsed, "a.cu", shortText("Sums.\n%s\n%s", argv[1], argv[argc - 1]).text);
        return 0;
    }
    readUsageText(&parsed, "my.files/week\\one.two.cu",
                  "One line.\nAnother.\ndefaults: --n 4 --block 8\nexample:  --fast --grid 2x3\n"
                  "option:   --fast      no value\noption:   --by WHAT  a value  and "
                  "more\nrecorded: page#part");
    EXPECT(same(parsed.usage.program, "one.two"));
    EXPECT(same(parsed.usage.summary, "One line.\nAnother."));
    EXPECT(same(parsed.usage.defaults, "--n 4 --block 8"));
    EXPECT(same(parsed.usage.example, "--fast --grid 2x3") && parsed.usage.rank == 2);
    EXPECT(same(parsed.extras[0].value, "") && same(parsed.extras[0].meaning, "no value"));
    EXPECT(same(parsed.extras[1].name, "--by") && same(parsed.extras[1].value, "WHAT"));
    EXPECT(same(parsed.extras[1].meaning, "a value  and more") && !parsed.extras[2].name);
    EXPECT(same(parsed.recordedRun, "page#part"));
    return expectStatus();
}
