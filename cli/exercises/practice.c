// The commands for one student's folder.
#include "../../emulator/base/json.h"
#include "../gpu.h"
#include "../run.h"
#include "exercise.h"

static Answer answerTo(const Assignment *assignment, const Exercise *exercise)
{
    return (Answer){exercise, assignment->folder};
}

void copyStarters(const Assignment *assignment)
{
    if (!makeFolder(assignment->folder))
        fail("cannot make the folder '%s'. Choose another with PRIMER_EXERCISE_DIR.",
             assignment->folder);
    for (int i = 0; i < assignment->all.count; i++) {
        const Exercise *exercise = &assignment->all.at[i];
        const char *file = newText("%s/%s.cu", assignment->folder, exercise->name);
        bool isEmpty = isReadable(file) && readFile(file).size == 0; // as a full disk leaves it
        if (exists(file) && !isEmpty) continue;
        copyFile(file, starterOf(exercise));
    }
}

static void printRecord(const Assignment *assignment, Answer answer, Outcome outcome)
{
    printf("{\"exercise\":\"%s\",\"backend\":\"%s\",\"verified\":%s,\"format\":1,\"status\":\"%s\","
           "\"file\":",
           answer.exercise->name, assignment->rules.backend,
           outcome.status == PASSED ? "true" : "false", statusName(outcome.status));
    writeJsonString(stdout, fileOf(answer));
    fputs(",\"message\":", stdout);
    writeJsonString(stdout, outcome.message);
    printf(",\"score\":%g,\"max_score\":%g,\"late\":false", outcome.score, outcome.fullScore);
    if (*outcome.parts) printf(",\"parts\":[%s]", outcome.parts);
    puts("}");
}

static bool hasPoints(Outcome outcome) { return outcome.fullScore != 1 || *outcome.parts; }

static const char *pointsText(Outcome outcome)
{
    return hasPoints(outcome) ? newText(" (%g of %g points)", outcome.score, outcome.fullScore)
                              : "";
}

typedef struct {
    Answer answer;
    Outcome outcome;
} Row;

static struct {
    const Assignment *assignment;
    Exercises notPassed;
    bool holdsBack; // marks are given all together, or not at all
    bool byLesson;
    struct {
        Row *at;
        int count;
    } held;
} table;

static void printRow(Row row)
{
    if (table.assignment->format)
        printRecord(table.assignment, row.answer, row.outcome);
    else
        printf("%s%-7s %-20s %s%s\n", table.byLesson ? "  " : "", statusName(row.outcome.status),
               row.answer.exercise->name, goalOf(row.answer.exercise), pointsText(row.outcome));
}

static void printHeldRows(void)
{
    int passed = 0;
    for (int i = 0; i < table.held.count; i++) passed += table.held.at[i].outcome.status == PASSED;
    if (table.byLesson && table.held.count)
        printf("%s: %d of %d\n", headingOf(table.held.at[0].answer.exercise->lesson), passed,
               table.held.count);
    for (int i = 0; i < table.held.count; i++) printRow(table.held.at[i]);
    table.held.count = 0;
}

// A lesson's heading counts its passes, so its rows wait until all are judged.
static void addRow(Answer answer, Outcome outcome)
{
    if (table.byLesson && table.held.count &&
        table.held.at[0].answer.exercise->lesson != answer.exercise->lesson) {
        printHeldRows();
        putchar('\n');
    }
    if (outcome.status != PASSED) APPEND(&table.notPassed, *answer.exercise);
    APPEND(&table.held, (Row){answer, outcome});
    if (!table.holdsBack && !table.byLesson) printHeldRows();
}

// Returns those that have not passed.
static Exercises printTable(const Assignment *assignment, Exercises exercises, bool trustsMarks)
{
    Answer *answers = resized(NULL, (size_t)exercises.count * sizeof *answers);
    for (int i = 0; i < exercises.count; i++) answers[i] = answerTo(assignment, &exercises.at[i]);
    Rules rules = assignment->rules;
    rules.trustsMarks = trustsMarks;
    table.assignment = assignment;
    rules.doubtsFailures = table.holdsBack = !trustsMarks;
    table.byLesson = trustsMarks && !assignment->set && !assignment->format;
    judgeAll(answers, exercises.count, rules, addRow);
    printHeldRows();
    if (!assignment->format)
        printf("\n%d of %d passed. The files are in %s\n", exercises.count - table.notPassed.count,
               exercises.count, shownPath(assignment->folder));
    return table.notPassed;
}

int listProgress(const Assignment *assignment)
{
    Exercises left = printTable(assignment, assignment->chosen, true);
    if (left.count && !assignment->format)
        printf("Next: edit %s, and run %s check %d%s%s\n",
               shownPath(fileOf(answerTo(assignment, left.at))), typed("exercise"), left.at->number,
               assignment->setOption, assignment->dirOption);
    return 0;
}

int gradeFolder(const Assignment *assignment)
{
    return printTable(assignment, byNumber(assignment->chosen), false).count ? EXIT_FAULT : 0;
}

const Exercise *nextExercise(const Assignment *assignment)
{
    Rules rules = assignment->rules;
    rules.trustsMarks = true;
    for (int i = 0; i < assignment->chosen.count; i++)
        if (judgeOne(answerTo(assignment, &assignment->chosen.at[i]), rules).status != PASSED)
            return &assignment->chosen.at[i];
    note("All the exercises are done.");
    return NULL;
}

static void printOutcome(const Assignment *assignment, Answer answer, Outcome outcome)
{
    const char *name = answer.exercise->name;
    printf("%s: %s\n%s\n\n%s: %s%s\n", name, goalOf(answer.exercise), outcome.message, name,
           statusName(outcome.status), pointsText(outcome));
    if (outcome.status == PASSED) return;
    printf("  Edit:    %s\n  Hint:    %s hint %s%s\n", shownPath(fileOf(answer)), typed("exercise"),
           name, assignment->setOption);
    if (outcome.status != FAILED || !outcome.isDrawable) return;
    const char *which = newText("%s%s%s", name, assignment->setOption, assignment->dirOption);
    printf("  Picture: %s map %s\n  Play:    %s step %s\n", typed("exercise"), which,
           typed("exercise"), which);
}

int checkExercise(const Assignment *assignment, const Exercise *exercise)
{
    Answer answer = answerTo(assignment, exercise);
    Outcome outcome = judgeOne(answer, assignment->rules);
    (assignment->format ? printRecord : printOutcome)(assignment, answer, outcome);
    return outcome.status == PASSED ? 0 : EXIT_FAULT;
}

// Some editors take the file away, or empty it, for a moment as they save it.
static void awaitChange(Answer answer, unsigned long long checked)
{
    const char *file = fileOf(answer);
    note("Watching %s. Save it to check again; Ctrl-C ends this.", shownPath(file));
    while (fingerprintOf(answer) == checked || !isReadable(file) || readFile(file).size == 0)
        sleepBriefly();
}

int watchExercises(const Assignment *assignment, const Exercise *exercise)
{
    bool movesOn = !exercise;
    expectCtrlC();
    for (const Exercise *current = movesOn ? nextExercise(assignment) : exercise; current;) {
        unsigned long long checked = fingerprintOf(answerTo(assignment, current));
        if (checkExercise(assignment, current) == 0 && movesOn)
            current = nextExercise(assignment);
        else
            awaitChange(answerTo(assignment, current), checked);
        if (!assignment->format) putchar('\n');
    }
    return 0;
}

// Small inputs are easier to follow. They serve if they suit the check, and show the same failure.
static void chooseInputs(Answer answer, Rules rules, Outcome outcome)
{
    setVariable(PRIMER_ENV_SMALL_DATA, "1");
    rules.isProof = true;
    Outcome small = judgeParts(answer, rules);
    bool serve = small.status == outcome.status && small.lastCase == outcome.lastCase &&
                 isSame(small.part ? small.part : "", outcome.part) &&
                 (small.status == PASSED ||
                  (isFile(solutionOf(answer.exercise)) &&
                   judgeParts(solutionAsAnswer(answer.exercise), rules).status == PASSED));
    if (!serve) setVariable(PRIMER_ENV_SMALL_DATA, NULL);
}

int showExercise(const Assignment *assignment, const Exercise *exercise, RunOptions options)
{
    Answer answer = answerTo(assignment, exercise);
    Outcome outcome = judgeOne(answer, assignment->rules);
    if (outcome.status != PASSED && outcome.status != FAILED)
        failWithStatus(EXIT_FAULT, "%s", outcome.message);
    if (options.step) chooseInputs(answer, assignment->rules, outcome);
    setVariable(PRIMER_ENV_PART, outcome.isDrawable ? outcome.part : "");
    options.backend = chooseBackend("cpu");
    if (outcome.columns) addString(&options.widths, newText("%d", outcome.columns));
    ADD(&options.job.includeFolders, inRoot("common"), exercise->home);
    return runFile(options, fileOf(answer), splitAt(newText("--case %d", outcome.lastCase), ' '));
}
