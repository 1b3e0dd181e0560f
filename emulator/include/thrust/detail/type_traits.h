// One of the names of the stand-in for Thrust.
#include "../../emulator/thrust/all.h"
