// Stands in front of the C library's allocator, which new and std::vector use too, to learn the
// size that each block was asked for.
#define _GNU_SOURCE
#include "hostObjects.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#ifdef __GLIBC__
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *block, size_t bytes);
void __libc_free(void *block);

static void *blocks; // a tree of extents
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local volatile bool inTree; // the tree allocates too

// Those that overlap are equal.
static int compareExtents(const void *first, const void *second)
{
    const Extent *a = first, *b = second;
    return (uintptr_t)a->start + a->bytes <= (uintptr_t)b->start   ? -1
           : (uintptr_t)b->start + b->bytes <= (uintptr_t)a->start ? 1
                                                                   : 0;
}

static bool enterTree(void)
{
    if (inTree) return false;
    inTree = true;
    pthread_mutex_lock(&lock);
    return true;
}

static void leaveTree(void)
{
    pthread_mutex_unlock(&lock);
    inTree = false;
}

static Extent *find(const void *address)
{
    Extent **node = (Extent **)tfind(&(Extent){address, 1}, &blocks, compareExtents);
    return node ? *node : NULL;
}

static void *remember(void *block, size_t bytes)
{
    if (!block || !bytes || !enterTree()) return block;
    Extent *extent = __libc_malloc(sizeof *extent);
    if (extent) {
        *extent = (Extent){block, bytes};
        tsearch(extent, &blocks, compareExtents);
    }
    leaveTree();
    return block;
}

static void forget(const void *block)
{
    if (!block || !enterTree()) return;
    Extent *extent = find(block);
    if (extent) tdelete(extent, &blocks, compareExtents);
    __libc_free(extent);
    leaveTree();
}

// Weak, in case the program has an allocator of its own.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
__attribute__((weak)) void *malloc(size_t bytes) { return remember(__libc_malloc(bytes), bytes); }

__attribute__((weak)) void *calloc(size_t count, size_t bytes)
{
    return remember(__libc_calloc(count, bytes), count * bytes);
}

__attribute__((weak)) void *realloc(void *block, size_t bytes)
{
    forget(block);
    return remember(__libc_realloc(block, bytes), bytes);
}

__attribute__((weak)) void free(void *block)
{
    forget(block);
    __libc_free(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

Extent heapBlockAt(const void *address)
{
    Extent found = {NULL, 0};
    if (!enterTree()) return found;
    const Extent *extent = find(address);
    if (extent) found = *extent;
    leaveTree();
    return found;
}
#else
Extent heapBlockAt(const void *address)
{
    (void)address;
    return (Extent){NULL, 0};
}
#endif
