// The CPU emulator's stand-in for Thrust. Each of Thrust's header names gives all of it.
#pragma once

#include "../standardNames.h"
#include "elementwise.h"
#include "random.h"
#include "reductions.h"
#include "scans.h"
#include "selections.h"
#include "sorting.h"
#include "vectors.h"

// Programs count on Thrust to bring these.
#include <algorithm>
#include <iostream>
#include <limits>

#define THRUST_VERSION 300001
#define THRUST_MAJOR_VERSION 3
#define THRUST_MINOR_VERSION 0
#define THRUST_SUBMINOR_VERSION 1
