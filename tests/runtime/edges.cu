// Intrinsics, device variables and buffers at their edges.
#include "support.h"

// The operands are arguments, so that no compiler works the answers out by its own rules.
__global__ void calculate(float huge, float nan, float three, int wide)
{
    HOLDS(__mul24(wide, -3) == -15 && __umul24(wide, 3) == 15);
    HOLDS(__mulhi(wide, -wide) == -262145 && __umulhi(wide, 1u << 31) == (unsigned)wide / 2);
    HOLDS(__float2int_rz(huge) == INT_MAX && __float2int_rd(-huge) == INT_MIN);
    HOLDS(__float2int_rn(nan) == 0 && __float2uint_rn(-three) == 0);
    HOLDS(__double2int_rn(nan) == INT_MIN);
    HOLDS(__float2ll_rn(nan) == LLONG_MIN);
    HOLDS(__float2int_rn(three + 1.5f) == 4 && __float2int_ru(three + 0.1f) == 4);
    HOLDS(__saturatef(nan) == 0 && __saturatef(huge) == 1 && __saturatef(-three) == 0);
    HOLDS(__frcp_rn(three) == __frcp_ru(three) && __frcp_rd(three) < __frcp_ru(three));
    HOLDS(__fadd_rz(huge, -three) < huge && __fadd_ru(huge, three) > huge);
    HOLDS(__int2float_rd(wide) == 33554436.0f && __int2float_ru(wide) == 33554440.0f);
    HOLDS(__fdividef(huge, huge) == 0);
    HOLDS(isnan(__powf(-three, 2)) && isnan(__powf(three - 3, three - 3)) &&
          __powf(three - 3, three) == 0);
    HOLDS(fabsf(__powf(three, three) - 27) < 1e-3f && powf(-three, 2) > 8);
    HOLDS(sinpif(three) == 0 && cospif(three) == -1 && cospif(three / 2) == 0);
    HOLDS(__brev(wide) == 0xA0000040 && __clz(wide - wide) == 32 && __clzll(wide) == 38);
    HOLDS(__byte_perm(wide, 0xAB, 0x4403) == 0xABAB0502 && __sad(-wide, 1, 2) == wide + 3u);
    HOLDS(printf("%g%% of %d\n", three, wide) == 2);
}

static void intrinsics(void)
{
    calculate<<<1, 1>>>(2e38f, NAN, 3, (1 << 25) + 5);
    EXPECT(held());
}

__device__ int tickets = 20;

__global__ void takeTicket(int *out) { *out = tickets++; }
__global__ void store(int *target, int value) { *target = value; }

static void symbols(void)
{
    int value = 0, *address, *d_out = newZeros(1);
    EXPECT(cudaMemcpy(&value, &tickets, 4, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
    EXPECT(cudaMemset(&tickets, 0, 4) == cudaErrorInvalidValue);
    EXPECT(cudaMemcpyFromSymbol(&value, tickets, 4, 4) == cudaErrorInvalidValue);
    CHECK(cudaGetSymbolAddress((void **)&address, tickets));
    store<<<1, 1>>>(address, 30);
    takeTicket<<<1, 1>>>(d_out);
    EXPECT(firstOf(d_out) == 30 && firstOf(address) == 31);

    CHECK(cudaDeviceReset());
    EXPECT(cudaFree(d_out) == cudaErrorInvalidValue);
    d_out = newZeros(1);
    takeTicket<<<1, 1>>>(d_out);
    EXPECT(firstOf(d_out) == 20);
}

static void symbolAsArgument(void)
{
    store<<<1, 1>>>(deviceAttribute(cudaDevAttrPageableMemoryAccess, 0) ? NULL : &tickets, 1);
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

__global__ void numberAll(int *const *buffers, int count)
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < count) *buffers[i] = i;
}

// More than a process may have mappings, and reached only through pointers in device memory.
static void manyBuffers(void)
{
    enum { COUNT = 70000 };
    static int *buffers[COUNT];
    int **d_buffers;
    for (int i = 0; i < COUNT; i++) CHECK(cudaMalloc(&buffers[i], sizeof(int)));
    CHECK(cudaMalloc(&d_buffers, sizeof buffers));
    CHECK(cudaMemcpy((void *)d_buffers, (void *)buffers, sizeof buffers, cudaMemcpyHostToDevice));
    numberAll<<<COUNT / 256 + 1, 256>>>(d_buffers, COUNT);
    for (int i = 0; i < COUNT; i += 997) EXPECT(firstOf(buffers[i]) == i);
    EXPECT(cudaDeviceReset() == cudaSuccess);
}

int main(int argc, char **argv)
{
    countDevices();
    CASE(intrinsics);
    CASE(symbols);
    CASE(symbolAsArgument);
    CASE(manyBuffers);
    return expectStatus();
}
