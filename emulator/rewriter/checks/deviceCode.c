// What kernels and device functions may not do.
#include "../syntax/errors.h"
#include "checks.h"
#include "containers.h"

static const char *const HOST_LIBRARY =
    "rand srand drand48 time gettimeofday sleep usleep exit puts putchar getchar fputs fprintf "
    "sprintf snprintf scanf fscanf fopen fclose fread fwrite fflush strlen strcmp strncmp strcpy "
    "strncpy strcat memcmp atoi atof qsort calloc realloc";
static const char *const HOST_RUNTIME =
    "cudaMalloc cudaMallocManaged cudaFree cudaMemcpy cudaMemset cudaDeviceSynchronize";
static const char *const WITHOUT_A_MASK =
    "__shfl __shfl_up __shfl_down __shfl_xor __any __all __ballot";

static bool callsHostLibrary(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    if (!tokenIs(tokens, index + 1, "(")) return false;
    if (tokenIsAny(tokens, index, HOST_RUNTIME)) return kindsAt(body, index) == SOMETHING_ELSE;
    return tokenIsAny(tokens, index, HOST_LIBRARY) &&
           (kindsAt(body, index) == C_LIBRARY_NAME || isFromStd(body, index));
}

// "T x;" or "T x(a, b)" or "T(a, b)". With one argument it may be a copy, which suits either side.
static bool constructs(const Body *body, int index)
{
    const Tokens *tokens = body->tokens;
    const Symbol *symbol = symbolAt(body->symbols, index);
    const Declaration *d = &body->function->declaration;
    if (symbol->asConstructor != HOST_FUNCTION || symbol->classes != 1 ||
        symbol->kinds != (TYPE | SCOPE) || holdsName(tokens, d->first, d->start, index) ||
        tokenIsAny(tokens, index - 1, ". -> ::"))
        return false;
    bool named = tokens->at[index + 1].isName;
    int open = index + 1 + named;
    if (named && tokenIs(tokens, open, ";")) return tokenIsAny(tokens, index - 1, "; { }");
    if (!tokenIs(tokens, open, "(")) return false;
    return findAny(tokens, open + 1, tokens->at[open].partner, ",") < tokens->at[open].partner;
}

// Why device code cannot make this call, in words that follow the name; else NULL.
static const char *faultOfCall(const Body *body, int index, Dialect dialect)
{
    const Tokens *tokens = body->tokens;
    if (dialect.relocatable && tokenIsAny(tokens, index, "cudaMalloc cudaFree") &&
        callsHostLibrary(body, index))
        return "in device code needs a GPU: the CPU emulator does not support it.";
    if (callsHostLibrary(body, index)) return "is for the host; device code cannot use it.";
    if (tokenIsAny(tokens, index, WITHOUT_A_MASK) && tokenIs(tokens, index + 1, "(") &&
        !symbolAt(body->symbols, index)->kinds && !symbolAt(body->symbols, index)->asMember &&
        !mayBeLocal(body, index))
        return newText("is gone from GPUs of capability 7.0 and later. Use %s_sync(0xFFFFFFFF, "
                       "...), whose first argument names the lanes that take part.",
                       tokenText(tokens, index));
    if (constructs(body, index))
        return "has only host constructors, so device code cannot make one. Put __host__ "
               "__device__ "
               "before the constructor.";
    int arguments = argumentsOf(tokens, index);
    unsigned kinds = arguments < 0 ? 0 : kindsAt(body, index);
    // Without that option, no member of a standard class would be allowed either.
    if (!dialect.relaxedConstexpr && tokenIsAny(tokens, index - 1, ". ->"))
        kinds &= ~LIBRARY_MEMBER;
    if (kinds == HOST_FUNCTION || (kinds == CONSTEXPR_FUNCTION && !dialect.relaxedConstexpr &&
                                   holdsRunTimeValue(body, arguments)))
        return "is a host function, so device code cannot call it. Put __device__ before it, or "
               "__host__ __device__ if the host calls it too.";
    if (kinds == DEVICE_FUNCTION && !dialect.relocatable && tokens->at[index].text[0] != '_' &&
        !symbolAt(body->symbols, index)->definitions)
        return "is not defined in this file. Device code can call into another file only if both "
               "are compiled with -dc or -rdc=true.";
    return NULL;
}

static const char *faultOfVariable(const Body *body, int index)
{
    unsigned possible = symbolAt(body->symbols, index)->kinds;
    if (!(possible & (HOST_VARIABLE | HOST_TABLE))) return NULL;
    unsigned kinds = kindsAt(body, index);
    if (kinds == HOST_VARIABLE)
        return "is a host variable, so device code cannot see it. Pass it to the kernel as an "
               "argument, or declare it __device__ or __constant__.";
    if (kinds == HOST_TABLE && tokenIs(body->tokens, index + 1, "[") &&
        holdsRunTimeValue(body, index + 1))
        return "is an array in the host's memory, so device code cannot read it. Declare it "
               "__constant__.";
    return NULL;
}

static void checkFunction(const Symbols *symbols, Function *function, Dialect dialect, int depth);

// nvcc compiles a function that is used. Among overloads, the rewriter cannot tell which one is.
static void followUse(const Body *body, int index, unsigned wanted, Dialect dialect, int depth)
{
    enum { DEEPEST_CALL = 200 };
    const Symbol *symbol = symbolAt(body->symbols, index);
    if (symbol->definitions == 1 && depth < DEEPEST_CALL && onlyMeans(kindsAt(body, index), wanted))
        checkFunction(body->symbols, &body->symbols->functions[symbol->lastDefinition], dialect,
                      depth + 1);
}

static void checkFunction(const Symbols *symbols, Function *function, Dialect dialect, int depth)
{
    Body body = bodyOf(symbols, function);
    if (function->checked || discardsCode(&body)) return;
    function->checked = true;
    // nvcc only warns when a __host__ __device__ function calls one of the host's.
    const Declaration *d = &function->declaration;
    const Symbol *own = symbolAt(symbols, d->name);
    bool deviceOnly =
        !((own->kinds | own->asMember) & HOST_DEVICE_FUNCTION) && !(d->spaces & ON_HOST);
    for (int i = d->body; (i = nextName(&body, i)) < body.end;) {
        if (deviceOnly) checkDeviceName(&body, i);
        const char *fault = faultOfVariable(&body, i);
        if (!fault && deviceOnly) fault = faultOfCall(&body, i, dialect);
        if (!fault && deviceOnly)
            fault = faultOfStandardLibrary(&body, i, dialect.relaxedConstexpr);
        if (fault)
            reportError(body.tokens, i, newText("'%s' %s", tokenText(body.tokens, i), fault));
        if (argumentsOf(body.tokens, i) >= 0)
            followUse(&body, i, DEVICE_FUNCTION | HOST_DEVICE_FUNCTION, dialect, depth);
    }
}

// "new (place) T" takes no memory.
static void refuseAllocation(const Body *body)
{
    const Tokens *tokens = body->tokens;
    for (int i = body->function->declaration.body; (i = nextName(body, i)) < body->end;) {
        bool called = tokenIs(tokens, i + 1, "(");
        if (called ? tokenIsAny(tokens, i, "malloc free") &&
                         (kindsAt(body, i) == C_LIBRARY_NAME || isFromStd(body, i))
                   : tokenIs(tokens, i, "new"))
            reportUnsupported(tokens, i, tokenText(tokens, i), "allocation in a kernel");
    }
}

void checkDeviceCode(const Symbols *symbols, Dialect dialect)
{
    for (Function *function = symbols->functions;
         function < symbols->functions + symbols->functionCount; function++) {
        Body body = bodyOf(symbols, function);
        unsigned spaces = function->declaration.spaces;
        if (isDeviceOnly(&function->declaration)) refuseAllocation(&body);
        if (!function->alwaysCompiled || discardsCode(&body)) continue;
        if (spaces & ON_DEVICE) {
            checkFunction(symbols, function, dialect, 0);
        } else {
            for (int i = function->declaration.body; (i = nextName(&body, i)) < body.end;)
                followUse(&body, i, KERNEL, dialect, 0);
        }
    }
}
