// Joins a packed program to the standard streams. `../stand_in/std/io.rs` is the other side.
#include <cstdio>
#include <iostream>

// `exit` flushes what is left, after a panic too.
u32 import_stdout_write(u32 address, u32 size) { return !size || std::fwrite(bytes_at(address), 1, size, stdout) == size; }
u32 import_stdout_flush() { return !std::fflush(stdout); }

// As in Rust, a closed stderr is no error.
u32 import_stderr_write(u32 address, u32 size) {
    import_stdout_flush();
    if (size) std::fwrite(bytes_at(address), 1, size, stderr);
    return 1;
}

// `fread` would wait for all `size` bytes. Once `cin` has a buffer of its own, it waits for one,
// and tells how many more came with it. Rust's stdout flushes at each line's end, and interactive
// programs rely on that. It is faster, and as good, to flush before each wait.
u32 import_stdin_read(u32 address, u32 size) {
    import_stdout_flush();
    std::ios::sync_with_stdio(false);
    auto& input = *std::cin.rdbuf();
    if (input.sgetc() == EOF) return 0;
    i64 ready = input.in_avail();
    return input.sgetn(static_cast<char*>(static_cast<void*>(bytes_at(address))), ready < 1 ? 1 : ready < size ? ready : size);
}
