// threadMap --interactive: each key changes the request, and the kernel runs again.
#pragma once

#include "../../maps/keyboard.h"
#include "mapRequest.h"

enum { EXPLORER_SIDE = 1024, EXPLORER_TEXT_LINES = 13 };

static inline ShortText loadsText(LoadCounts loads)
{
    return shortText("Loads of A and B: %llu requests, %llu sectors, %.1f for each",
                     (unsigned long long)loads.requests, (unsigned long long)loads.sectors,
                     (double)loads.sectors / (double)loads.requests);
}

// By one while the number is small, then by doubling.
static inline int stepped(int value, bool up, int doublesFrom)
{
    if (up) return value < doublesFrom ? value + 1 : 2 * value;
    return value > doublesFrom ? (int)fmax(doublesFrom, floor(value / 2.0)) : value - 1;
}

// A change that would break a limit is not made.
static inline MapRequest afterKey(MapRequest before, int key)
{
    MapRequest next = before;
    if (next.layout != LAYOUT_2D && (key == 'x' || key == 'X')) next.block = blockOf(&next);
    if (key == 'x' || key == 'X') next.block.x = stepped((int)next.block.x, key == 'X', 8);
    if (next.layout == LAYOUT_2D && (key == 'y' || key == 'Y'))
        next.block.y = stepped((int)next.block.y, key == 'Y', 8);
    if (key == 'w' || key == 'W') next.nx = stepped(next.nx, key == 'W', 16);
    if (key == 'h' || key == 'H') next.ny = stepped(next.ny, key == 'H', 16);
    if (key == 'l') next.layout = (next.layout + 1) % LAYOUT_TUNED;
    if (key == 'c')
        next.style.by = (MapColouring)((next.style.by + 1) % (ON_EMULATOR ? BY_SM : BY_BANK));
    if (key == 's') next.style.sectors = !next.style.sectors;
    next.atX += (key == KEY_RIGHT) - (key == KEY_LEFT);
    next.atY += (key == KEY_DOWN) - (key == KEY_UP);
    bool possible = !blockProblem(next.block).text[0] && next.atX >= 0 && next.atY >= 0 &&
                    next.nx >= 1 && next.ny >= 1 && next.nx <= EXPLORER_SIDE &&
                    next.ny <= EXPLORER_SIDE;
    return possible ? next : before;
}

// Returns whether every launch was verified.
static inline bool exploreMaps(MapRequest request)
{
    if (request.nx > EXPLORER_SIDE || request.ny > EXPLORER_SIDE)
        failWith(EXIT_BAD_OPTION, "--interactive with %d x %d: the limit is %d x %d", request.nx,
                 request.ny, EXPLORER_SIDE, EXPLORER_SIDE);
    openKeyboard();
    request.style.showsAt = true;
    bool verified = true;
    for (int key = 0; key != 'q' && key != 4 && key != KEY_END_OF_INPUT;
         key = readKey()) { // 4 is Ctrl-D
        request = afterKey(request, key);
        Map map = blankMap(&request);
        request.atX = map.atX;
        request.atY = map.atY;
        bool same = request.record(&map);
        verified &= same;

        Screen screen = wholeTerminal();
        screen.height = (int)fmax(3, screen.height - EXPLORER_TEXT_LINES);
        screen.folds = false; // the picture must keep its place as the cursor moves
        fputs("\033[H\033[J", stdout);
        drawMapText(stdout, &map, request.style, screen);
        printf("%s: %s\n", loadsText(countLoads(&map)).text, verdictText(same));
        printf("Smaller, larger: x X y Y block, w W h H matrix.  On %.30s\n"
               "Arrows: cursor   l: layout   c: colours   s: sectors   q: quit",
               primerSession()->device);
        fflush(stdout);
        free(map.cells);
    }
    closeKeyboard();
    return verified;
}
