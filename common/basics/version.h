// CMake reads the project's version from this line.
#pragma once

#define PRIMER_VERSION "1.0.0"
