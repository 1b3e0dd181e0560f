// The commands of primer, and what all of them need. Each returns its exit code.
#pragma once

#include "../common/helpers/protocol.h"
#include "../emulator/base/errors.h"
#include "../emulator/base/files.h"
#include "../emulator/base/folders.h"
#include "../emulator/base/processes.h"
#include "arguments.h"
#include "installation.h"
#include "names.h"

// With EXIT_BAD_INPUT, these are the codes that docs/reference.md lists.
enum { EXIT_FAULT = 1, EXIT_CUDA_ERROR = 3, EXIT_NO_GPU = 77 };

int runCommand(Arguments arguments);
int checkCommand(Arguments arguments);
int mapCommand(Arguments arguments);
int stepCommand(Arguments arguments);
int profileCommand(Arguments arguments);
int plotCommand(Arguments arguments);
int chatCommand(Arguments arguments);
int exerciseCommand(Arguments arguments);
int gradeCommand(Arguments arguments);
int doctorCommand(Arguments arguments);
int initCommand(Arguments arguments);
