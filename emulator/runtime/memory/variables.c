// __device__, __constant__ and __managed__ variables.
#include "../runtime.h"

#include <stdatomic.h>
#include <string.h>

// A copy this small may be a pointer, or a struct with some, on its way to the host.
enum { MOST_SEARCHED_BYTES = 4096 };

typedef struct Variable {
    EmuBuffer *buffer;
    const struct Variable *next;
} Variable;

static _Atomic(const Variable *) variables;

static void setInitialValue(const EmuBuffer *buffer)
{
    emuOpenBuffer(buffer);
    memcpy(buffer->start, (const void *)buffer->image, buffer->bytes);
    EMU_NOTIFY(copied, (buffer->start, NULL, buffer->bytes));
}

static void *madeFrom(const volatile void *image)
{
    for (const Variable *variable = variables; variable; variable = variable->next)
        if (variable->buffer->image == image) return variable->buffer->start;
    return NULL;
}

static void *make(const volatile void *image, size_t bytes, EmuElements elements, const char *name,
                  EmuSpace space)
{
    bool managed = space == EMU_MANAGED_SPACE;
    EmuBuffer *buffer = emuAllocate(bytes, managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice);
    if (!buffer) emuFatal("no room for the device variable '%s'", name);
    buffer->image = image;
    buffer->name = name;
    buffer->elements = elements;
    buffer->isConstant = space == EMU_CONSTANT_SPACE;
    buffer->addressKnown = managed;
    setInitialValue(buffer);
    Variable *variable = emuNew(sizeof *variable);
    *variable = (Variable){buffer, variables};
    variables = variable;
    return buffer->start;
}

void *emuDeviceVariable(const volatile void *image, size_t bytes, EmuElements elements,
                        const char *name, EmuSpace space)
{
    void *start = madeFrom(image);
    if (start) return start;
    // A kernel's static variable is made by the first thread to reach it.
    const EmuKernel *kernel = emuRunningKernel;
    emuRunningKernel = NULL;
    if (!kernel) emuEnter();
    emuLock(EMU_KERNEL_LOCK);
    start = madeFrom(image);
    if (!start) start = make(image, bytes, elements, name, space);
    emuUnlock(EMU_KERNEL_LOCK);
    if (!kernel) emuLeave(cudaSuccess);
    emuRunningKernel = kernel;
    return start;
}

void emuResetVariables(void)
{
    for (const Variable *variable = variables; variable; variable = variable->next)
        setInitialValue(variable->buffer);
}

bool emuIsBareSymbol(const EmuBuffer *buffer)
{
    return buffer && buffer->image && !buffer->addressKnown;
}

void emuNoteAddresses(const void *bytes, size_t count)
{
    if (!variables || count > MOST_SEARCHED_BYTES) return;
    for (size_t at = 0; at + sizeof(void *) <= count; at += sizeof(void *)) {
        void *pointer;
        memcpy((void *)&pointer, (const char *)bytes + at, sizeof pointer);
        EmuBuffer *buffer = emuBufferNear(pointer);
        if (buffer) buffer->addressKnown = true;
    }
}

EmuBuffer *emuFindVariable(const void *symbol)
{
    EmuBuffer *buffer = emuBufferNear(symbol);
    if (buffer && buffer->image && symbol == buffer->start) return buffer;
    emuDiagnose("bad-copy", NULL, "Pass the variable itself, without & or quotes.",
                "the symbol is not a __device__ or __constant__ variable");
    return NULL;
}

static cudaError_t describeSymbol(void **address, size_t *bytes, const void *symbol)
{
    EmuBuffer *buffer = emuFindVariable(symbol);
    if (!buffer) return cudaErrorInvalidSymbol;
    if (bytes) *bytes = buffer->bytes;
    if (address) *address = buffer->start;
    buffer->addressKnown |= address != NULL;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol)
{
    return EMU_CALL(address ? describeSymbol(address, NULL, symbol) : cudaErrorInvalidValue);
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    return EMU_CALL(bytes ? describeSymbol(NULL, bytes, symbol) : cudaErrorInvalidValue);
}
