//! Allocates, resizes and frees blocks at random, and checks that each keeps its bytes.

use std::alloc::{self, GlobalAlloc, Layout, System};

fn main() {
    let mut state = 1_u64;
    let mut random = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut blocks: Vec<Option<(*mut u8, Layout)>> = vec![None; 251];
    for step in 0..60_000 {
        let (slot, bits) =
            (random(blocks.len()), 1 + random(if step % 500 == 0 { 25 } else { 14 }));
        let (size, mark) = (1 + random(1 << bits), slot as u8 + 1);
        // SAFETY: each block is used within its layout, and is not used once it is freed.
        unsafe {
            let holds =
                |block, len, byte| std::slice::from_raw_parts(block, len) == vec![byte; len];
            let (block, layout) = match blocks[slot].take() {
                None => {
                    let layout = Layout::from_size_align(size, 1 << random(9)).unwrap();
                    let block = alloc::alloc_zeroed(layout);
                    assert!(holds(block, size, 0));
                    (block, layout)
                }
                Some((block, layout)) if random(2) == 0 => {
                    let block = alloc::realloc(block, layout, size);
                    assert!(holds(block, size.min(layout.size()), mark));
                    (block, Layout::from_size_align(size, layout.align()).unwrap())
                }
                Some((block, layout)) => {
                    assert!(holds(block, layout.size(), mark));
                    alloc::dealloc(block, layout);
                    continue;
                }
            };
            assert_eq!(block as usize % layout.align(), 0);
            block.write_bytes(mark, size);
            blocks[slot] = Some((block, layout));
            // The other allocator takes pages in the middle of the heap.
            if step % 5000 == 7 {
                System.alloc(Layout::new::<[u8; 100_000]>()).write_bytes(255, 100_000);
            }
        }
    }
    println!("{}", blocks.iter().flatten().map(|(_, layout)| layout.size()).sum::<usize>());
}
