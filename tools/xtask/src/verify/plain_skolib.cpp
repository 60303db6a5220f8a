// A library for Skoczek in standard C++, for the builds that cannot link the local judge.
//
// It reads `N at X Y`, and answers from one plain BFS. On stdout it writes the questions, and on
// stderr the microseconds of CPU time for the BFS and for the game.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <queue>
#include <utility>
#include <vector>

#include "skolib.h"

namespace {

double microseconds_since(std::clock_t start) {
    return 1e6 * (std::clock() - start) / CLOCKS_PER_SEC;
}

struct Game {
    int n, x, y;
    std::vector<int> distances;
    std::vector<std::pair<int, int>> questions;
    double bfs_time;
    std::clock_t start;

    Game() {
        if (std::scanf("%d at %d %d", &n, &x, &y) != 3) std::exit(2);
        // The memory is touched first, so that the BFS does not pay for its pages.
        distances.assign(n * n, -1);
        start = std::clock();
        search();
        bfs_time = microseconds_since(start);
        start = std::clock();
    }

    bool has(int x, int y) const { return 1 <= x && x <= n && 1 <= y && y <= n; }
    int& distance(int x, int y) { return distances[(y - 1) * n + x - 1]; }

    void search() {
        const int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};
        std::queue<std::pair<int, int>> queue;
        distance(x, y) = 0;
        for (queue.emplace(x, y); !queue.empty(); queue.pop()) {
            const std::pair<int, int> from = queue.front();
            for (int jump = 0; jump < 8; ++jump) {
                const int to_x = from.first + dx[jump], to_y = from.second + dy[jump];
                if (has(to_x, to_y) && distance(to_x, to_y) < 0) {
                    distance(to_x, to_y) = distance(from.first, from.second) + 1;
                    queue.emplace(to_x, to_y);
                }
            }
        }
    }
};

// It is made before `main`, so the game's time includes the entry's whole start.
Game game;

}  // namespace

int daj_n() { return game.n; }

int pytanie(int x, int y) {
    if (!game.has(x, y)) std::exit(1);
    game.questions.emplace_back(x, y);
    return game.distance(x, y);
}

void odpowiedz(int xs, int ys) {
    const double game_time = microseconds_since(game.start);
    std::fprintf(stderr, "%f %f\n", game.bfs_time, game_time);
    for (const auto& square : game.questions) std::printf("%d %d\n", square.first, square.second);
    std::exit(xs == game.x && ys == game.y ? 0 : 1);
}
