#include "judging.h"

#include "../handouts.h"
#include "attempts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An answer that was saved under another name is known by the check that it includes.
static Strings answersIn(Answer answer)
{
    Strings files = listFolder(answer.folder), found = {0};
    for (int i = 0; i < files.count; i++) {
        const char *path = newText("%s/%s", answer.folder, files.at[i]);
        if (endsWith(inLowerCase(path), ".cu") && isReadable(path) &&
            includesCheckOf(path, answer.exercise))
            addString(&found, path);
    }
    return found;
}

const char *fileOf(Answer answer)
{
    const char *usual = newText("%s/%s.cu", answer.folder, answer.exercise->name);
    Strings found = exists(usual) ? (Strings){0} : answersIn(answer);
    if (found.count > 1)
        fail("both '%s' and '%s' answer %s. Name the one that counts %s.cu.", found.at[0],
             found.at[1], answer.exercise->name, answer.exercise->name);
    return found.count ? found.at[0] : usual;
}

Answer solutionAsAnswer(const Exercise *exercise)
{
    return (Answer){exercise, wholePath(folderOf(solutionOf(exercise)))};
}

const char *statusName(Status status)
{
    static const char *const NAMES[] = {"passed", "failed", "error", "timeout", "missing", "todo"};
    return NAMES[status];
}

unsigned long long fingerprintOf(Answer answer)
{
    const char *folders[] = {answer.folder, folderOf(checkOf(answer.exercise)),
                             folderOf(pointsOf(answer.exercise)),
                             folderOf(hiddenCheckOf(answer.exercise)), inRoot("common/exercises")};
    const char *own = nameOf(fileOf(answer));
    unsigned long long hash = EMPTY_HASH;
    for (int i = 0; i < COUNT_OF(folders); i++) {
        Strings files = listFolder(folders[i]);
        for (int k = 0; k < files.count; k++) {
            const char *path = newText("%s/%s", folders[i], files.at[k]);
            bool counts = isSame(files.at[k], own) || isAmong(extensionOf(path), ".h .cuh .hpp") ||
                          isSameFile(path, pointsOf(answer.exercise));
            if (!counts || !isReadable(path)) continue;
            Contents contents = readFile(path);
            hash = hashOf(hash, contents.bytes, contents.size);
            free(contents.bytes);
        }
    }
    return hash;
}

static const char *passMarkOf(Answer answer, Rules rules)
{
    return cachePath(newText("exercises-passed/%s-%s-%llx", answer.exercise->name, rules.backend,
                             fingerprintOf(answer)));
}

static const char *mentionOtherAnswers(Answer answer)
{
    Strings others = answersIn(answer), names = {0};
    for (int i = 0; i < others.count; i++)
        if (!isSame(others.at[i], fileOf(answer))) addString(&names, nameOf(others.at[i]));
    return names.count ? newText("If your answer is in %s, rename that to %s.cu.",
                                 joined(names, " or "), answer.exercise->name)
                       : NULL;
}

static bool isUntouched(Answer answer)
{
    Strings list =
        ownCourse() && answer.exercise->lesson ? readHandouts(ownCourse()) : (Strings){0};
    return isSame(readText(fileOf(answer)), readText(starterOf(answer.exercise))) ||
           isAsHandedOut(fileOf(answer), handedOutStarter(list, answer.exercise));
}

const char *withShortPaths(const char *message, Answer answer)
{
    const char *whole = newText("%s/", wholePath(answer.folder)),
               *here = newText("%s/", currentFolder());
    const char *given = newText("%s/", answer.folder);
    if (startsWith(whole, here)) given = whole + strlen(here);
    return replaced(replaced(message, whole, given), inRoot(""), "");
}

static double fullScoreOf(const Exercise *exercise, Rules rules)
{
    Parts parts = partsOf(exercise);
    double sum = 0;
    for (int i = 0; i < parts.count; i++)
        if (!whyLeftOut(exercise, parts.at[i], rules.backend)) sum += parts.at[i].points;
    return sum;
}

// A failure is the answer's only if the solution passes here.
static void requireSolutionToPass(const Exercise *exercise, Rules rules)
{
    if (!isFile(solutionOf(exercise))) return;
    rules.isProof = true;
    Outcome outcome = judgeParts(solutionAsAnswer(exercise), rules);
    if (outcome.status != PASSED)
        fail("not even the solution of %s passes, so the set or this machine is at fault. Nothing "
             "was marked.\n%s",
             exercise->name, outcome.message);
}

static Outcome judge(Answer answer, Rules rules)
{
    if (!isFile(fileOf(answer)))
        return (Outcome){.status = MISSING,
                         .message = newText("There is no file %s", fileOf(answer))};
    if (!isReadable(fileOf(answer)))
        return (Outcome){.status = NOT_BUILT, .message = newText("Cannot read %s", fileOf(answer))};
    const char *mark = passMarkOf(answer, rules); // before the student can save again
    bool untouched = isUntouched(answer);
    if (rules.trustsMarks && untouched) return (Outcome){.status = UNTOUCHED, .message = ""};
    if (rules.trustsMarks && exists(mark))
        return (Outcome){
            .status = PASSED, .message = "", .score = fullScoreOf(answer.exercise, rules)};

    Outcome outcome = judgeParts(answer, rules);
    if (outcome.status != PASSED) {
        removeScratch(); // with all that the answer has left there
        requireRoom();
    }
    bool hasRun = outcome.status == FAILED || outcome.status == TIMED_OUT;
    if (hasRun && !rules.isProof && (rules.doubtsFailures || isMemoryLimited()))
        requireSolutionToPass(answer.exercise, rules);
    if (outcome.score == fullScoreOf(answer.exercise, rules) && makeFolder(folderOf(mark)))
        tryToWrite(mark, (Contents){"", 0});
    if (outcome.status == FAILED && untouched)
        outcome.message =
            withLine(withLine(outcome.message, "(This is still the starter, unchanged.)"),
                     mentionOtherAnswers(answer));
    return outcome;
}

// Each answer is judged by a copy of primer, which sends its outcome back as text.
static struct {
    const Answer *answers;
    Rules rules;
    void (*take)(Answer, Outcome);
} batch;

static const char *judgeAndSend(int index)
{
    Outcome outcome = judge(batch.answers[index], batch.rules);
    return newText("%d %d %d %d %.17g:%s\n%s\n%s", (int)outcome.status, outcome.isDrawable,
                   outcome.lastCase, outcome.columns, outcome.score,
                   outcome.part ? outcome.part : "", outcome.parts ? outcome.parts : "",
                   outcome.message);
}

// The line that follows the character at `*at`.
static const char *takeLine(char **at)
{
    char *line = *at + 1;
    *at = line + strcspn(line, "\n");
    return newText("%.*s", (int)(*at - line), line);
}

static void receive(int index, const char *sent)
{
    char *at;
    Outcome outcome = {.status = (Status)strtol(sent, &at, 10)};
    outcome.isDrawable = strtol(at, &at, 10);
    outcome.lastCase = (int)strtol(at, &at, 10);
    outcome.columns = (int)strtol(at, &at, 10);
    outcome.score = strtod(at, &at);
    outcome.fullScore = fullScoreOf(batch.answers[index].exercise, batch.rules);
    outcome.part = takeLine(&at);
    outcome.parts = takeLine(&at);
    outcome.message = at + 1;
    batch.take(batch.answers[index], outcome);
    fflush(stdout);
}

void judgeAll(const Answer *answers, int count, Rules rules, void (*take)(Answer, Outcome))
{
    batch.answers = answers;
    batch.rules = rules;
    batch.take = take;
    if (areFilesLimited()) requireRoom(); // or a write would kill the tool itself
    if (!rules.trustsMarks) prepareForAttempts();
    runInParallel(count, rules.jobs, judgeAndSend, receive);
    batch.answers = NULL;
}

static Outcome onlyOutcome;

static void keepOutcome(Answer answer, Outcome outcome)
{
    (void)answer;
    onlyOutcome = outcome;
}

Outcome judgeOne(Answer answer, Rules rules)
{
    judgeAll(&answer, 1, rules, keepOutcome);
    return onlyOutcome;
}
