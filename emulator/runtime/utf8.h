// JSON must be valid UTF-8, and a user's file names and source lines need not be.
#pragma once

// The bytes of the UTF-8 character that starts here; 0 if none does.
static inline int characterBytes(const unsigned char *at)
{
    int bytes = *at < 0x80   ? 1
                : *at < 0xC2 ? 0
                : *at < 0xE0 ? 2
                : *at < 0xF0 ? 3
                : *at < 0xF5 ? 4
                             : 0;
    for (int i = 1; i < bytes; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    return bytes;
}
