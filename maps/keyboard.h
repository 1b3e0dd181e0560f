// Single keys from a terminal, which is put back as it was however the program ends.
#pragma once

#include "mapText.h"

#include <signal.h>
#ifdef _WIN32
#include <conio.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#endif

enum { KEY_UP = 256, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_END_OF_INPUT, KEY_OTHER };

// The second screen, with no cursor; and back.
#define ENTER_SCREEN "\033[?1049h\033[?25l"
#define LEAVE_SCREEN "\033[0m\033[?25h\033[?1049l"

static volatile sig_atomic_t keyboardIsOpen;
#ifndef _WIN32
static struct termios settingsBefore;
#endif

// Safe in a signal handler.
static inline void closeKeyboard(void)
{
    if (!keyboardIsOpen) return;
    keyboardIsOpen = 0;
#ifndef _WIN32
    tcsetattr(STDIN_FILENO, TCSANOW, &settingsBefore);
#endif
    if (write(1, LEAVE_SCREEN, sizeof LEAVE_SCREEN - 1) < 0) return;
}

static inline void closeKeyboardOnSignal(int number)
{
    closeKeyboard();
    signal(number, SIG_DFL);
    raise(number);
}

static inline void openKeyboard(void)
{
    if (!isTerminal(stdout) || !isatty(0))
        failWith(EXIT_BAD_OPTION, "--interactive needs a terminal, for input and for output");
    screenFor(stdout); // Windows has to be asked for escape codes
    fflush(stdout);
#ifndef _WIN32
    tcgetattr(STDIN_FILENO, &settingsBefore);
#endif
    keyboardIsOpen = 1;
    atexit(closeKeyboard);
    signal(SIGINT, closeKeyboardOnSignal);
    signal(SIGTERM, closeKeyboardOnSignal);
#ifndef _WIN32
    signal(SIGHUP, closeKeyboardOnSignal);
    signal(SIGQUIT, closeKeyboardOnSignal);
    struct termios settings = settingsBefore;
    settings.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VSUSP] = _POSIX_VDISABLE; // Ctrl-Z would leave the shell on this screen
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
#endif
    fputs(ENTER_SCREEN, stdout);
}

static inline Screen wholeTerminal(void)
{
    Screen screen = screenFor(stdout);
    screen.height = 24;
#ifdef _WIN32
    CONSOLE_SCREEN_BUFFER_INFO console;
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &console)) {
        screen.width = console.srWindow.Right - console.srWindow.Left + 1;
        screen.height = console.srWindow.Bottom - console.srWindow.Top + 1;
    }
#else
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= 20) {
        screen.width = size.ws_col;
        screen.height = size.ws_row;
    }
#endif
    return screen;
}

#ifdef _WIN32
static inline int readKey(void)
{
    int key = _getch();
    if (key == 3) raise(SIGINT);
    if (key != 0 && key != 224) return key;
    const char *arrows = "HPMK", *arrow = strchr(arrows, _getch());
    return arrow && *arrow ? KEY_UP + (int)(arrow - arrows) : KEY_OTHER;
}
#else
static inline int readByte(int timeoutMs)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    unsigned char byte;
    if (timeoutMs >= 0 && poll(&input, 1, timeoutMs) <= 0) return (int)KEY_OTHER;
    return read(STDIN_FILENO, &byte, 1) == 1 ? (int)byte : (int)KEY_END_OF_INPUT;
}

// An arrow arrives as Escape, [ or O, and a letter from A to D.
static inline int readKey(void)
{
    int key = readByte(-1);
    if (key != '\033') return key;
    key = readByte(50);
    if (key != '[' && key != 'O') return KEY_OTHER;
    do key = readByte(50);
    while (key < '@');
    return key >= 'A' && key <= 'D' ? KEY_UP + key - 'A' : KEY_OTHER;
}
#endif
