//! Finds what a program needs that a packed one lacks, so that it is told before the judge runs it.

use std::collections::BTreeSet;

use crate::{PackError, cpp};

/// The public functions that fail, panic or do nothing in a packed program: what they need,
/// their module, and their paths within it.
const NEEDS: [(&str, &str, &str); 9] = [
    (
        "files",
        "std::fs",
        "File::open File::create File::create_new OpenOptions::open DirBuilder::create \
         canonicalize copy create_dir create_dir_all exists hard_link metadata read read_dir \
         read_link read_to_string remove_dir remove_dir_all remove_file rename set_permissions \
         soft_link symlink_metadata write",
    ),
    (
        "files",
        "std::path",
        "Path::canonicalize Path::exists Path::is_dir Path::is_file Path::is_symlink \
         Path::metadata Path::read_dir Path::read_link Path::symlink_metadata Path::try_exists",
    ),
    (
        "an environment",
        "std::env",
        "current_dir current_exe remove_var set_current_dir set_var split_paths temp_dir vars \
         vars_os",
    ),
    ("an operating system", "std::process", "id Command::output Command::spawn Command::status"),
    ("an operating system", "std::io", "pipe"),
    (
        "a network",
        "std::net",
        "TcpListener::bind TcpStream::connect TcpStream::connect_timeout UdpSocket::bind",
    ),
    (
        "a second thread",
        "std::sync",
        "Condvar::wait Condvar::wait_timeout Condvar::wait_timeout_while Condvar::wait_while \
         Receiver::recv_timeout",
    ),
    ("unwinding", "std::panic", "catch_unwind"),
    ("a panic to run its course", "std::panicking", "set_hook"),
];

/// The functions that the program's code calls, in a build that inlines nothing.
pub(crate) struct Survey(BTreeSet<String>);

impl Survey {
    pub(super) fn of(wasm: &[u8]) -> Result<Self, PackError> {
        cpp::called_from_outside(wasm, "std::").map(Self)
    }

    /// Whether the program calls this function of the host.
    pub fn calls(&self, import: &str) -> bool {
        self.0.contains(import)
    }

    /// Names each call that would not do what it does natively.
    pub fn refuse_what_would_differ(&self) -> Result<(), PackError> {
        let mut causes = Vec::new();
        for (need, module, items) in NEEDS {
            for item in items.split(' ') {
                // An item may be defined in a private module within the public one.
                let (start, end) = (format!("{module}::"), format!("::{item}"));
                let is_item = |path: &String| {
                    let between = path.strip_suffix(&end).filter(|_| path.starts_with(&start));
                    between.is_some_and(|modules| !modules.contains(char::is_uppercase))
                };
                if self.0.iter().any(is_item) {
                    causes.push(format!("{start}{item} (needs {need})"));
                }
            }
        }
        if causes.is_empty() {
            return Ok(());
        }
        let causes = causes.join(", ");
        Err(PackError::Unsupported(format!(
            "the program calls what fails once it is packed: {causes}"
        )))
    }
}

/// Refuses an optimised module in which a thread is not joined as soon as it is started.
pub(super) fn check_threads(wasm: &[u8]) -> Result<(), PackError> {
    if cpp::is_always_followed(wasm, "thread_started", "thread_joined")? {
        return Ok(());
    }
    Err(PackError::Unsupported(
        "the program starts a thread (std::thread::spawn, or the like) that runs beside another, \
         which a packed program cannot do; a thread that is joined at once is run in place"
            .to_owned(),
    ))
}
