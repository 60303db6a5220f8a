// The skolib that `knight sko judge` links with a C++ entry. It only passes the calls on to the
// judge, and copies the process when told to. sko-lib-shim/src/wire.rs describes the messages.
#include "skolib.h"

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>

#ifdef _WIN32
#include <process.h>
#include <winsock2.h>
#else
#include <pthread.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

enum Signal { HELLO, QUESTION, GUESS, COPY_ENDED, CANNOT_FORK };
enum Order { PROCEED, FORK };
enum class Forked { NO, COPY, ORIGINAL };

#ifdef _WIN32
SOCKET judge;

bool open_socket(const char* port) {
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(std::atoi(port));
    judge = socket(AF_INET, SOCK_STREAM, 0);
    return connect(judge, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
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

// A copy would lack the other threads, so a process that has any makes none.
Forked fork_and_wait(int& status) {
    const pid_t copy = has_one_thread() ? fork() : -1;
    if (copy <= 0) return copy == 0 ? Forked::COPY : Forked::NO;
    while (waitpid(copy, &status, 0) < 0 && errno == EINTR) {}
    return Forked::ORIGINAL;
}
#endif

int side;
std::atomic_flag is_in_call = ATOMIC_FLAG_INIT;  // Threads take turns on the socket.
std::int64_t spent;       // The entry's own CPU time up to its latest call. A copy inherits it.
std::int64_t resumed_at;  // This process's clock when that call returned.

std::int64_t cpu_microseconds() { return std::int64_t{1000000} * std::clock() / CLOCKS_PER_SEC; }

// Sends or receives all of `numbers`. With the judge gone, there is nobody left to play for.
template <class Transfer, int N>
void transfer(Transfer some_bytes, std::int64_t (&numbers)[N]) {
    for (int done = 0; done < 8 * N;) {
        const auto count = some_bytes(judge, reinterpret_cast<char*>(numbers) + done, 8 * N - done, 0);
        if (count > 0) done += count;
        else if (count == 0 || errno != EINTR) std::_Exit(1);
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

// The priority puts it before the entry's global variables. Where that is ignored, whichever
// call comes first does the same.
__attribute__((constructor(101))) void start() {
    if (side != 0) return;
    const char* address = std::getenv("SKO_JUDGE_V1");
    if (!address || !open_socket(address)) std::_Exit(1);
    side = call(HELLO, -1, 0);
}

}  // namespace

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
