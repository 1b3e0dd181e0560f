// The calls that -fsanitize=thread puts before each read and write.
#include "shadow.h"

#include <string.h>

// Out of line, so that the hooks themselves need no stack frame.
__attribute__((noinline)) static void judge(const char *address, size_t bytes, AccessKind kind,
                                            void *caller)
{
    if (emuRunningKernel && shadowPassesQuickly((uintptr_t)address, bytes, kind, true)) return;
    emuBackstage = true; // the checker calls memcpy too
    Access access = {address, bytes, kind, caller};
    bool survives = true;
    if (emuRunningKernel)
        survives = checkKernelAccess(&access);
    else
        checkHostAccess(&access);
    emuBackstage = false;
    if (!survives) emuKillThread(cudaErrorIllegalAddress);
}

static inline __attribute__((always_inline)) void onAccess(const volatile void *where, size_t bytes,
                                                           AccessKind kind, void *caller)
{
    uintptr_t address = (uintptr_t)where;
    if (address - threadLocalsStart < threadLocalsBytes) return;
    const EmuKernel *kernel = emuRunningKernel;
    if (kernel ? (uintptr_t)kernelStackTop - address <= EMU_STACK_BYTES ||
                     address - (uintptr_t)kernel->closure < kernel->closureBytes
               : busyBufferCount == 0)
        return;
    if (emuBackstage || bytes == 0) return;
    if (kernel && shadowPassesQuickly(address, bytes, kind, false)) return;
    judge((const char *)where, bytes, kind, caller);
}

#define CALLER __builtin_return_address(0)

void emuCheckAtomic(const volatile void *address, size_t bytes, void *caller)
{
    onAccess(address, bytes, ACCESS_ATOMIC, caller);
}

#define ACCESS_HOOKS(prefix, bytes)                                                            \
    void prefix##read##bytes(void *address) { onAccess(address, bytes, ACCESS_READ, CALLER); } \
    void prefix##write##bytes(void *address) { onAccess(address, bytes, ACCESS_WRITE, CALLER); }

ACCESS_HOOKS(__tsan_, 1)
ACCESS_HOOKS(__tsan_, 2)
ACCESS_HOOKS(__tsan_, 4)
ACCESS_HOOKS(__tsan_, 8)
ACCESS_HOOKS(__tsan_, 16)
ACCESS_HOOKS(__tsan_unaligned_, 2)
ACCESS_HOOKS(__tsan_unaligned_, 4)
ACCESS_HOOKS(__tsan_unaligned_, 8)
ACCESS_HOOKS(__tsan_unaligned_, 16)

void __tsan_read_range(void *address, size_t bytes)
{
    onAccess(address, bytes, ACCESS_READ, CALLER);
}

void __tsan_write_range(void *address, size_t bytes)
{
    onAccess(address, bytes, ACCESS_WRITE, CALLER);
}

#define COPY_HOOK(name, copy)                            \
    void *name(void *to, const void *from, size_t bytes) \
    {                                                    \
        onAccess(from, bytes, ACCESS_READ, CALLER);      \
        onAccess(to, bytes, ACCESS_WRITE, CALLER);       \
        return copy(to, from, bytes);                    \
    }
// NOLINTBEGIN(bugprone-macro-parentheses): it takes a definition for a product
#define FILL_HOOK(name, fill)                      \
    void *name(void *to, int byte, size_t bytes)   \
    {                                              \
        onAccess(to, bytes, ACCESS_WRITE, CALLER); \
        return fill(to, byte, bytes);              \
    }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __APPLE__
#define REAL(name) name
#else
// gcc and older clangs leave these calls alone, so the linker's --wrap brings them here.
#define REAL(name) __real_##name
void *__real_memmove(void *to, const void *from, size_t bytes);
void *__real_memset(void *to, int byte, size_t bytes);
COPY_HOOK(__wrap_memcpy, REAL(memmove))
COPY_HOOK(__wrap_memmove, REAL(memmove))
FILL_HOOK(__wrap_memset, REAL(memset))
#endif
COPY_HOOK(__tsan_memcpy, REAL(memmove))
COPY_HOOK(__tsan_memmove, REAL(memmove))
FILL_HOOK(__tsan_memset, REAL(memset))

void __tsan_init(void) { startChecker(); }
