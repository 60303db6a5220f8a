// Forwards the task's functions, which have C++ linkage, to libsko_lib_shim.
#include "skolib.h"

#include <cstdint>

extern "C" {
void skolib_start();
std::int32_t skolib_daj_n();
std::int32_t skolib_pytanie(std::int64_t x, std::int64_t y);
void skolib_odpowiedz(std::int64_t x, std::int64_t y);
}

// Runs before main, so that even an entry that makes no call must end in odpowiedz.
__attribute__((constructor)) static void start() { skolib_start(); }

int daj_n() { return skolib_daj_n(); }

int pytanie(int x, int y) { return skolib_pytanie(x, y); }

void odpowiedz(int xs, int ys) { skolib_odpowiedz(xs, ys); }
