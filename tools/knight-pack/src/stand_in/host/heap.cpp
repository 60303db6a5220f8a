// Rust's allocator. Blocks lie side by side up to `top`, and each is known by its address.
//
//              block                           block + size
//              v                               v
//     | header | the program's bytes  | header |            a block in use
//     | header | next, previous … size | header |           a free block
//
// A header has four bytes. It holds the size, a multiple of 16, plus 1 if the block is free and 2
// if the one before it is. Free neighbours are joined at once, and a free last block lowers `top`.
// So the last block can always grow in place, and its new pages take no room until they are used.

// The free blocks are in lists: one for each size under 512, then one for each power of two.
u32 first_free[64];
// One bit for each list that holds a block.
u64 filled_lists;
u32 top;
u32 heap_end;

u32 header_of(u32 block) { return i32_load(block - 4); }
void set_header(u32 block, u32 header) { i32_store(block - 4, header); }
u32 size_of(u32 block) { return header_of(block) & -16; }
u32 size_for(u32 bytes) { return (bytes + 19) & -16; }

u32 list_for(u32 size) {
    u32 list = size < 512 ? size / 16 : 31;
    for (; size >= 512; size /= 2) list++;
    return list;
}

// Takes a free block out of its list, and marks it as in use.
void claim(u32 block) {
    u32 next = i32_load(block), previous = i32_load(block, 4), size = size_of(block);
    if (next) i32_store(next, previous, 4);
    if (previous) i32_store(previous, next);
    else if (!(first_free[list_for(size)] = next)) filled_lists ^= u64(1) << list_for(size);
    set_header(block, size);
    set_header(block + size, header_of(block + size) - 2);
}

// Adds the next block to this one if it is free, and gives the new end.
u32 absorb_next(u32 block) {
    u32 next = block + size_of(block);
    if (next != top && header_of(next) & 1) {
        claim(next);
        set_header(block, header_of(block) + size_of(next));
    }
    return block + size_of(block);
}

void import_heap_free(u32 block) {
    u32 end = absorb_next(block);
    if (header_of(block) & 2) claim(block -= i32_load(block - 8));
    if (end == top) {
        top = block;
        return;
    }
    u32 size = end - block, list = list_for(size), next = first_free[list];
    set_header(block, size + 1);
    i32_store(end - 8, size);
    set_header(end, header_of(end) | 2);
    i64_store(block, next);
    if (next) i32_store(next, block, 4);
    first_free[list] = block;
    filled_lists |= u64(1) << list;
}

// Makes two blocks of one in use, and gives the second.
u32 split(u32 block, u32 size) {
    set_header(block + size, size_of(block) - size);
    set_header(block, size | (header_of(block) & 2));
    return block + size;
}

u32 trim(u32 block, u32 size) {
    if (size_of(block) > size) import_heap_free(split(block, size));
    return block;
}

// Makes room for `size` bytes at `top`. If `std::alloc::System` has grown the memory since our last
// step, the heap goes on above its pages, and a header of 0 closes the part below.
bool reserve(u64 size) {
    if (top + size <= heap_end) return true;
    u32 start = heap_end == bytes_above ? top : bytes_above + 16;
    if (!resize(bytes_below, (start + size + 65535) & -65536)) return false;
    if (top) set_header(top, 0);
    top = start;
    heap_end = bytes_above;
    return true;
}

// Any block of a later list is large enough. In the size's own list, only the first few are tried.
u32 take_block(u32 size) {
    u32 list = list_for(size), block = first_free[list];
    for (u32 tries = 8; block && size_of(block) < size;) block = --tries ? i32_load(block) : 0;
    u64 later = filled_lists >> list >> 1;
    if (!block && later) block = first_free[list + 1 + i64_ctz(later)];
    if (block) {
        claim(block);
    } else if (reserve(size)) {
        set_header(block = top, size);
        top += size;
    }
    return block;
}

// A request of 2 GiB or more can never be met, and would overflow the sums below.
u32 import_heap_allocate(usize bytes, usize alignment) {
    if ((bytes + alignment) >> 31) return 0;
    u32 size = size_for(bytes), block = take_block(size + ((alignment - 1) & -16));
    u32 gap = -block & (alignment - 1);
    if (gap) {
        block = split(block, gap);
        import_heap_free(block - gap);
    }
    return block ? trim(block, size) : 0;
}

u32 import_heap_allocate_zeros(usize bytes, usize alignment) {
    u32 block = import_heap_allocate(bytes, alignment);
    if (block) put_sparingly(bytes_at(block), 0, bytes);
    return block;
}

u32 import_heap_reallocate(u32 block, usize bytes, usize alignment) {
    if (bytes >> 31) return 0;
    u32 size = size_for(bytes), old_bytes = size_of(block) - 4, end = absorb_next(block);
    if (size <= end - block) return trim(block, size);
    u32 lack = block + size - end;
    if (end == top && reserve(lack) && end == top) {
        set_header(block, header_of(block) + lack);
        top += lack;
        return block;
    }
    u32 moved = import_heap_allocate(bytes, alignment);
    if (moved) {
        put_sparingly(bytes_at(moved), bytes_at(block), old_bytes);
        import_heap_free(block);
    }
    return moved;
}
