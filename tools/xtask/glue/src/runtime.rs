//! What `std` would provide, in far fewer bytes. Its allocator is larger than all of sub-sko.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32;
use core::panic::PanicInfo;
use core::ptr;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

const PAGE: usize = 1 << 16;

/// Hands out each byte once. Both programs need little in all, which `cargo xtask verify` checks.
struct BumpAllocator {
    /// The first address that is still free, or 0 before the first request.
    next: AtomicUsize,
}

impl BumpAllocator {
    fn take(&self, layout: Layout) -> Option<usize> {
        let memory_end = wasm32::memory_size::<0>() * PAGE;
        let next = Some(self.next.load(Relaxed)).filter(|&next| next != 0).unwrap_or(memory_end);
        let start = next.checked_next_multiple_of(layout.align())?;
        let end = start.checked_add(layout.size())?;
        if end > memory_end && wasm32::memory_grow::<0>((end - memory_end).div_ceil(PAGE)) == !0 {
            return None;
        }
        self.next.store(end, Relaxed);
        Some(start)
    }
}

// SAFETY: each block is aligned, lies in pages that this allocator added, and overlaps no earlier
// one. The module has one thread.
unsafe impl GlobalAlloc for BumpAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.take(layout).map_or(ptr::null_mut(), ptr::with_exposed_provenance_mut)
    }

    /// New pages hold zeros, and no byte is handed out twice.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's duties are the same.
        unsafe { self.alloc(layout) }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: BumpAllocator = BumpAllocator { next: AtomicUsize::new(0) };

/// It ignores the message, so the linker drops all formatting.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    wasm32::unreachable()
}
