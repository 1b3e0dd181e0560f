// primer-limit SECONDS LOG COMMAND...: runs a student's program within limits, with no input and
// with its output in LOG, and leaves nothing of it running. It exits as a shell would for the
// command. If a limit stopped the command, it prints which: time, memory, processes or output.
// This guards against accidents. It is no sandbox.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

// docs/grading.md states these.
enum { MOST_MEMORY_MIB = 2048, MOST_PROCESSES = 32, MOST_FILE_MIB = 64 };

static volatile sig_atomic_t interruption;

static void onSignal(int number)
{
    if (number != SIGCHLD) interruption = number; // SIGCHLD only cuts a sleep short
}

// A process that cannot leave its group dies with the group, however fast it forks.
static void forbidLeavingTheGroup(void)
{
#ifdef __linux__
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_setsid, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_setpgid, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
#endif
}

static _Noreturn void becomeCommand(int log, char **command)
{
    setpgid(0, 0);
    forbidLeavingTheGroup();
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10); // so that the watch goes on
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_FILE_MIB << 20, MOST_FILE_MIB << 20});
    signal(SIGXFSZ, SIG_DFL);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0 && dup2(nothing, 0) >= 0 && dup2(log, 1) >= 0 && dup2(log, 2) >= 0)
        execvp(command[0], command);
    perror(command[0]);
    _exit(127);
}

typedef struct {
    int processes;
    double mebibytes;
} Usage;

// Adds up the group, and any orphan that has come to this process; with a signal, sends them that.
// Without /proc, as on macOS, it finds nothing.
static Usage visitProcesses(pid_t group, int signalToSend)
{
    Usage usage = {0, 0};
    DIR *all = opendir("/proc");
    for (struct dirent *entry; all && (entry = readdir(all));) {
        char text[1024], *end;
        pid_t pid = (pid_t)strtol(entry->d_name, &end, 10);
        snprintf(text, sizeof text, "/proc/%d/stat", (int)pid);
        FILE *file = pid > 0 ? fopen(text, "r") : NULL;
        if (!file) continue;
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        char *at = strrchr(text, ')'); // the name may hold anything; a state letter follows it
        if (!at || strlen(at) < 4) continue;
        enum { PARENT, GROUP, RESIDENT_PAGES = 20 };
        long long fields[RESIDENT_PAGES + 1];
        at += 4;
        for (int i = 0; i <= RESIDENT_PAGES; i++) fields[i] = strtoll(at, &at, 10);
        if (fields[GROUP] != group && fields[PARENT] != getpid()) continue;
        usage.processes++;
        usage.mebibytes +=
            (double)fields[RESIDENT_PAGES] * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
        if (signalToSend) kill(pid, signalToSend);
    }
    if (all) closedir(all);
    return usage;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// Returns the limit that was passed, or NULL once the command has ended or we are interrupted.
static const char *watch(pid_t child, double seconds, int *status)
{
    for (double deadline = now() + seconds; !interruption;) {
        if (waitpid(child, status, WNOHANG) == child) return NULL;
        Usage usage = visitProcesses(child, 0);
        if (usage.processes > MOST_PROCESSES) return "processes";
        if (usage.mebibytes > MOST_MEMORY_MIB) return "memory";
        if (now() > deadline) return "time";
        nanosleep(&(struct timespec){0, 25000000}, NULL);
    }
    return NULL;
}

static void endAll(pid_t group)
{
    do {
        kill(-group, SIGKILL);
        visitProcesses(group, SIGKILL);
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    } while (waitpid(-1, NULL, 0) > 0 || errno == EINTR);
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("Usage: primer-limit SECONDS LOG COMMAND...\n", stderr);
        return 2;
    }
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = onSignal}, NULL);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1); // orphans come here, to be waited for
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    int log = open(argv[2], O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    pid_t child = log < 0 ? -1 : fork();
    if (child < 0) {
        perror("primer-limit");
        return 127;
    }
    if (child == 0) becomeCommand(log, argv + 3);
    setpgid(child, child);

    int status = 0;
    const char *limit = watch(child, strtod(argv[1], NULL), &status);
    endAll(child);
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ) limit = "output";
    if (limit) puts(limit);
    return limit                 ? 128 + SIGKILL
           : WIFSIGNALED(status) ? 128 + WTERMSIG(status)
                                 : WEXITSTATUS(status);
}
