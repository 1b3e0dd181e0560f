// A mark must be the answer's own. So where an answer does not build, what is known to build is
// tried too: the starter, or else the solution.
#include "attempts.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEEDED_MIB = 16 };

// Only writing tells, since a quota or a limit on a file's size may stand before the disk's end.
void requireRoom(void)
{
    const char *path = scratchPath("room");
    if (mostFileBytes() < NEEDED_MIB << 20)
        fail("files may have only %llu bytes here, and a check needs %d MiB. Raise ulimit -f. "
             "Nothing was marked.",
             mostFileBytes(), NEEDED_MIB);
    Contents zeros = {calloc(NEEDED_MIB, 1 << 20), NEEDED_MIB << 20};
    if (!zeros.bytes || !tryToWrite(path, zeros))
        fail("a check needs %d MiB in %s: %s. Make room, or set TMPDIR to another place. Nothing "
             "was marked.",
             NEEDED_MIB, folderOf(path), strerror(errno));
    remove(path);
    free(zeros.bytes);
}

static Attempt buildKnownAnswer(const Attempt *like)
{
    const Exercise *exercise = like->answer.exercise;
    Attempt starter =
        buildAttempt((Answer){exercise, exercise->home}, like->purpose, like->isHidden);
    if (!starter.failure) return starter;
    if (isFile(solutionOf(exercise))) {
        Attempt solution = buildAttempt(solutionAsAnswer(exercise), like->purpose, like->isHidden);
        if (!solution.failure) return solution;
    }
    requireRoom();
    fail("not even the starter of %s builds, so the set or this machine is at fault. Nothing was "
         "marked.\n%s",
         exercise->name, starter.failure);
}

void controlBuild(Attempt *attempt)
{
    if (!attempt->failure && attempt->privateFiles.count == 0) return;
    Strings allowed = buildKnownAnswer(attempt).privateFiles; // a check may use a solution itself
    for (int i = 0; i < attempt->privateFiles.count; i++) {
        if (hasString(allowed, attempt->privateFiles.at[i])) continue;
        attempt->failure =
            "The file includes a solution, or a hidden check. Write your own answer in it.";
        attempt->isRefused = true;
    }
}
