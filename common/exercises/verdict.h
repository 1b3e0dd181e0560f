// The main function of a check that primer judges. It is read after the student's code, and
// cli/exercises/judgedSource.c explains its macros.
static inline int runCases(int argc, char **argv, const Shape *shapes, int count,
                           bool (*attempt)(Shape), bool allowsLibraries = false)
{
    int status =
        primerRunCases(argc, argv, shapes, count, attempt, PRIMER_OF_COURSE && !allowsLibraries);
    FILE *verdict = status == 0 && checkerIsSilent() ? fopen(PRIMER_VERDICT_FILE, "w") : NULL;
    if (verdict) fclose(verdict);
    return status;
}
