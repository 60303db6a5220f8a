#include "skolib.h"

extern "C" int knight_play(int (*)(), int (*)(int, int), void (*)(int, int));

int main() { return knight_play(daj_n, pytanie, odpowiedz); }
