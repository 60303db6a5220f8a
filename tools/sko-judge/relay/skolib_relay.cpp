// The relay: what `knight sko judge` and `knight sko build` link with a C++ entry in place of the
// task's skolib.cpp. It passes the calls on to a judge, and copies the process when told to. A program
// that runs on its own starts `knight sko serve` as its judge. sko-lib-shim/src/wire.rs describes the
// messages.
#include "skolib.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>

#ifdef _WIN32
#include <process.h>
#include <winsock2.h>
#else
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "skolib_watch.h"

namespace {

enum Signal { HELLO, QUESTION, GUESS, COPY_ENDED, CANNOT_FORK, EXITING, WATCHED, FORBIDDEN };
enum Order { PROCEED, FORK };
enum class Forked { NO, COPY, ORIGINAL };

const char KNIGHT[] = "@KNIGHT@";  // The command that built this program.
const int NO_GAME = 2;             // The shim's status for a game that it could not start.
const int DEED_BYTES = 512;        // The room for the text after FORBIDDEN.

std::intptr_t server;  // The process of `knight sko serve`, while there is one.

[[noreturn]] void cannot_start_server() {
    std::fprintf(stderr, "skolib: cannot run %s, or any knight on PATH, to play the game\n", KNIGHT);
    std::_Exit(NO_GAME);
}

#ifdef _WIN32
SOCKET judge;

sockaddr_in new_loopback_socket(int port) {
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
    judge = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(port);
    return address;
}

bool open_socket(const char* port) {
    sockaddr_in address = new_loopback_socket(std::atoi(port));
    return connect(judge, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

void start_server() {
    sockaddr_in address = new_loopback_socket(0);
    int size = sizeof address;
    bind(judge, reinterpret_cast<sockaddr*>(&address), size);
    listen(judge, 1);
    getsockname(judge, reinterpret_cast<sockaddr*>(&address), &size);
    char port[12];
    std::snprintf(port, sizeof port, "%d", ntohs(address.sin_port));
    server = _spawnl(_P_NOWAIT, KNIGHT, "knight", "sko", "serve", port, nullptr);
    if (server == -1) server = _spawnlp(_P_NOWAIT, "knight", "knight", "sko", "serve", port, nullptr);
    if (server == -1) cannot_start_server();
    judge = accept(judge, nullptr, nullptr);
}

int wait_for_server() {
    int status = NO_GAME;
    _cwait(&status, server, 0);
    return status;
}

Forked fork_and_wait(int&) { return Forked::NO; }
#else
int judge;

bool open_socket(const char* path) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    std::strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    judge = socket(AF_UNIX, SOCK_STREAM, 0);
    return connect(judge, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

bool has_one_thread() {
#ifdef __APPLE__
    return !pthread_is_threaded_np();
#else
    // This folder has two links, and one more for each thread.
    struct stat threads;
    return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
#endif
}

// An entry that handles or ignores SIGCHLD would notice a copy's end, or lose its status.
bool leaves_children_alone() {
    struct sigaction action;
    sigaction(SIGCHLD, nullptr, &action);
    return action.sa_handler == SIG_DFL && !(action.sa_flags & SA_NOCLDWAIT);
}

bool wait_for(pid_t child, int& status) {
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return false;
    return true;
}

// A copy would lack the other threads, so a process that has any makes none.
Forked fork_and_wait(int& status) {
    const pid_t copy = has_one_thread() && leaves_children_alone() ? copy_process() : -1;
    if (copy <= 0) return copy == 0 ? Forked::COPY : Forked::NO;
    // If nobody knows how the copy ended, it must not count as a success.
    if (!wait_for(copy, status)) std::_Exit(1);
    return Forked::ORIGINAL;
}

// Gives the stack the task's memory limit, as the judges do.
void raise_stack() {
    const rlim_t wanted = 256 << 20;
    rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= wanted) return;
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    setrlimit(RLIMIT_STACK, &limit);
}

void start_server() {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || (server = copy_process()) < 0)
        cannot_start_server();
    if (server == 0) {
        close(ends[0]);
        std::signal(SIGINT, SIG_IGN);  // Ctrl-C in a debugger must not end the game.
        char number[12];
        std::snprintf(number, sizeof number, "%d", ends[1]);
        for (const char* knight : {KNIGHT, "knight"})
            execlp(knight, "knight", "sko", "serve", number, static_cast<char*>(nullptr));
        cannot_start_server();
    }
    close(ends[1]);
    judge = ends[0];
    raise_stack();
}

int wait_for_server() {
    int status = 0;
    return wait_for(server, status) && WIFEXITED(status) ? WEXITSTATUS(status) : NO_GAME;
}
#endif

int side;
std::atomic_flag is_in_call = ATOMIC_FLAG_INIT;  // Threads take turns on the socket.
std::int64_t spent;       // The entry's own CPU time up to its latest call. A copy inherits it.
std::int64_t resumed_at;  // This process's clock when that call returned.

std::int64_t cpu_microseconds() { return std::int64_t{1000000} * std::clock() / CLOCKS_PER_SEC; }

// A server ends when it has written its verdict, and its status is then the program's. With any
// other judge gone, there is nobody left to play for.
[[noreturn]] void end_with_judge() {
    if (!server) std::_Exit(1);
    const int status = wait_for_server();
    server = 0;
    if (side == 0) std::_Exit(status);  // This early, a static program aborts in `exit`.
    std::exit(status);
}

// Sends or receives all of `numbers`.
template <class Transfer, int N>
void transfer(Transfer some_bytes, std::int64_t (&numbers)[N]) {
    for (int done = 0; done < 8 * N;) {
        const auto count = some_bytes(judge, reinterpret_cast<char*>(numbers) + done, 8 * N - done, 0);
        if (count > 0) done += count;
        else if (count == 0 || errno != EINTR) end_with_judge();
    }
}

// Tells the judge of a call and gives its result, perhaps in a copy of this process.
int call(Signal signal, int x, int y) {
    while (is_in_call.test_and_set()) {}
    spent += cpu_microseconds() - resumed_at;
    for (;;) {
        std::int64_t message[] = {signal, x, y, spent, getpid()}, order[2];
        transfer(send, message);
        transfer(recv, order);
        int status = 0;
        const Forked forked = order[0] == FORK ? fork_and_wait(status) : Forked::NO;
        if (order[0] == PROCEED || forked == Forked::COPY) {
            resumed_at = cpu_microseconds();
            is_in_call.clear();
            return static_cast<int>(order[1]);
        }
        signal = forked == Forked::ORIGINAL ? COPY_ENDED : CANNOT_FORK;
        x = status;
    }
}

void fail_if_unanswered() {
    if (!server) return;
    std::fflush(nullptr);
    const std::int64_t message[] = {EXITING, 0, 0, 0, 0};
    send(judge, reinterpret_cast<const char*>(message), sizeof message, 0);
    std::_Exit(wait_for_server());
}

// The priority puts it before the entry's global variables. GCC on macOS refuses priorities, and
// there whichever call comes first does the same.
#ifdef __APPLE__
__attribute__((constructor))
#else
__attribute__((constructor(101)))
#endif
void start() {
    if (side != 0) return;
    if (const char* address = std::getenv("SKO_JUDGE_V1")) {
        if (!open_socket(address)) std::_Exit(1);
        std::int64_t message[] = {WATCHED, start_watching(), 0, 0, getpid()};
        transfer(send, message);
    } else {
        start_server();
        std::atexit(fail_if_unanswered);
    }
    side = call(HELLO, -1, 0);
}

}  // namespace

inline void report_forbidden(const char* format, const char* argument) {
    std::int64_t message[] = {FORBIDDEN, 0, 0, spent, getpid()}, deed[DEED_BYTES / 8]{}, order[2];
    std::snprintf(reinterpret_cast<char*>(deed), sizeof deed, format, argument);
    transfer(send, message);
    transfer(send, deed);
    transfer(recv, order);  // No order comes: the judge ends this process.
    std::_Exit(1);
}

int daj_n() {
    start();
    return side;
}

int pytanie(int x, int y) {
    start();
    return call(QUESTION, x, y);
}

void odpowiedz(int xs, int ys) {
    start();
    call(GUESS, xs, ys);
    std::exit(0);
}
