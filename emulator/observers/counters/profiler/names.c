// The runtime names a buffer after the first parameter that leads into it.
#include "profiler.h"

static bool leadsInto(const EmuArgument *argument, const EmuBuffer *buffer)
{
    return (uintptr_t)argument->pointer - (uintptr_t)buffer->start < buffer->bytes;
}

// The parameter that lies nearest below the address.
static void nameExample(const EmuKernel *kernel, Example *example)
{
    uintptr_t address = example->request.address[31 - __builtin_clz(example->request.lanes)],
              nearest = 0;
    for (const EmuArgument *each = kernel->arguments;
         each < kernel->arguments + kernel->argumentCount; each++) {
        uintptr_t pointer = (uintptr_t)each->pointer;
        if (!leadsInto(each, &example->buffer) || pointer > address || pointer <= nearest) continue;
        nearest = pointer;
        example->buffer.name = each->name;
        example->buffer.elements = each->elements;
    }
}

// A footprint covers the whole buffer, so it gets all the names.
static void nameFootprint(const EmuKernel *kernel, Footprint *footprint)
{
    size_t length = 0, room = sizeof footprint->names;
    const volatile void *first = NULL;
    for (const EmuArgument *each = kernel->arguments;
         each < kernel->arguments + kernel->argumentCount && length < room; each++) {
        if (!leadsInto(each, &footprint->buffer) || each->pointer == first) continue;
        length += (size_t)snprintf(footprint->names + length, room - length, "%s%s",
                                   first ? ", " : "", each->name);
        if (first) footprint->buffer.name = footprint->names;
        first = first ? first : each->pointer;
    }
}

void emuNameArrays(const EmuKernel *kernel, Instruction *instructions, Footprint *footprints)
{
    for (Instruction *each = instructions; each; each = each->nextUsed)
        if (each->space == IN_GLOBAL && !each->example.buffer.image)
            nameExample(kernel, &each->example);
    for (Footprint *each = footprints; each; each = each->next)
        if (!each->buffer.image) nameFootprint(kernel, each);
}
