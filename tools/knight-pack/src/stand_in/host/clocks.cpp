// The clocks, for `../std/time.rs`.
#include <chrono>

template <class Clock> u64 nanoseconds() {
    return std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now().time_since_epoch()).count();
}

u64 import_steady_nanoseconds() { return nanoseconds<std::chrono::steady_clock>(); }
u64 import_system_nanoseconds() { return nanoseconds<std::chrono::system_clock>(); }
