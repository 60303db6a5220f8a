#include <cstdio>

extern "C" long knight_solve(int (*)(), bool (*)(const char*, std::size_t));

static int get() { return std::getchar(); }

static bool put(const char* bytes, std::size_t size) {
    return std::fwrite(bytes, 1, size, stdout) == size;
}

int main() {
    std::setvbuf(stdout, nullptr, _IONBF, 0);  // The output comes in large batches already.
    long line = knight_solve(get, put);
    if (line > 0) {
        std::fprintf(stderr, "line %ld: expected `N row col`, with N up to 99 and the start on the board\n", line);
    } else if (line < 0) {
        std::perror("cannot write to stdout");
    }
    return line == 0 ? 0 : 2;
}
