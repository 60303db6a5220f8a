// A simple entry: walks to the knight, one move nearer at a time. It asks far too many questions.
#include "skolib.h"

int main() {
    const int jumps[8][2] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
    const int n = daj_n();
    int x = 1, y = 1;
    for (int left = pytanie(x, y); left > 0; --left) {
        for (const auto& jump : jumps) {
            const int to_x = x + jump[0], to_y = y + jump[1];
            if (1 <= to_x && to_x <= n && 1 <= to_y && to_y <= n && pytanie(to_x, to_y) < left) {
                x = to_x;
                y = to_y;
                break;
            }
        }
    }
    odpowiedz(x, y);
}
