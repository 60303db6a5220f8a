//! Each `--cfg` adds calls that must be refused.

use std::sync::atomic::{AtomicBool, Ordering};

static READY: AtomicBool = AtomicBool::new(false);

fn main() {
    if cfg!(system) {
        let _ = (std::fs::File::open("in"), ["in"].map(std::fs::read_to_string));
        let _ = (std::fs::OpenOptions::new().open("out"), std::path::Path::new("in").exists());
        let _ = (std::process::id(), std::process::Command::new("true").status());
        let _ = (std::panic::catch_unwind(|| ()), std::net::TcpListener::bind("localhost:0"));
        std::panic::set_hook(Box::new(|_| std::process::exit(0)));
        // Once packed, `vars` could never return, so the compiler drops whatever follows it.
        let _ = (std::fs::read("in"), std::env::vars());
    }
    #[cfg(seed)]
    rand::random::<u8>();
    #[cfg(foreign)]
    {
        extern "C" {
            fn getchar() -> i32;
        }
        // SAFETY: it has this type in C.
        unsafe { getchar() };
    }
    #[cfg(processor)]
    {
        #[target_feature(enable = "avx2")]
        unsafe fn fast() {}
        // SAFETY: it runs no instruction.
        unsafe { fast() };
    }
    if cfg!(threads) {
        let waiter = std::thread::spawn(|| while !READY.load(Ordering::Acquire) {});
        READY.store(true, Ordering::Release);
        waiter.join().unwrap();
    }
}
