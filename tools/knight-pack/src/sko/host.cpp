// Joins a packed entry to the judge's library. `shim.rs` is the other side of these calls.
#include "skolib.h"

u32 import_daj_n() { return ::daj_n(); }
u32 import_pytanie(u32 x, u32 y) { return ::pytanie(x, y); }

// In Rust it never returns, even if the judge's does.
void import_odpowiedz(u32 x, u32 y) {
    ::odpowiedz(x, y);
    std::exit(0);
}

// The task forbids the standard streams.
u32 import_stdout_write(usize, usize) { return 1; }
u32 import_stdout_flush() { return 1; }
u32 import_stderr_write(usize, usize) { return 1; }
