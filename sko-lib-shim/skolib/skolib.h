// The interface of the task Skoczek. Squares count from 1, with x the column.
#ifndef SKOLIB_H
#define SKOLIB_H

// The side of the board.
int daj_n();

// The fewest moves that take the knight to (x, y).
int pytanie(int x, int y);

// Names the knight's square and ends the program.
void odpowiedz(int xs, int ys);

#endif
