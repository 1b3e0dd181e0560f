// The stand-ins for the headers of NVIDIA's samples.
#include "../../emulator/compat/helper_cuda.h"
#include "../../emulator/compat/helper_functions.h"
#include "../expect.h"

#include <random>

static void commandLine(void)
{
    const char *argv[] = {"program", "--Size=12", "-scale=0.5", "quiet", "--name=a=b", "--sizes=9"};
    char *name = NULL;
    EXPECT(checkCmdLineFlag(6, argv, "size") && checkCmdLineFlag(6, argv, "quiet"));
    EXPECT(!checkCmdLineFlag(6, argv, "siz") && !checkCmdLineFlag(6, argv, "program"));
    EXPECT(getCmdLineArgumentInt(6, argv, "size") == 12 &&
           getCmdLineArgumentInt(6, argv, "n") == 0);
    EXPECT(getCmdLineArgumentFloat(6, argv, "scale") == 0.5f);
    EXPECT(getCmdLineArgumentString(6, argv, "name", &name) && strcmp(name, "a=b") == 0);
    EXPECT(findCudaDevice(6, argv) >= 0);
}

static void timer(void)
{
    StopWatchInterface *watch = NULL;
    sdkCreateTimer(&watch);
    for (int run = 0; run < 2; run++) {
        sdkStartTimer(&watch);
        for (float before = sdkGetTimerValue(&watch); sdkGetTimerValue(&watch) < before + 1;)
            continue;
        sdkStopTimer(&watch);
    }
    EXPECT(sdkGetTimerValue(&watch) >= 2 &&
           sdkGetTimerValue(&watch) == 2 * sdkGetAverageTimerValue(&watch));
    sdkResetTimer(&watch);
    EXPECT(sdkGetTimerValue(&watch) == 0);
    sdkDeleteTimer(&watch);
    EXPECT(watch == NULL);
}

static void comparisons(void)
{
    const float right[] = {1, 2, 3, 4}, near[] = {1, 2, 3, 4.25f}, broken[] = {1, 2, 3, NAN};
    EXPECT(compareData(right, near, 4, 0.5f, 0) && !compareData(right, near, 4, 0.1f, 0));
    EXPECT(compareData(right, near, 4, 0.1f, 0.3f) && !compareData(right, broken, 4, 0.5f, 0));
    EXPECT(sdkCompareL2fe(right, near, 4, 0.05f) && !sdkCompareL2fe(right, near, 4, 0.04f));
    EXPECT(_ConvertSMVer2Cores(7, 5) == 64 && _ConvertSMVer2Cores(8, 6) == 128);
}

static void images(void)
{
    const float written[] = {0, 0.5f, 1, 10 / 255.0f, 0.25f, 1};
    float *floats = NULL;
    unsigned char bytes[6] = {}, *given = bytes;
    unsigned width = 0, height = 0;
    std::string name = "image" + std::to_string(std::random_device()()) + ".pgm";
    EXPECT(sdkSavePGM(name.c_str(), written, 3, 2));
    EXPECT(sdkLoadPGM(name.c_str(), &floats, &width, &height) && width == 3 && height == 2);
    EXPECT(floats && compareData(written, floats, 6, 1 / 255.0f, 0));
    free(floats);
    std::ofstream(name, std::ios::binary) << "P5\n# a comment\n2 1\n255\n\n ";
    EXPECT(sdkLoadPGM(name.c_str(), &given, &width, &height) && bytes[0] == 10 && bytes[1] == 32);
    std::ofstream(name, std::ios::binary) << "P5\n2 2\n255\nabc";
    EXPECT(!sdkLoadPGM(name.c_str(), &given, &width, &height));
    remove(name.c_str());
    EXPECT(!sdkLoadPGM(name.c_str(), &given, &width, &height));
}

int main(void)
{
    if (cudaFree(NULL) != cudaSuccess) return 77; // no GPU: a skip
    commandLine();
    timer();
    comparisons();
    images();
    return expectStatus();
}
