// Joins a packed program to the standard streams. `../stand_in/std/io.rs` is the other side.
#include <cstdio>
#include <iostream>

// `exit` flushes what is left, after a panic too.
u32 import_stdout_write(usize address, usize size) { return !size || std::fwrite(bytes_at(address), 1, size, stdout) == size; }
u32 import_stdout_flush() { return !std::fflush(stdout); }

// As in Rust, a closed stderr is no error.
u32 import_stderr_write(usize address, usize size) {
    import_stdout_flush();
    if (size) std::fwrite(bytes_at(address), 1, size, stderr);
    return 1;
}

// As the system's `read` does, this waits for one byte and takes all that has come, up to `size`.
// `fread` would wait for them all, but a `cin` with a buffer of its own tells how many are ready.
// Rust's stdout flushes at each line's end, and interactive programs rely on that. It is faster, and
// as good, to flush before each wait.
usize import_stdin_read(usize address, usize size) {
    import_stdout_flush();
    std::ios::sync_with_stdio(false);
    std::streambuf& input = *std::cin.rdbuf();
    usize done = 0;
    for (i64 ready = input.sgetc() != EOF; done < size && ready > 0; ready = input.in_avail())
        done += input.sgetn((char*)bytes_at(address + done), u64(ready) < size - done ? ready : size - done);
    return done;
}
