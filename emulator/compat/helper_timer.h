// The stopwatch of NVIDIA's samples. Times are in milliseconds, by the host's clock.
#pragma once

#include <chrono>

class StopWatchInterface
{
    using Clock = std::chrono::steady_clock;
    Clock::time_point started;
    Clock::duration total{};
    int laps = 0;
    bool running = false;

    Clock::duration thisLap() const { return running ? Clock::now() - started : Clock::duration{}; }
    static float milliseconds(Clock::duration time)
    {
        return std::chrono::duration<float, std::milli>(time).count();
    }

public:
    void start()
    {
        started = Clock::now();
        running = true;
    }
    void stop()
    {
        total += thisLap();
        laps += running;
        running = false;
    }
    void reset()
    {
        started = Clock::now();
        total = {};
        laps = 0;
    }
    float getTime() const { return milliseconds(total + thisLap()); }
    float getAverageTime() const { return laps ? milliseconds(total) / (float)laps : 0; }
};

inline bool sdkCreateTimer(StopWatchInterface **watch)
{
    *watch = new StopWatchInterface;
    return true;
}

inline bool sdkDeleteTimer(StopWatchInterface **watch)
{
    delete *watch;
    *watch = nullptr;
    return true;
}

inline bool sdkStartTimer(StopWatchInterface **watch)
{
    if (*watch) (*watch)->start();
    return true;
}

inline bool sdkStopTimer(StopWatchInterface **watch)
{
    if (*watch) (*watch)->stop();
    return true;
}

inline bool sdkResetTimer(StopWatchInterface **watch)
{
    if (*watch) (*watch)->reset();
    return true;
}

inline float sdkGetTimerValue(StopWatchInterface **watch)
{
    return *watch ? (*watch)->getTime() : 0;
}

inline float sdkGetAverageTimerValue(StopWatchInterface **watch)
{
    return *watch ? (*watch)->getAverageTime() : 0;
}
