// An entry to Skoczek that always asks about the first position that still fits. It can be beaten.
#include <cstdlib>
#include <vector>

#include "skolib.h"

// Squares are numbered row by row, from 0.
std::vector<int> distances_from(int source, int n) {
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

int main() {
    const int n = daj_n();
    std::vector<int> left;
    for (int square = 0; square < n * n; ++square) left.push_back(square);
    while (left.size() > 1) {
        const int answer = pytanie(left[0] % n + 1, left[0] / n + 1);
        const std::vector<int> distances = distances_from(left[0], n);
        std::vector<int> fitting;
        for (int square : left)
            if (distances[square] == answer) fitting.push_back(square);
        left = fitting;
    }
    odpowiedz(left[0] % n + 1, left[0] / n + 1);
}
