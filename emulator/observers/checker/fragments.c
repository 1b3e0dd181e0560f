#include "fragments.h"

#include <stdarg.h>
#include <stdio.h>

Fragment fragmentFrom(const char *format, ...)
{
    Fragment words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

const char *verbFor(AccessKind kind)
{
    return kind == ACCESS_READ ? "reads" : kind == ACCESS_WRITE ? "writes" : "updates";
}

static Fragment coordinates(uint64_t position, dim3 shape)
{
    uint3 index = indexOfPosition(position, shape);
    return shape.z > 1   ? fragmentFrom("(%u, %u, %u)", index.x, index.y, index.z)
           : shape.y > 1 ? fragmentFrom("(%u, %u)", index.x, index.y)
                         : fragmentFrom("%u", index.x);
}

Fragment threadFragment(uint64_t block, uint64_t thread, dim3 grid, dim3 blockShape)
{
    return fragmentFrom("thread %s of block %s", coordinates(thread, blockShape).text,
                        coordinates(block, grid).text);
}

Fragment runningThreadFragment(void)
{
    if (emuRunningKernel->isLibrary) return fragmentFrom("%.60s", emuRunningKernel->name);
    return fragmentFrom("in %.60s, %s", emuRunningKernel->name,
                        threadFragment(blockInGrid(), threadInBlock(), gridDim, blockDim).text);
}

Fragment accessFragment(const EmuBuffer *buffer, const Access *access)
{
    return fragmentFrom("%s %s %s", runningThreadFragment().text, verbFor(access->kind),
                        elementFragment(buffer, access).text);
}

size_t elementBytesOf(const EmuBuffer *buffer, const Access *access)
{
    return buffer->elements.bytes ? buffer->elements.bytes : access->bytes;
}

long long elementIndexOf(const EmuBuffer *buffer, const Access *access)
{
    long long size = (long long)elementBytesOf(buffer, access);
    long long offset = access->address - buffer->start;
    return (offset < 0 ? offset - size + 1 : offset) / size;
}

Fragment elementFragment(const EmuBuffer *buffer, const Access *access)
{
    long long index = elementIndexOf(buffer, access), row = buffer->elements.rowLength;
    if (!buffer->name) return fragmentFrom("element %lld of a buffer", index);
    bool isDeclared = buffer->image || (buffer->isShared && !buffer->isDynamic);
    if (isDeclared && index == 0 && buffer->bytes == buffer->elements.bytes)
        return fragmentFrom("%.60s", buffer->name);
    if (row && index >= 0)
        return fragmentFrom("%.60s[%lld][%lld]", buffer->name, index / row, index % row);
    return fragmentFrom("%.60s[%lld]", buffer->name, index);
}
