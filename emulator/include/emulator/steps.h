// What a program that is built for primer step tells the recorder, beyond the compiler's own hooks.
#pragma once

#include "kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

// A pass begins at a loop's condition, or at its `do`.
typedef enum { EMU_AT_STATEMENT, EMU_AT_TEST, EMU_AT_PASS, EMU_AT_DO } EmuPlaceKind;

// The places of a function rise through its source. Those that an if or a loop governs lie
// before `bodyEnd`.
void emuReach(EmuPlaceKind kind, int place, int bodyEnd, const char *file, int line, int lastLine);
void emuEnterCall(void);
void emuLeaveCall(void);
// What the program reads between these two is not its own doing. `bytes` is 0 if it is no number.
void emuBeginShow(void);
void emuShow(const char *name, const void *value, unsigned bytes, EmuNotation notation);

#ifdef __cplusplus
// The recorder changes it. To the program it is a constant, whose reads the compiler does not hook.
#ifdef __clang__
extern const bool emuIsRecording;
#else
extern const volatile bool emuIsRecording;
#endif
}

// This name asks the rewriter to use what follows; rewriter/passes/steps.c shows how.
struct __emuAnnouncesSteps;

namespace emuDetail
{
struct Call {
    Call() { emuIsRecording ? emuEnterCall() : void(); }
    Call(const Call &) = delete;
    ~Call() { emuIsRecording ? emuLeaveCall() : void(); }
};

// By value, so that the variable can stay in a register.
template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0>
void show(const char *name, T value)
{
    emuShow(name, (const void *)&value, std::is_arithmetic_v<T> && sizeof(T) <= 8 ? sizeof(T) : 0,
            notation<T>);
}

template <class T,
          std::enable_if_t<!std::is_scalar_v<T> && !std::is_array_v<T> && !std::is_function_v<T>,
                           int> = 0>
void show(const char *name, const T &)
{
    emuShow(name, nullptr, 0, EMU_UNKNOWN);
}
} // namespace emuDetail
#endif
