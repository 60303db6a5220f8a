// Joins a packed entry to the judge's library. `stand_in.rs` is the other side of these calls.
#include "skolib.h"
#include <chrono>

u32 import_daj_n() { return ::daj_n(); }
u32 import_pytanie(u32 x, u32 y) { return ::pytanie(x, y); }

// In Rust it never returns, even if the judge's does.
void import_odpowiedz(u32 x, u32 y) {
    ::odpowiedz(x, y);
    std::exit(0);
}

void import_exit(u32 status) { std::exit(status); }

template <class Clock> u64 nanoseconds() {
    return std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now().time_since_epoch()).count();
}

u64 import_steady_nanoseconds() { return nanoseconds<std::chrono::steady_clock>(); }
u64 import_system_nanoseconds() { return nanoseconds<std::chrono::system_clock>(); }

int run() { return export_main(0, 0); }
