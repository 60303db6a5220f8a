//! What `std` would provide, from the judge's C library.

use core::alloc::{GlobalAlloc, Layout};
use core::panic::PanicInfo;
use core::ptr;

/// What `malloc` guarantees on x86-64.
const MALLOC_ALIGN: usize = 16;

// SAFETY: these are the C library's own signatures.
unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut u8;
    fn free(memory: *mut u8);
    safe fn abort() -> !;
}

struct Malloc;

// SAFETY: a request that `malloc` might misalign fails instead.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGN { malloc(layout.size()) } else { ptr::null_mut() }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: the caller passes what `alloc` returned.
        unsafe { free(memory) }
    }
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

/// It ignores the message, so the linker drops all formatting.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    abort()
}
