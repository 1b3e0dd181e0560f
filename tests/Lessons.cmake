# What a chapter's tests/cases.cmake is written with. In a pattern, "." also stands for a bracket.

option(PRIMER_SANITIZER_TESTS "Also run the samples under compute-sanitizer" OFF)
if(PRIMER_SANITIZER_TESTS)
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit)
  find_program(PRIMER_COMPUTE_SANITIZER compute-sanitizer HINTS "${toolkit}" REQUIRED)
endif()

function(_test_under_compute_sanitizer program arguments)
  foreach(tool IN LISTS ARGN)
    set(leaks "")
    if(tool STREQUAL "memcheck")
      set(leaks --leak-check full)
    endif()
    primer_test(${program} ${tool} ON gpu RUNS "${arguments}" OUT "ERROR SUMMARY: 0 errors|0 hazards"
                LAUNCHER "${PRIMER_COMPUTE_SANITIZER}" --tool ${tool} ${leaks} --error-exitcode 1)
  endforeach()
endfunction()

function(_test_under_checker program arguments verdict)
  separate_arguments(arguments UNIX_COMMAND "${arguments}")
  add_test(NAME checked.${program} COMMAND primer_command check ${program} ${arguments})
  set_tests_properties(checked.${program} PROPERTIES LABELS cpu TIMEOUT 300 ENVIRONMENT PRIMER_NO_BUILD=1
                       PASS_REGULAR_EXPRESSION "primer check found no faults.${verdict}\n$")
endfunction()

# primer_lesson(PROGRAM [SMALL "arguments"] [flags]) adds the tests that every program gets: its
# help, its version, a default run, and a small run under the checker and under compute-sanitizer.
#   LARGE       its default run needs much of a GPU's memory
#   COOPERATES  its threads share memory, so racecheck and synccheck run too
#   WARNS       the checker gives one warning, which is its lesson
#   SANITIZED   CI also builds it with ASan and UBSan; one for each chapter, and any with much host code
#   EMULATED    a first program that no test runs on a GPU
#   UNCHECKED   it is wrong on purpose, or uses no device
function(primer_lesson program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LARGE;COOPERATES;WARNS;SANITIZED;EMULATED;UNCHECKED" SMALL "")
  set_property(GLOBAL APPEND PROPERTY PRIMER_TESTED ${program})
  if(NOT arg_SANITIZED)
    set_property(TARGET ${program} PROPERTY PRIMER_UNSANITIZED ON)
  endif()
  get_target_property(gpuOnly ${program} PRIMER_GPU_ONLY)
  get_target_property(source ${program} PRIMER_SOURCE)
  get_target_property(first ${program} PRIMER_FIRST)
  if(NOT first) # otherwise its chapter says what it must print
    primer_test(${program} help RUNS --help OUT "^Usage: ${program}" "Example: ")
    primer_test(${program} version RUNS --version OUT "${program} .cuda-primer. ${PROJECT_VERSION}")
    if(gpuOnly)
      primer_test(${program} needsGpu ON cpu EXIT 77 ERR "needs a GPU")
      primer_test(${program} defaults ON gpu RUNS " " --json OUT verified)
    elseif(source MATCHES "\\.c$")
      primer_test(${program} defaults ANY_BACKEND RUNS " " --json OUT verified)
    elseif(arg_LARGE)
      primer_test(${program} defaults LARGE OUT verified)
    else()
      primer_test(${program} defaults RUNS " " --json OUT verified)
    endif()
  endif()
  if(arg_UNCHECKED)
    return()
  endif()

  if(NOT gpuOnly AND NOT PRIMER_SANITIZE) # the inputs of primer step
    primer_test(${program} smallData ON cpu RUNS "${arg_SMALL} " ENV PRIMER_SMALL_DATA=1)
  endif()
  if(TARGET cuda_checker AND NOT gpuOnly AND NOT PRIMER_SANITIZE)
    _test_under_checker(${program} "${arg_SMALL}" "$<$<BOOL:${arg_WARNS}>: It gave 1 warning.>")
  endif()
  if(PRIMER_SANITIZER_TESTS AND NOT arg_EMULATED)
    _test_under_compute_sanitizer(${program} "${arg_SMALL} " memcheck initcheck)
  endif()
  if(PRIMER_SANITIZER_TESTS AND arg_COOPERATES)
    _test_under_compute_sanitizer(${program} "${arg_SMALL} " racecheck synccheck)
  endif()
endfunction()

# Bad input: exit code 2, and a message that names the value and the limit or the forms.
function(primer_refuses program case arguments)
  primer_test(${program} refuses.${case} RUNS "${arguments}" EXIT 2 ERR ${ARGN})
endfunction()

# A run with more than 2^31 elements.
function(primer_past_int32 program arguments)
  primer_test(${program} pastInt32 ON gpu LARGE LABEL pastInt32 RUNS "--json --repeat 1 ${arguments}" ${ARGN})
endfunction()

# On the emulator a timed lab points to the page that shows it on a GPU.
function(primer_points_to_page program arguments)
  primer_test(${program} recordedRun ON cpu RUNS "${arguments}" OUT "no times.*${chapter}/README.md#[a-z-]+\r?\n$")
endfunction()

# Sets `result` to a run with records for each shape, which is N or NXxNY, and then the options.
function(primer_runs result options)
  list(TRANSFORM ARGN REPLACE "^([0-9]+)x([0-9]+)$" "--json --nx \\1 --ny \\2" OUTPUT_VARIABLE runs)
  list(TRANSFORM runs REPLACE "^([0-9]+)$" "--json --n \\1")
  list(TRANSFORM runs APPEND " ${options}")
  set(${result} "${runs}" PARENT_SCOPE)
endfunction()

# 1, a block - 1, a block, a block + 1, a prime, and random sizes; then with more for the later kernels.
primer_random_sizes(random vectors 2 300000)
set(VECTOR_SIZES 1 255 256 257 1031 ${random})
set(MORE_VECTOR_SIZES ${VECTOR_SIZES} 2 4099 16387)
set(TRANSPOSE_SHAPES 1x1 7x3 33x17 31x131 257x1 1x257 128x256 331x173)

foreach(chapter IN LISTS PRIMER_CHAPTERS)
  include("${PROJECT_SOURCE_DIR}/${chapter}/tests/cases.cmake")
endforeach()

get_property(untested GLOBAL PROPERTY PRIMER_PROGRAMS)
get_property(tested GLOBAL PROPERTY PRIMER_TESTED)
list(REMOVE_ITEM untested ${tested})
foreach(program IN LISTS untested) # a test that fails, so that a user's new program still builds
  add_test(NAME unlisted.${program} COMMAND "${CMAKE_COMMAND}" -E echo "Add primer_lesson(${program}) to its chapter's tests/cases.cmake")
  set_tests_properties(unlisted.${program} PROPERTIES WILL_FAIL ON)
endforeach()
