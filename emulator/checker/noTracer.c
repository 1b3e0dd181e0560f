// The checker alone.
#include "listeners.h"

void startTracer(void) {}
