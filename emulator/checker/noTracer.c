// The checker alone.
#include "checker.h"

const Tracer *startTracer(void) { return NULL; }
