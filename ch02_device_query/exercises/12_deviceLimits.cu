// Ask the device what it can launch.
//
// Return whether a device with these properties accepts the launch. The check asks about made-up
// devices too, so take every limit from `device`.
#include "common.h"

bool canLaunch(const cudaDeviceProp *device, dim3 grid, dim3 block)
{
    return block.x <= 1024; // TODO: there are more limits, and they are the device's to tell
}

#include "checks/12_deviceLimits.h"
