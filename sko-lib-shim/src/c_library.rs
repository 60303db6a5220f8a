//! What the shim needs from the system, behind safe functions.

#![expect(unsafe_code, reason = "calls into the C library")]

pub(crate) use system::{at_exit, cpu_microseconds, exit_at_once, fork_and_wait};

/// Writes out what C and C++ code has buffered, as [`exit_at_once`] would not.
pub(crate) fn flush_all_streams() {
    // SAFETY: a null stream means all streams.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Which process [`fork_and_wait`] has returned in.
#[cfg_attr(not(unix), expect(dead_code, reason = "there is no fork"))]
pub(crate) enum Forked {
    Copy,
    /// The copy has ended, with this status from `waitpid`.
    Original(i32),
}

#[cfg(unix)]
mod system {
    use std::io::{Error, ErrorKind};
    use std::{mem, ptr};

    use super::Forked;

    /// Has `hook` run when the process exits. It may run more than once.
    pub(crate) fn at_exit(hook: extern "C" fn()) {
        // SAFETY: a function of this program is still there when it exits.
        unsafe { libc::atexit(hook) };
    }

    /// Ends the process without its exit hooks, and so may be called from one.
    pub(crate) fn exit_at_once(status: i32) -> ! {
        // SAFETY: it asks nothing of its caller.
        unsafe { libc::_exit(status) }
    }

    /// This process's CPU time.
    #[allow(clippy::useless_conversion, reason = "both fields have 32 bits on some systems")]
    pub(crate) fn cpu_microseconds() -> i64 {
        // SAFETY: a time is plain numbers, and the call only writes to it.
        let time = unsafe {
            let mut time: libc::timespec = mem::zeroed();
            libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time);
            time
        };
        i64::from(time.tv_sec) * 1_000_000 + i64::from(time.tv_nsec) / 1000
    }

    /// Copies this process and waits for the copy to end. `None` where that cannot be done.
    pub(crate) fn fork_and_wait() -> Option<Forked> {
        if !has_one_thread() || !leaves_children_alone() {
            return None;
        }
        // SAFETY: there is no other thread, so the copy lacks none and finds no lock held by one.
        match unsafe { libc::fork() } {
            ..0 => None,
            0 => Some(Forked::Copy),
            copy => {
                let mut status = 0;
                // SAFETY: the call only writes to `status`.
                while unsafe { libc::waitpid(copy, &raw mut status, 0) } < 0 {
                    if Error::last_os_error().kind() != ErrorKind::Interrupted {
                        // Nobody knows how the copy ended, so it must not count as a success.
                        exit_at_once(1);
                    }
                }
                Some(Forked::Original(status))
            }
        }
    }

    /// An entry that handles or ignores `SIGCHLD` would notice a copy's end, or lose its status.
    fn leaves_children_alone() -> bool {
        // SAFETY: an action is plain numbers, and with no new one the call only writes to it.
        let action = unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(libc::SIGCHLD, ptr::null(), &raw mut action);
            action
        };
        action.sa_sigaction == libc::SIG_DFL && action.sa_flags & libc::SA_NOCLDWAIT == 0
    }

    #[cfg(not(target_os = "macos"))]
    fn has_one_thread() -> bool {
        use std::os::unix::fs::MetadataExt;
        // This folder has two links, and one more for each thread.
        std::fs::metadata("/proc/self/task").is_ok_and(|threads| threads.nlink() == 3)
    }

    #[cfg(target_os = "macos")]
    fn has_one_thread() -> bool {
        // SAFETY: this is the C library's own signature, which the crate `libc` lacks.
        unsafe extern "C" {
            safe fn pthread_is_threaded_np() -> libc::c_int;
        }
        pthread_is_threaded_np() == 0
    }
}

/// Rust's `process::exit` calls `ExitProcess`, which passes over the C library's exit hooks. The
/// loader still tells the program's callbacks for thread-local storage, so the hook is one of those.
#[cfg(windows)]
mod system {
    use std::ffi::c_void;
    use std::hint::black_box;
    use std::sync::OnceLock;

    const PROCESS_DETACH: u32 = 0;

    static HOOK: OnceLock<extern "C" fn()> = OnceLock::new();

    // SAFETY: the sections `.CRT$XL?` are the loader's list of callbacks, which have this type.
    #[unsafe(link_section = ".CRT$XLY")]
    #[used]
    static CALLBACK: extern "system" fn(*mut c_void, u32, *mut c_void) = on_loader_event;

    // SAFETY: these are the system's own signatures.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentProcess() -> *mut c_void;
        fn TerminateProcess(process: *mut c_void, status: u32) -> i32;
    }

    // SAFETY: the C library defines it, and only its address is taken.
    unsafe extern "C" {
        static _tls_used: u8;
    }

    extern "system" fn on_loader_event(_: *mut c_void, event: u32, _: *mut c_void) {
        if let Some(hook) = HOOK.get().filter(|_| event == PROCESS_DETACH) {
            hook();
        }
    }

    /// Windows gives the milliseconds since the process started instead.
    pub(crate) fn cpu_microseconds() -> i64 {
        // SAFETY: it asks nothing of its caller.
        i64::from(unsafe { libc::clock() }) * 1000
    }

    pub(crate) fn fork_and_wait() -> Option<super::Forked> {
        None
    }

    pub(crate) fn at_exit(hook: extern "C" fn()) {
        // SAFETY: a function of this program is still there when it exits.
        unsafe { libc::atexit(hook) };
        // The linker leaves out the list, and our part of it, unless something refers to them.
        black_box((&raw const _tls_used, &raw const CALLBACK));
        HOOK.get_or_init(|| hook);
    }

    pub(crate) fn exit_at_once(status: i32) -> ! {
        // SAFETY: the handle is this process's own.
        unsafe { TerminateProcess(GetCurrentProcess(), status as u32) };
        std::process::abort()
    }
}
