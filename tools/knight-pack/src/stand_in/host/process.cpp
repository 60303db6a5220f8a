// The program's start and end. It stands last, since `run` calls the generated code.

void import_exit(u32 status) { std::exit(status); }

// These only mark places for the packer. See `../std/thread.rs`.
void import_thread_started() {}
void import_thread_joined() {}

int run() {
    int status = export_main(0, 0);
    export_knight_end_thread();
    return status;
}
