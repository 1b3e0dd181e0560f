// Fibers for Linux and macOS. A barrier costs each thread one switch, so on x86-64 and arm64 that
// is a few instructions of our own. Elsewhere it is swapcontext, which is several times slower.
// Apple's makecontext would also fill each stack with zeros, which takes gigabytes.
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#define _XOPEN_SOURCE 700
#include "../system.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) && !defined(__SANITIZE_ADDRESS__)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(EMU_PORTABLE_FIBERS)
#define OWN_SWITCH
#ifdef __x86_64__
enum { SAVED_REGISTERS = 6 };
#else
enum { ENTRY_REGISTER = 0, RETURN_REGISTER = 11, SAVED_REGISTERS = 20 }; // x19 to x30, d8 to d15
#endif
typedef struct {
    void **stackPointer, *registers[SAVED_REGISTERS];
} Context;
#else
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" // macOS frowns on it, and keeps it
#include <ucontext.h>
typedef ucontext_t Context;
#endif

// A guard splits a mapping in two, and Linux allows a process 65,530. The first stacks get them.
enum { GUARD_BYTES = 64 << 10, MOST_GUARDS = 12288, SIGNAL_STACK_BYTES = 256 << 10 };

// It lies just above the stack.
typedef struct {
    void (*entry)(void);
    const void *bottom;
    size_t bytes;
} Stack;

// What a switch needs fills one cache line on x86-64, and a host thread's fibers lie side by side.
struct EmuFiber {
    _Alignas(64) Context context;
    Stack *stack;
};

#ifdef __APPLE__
#define SYMBOL(name) "_" #name
#else
#define SYMBOL(name) #name
#endif

#ifdef __SANITIZE_ADDRESS__
#define SWITCH_REGISTERS emuSwitchRegisters
#else
#define SWITCH_REGISTERS emuSwitchFiber
#endif
#define EXPANDED_SYMBOL(name) SYMBOL(name)

#if defined(OWN_SWITCH) && defined(__aarch64__)
void SWITCH_REGISTERS(EmuFiber *from, EmuFiber *to);
// A new fiber starts here. With no return address, a backtrace ends at its entry.
void emuEnterFiber(void);
// clang-format off
#define EACH_PAIR(verb, base)                                                       \
    verb " x19, x20, [" base ", 8]\n"   verb " x21, x22, [" base ", 24]\n"          \
    verb " x23, x24, [" base ", 40]\n"  verb " x25, x26, [" base ", 56]\n"          \
    verb " x27, x28, [" base ", 72]\n"  verb " x29, x30, [" base ", 88]\n"          \
    verb " d8, d9, [" base ", 104]\n"   verb " d10, d11, [" base ", 120]\n"         \
    verb " d12, d13, [" base ", 136]\n" verb " d14, d15, [" base ", 152]\n"
__asm__(".text\n.p2align 4\n.globl " EXPANDED_SYMBOL(SWITCH_REGISTERS) "\n"
        EXPANDED_SYMBOL(SWITCH_REGISTERS) ":\n"
        "mov x16, sp\n str x16, [x0]\n" EACH_PAIR("stp", "x0")
        "ldr x16, [x1]\n mov sp, x16\n" EACH_PAIR("ldp", "x1")
        "ret\n"
        ".globl " SYMBOL(emuEnterFiber) "\n" SYMBOL(emuEnterFiber) ":\n"
        "mov x16, x19\n mov x30, xzr\n br x16\n");
// clang-format on

static void prepareContext(EmuFiber *fiber, void (*entry)(void))
{
    fiber->context =
        (Context){(void **)fiber->stack,
                  {[ENTRY_REGISTER] = (void *)entry, [RETURN_REGISTER] = (void *)emuEnterFiber}};
}
#elif defined(OWN_SWITCH)
void SWITCH_REGISTERS(EmuFiber *from, EmuFiber *to);
// It ends in a jump: the processor would expect a return to go back to the barrier just reached.
// clang-format off
__asm__(".text\n.p2align 4\n.globl " EXPANDED_SYMBOL(SWITCH_REGISTERS) "\n"
        EXPANDED_SYMBOL(SWITCH_REGISTERS) ":\n"
        "mov %rsp, (%rdi)\n mov %rbp, 8(%rdi)\n mov %rbx, 16(%rdi)\n mov %r12, 24(%rdi)\n"
        "mov %r13, 32(%rdi)\n mov %r14, 40(%rdi)\n mov %r15, 48(%rdi)\n"
        "mov (%rsi), %rsp\n mov 8(%rsi), %rbp\n mov 16(%rsi), %rbx\n mov 24(%rsi), %r12\n"
        "mov 32(%rsi), %r13\n mov 40(%rsi), %r14\n mov 48(%rsi), %r15\n"
        "pop %rcx\n jmp *%rcx\n");
// clang-format on

static void prepareContext(EmuFiber *fiber, void (*entry)(void))
{
    void **top = (void **)fiber->stack;
    *--top = NULL; // the return address at which a backtrace ends
    *--top = (void *)entry;
    fiber->context = (Context){.stackPointer = top};
}
#else
void SWITCH_REGISTERS(EmuFiber *from, EmuFiber *to)
{
    if (from != to) swapcontext(&from->context, &to->context);
}

static void prepareContext(EmuFiber *fiber, void (*entry)(void))
{
    getcontext(&fiber->context);
    fiber->context.uc_stack =
        (stack_t){.ss_sp = (void *)fiber->stack->bottom, .ss_size = fiber->stack->bytes};
    makecontext(&fiber->context, entry, 0);
}
#endif

#ifdef __SANITIZE_ADDRESS__
// AddressSanitizer must be told which stack is in use.
#include <sanitizer/asan_interface.h>

static _Thread_local EmuFiber *left, *entered;

// A stack that is about to overflow must do so before the switch begins, not half way through.
__attribute__((no_sanitize_address, noinline)) static void probeStack(void)
{
    (void)((volatile char *)__builtin_frame_address(0))[-4096];
}

void emuSwitchFiber(EmuFiber *from, EmuFiber *to)
{
    void *fakeStack;
    probeStack();
    left = from;
    entered = to;
    __sanitizer_start_switch_fiber(&fakeStack, to->stack->bottom, to->stack->bytes);
    emuSwitchRegisters(from, to);
    __sanitizer_finish_switch_fiber(fakeStack, &left->stack->bottom, &left->stack->bytes);
}

static void enterSanitized(void)
{
    __sanitizer_finish_switch_fiber(NULL, &left->stack->bottom, &left->stack->bytes);
    entered->stack->entry();
}

void emuRestartFiber(EmuFiber *fiber)
{
    __asan_unpoison_memory_region(fiber->stack->bottom, fiber->stack->bytes);
    prepareContext(fiber, enterSanitized);
}
#else
void emuRestartFiber(EmuFiber *fiber) { prepareContext(fiber, fiber->stack->entry); }
#endif

static char *mapPages(size_t bytes)
{
    int flags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
    char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (start == MAP_FAILED) return NULL;
#ifdef MADV_NOHUGEPAGE
    madvise(start, bytes, MADV_NOHUGEPAGE); // most stacks never leave their first page
#endif
    return start;
}

EmuFiber *emuHomeFiber(void)
{
    static _Thread_local EmuFiber home;
    static _Thread_local Stack homeStack;
    home.stack = &homeStack;
    static _Thread_local stack_t forSignals; // a full stack has no room for the fault's handler
    if (!forSignals.ss_sp && sigaltstack(NULL, &forSignals) == 0 &&
        forSignals.ss_flags & SS_DISABLE) {
        forSignals =
            (stack_t){.ss_sp = mapPages(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES};
        if (forSignals.ss_sp) sigaltstack(&forSignals, NULL);
    }
    return &home;
}

static EmuFiber *takeFiber(void)
{
    enum { BATCH = 1024 };
    static _Thread_local EmuFiber *next, *end;
    if (next == end) {
        next = (EmuFiber *)mapPages(BATCH * sizeof *next);
        end = next ? next + BATCH : NULL;
    }
    return next ? next++ : NULL;
}

EmuFiber *emuNewFiber(void (*entry)(void))
{
    static atomic_uint made;
    unsigned number = made++;
    char *guard = mapPages(GUARD_BYTES + EMU_STACK_BYTES);
    EmuFiber *fiber = takeFiber();
    if (!guard || !fiber) return NULL;
    if (number < MOST_GUARDS) mprotect(guard, GUARD_BYTES, PROT_NONE);
    // Staggered, so that the tops of the stacks do not compete for the same lines of the cache.
    size_t bytes = (EMU_STACK_BYTES - sizeof(Stack) - number * 320 % 32768) / 64 * 64;
    fiber->stack = (Stack *)(guard + GUARD_BYTES + bytes);
    *fiber->stack = (Stack){entry, guard + GUARD_BYTES, bytes};
    emuRestartFiber(fiber);
    return fiber;
}

const char *emuStackTop(const EmuFiber *fiber) { return (const char *)fiber->stack; }
