// Kernels that stop, and operations whose result on a GPU is not the host's.
#include "cases.h"

__device__ int descend(const int *stop, int depth) { return *stop ? 0 : descend(stop, depth + 1) % 7 + descend(stop, depth + 2); } // recursion -> crash: runs out of stack
__global__ void recurse(int *a) { a[1] = descend(a, 0); }
__global__ void trap(void) { __trap(); }            // trapped -> crash: calls __trap()
__global__ void rest(int *a, int n) { *a = 1 % n; } // byZero -> arithmetic: divides the integer 1 by 0
__global__ void ratio(float *a, float n) { *a = 1 / n; }
__global__ void bit(unsigned *a, int n) { *a = 1u << n; }          // wideShift -> warning: shifts a 32-bit value by 40
__global__ void narrow(unsigned *a, float x) { *a = (unsigned)x; } // negativeCast -> warning: converts -3 to
__global__ void rounded(int *a, float x) { *a = __float2int_rn(x); }
__global__ void show(const char *format, size_t count) { printf(format, count, 1.5f, "text"); } // narrowFormat realAsInt oneTooFew numberAsString -> warning: printf's

static void print(const char *format)
{
    char *d_format = zeros<char>(32);
    cudaMemcpy(d_format, format, strlen(format), cudaMemcpyHostToDevice);
    show<<<1, 1>>>(d_format, 3);
}

static void recursion(void) { recurse<<<1, 2>>>(zeros<int>(2)); }
static void trapped(void) { trap<<<1, 1>>>(); }
static void byZero(void) { rest<<<1, 1>>>(zeros<int>(1), 0); }
static void floatByZero(void) { ratio<<<1, 1>>>(zeros<float>(1), 0); }
static void topBit(void) { bit<<<1, 1>>>(zeros<unsigned>(1), 31); }
static void wideShift(void) { bit<<<1, 1>>>(zeros<unsigned>(1), 40); }
static void negativeCast(void) { narrow<<<1, 1>>>(zeros<unsigned>(1), -3); }
static void intrinsicSaturates(void) { rounded<<<1, 1>>>(zeros<int>(1), 1e20f); }
static void rightFormat(void) { print("%4zu%% %.1f %s\n"); }
static void narrowFormat(void) { print("%u %f %s\n"); }
static void realAsInt(void) { print("%zu %d %s\n"); }
static void oneTooFew(void) { print("%zu %f %s %d\n"); }
static void numberAsString(void) { print("%s %f %s\n"); }
static void fillWithOnes(void) { cudaMemset(zeros<int>(4), 1, 16); }   // fillWithOnes -> warning: will not be 1
static void fillCounter(void) { cudaMemset(zeros<int>(1), 1, 4); }     // fillCounter -> warning: will not be 1
static void fillTooWide(void) { cudaMemset(zeros<char>(4), 1000, 4); } // fillTooWide -> warning: will not be 1000
static void fillPatterns(void) { cudaMemset(zeros<int>(4), -1, 16), cudaMemset(zeros<int>(4), 0x7f, 16), cudaMemset(zeros<char>(4), 1, 4); }

int main(int argc, char **argv)
{
    CASE(recursion);
    CASE(trapped);
    CASE(byZero);
    CASE(floatByZero);
    CASE(topBit);
    CASE(wideShift);
    CASE(negativeCast);
    CASE(intrinsicSaturates);
    CASE(rightFormat);
    CASE(narrowFormat);
    CASE(realAsInt);
    CASE(oneTooFew);
    CASE(numberAsString);
    CASE(fillWithOnes);
    CASE(fillCounter);
    CASE(fillTooWide);
    CASE(fillPatterns);
    return finish();
}
