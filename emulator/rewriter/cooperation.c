#include "cooperation.h"

void rewriteCooperation(Tokens *tokens) { (void)tokens; }
