// Joins sub-uva-tour to stdin and stdout. `glue` is the other side of these calls.
#include <cstdio>

u32 import_read_byte() { return std::getchar(); }
u32 import_write(u32 address, u32 size) { return std::fwrite(bytes_at(address), 1, size, stdout) == size; }

int run() {
    // The output comes in large batches already.
    std::setvbuf(stdout, 0, _IONBF, 0);
    i64 line = export_solve();
    if (line > 0) std::fprintf(stderr, "line %lld: expected `N row col`, with N up to 99 and the start on the board\n", line);
    if (line < 0) std::perror("cannot write to stdout");
    return line ? 2 : 0;
}
