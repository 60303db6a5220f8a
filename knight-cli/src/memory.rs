//! Turns running out of memory into a message and an exit code, where Rust would abort.
//!
//! The allocator is the one place that sees every allocation, the core's and other crates' too.
//! Leaving from there damages no output file, since a file gets its name only once it is whole.

#![allow(unsafe_code, reason = "an allocator is the boundary to the system's")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::check;
use crate::outcome::{self, tell};

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

static IS_CHECKER: AtomicBool = AtomicBool::new(false);

/// From now on the failure is reported as a checker's, to whose caller 2 would blame the answer.
pub fn fail_as_checker() {
    IS_CHECKER.store(true, Ordering::Relaxed);
}

struct ExitWhenFull;

// SAFETY: every call goes to `System` as it came, and every block that is returned is `System`'s.
// `granted` does not unwind.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `block` is `System`'s.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `block` is `System`'s.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() { out_of_memory(size) } else { block }
}

/// Stderr has no buffer, so this needs no memory itself.
#[cold]
fn out_of_memory(size: usize) -> ! {
    let (prefix, code) = if IS_CHECKER.load(Ordering::Relaxed) {
        ("FAIL", check::FAILED)
    } else {
        ("knight:", outcome::FAILED)
    };
    tell(format_args!("{prefix} out of memory: the system refused {size} more bytes"));
    process::exit(code.into())
}
