// The passes that turn preprocessed CUDA into C++. include/emulator/launch.h shows the result.
#pragma once

#include "lexer.h"

// declarations.c: kernels, device functions and device variables.
void rewriteDeclarations(Tokens *tokens);

// launches.c
bool opensLaunch(const Tokens *tokens, int index);
void rewriteLaunches(Tokens *tokens);

// refusals.c: errors, printed as a compiler prints them.
void refuse(const Tokens *tokens, int index, const char *message);
void refuseMissingFeatures(const Tokens *tokens);
void refuseInDeviceCode(const Tokens *tokens, int index);
int refusalCount(void);
