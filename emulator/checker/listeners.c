#include "listeners.h"

Listener *listeners;
Checking checking;

void addListener(Listener *listener)
{
    Listener **end = &listeners;
    while (*end && *end != listener) end = &(*end)->next;
    *end = listener;
}

int finishListeners(void)
{
    int status = 0;
    for (Listener *listener = listeners; listener; listener = listener->next) {
        int wanted = listener->finish ? listener->finish() : 0;
        if (!status) status = wanted;
    }
    return status;
}
