// Conversions between floats and integers. C++ leaves one undefined if the result does not fit.
#include <limits>
#include <math.h>

// Whether `x`, cut towards zero, is an Integer. Both bounds are exact: 0 or a power of two.
template <class Integer> bool fits(double x) {
    return ::trunc(x) >= std::numeric_limits<Integer>::min()
        && x < 2.0 * (std::numeric_limits<Integer>::max() / 2 + 1);
}

template <class Integer> Integer truncate(double x) {
    if (!fits<Integer>(x)) trap();
    return Integer(x);
}

// Rust's `as`: the nearest bound, and 0 for NaN.
template <class Integer> Integer saturate(double x) {
    if (fits<Integer>(x)) return Integer(x);
    return x > 0 ? std::numeric_limits<Integer>::max() : x < 0 ? std::numeric_limits<Integer>::min() : 0;
}

u32 i32_trunc_f32_s(u32 a) { return truncate<i32>(value32(a)); }
u32 i32_trunc_f32_u(u32 a) { return truncate<u32>(value32(a)); }
u32 i32_trunc_f64_s(u64 a) { return truncate<i32>(value64(a)); }
u32 i32_trunc_f64_u(u64 a) { return truncate<u32>(value64(a)); }
u64 i64_trunc_f32_s(u32 a) { return truncate<i64>(value32(a)); }
u64 i64_trunc_f32_u(u32 a) { return truncate<u64>(value32(a)); }
u64 i64_trunc_f64_s(u64 a) { return truncate<i64>(value64(a)); }
u64 i64_trunc_f64_u(u64 a) { return truncate<u64>(value64(a)); }

u32 i32_trunc_sat_f32_s(u32 a) { return saturate<i32>(value32(a)); }
u32 i32_trunc_sat_f32_u(u32 a) { return saturate<u32>(value32(a)); }
u32 i32_trunc_sat_f64_s(u64 a) { return saturate<i32>(value64(a)); }
u32 i32_trunc_sat_f64_u(u64 a) { return saturate<u32>(value64(a)); }
u64 i64_trunc_sat_f32_s(u32 a) { return saturate<i64>(value32(a)); }
u64 i64_trunc_sat_f32_u(u32 a) { return saturate<u64>(value32(a)); }
u64 i64_trunc_sat_f64_s(u64 a) { return saturate<i64>(value64(a)); }
u64 i64_trunc_sat_f64_u(u64 a) { return saturate<u64>(value64(a)); }

u32 f32_convert_i32_s(i32 a) { return bits32(a); }
u32 f32_convert_i32_u(u32 a) { return bits32(a); }
u32 f32_convert_i64_s(i64 a) { return bits32(a); }
u32 f32_convert_i64_u(u64 a) { return bits32(a); }
u64 f64_convert_i32_s(i32 a) { return bits64(a); }
u64 f64_convert_i32_u(u32 a) { return bits64(a); }
u64 f64_convert_i64_s(i64 a) { return bits64(a); }
u64 f64_convert_i64_u(u64 a) { return bits64(a); }

u32 f32_demote_f64(u64 a) { return bits32(value64(a)); }
u64 f64_promote_f32(u32 a) { return bits64(value32(a)); }

u32 i32_reinterpret_f32(u32 a) { return a; }
u32 f32_reinterpret_i32(u32 a) { return a; }
u64 i64_reinterpret_f64(u64 a) { return a; }
u64 f64_reinterpret_i64(u64 a) { return a; }
