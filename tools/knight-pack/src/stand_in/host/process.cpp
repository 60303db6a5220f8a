// The program's start and end. It stands last, since `run` calls the generated code.

void import_exit(u32 status) { std::exit(status); }

// These only mark places for the packer. See `../std/thread.rs`.
void import_thread_started() {}
void import_thread_joined() {}

int run() { return export_main(0, 0); }
