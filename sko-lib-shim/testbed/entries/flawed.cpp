// The C++ twin of ../src/flawed.rs, with the flaws that only C++ has.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <future>
#include <iostream>
#include <string>
#include <vector>

#include "skolib.h"

const std::string flaw = std::getenv("FLAW") ? std::getenv("FLAW") : "";
const int n = daj_n();  // Before main, as some entries do.

// Squares are numbered row by row.
std::vector<int> distances_from(int source) {
    std::vector<int> distances(n * n, -1), queue{source};
    distances[source] = 0;
    for (size_t next = 0; next < queue.size(); ++next)
        for (int dx : {-2, -1, 1, 2})
            for (int dy : {3 - std::abs(dx), std::abs(dx) - 3}) {
                const int x = queue[next] % n + dx, y = queue[next] / n + dy;
                if (x < 0 || y < 0 || x >= n || y >= n || distances[y * n + x] >= 0) continue;
                distances[y * n + x] = distances[queue[next]] + 1;
                queue.push_back(y * n + x);
            }
    return distances;
}

int find() {
    std::vector<int> left;
    for (int square = 0; square < n * n; ++square) left.push_back(square);
    while (left.size() > 1) {
        const int answer = pytanie(left[0] % n + 1, left[0] / n + 1);
        const std::vector<int> distances = distances_from(left[0]);
        const auto misfits = [&](int square) { return distances[square] != answer; };
        left.erase(std::remove_if(left.begin(), left.end(), misfits), left.end());
    }
    return left[0];
}

__attribute__((noinline)) void fill_the_stack() {
    volatile char local[16 << 20];
    for (size_t at = sizeof local; at > 0; at -= 1 << 10) local[at - 1] = 1;
}

void misbehave() {
    static std::vector<char> eaten;
    if (flaw == "needle") for (int i = 0; i < 9; ++i) pytanie(1, 1);
    if (flaw == "wrong") odpowiedz(1, 1);
    if (flaw == "outside") pytanie(0, 1);
    if (flaw == "print") std::cout << "x = 3, y = 4" << std::endl;
    if (flaw == "buffered") std::printf(" ");
    if (flaw == "noisy") std::atexit([] { std::clog << std::string(3000, '.') << "\nquestions: 0\n"; });
    if (flaw == "exit") std::exit(0);
    if (flaw == "quick_exit") std::quick_exit(0);
    if (flaw == "_exit") _exit(0);
    if (flaw == "crash") _exit(3);
    if (flaw == "panic_status") _exit(101);
    if (flaw == "deep") fill_the_stack();
    if (flaw == "late_crash" || flaw == "no_children") std::atexit([] { _exit(3); });
    if (flaw == "flood") for (int i = 0; i < 1 << 18; ++i) std::cout << std::string(1 << 10, 'y');
    if (flaw == "forever") for (int i = 0; i < 1000000; ++i) pytanie(1, 1);
    if (flaw == "eat") eaten.assign(100 << 20, 1);
    if (flaw == "hang" || flaw == "eat") sleep(60);
    if (flaw == "mapped") eaten.reserve(400 << 20);
    if (flaw == "freopen" && std::freopen("sko.in", "r", stdin)) return;
    if (flaw == "fstream") std::ifstream("sko.in").get();
    if (flaw == "open") open("sko.in", O_RDONLY);
    if (flaw == "late_open") std::atexit([] { std::ifstream("sko.in").get(); });
    if (flaw == "thread") std::async(std::launch::async, [] {}).get();
    if (flaw == "fork" && fork() == 0) _exit(0);
    if (flaw == "system" && std::system("true")) return;
}

int main() {
    if (flaw == "read") std::cin.get();
    if (flaw == "no_children") std::signal(SIGCHLD, SIG_IGN);
    const int knight = find();
    const int x = knight % n + 1, y = knight / n + 1;
    if (x == 4 && y == 6) misbehave();
    odpowiedz(x, y);
}
