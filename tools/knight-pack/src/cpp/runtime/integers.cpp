// The integer instructions that are not a plain C++ operator on unsigned values.
//
// Values are kept unsigned, where overflow is defined. A cast to a signed type and a right shift
// of a negative value are left to the compiler by C++, and the file's first lines assert that it
// uses two's complement for both.

// A shift takes its count modulo the width.
u32 i32_shl(u32 a, u32 b) { return a << (b & 31); }
u32 i32_shr_u(u32 a, u32 b) { return a >> (b & 31); }
u32 i32_shr_s(u32 a, u32 b) { return i32(a) >> (b & 31); }
u32 i32_rotl(u32 a, u32 b) { return a << (b & 31) | a >> (-b & 31); }
u32 i32_rotr(u32 a, u32 b) { return a >> (b & 31) | a << (-b & 31); }

u64 i64_shl(u64 a, u64 b) { return a << (b & 63); }
u64 i64_shr_u(u64 a, u64 b) { return a >> (b & 63); }
u64 i64_shr_s(u64 a, u64 b) { return i64(a) >> (b & 63); }
u64 i64_rotl(u64 a, u64 b) { return a << (b & 63) | a >> (-b & 63); }
u64 i64_rotr(u64 a, u64 b) { return a >> (b & 63) | a << (-b & 63); }

u32 i32_lt_s(i32 a, i32 b) { return a < b; }
u32 i32_gt_s(i32 a, i32 b) { return a > b; }
u32 i32_le_s(i32 a, i32 b) { return a <= b; }
u32 i32_ge_s(i32 a, i32 b) { return a >= b; }

u32 i64_lt_s(i64 a, i64 b) { return a < b; }
u32 i64_gt_s(i64 a, i64 b) { return a > b; }
u32 i64_le_s(i64 a, i64 b) { return a <= b; }
u32 i64_ge_s(i64 a, i64 b) { return a >= b; }

// The lowest value over -1 does not fit. That is a trap for the quotient, and the remainder is 0.
u32 i32_div_u(u32 a, u32 b) { if (!b) trap(); return a / b; }
u32 i32_rem_u(u32 a, u32 b) { if (!b) trap(); return a % b; }
u32 i32_div_s(u32 a, i32 b) { if (!b || (b == -1 && a == u32(1) << 31)) trap(); return i32(a) / b; }
u32 i32_rem_s(i32 a, i32 b) { if (!b) trap(); return b == -1 ? 0 : a % b; }

u64 i64_div_u(u64 a, u64 b) { if (!b) trap(); return a / b; }
u64 i64_rem_u(u64 a, u64 b) { if (!b) trap(); return a % b; }
u64 i64_div_s(u64 a, i64 b) { if (!b || (b == -1 && a == u64(1) << 63)) trap(); return i64(a) / b; }
u64 i64_rem_s(i64 a, i64 b) { if (!b) trap(); return b == -1 ? 0 : a % b; }

// Counts the ones of each 2, 4 and then 8 bits in place. The product sums all bytes in the top one.
u64 i64_popcnt(u64 a) {
    a -= a >> 1 & -1ull / 3;
    a = (a & -1ull / 5) + (a >> 2 & -1ull / 5);
    return ((a + (a >> 4)) & -1ull / 17) * (-1ull / 255) >> 56;
}

// A double's exponent, plus 1023, is the place of its highest one. With the bit after that one
// cleared, the conversion cannot round up to the next power of two.
u64 i64_clz(u64 a) {
    double rounded = a & ~(a >> 1);
    u64 bits;
    std::memcpy(&bits, &rounded, 8);
    return a ? 1023 + 63 - (bits >> 52) : 64;
}

// `a & -a` keeps only the lowest one.
u64 i64_ctz(u64 a) { return a ? 63 - i64_clz(a & -a) : 64; }

u32 i32_popcnt(u32 a) { return i64_popcnt(a); }
u32 i32_ctz(u32 a) { return i64_ctz(a | 1ull << 32); }
u32 i32_clz(u32 a) { return i64_clz(a) - 32; }

u32 i32_wrap_i64(u64 a) { return a; }
u32 i32_extend8_s(u32 a) { return static_cast<signed char>(a); }
u32 i32_extend16_s(u32 a) { return short(a); }
u64 i64_extend8_s(u64 a) { return static_cast<signed char>(a); }
u64 i64_extend16_s(u64 a) { return short(a); }
u64 i64_extend32_s(u64 a) { return i32(a); }
u64 i64_extend_i32_s(u32 a) { return i32(a); }
