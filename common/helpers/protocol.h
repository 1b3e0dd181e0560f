// How primer talks to a program that it runs. The command line is the program's own, so questions
// go in these variables, and answers come back in files. Both sides take the names from here.
#pragma once

// What the user types for a command, so that a program's advice can say the same.
#define PRIMER_ENV_RUN_COMMAND "PRIMER_RUN_COMMAND"
#define PRIMER_ENV_CHECK_COMMAND "PRIMER_CHECK_COMMAND"
#define PRIMER_ENV_PROFILE_COMMAND "PRIMER_PROFILE_COMMAND"

// If it is set, a lab launches each kernel once and times nothing.
#define PRIMER_ENV_RUN_ONCE "PRIMER_RUN_ONCE"
// If it is set, the helpers make inputs of single digits, which a reader of the player can add up.
#define PRIMER_ENV_SMALL_DATA "PRIMER_SMALL_DATA"
// primer step and primer profile: the one kernel that is wanted.
#define PRIMER_ENV_KERNEL "PRIMER_KERNEL"
// The cores that the emulator may use. With 1, the blocks come in order.
#define PRIMER_ENV_THREADS "CUDA_EMULATOR_THREADS"

// The checker's last act is to write this file, with a JSON record for each finding.
#define PRIMER_ENV_FINDINGS "CUDA_EMULATOR_FINDINGS"

// primer run: the seconds that watching may cost. The program then goes on unwatched. With this, a
// run that has no fault keeps its warnings to itself.
#define PRIMER_ENV_BUDGET "PRIMER_WATCH_SECONDS"

// A file that gets a line for each kernel and size of block: the threads, the bytes of shared
// memory, the kernel's name, its symbol, and the launch's FILE:LINE.
#define PRIMER_ENV_LAUNCHES "PRIMER_LAUNCHES"
#define PRIMER_LAUNCH_LINE "%u\t%u\t%.200s\t_%.2000s\t%s\n"

// primer map: the values of its options. Several widths have spaces between them.
#define PRIMER_ENV_MAP_TITLE "PRIMER_MAP_TITLE"
#define PRIMER_ENV_MAP_WIDTH "PRIMER_MAP_WIDTH"
#define PRIMER_ENV_MAP_BY "PRIMER_MAP_BY"
#define PRIMER_ENV_MAP_SVG "PRIMER_MAP_SVG"
#define PRIMER_ENV_MAP_HTML "PRIMER_MAP_HTML"

// primer profile: if it is set, the report leaves out no kernel.
#define PRIMER_ENV_ALL_KERNELS "PRIMER_ALL_KERNELS"
// A file that takes records in place of the report, and "json" or "csv".
#define PRIMER_ENV_RECORDS "PRIMER_RECORDS"
#define PRIMER_ENV_RECORDS_FORMAT "PRIMER_RECORDS_FORMAT"

// primer step. The first file gets a JSON record on each line, as maps/player/records.js describes.
#define PRIMER_ENV_STEP_RECORDS "PRIMER_STEP_RECORDS"
#define PRIMER_ENV_STEP_NOTES "PRIMER_STEP_NOTES"
#define PRIMER_ENV_STEP_LAUNCH "PRIMER_STEP_LAUNCH" // from 1; else the first of each kernel
#define PRIMER_ENV_STEP_BLOCK "PRIMER_STEP_BLOCK"   // "X Y Z"; else the first
#define PRIMER_ENV_STEP_ALONE "PRIMER_STEP_ALONE"   // if set, the program ends after that block
// "THREAD OFFSET STORE ARRAY": a store of that block's, which the recording must not leave out.
#define PRIMER_ENV_STEP_STORE "PRIMER_STEP_STORE"
// Each line of the second starts with one of these.
#define PRIMER_NOTE_SOURCE "source "     // a file that the records name
#define PRIMER_NOTE_FAULT "fault "       // "LAUNCH X Y Z" of a block that has one
#define PRIMER_NOTE_WRONG "wrong "       // the same, a colon, and the store of a wrong result
#define PRIMER_NOTE_KERNEL "kernel "     // the name of one that was not wanted
#define PRIMER_NOTE_GRID "grid "         // of a launch that lacks the block which was asked for
#define PRIMER_NOTE_RECORDED "recorded"  // a block was
#define PRIMER_NOTE_LAUNCHES "launches " // how many the program made

// An exercise's check: the part to run, and all those that have points, as " first second ".
#define PRIMER_ENV_PART "PRIMER_PART"
#define PRIMER_ENV_PARTS "PRIMER_PARTS"
// It answers with these files, in the folder that it runs in. The first has the case to draw, that
// case's columns, and whether every case gave the right answer.
#define PRIMER_PROGRESS_FILE "progress"
#define PRIMER_PROGRESS_LINE "%d %d %d\n"
// This one is there if no kernel touched a buffer in the last case.
#define PRIMER_NOTHING_TO_DRAW_FILE "nothing-to-draw"
// A part that is scored by time leaves its share of the points, and its milliseconds.
#define PRIMER_SPEED_FILE "speed"
#define PRIMER_SPEED_LINE "%g %g\n"
