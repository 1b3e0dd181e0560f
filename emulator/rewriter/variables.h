// Rewrites __device__, __constant__ and __managed__ variables, and a kernel's static ones:
//
//   T name = value;
//       T name_emuImage = value; auto &name = the device's copy of that;
#pragma once

#include "lexer.h"

// Without nvcc's -rdc, each file has its own variable of a given name.
typedef enum { IN_FUNCTION, IN_THIS_FILE, IN_ALL_FILES } Reach;

// `keyword` is any word of the declaration before the first name.
void rewriteVariables(Tokens *tokens, int keyword, Reach reach);
