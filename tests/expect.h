// EXPECT(condition) notes a failure and goes on; main ends with `return expectStatus();`.
#pragma once

#include <stdio.h>

#define EXPECT(condition) expectAt((condition), #condition, __FILE__, __LINE__)

static int expectCount, expectFailures;

static inline void expectAt(int holds, const char *condition, const char *file, int line)
{
    expectCount++;
    if (!holds && expectFailures++ < 20)
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
}

static inline int expectStatus(void)
{
    printf("%d of %d expectations hold\n", expectCount - expectFailures, expectCount);
    return expectFailures > 0 || expectCount == 0;
}
