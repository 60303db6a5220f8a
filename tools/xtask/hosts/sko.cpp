// Joins sub-sko to the judge's library. `glue` is the other side of these calls.
#include "skolib.h"

u32 import_daj_n() { return ::daj_n(); }
u32 import_pytanie(u32 x, u32 y) { return ::pytanie(x, y); }
void import_odpowiedz(u32 x, u32 y) { ::odpowiedz(x, y); }

int run() { return export_play(); }
