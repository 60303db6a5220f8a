//! Leaves allocation to `../host/heap.cpp`, which is far shorter than a translated allocator.

use std::alloc::{GlobalAlloc, Layout};

// SAFETY: the host defines each with these types.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn heap_allocate(size: usize, alignment: usize) -> *mut u8;
    fn heap_allocate_zeros(size: usize, alignment: usize) -> *mut u8;
    fn heap_reallocate(block: *mut u8, size: usize, alignment: usize) -> *mut u8;
    fn heap_free(block: *mut u8);
}

struct HostHeap;

#[global_allocator]
static HEAP: HostHeap = HostHeap;

// SAFETY: each of the host's functions keeps the contract of the method that calls it.
unsafe impl GlobalAlloc for HostHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { heap_allocate(layout.size(), layout.align()) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { heap_allocate_zeros(layout.size(), layout.align()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { heap_reallocate(block, size, layout.align()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { heap_free(block) }
    }
}
