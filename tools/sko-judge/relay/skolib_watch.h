// Stops a C++ entry that opens a file, or starts a thread or a process, as the real judges do. It is
// a part of the relay, and the judge chooses one of two ways by a macro:
//
//   SKO_WATCH_SYSTEM_CALLS   a seccomp filter has Linux turn each such call into a signal
//   SKO_WATCH_LIBRARY_CALLS  functions here take the place of the C library's
//
// The second is for a build with a sanitizer, which must itself open files and start processes to
// write a report. Neither is a sandbox: they catch mistakes, not an entry that sets out to escape.

// Tells the judge what the entry did, in words that follow "the entry". The format takes one `%s`.
[[noreturn]] inline void report_forbidden(const char* format, const char* argument = "");

#if defined(SKO_WATCH_SYSTEM_CALLS) || defined(SKO_WATCH_LIBRARY_CALLS)
#include <sched.h>
#include <sys/syscall.h>

// Linux ignores CLONE_DETACHED, so it can mark the judge's own copies for the filter.
static const unsigned COPY_FLAGS = SIGCHLD | CLONE_DETACHED;

static pid_t copy_process() { return syscall(SYS_clone, long{COPY_FLAGS}, 0L, 0L, 0L, 0L); }
#elif !defined(_WIN32)
static pid_t copy_process() { return fork(); }
#endif

#if defined(SKO_WATCH_SYSTEM_CALLS) && (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__))
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <ucontext.h>

#include <cstddef>

// The first (0) or second (1) argument of the system call that was stopped.
static std::uintptr_t argument_of(const mcontext_t& machine, int index) {
#if defined(__x86_64__)
    return machine.gregs[index == 0 ? REG_RDI : REG_RSI];
#elif defined(__i386__)
    return machine.gregs[index == 0 ? REG_EBX : REG_ECX];
#else
    return machine.regs[index];
#endif
}

static const struct {
    unsigned number;
    const char* deed;
    int path_argument;
} FORBIDDEN_CALLS[] = {
    {SYS_openat, "opened the file \"%s\" (with openat, which freopen, fopen and fstream call)", 1},
    {SYS_clone, "started a process (with clone, which fork, system and popen call)", 0},
    {SYS_execve, "started the program \"%s\" (with execve)", 0},
    {SYS_execveat, "started the program \"%s\" (with execveat)", 1},
#ifdef SYS_openat2
    {SYS_openat2, "opened the file \"%s\" (with openat2)", 1},
#endif
#ifndef __aarch64__
    {SYS_open, "opened the file \"%s\" (with open, which freopen, fopen and fstream call)", 0},
    {SYS_creat, "opened the file \"%s\" (with creat)", 0},
    {SYS_fork, "started a process (with fork)", 0},
    {SYS_vfork, "started a process (with vfork)", 0},
#endif
};

static void on_forbidden_call(int, siginfo_t* signal, void* context) {
    const mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
    const unsigned number = signal->si_syscall;
    if (number == SYS_clone && (argument_of(machine, 0) & CLONE_THREAD))
        report_forbidden("started a thread (with clone, which std::thread and pthread_create call)");
    for (const auto& call : FORBIDDEN_CALLS)
        if (call.number == number)
            report_forbidden(call.deed, reinterpret_cast<char*>(argument_of(machine, call.path_argument)));
    std::abort();  // The signal did not come from the filter.
}

// Gives whether the entry is watched from now on.
static bool start_watching() {
    sock_filter program[64];
    unsigned short length = 0;
    const auto add = [&](sock_filter instruction) { program[length++] = instruction; };
    const auto on_call = [&](unsigned number, unsigned action) {
        add(BPF_JUMP(BPF_JMP | BPF_JEQ, number, 0, 1));
        add(BPF_STMT(BPF_RET, action));
    };
    add(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)));
    // The C library blocks every signal before it starts a thread, and the entry would then die
    // without naming the call. So a request to block signals succeeds, but does nothing.
    on_call(SYS_rt_sigprocmask, SECCOMP_RET_ERRNO);
#ifdef SYS_clone3
    // The C library then tries `clone`, whose flags tell a thread from a process.
    on_call(SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS);
#endif
    for (const auto& call : FORBIDDEN_CALLS)
        if (call.number != SYS_clone) on_call(call.number, SECCOMP_RET_TRAP);
    // What is left is allowed, except a `clone` that is not one of the judge's copies.
    add(BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_clone, 0, 3));
    add(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)));
    add(BPF_JUMP(BPF_JMP | BPF_JEQ, COPY_FLAGS, 1, 0));
    add(BPF_STMT(BPF_RET, SECCOMP_RET_TRAP));
    add(BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW));

    struct sigaction action {};
    action.sa_sigaction = on_forbidden_call;
    action.sa_flags = SA_SIGINFO;
    const sock_fprog filter{length, program};
    // Without SPEC_ALLOW, older kernels slow a filtered process down to guard against Spectre.
    return sigaction(SIGSYS, &action, nullptr) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           syscall(SYS_seccomp, long{SECCOMP_SET_MODE_FILTER}, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

#elif defined(SKO_WATCH_LIBRARY_CALLS)
// Defines the symbol `name` under another C++ name, since the headers have declared that one.
#define FORBID(name, deed)                                            \
    extern "C" void forbid_##name(const char* first) __asm__(#name); \
    void forbid_##name(const char* first) { report_forbidden(deed, first); }

FORBID(fopen, "opened the file \"%s\" (with fopen or fstream)")
FORBID(fopen64, "opened the file \"%s\" (with fopen or fstream)")
FORBID(freopen, "opened the file \"%s\" (with freopen)")
FORBID(freopen64, "opened the file \"%s\" (with freopen)")
FORBID(creat, "opened the file \"%s\" (with creat)")
FORBID(opendir, "opened the folder \"%s\" (with opendir)")
FORBID(tmpfile, "opened a file (with tmpfile)")
FORBID(mkstemp, "opened a file (with mkstemp)")
FORBID(openat, "opened a file (with openat)")
// GCC's sanitizers call `open` too, so the linker's --wrap sends only the entry's calls here.
FORBID(__wrap_open, "opened the file \"%s\" (with open)")
FORBID(pthread_create, "started a thread (with std::thread or pthread_create)")
FORBID(fork, "started a process (with fork)")
FORBID(vfork, "started a process (with vfork)")
FORBID(system, "started a process (with system)")
FORBID(popen, "started a process (with popen)")
FORBID(posix_spawn, "started a process (with posix_spawn)")
FORBID(posix_spawnp, "started a process (with posix_spawnp)")

static bool start_watching() { return true; }

#else
static bool start_watching() { return false; }
#endif
