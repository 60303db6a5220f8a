// The program's memory: one block from malloc, which grows at both ends on demand.
//
//     block           memory
//     v               v
//     | ..... stack | | static data | heap ..... |
//       <- grows      0                  grows ->
//
// An address counts as signed. Rust keeps those locals whose address it takes on a stack of its
// own, which starts just under 0 here. So that stack needs no limit in advance.
#include <cstdlib>
#include <cstring>

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef int i32;
typedef long long i64;

u8* memory;
u32 bytes_below;
u32 bytes_above;
u32 page_limit;
usize stack_pointer;

// A panic. The status is the one that Rust gives it.
void trap() { std::exit(101); }

// The first block comes from calloc, so that a page takes no room until it is used. Its stack is as
// large as Linux's default, so only a program that needs more than that ever moves the block.
void create_memory(u32 pages, u32 limit) {
    bytes_below = 8 << 20;
    bytes_above = pages << 16;
    page_limit = limit;
    memory = static_cast<u8*>(std::calloc(bytes_below + bytes_above, 1));
    if (!memory) trap();
    memory += bytes_below;
}

// Copies as memmove does to a higher address, or writes zeros if `from` is null. Reading a page that
// was never used takes no room, but writing it does. So zeros are not written over zeros.
void put_sparingly(u8* to, const u8* from, u32 size) {
    static u8 zeros[256];
    while (size) {
        u32 length = size < 256 ? size : 256;
        size -= length;
        const u8* piece = from ? from + size : zeros;
        if ((from && std::memcmp(piece, zeros, length)) || std::memcmp(to + size, zeros, length))
            std::memmove(to + size, piece, length);
    }
}

// Makes the block reach `below` bytes under address 0 and `above` over it, if it can. The new bytes
// are left as they come, so that their pages take no room yet.
bool resize(u64 below, u64 above) {
    // 1,920 MiB. Any size up to it, rounded up as below, fits a 32-bit host's ptrdiff_t.
    if (below + above > 15 << 27) return false;
    // Sizes are rounded up by at most a sixteenth, so most small steps need no new block.
    u64 step = 1 << 16;
    while (step * 32 < below + above) step *= 2;
    u8* block = static_cast<u8*>(std::realloc(memory - bytes_below, (below + above + step - 1) & -step));
    if (!block) return false;
    if (below > bytes_below) {
        put_sparingly(block + (below - bytes_below), block, bytes_below + bytes_above);
    }
    memory = block + below;
    bytes_below = below;
    bytes_above = above;
    return true;
}

// Each growth moves the whole block, so it adds a share of the whole: enough that moves stay rare,
// and little of a heap near the judge's limit.
void grow_stack() {
    u64 below = u64(-stack_pointer) + 1024;
    if (!resize(below + below / 4 + bytes_above / 16, bytes_above)) trap();
}

// A function that calls no other may use 128 bytes under the pointer, and more to align them,
// without moving it. A margin of 1,024 covers that. Without `inline`, g++ -O2 keeps the calls.
inline void set_stack_pointer(usize address) {
    stack_pointer = address;
    if (-address > bytes_below - 1024) grow_stack();
}

usize memory_size() { return bytes_above >> 16; }

usize memory_grow(usize pages) {
    u32 old = memory_size();
    if (pages > page_limit - old || !resize(bytes_below, u64(old + pages) << 16)) return -1;
    put_sparingly(memory + (old << 16), 0, pages << 16);
    return old;
}

// Addresses are not checked, since safe Rust makes no wrong ones.
u8* bytes_at(isize address) { return memory + address; }

// An empty slice may have any address.
void memory_copy(usize to, usize from, usize size) { if (size) std::memmove(bytes_at(to), bytes_at(from), size); }
void memory_fill(usize to, u32 value, usize size) { if (size) std::memset(bytes_at(to), u8(value), size); }
void set_data(u32 to, const char* data, u32 size) { std::memcpy(bytes_at(to), data, size); }
void repeat_data(u32 to, u32 period, u32 size) { for (; size--; to++) memory[to] = memory[to - period]; }

// memcpy allows any alignment, and compiles to one move.
template <class Word> Word load(usize address, usize offset) {
    Word value;
    std::memcpy(&value, bytes_at(address) + offset, sizeof value);
    return value;
}

template <class Word> void store(usize address, Word value, usize offset) {
    std::memcpy(bytes_at(address) + offset, &value, sizeof value);
}

u32 i32_load(usize address, usize offset = 0) { return load<u32>(address, offset); }
u32 i32_load8_u(usize address, usize offset = 0) { return load<u8>(address, offset); }
u32 i32_load8_s(usize address, usize offset = 0) { return load<signed char>(address, offset); }
u32 i32_load16_u(usize address, usize offset = 0) { return load<u16>(address, offset); }
u32 i32_load16_s(usize address, usize offset = 0) { return load<short>(address, offset); }
u64 i64_load(usize address, usize offset = 0) { return load<u64>(address, offset); }
u64 i64_load8_u(usize address, usize offset = 0) { return load<u8>(address, offset); }
u64 i64_load8_s(usize address, usize offset = 0) { return load<signed char>(address, offset); }
u64 i64_load16_u(usize address, usize offset = 0) { return load<u16>(address, offset); }
u64 i64_load16_s(usize address, usize offset = 0) { return load<short>(address, offset); }
u64 i64_load32_u(usize address, usize offset = 0) { return load<u32>(address, offset); }
u64 i64_load32_s(usize address, usize offset = 0) { return load<i32>(address, offset); }
u32 f32_load(usize address, usize offset = 0) { return load<u32>(address, offset); }
u64 f64_load(usize address, usize offset = 0) { return load<u64>(address, offset); }

void i32_store(usize address, u32 value, usize offset = 0) { store<u32>(address, value, offset); }
void i32_store8(usize address, u32 value, usize offset = 0) { store<u8>(address, value, offset); }
void i32_store16(usize address, u32 value, usize offset = 0) { store<u16>(address, value, offset); }
void i64_store(usize address, u64 value, usize offset = 0) { store<u64>(address, value, offset); }
void i64_store8(usize address, u64 value, usize offset = 0) { store<u8>(address, value, offset); }
void i64_store16(usize address, u64 value, usize offset = 0) { store<u16>(address, value, offset); }
void i64_store32(usize address, u64 value, usize offset = 0) { store<u32>(address, value, offset); }
void f32_store(usize address, u32 value, usize offset = 0) { store<u32>(address, value, offset); }
void f64_store(usize address, u64 value, usize offset = 0) { store<u64>(address, value, offset); }
