#include "attempts.h"

#include "../gpu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Even a compiler can be made to run for ever.
enum { COMPILER_SECONDS = 120 };
enum { COMPILER_LINES = 30, PROGRAM_LINES = 40, LONGEST_LINE = 400 };

// The first or the last lines, cut short and without control characters.
static const char *excerpt(Contents output, int lines, bool fromEnd)
{
    const char *at = output.bytes, *end = at + output.size;
    while (end > at && end[-1] == '\n') end--;
    if (fromEnd) {
        int found = 0;
        for (at = end; at > output.bytes && (at[-1] != '\n' || ++found < lines);) at--;
    }
    char *text = resized(NULL, (size_t)lines * (LONGEST_LINE + 1) + 1), *to = text;
    for (int column = 0; at < end && (*at != '\n' || --lines > 0); at++) {
        column = *at == '\n' ? 0 : column + 1;
        bool isControl = (unsigned char)*at < ' ' && *at != '\n' && *at != '\t';
        if (!isControl && column <= LONGEST_LINE) *to++ = *at;
    }
    *to = '\0';
    return text;
}

const char *withLine(const char *message, const char *line)
{
    return !line ? message : *message ? newText("%s\n%s", message, line) : line;
}

static const char *explainLimit(Limit limit, int seconds)
{
    switch (limit) {
    case TIME_LIMIT:
        return newText("Stopped after %d seconds of work. Does a loop never end?", seconds);
    case MEMORY_LIMIT:
        return newText("Stopped, because it took over %d GiB of memory.", MOST_MEMORY_MIB >> 10);
    case PROCESS_LIMIT:
        return newText("Stopped, because it started over %d processes.", MOST_PROCESSES);
    case OUTPUT_LIMIT:
        return newText("Stopped, because it wrote over %d MiB. Does a loop never end?",
                       MOST_FILE_MIB);
    default: return NULL;
    }
}

// common/exercises/progress.h leaves these files. Returns whether every case gave the right answer.
static bool readProgress(const char *folder, Outcome *outcome)
{
    const char *path = newText("%s/progress", folder);
    char *at = isReadable(path) ? readFile(path).bytes : "1 0 0";
    outcome->lastCase = (int)strtol(at, &at, 10);
    outcome->columns = (int)strtol(at, &at, 10);
    outcome->isDrawable = !exists(newText("%s/nothing-to-draw", folder));
    return strtol(at, NULL, 10) != 0;
}

// common/exercises/parts.h leaves this file, in a part that is scored by time.
static void readSpeed(const char *folder, Outcome *outcome)
{
    const char *path = newText("%s/speed", folder);
    char *at = isReadable(path) ? readFile(path).bytes : "1 0";
    double share = strtod(at, &at), milliseconds = strtod(at, NULL);
    outcome->score = share >= 0 && share <= 1 ? share : 0;
    outcome->milliseconds = isfinite(milliseconds) ? milliseconds : 0;
}

// The check must have just the parts that the file of points gives it.
static void choosePart(const Attempt *attempt, Part part)
{
    Parts parts = partsOf(attempt->answer.exercise);
    Strings names = {0};
    for (int i = 0; i < parts.count; i++)
        if (parts.at[i].isHidden == part.isHidden) addString(&names, parts.at[i].name);
    setVariable("PRIMER_PART", part.name);
    setVariable("PRIMER_PARTS", newText(" %s ", joined(names, " ")));
}

Outcome runAttempt(const Attempt *attempt, Part part, int mostSeconds)
{
    const char *folder = attempt->folder, *secret = attempt->secret;
    Strings leftOver = splitAt(newText("%s progress speed", secret), ' ');
    for (int i = 0; i < leftOver.count; i++) remove(newText("%s/%s", folder, leftOver.at[i]));
    choosePart(attempt, part);
    Strings command = {0};
    const char *log = scratchPath("output");
    ADD(&command, "./program", "--seed", newText("%llu", randomNumber() >> 32));
    int lock = attempt->purpose == FOR_GPU ? lockGpu() : -1;
    Ending ending =
        runProcess((Process){command, .folder = folder, .log = log, .mostSeconds = mostSeconds});
    unlockPath(lock);

    Outcome outcome = {.status = FAILED, .message = excerpt(readFile(log), PROGRAM_LINES, true)};
    bool answersWereRight = readProgress(folder, &outcome);
    const char *more = explainLimit(ending.limit, mostSeconds);
    if (ending.limit)
        outcome.status = ending.limit == TIME_LIMIT ? TIMED_OUT : FAILED;
    else if (ending.status == 0 && exists(newText("%s/%s", folder, secret)))
        outcome.status = PASSED;
    else if (crashName(ending.signal))
        more = newText("The program crashed (%s). Does the host follow a device pointer?",
                       crashName(ending.signal));
    else if (ending.status == 0 || ending.signal)
        more = "The program ended before the check had finished.";
    else if (answersWereRight)
        more = "The answers were right here, but the fault above can make them wrong on a GPU.";
    if (outcome.status == PASSED) readSpeed(folder, &outcome);
    outcome.message = withLine(outcome.message, more);
    return outcome;
}

// Those in a set's solutions/ or hidden/, but for the answer's own folder and the check's.
static Strings privateFilesIn(const char *list, const Attempt *attempt)
{
    Strings found = {0};
    const char *text = isReadable(list) ? readFile(list).bytes : "";
    text = replaced(replaced(replaced(text, "\\#", "#"), "$$", "$"), "\\ ", "\1");
    Strings paths = splitAt(replaced(text, "\n", " "), ' '),
            folders = splitAt("solutions hidden", ' ');
    for (int i = 0; i < paths.count; i++) {
        const char *path = replaced(paths.at[i], "\1", " "), *lowered = inLowerCase(path);
        for (int f = 0; f < folders.count - attempt->isHidden; f++)
            for (const char *at = lowered; (at = strstr(at, newText("/%s/", folders.at[f])));
                 at++) {
                int parent = (int)(at - lowered);
                const char *folder = newText("%.*s/%s", parent, path, folders.at[f]);
                if (isFolder(newText("%.*s/checks", parent, path)) &&
                    !isSameFile(folder, attempt->answer.folder))
                    addString(&found, nameOf(path));
            }
    }
    return found;
}

Attempt buildAttempt(Answer answer, Purpose purpose, bool isHidden)
{
    static int count;
    const char *source = scratchPath(newText("attempt%d/judged.cu", count++));
    Attempt attempt = {answer, purpose, isHidden, wholePath(folderOf(source)),
                       .secret = newText("v%llx%llx", randomNumber(), randomNumber())};
    JudgedSource judged = judgedSource(answer, attempt.secret, isHidden);
    attempt.failure = judged.objection;
    if (judged.objection) return attempt;
    writeFile(source, judged.text);

    Compilation job = {purpose, .folder = attempt.folder, .mostSeconds = COMPILER_SECONDS,
                       .listOfHeaders = "headers"};
    addString(&job.files, source);
    // The student's folder comes last, for headers of their own.
    ADD(&job.includeFolders, inRoot("common"), answer.exercise->home, wholePath(answer.folder));
    Compiled compiled = compile(job, newText("%s/program", job.folder));
    remove(source);
    attempt.privateFiles = privateFilesIn(newText("%s/headers", job.folder), &attempt);
    addStrings(&attempt.privateFiles,
               privateFilesIn(newText("%s/headers.d", job.folder), &attempt));
    if (compiled.ending.status == 0) return attempt;
    const char *messages = replaced(compiled.messages, folderOf(source), "");
    attempt.failure =
        withLine(excerpt((Contents){(char *)messages, strlen(messages)}, COMPILER_LINES, false),
                 explainLimit(compiled.ending.limit, COMPILER_SECONDS));
    return attempt;
}
