// The float instructions, with the same results on every host.
//
// A float travels as its bits in an integer, and is a C++ float only inside one instruction. The
// functions that C99 added are taken from <math.h>, where `gnu++98` has them too.
#include <cmath>
#include <math.h>

double value32(u32 a) { float x; std::memcpy(&x, &a, 4); return x; }
double value64(u64 a) { double x; std::memcpy(&x, &a, 8); return x; }

// The volatile store makes the compiler round here. Otherwise it may keep the x87's extra bits,
// or fuse a product with the next sum. It must be a local, since g++ ignores a volatile parameter.
u32 bits32(float x) { volatile float stored = x; float y = stored; u32 a; std::memcpy(&a, &y, 4); return a; }
u64 bits64(double x) { volatile double stored = x; double y = stored; u64 a; std::memcpy(&a, &y, 8); return a; }

// The type in which the host computes: double, or the x87's 64-bit mantissa on 32-bit x86.
typedef ::double_t wide;

// C++ leaves a division by zero undefined.
wide divide(wide x, wide y) { return y ? x / y : x * ::copysign(HUGE_VAL, y); }

// A double has over twice a float's digits, and then rounding twice gives what rounding once does.
u32 f32_add(u32 a, u32 b) { return bits32(value32(a) + value32(b)); }
u32 f32_sub(u32 a, u32 b) { return bits32(value32(a) - value32(b)); }
u32 f32_mul(u32 a, u32 b) { return bits32(value32(a) * value32(b)); }
u32 f32_div(u32 a, u32 b) { return bits32(divide(value32(a), value32(b))); }
u32 f32_sqrt(u32 a) { return bits32(::sqrt(value32(a))); }

// The x87 rounds a result to `wide`, and again to a double. That errs only if the first rounding
// lands exactly halfway between two doubles, or between the largest and infinity:
//
//     nearest        z          2z - nearest
//     |-----------*--|--------------|
//                 the exact result
bool is_halfway(wide z) {
    if (sizeof z == 8) return false;
    wide nearest = value64(bits64(z));
    wide other = 2 * z - nearest;
    return nearest != z && (::fabsl(nearest) == HUGE_VAL || value64(bits64(other)) == other);
}

// Moves `z` off the halfway point, towards the exact result. `error` has the sign of exact - z.
wide nudge(wide z, wide error) { return error ? ::nextafterl(z, error * HUGE_VAL) : z; }

// Each error is exact: by Knuth's two-sum, or by a fused multiply-add.
u64 f64_add(u64 a, u64 b) {
    wide x = value64(a), y = value64(b), z = x + y;
    return bits64(is_halfway(z) ? nudge(z, (x - (z - (z - x))) + (y - (z - x))) : z);
}

u64 f64_sub(u64 a, u64 b) { return f64_add(a, b ^ 1ull << 63); }

u64 f64_mul(u64 a, u64 b) {
    wide x = value64(a), y = value64(b), z = x * y;
    return bits64(is_halfway(z) ? nudge(z, ::fmal(x, y, -z)) : z);
}

u64 f64_div(u64 a, u64 b) {
    wide x = value64(a), y = value64(b), z = divide(x, y);
    return bits64(is_halfway(z) ? nudge(z, ::fmal(-z, y, x) * y) : z);
}

u64 f64_sqrt(u64 a) {
    wide x = value64(a), z = std::sqrt(x);
    return bits64(is_halfway(z) ? nudge(z, ::fmal(-z, z, x)) : z);
}

u32 f32_ceil(u32 a) { return bits32(::ceil(value32(a))); }
u32 f32_floor(u32 a) { return bits32(::floor(value32(a))); }
u32 f32_trunc(u32 a) { return bits32(::trunc(value32(a))); }
u32 f32_nearest(u32 a) { return bits32(::nearbyint(value32(a))); }

u64 f64_ceil(u64 a) { return bits64(::ceil(value64(a))); }
u64 f64_floor(u64 a) { return bits64(::floor(value64(a))); }
u64 f64_trunc(u64 a) { return bits64(::trunc(value64(a))); }
u64 f64_nearest(u64 a) { return bits64(::nearbyint(value64(a))); }

u32 f32_eq(u32 a, u32 b) { return value32(a) == value32(b); }
u32 f32_ne(u32 a, u32 b) { return value32(a) != value32(b); }
u32 f32_lt(u32 a, u32 b) { return value32(a) < value32(b); }
u32 f32_gt(u32 a, u32 b) { return value32(a) > value32(b); }
u32 f32_le(u32 a, u32 b) { return value32(a) <= value32(b); }
u32 f32_ge(u32 a, u32 b) { return value32(a) >= value32(b); }

u32 f64_eq(u64 a, u64 b) { return value64(a) == value64(b); }
u32 f64_ne(u64 a, u64 b) { return value64(a) != value64(b); }
u32 f64_lt(u64 a, u64 b) { return value64(a) < value64(b); }
u32 f64_gt(u64 a, u64 b) { return value64(a) > value64(b); }
u32 f64_le(u64 a, u64 b) { return value64(a) <= value64(b); }
u32 f64_ge(u64 a, u64 b) { return value64(a) >= value64(b); }

// Equal values can differ only in a zero's sign. Where there is a NaN, the sum is one too.
u32 f32_min(u32 a, u32 b) { return f32_lt(a, b) ? a : f32_lt(b, a) ? b : f32_eq(a, b) ? a | b : f32_add(a, b); }
u32 f32_max(u32 a, u32 b) { return f32_lt(a, b) ? b : f32_lt(b, a) ? a : f32_eq(a, b) ? a & b : f32_add(a, b); }

u64 f64_min(u64 a, u64 b) { return f64_lt(a, b) ? a : f64_lt(b, a) ? b : f64_eq(a, b) ? a | b : f64_add(a, b); }
u64 f64_max(u64 a, u64 b) { return f64_lt(a, b) ? b : f64_lt(b, a) ? a : f64_eq(a, b) ? a & b : f64_add(a, b); }

// The sign is the top bit.
u32 f32_abs(u32 a) { return a << 1 >> 1; }
u32 f32_neg(u32 a) { return a ^ u32(1) << 31; }
u32 f32_copysign(u32 a, u32 b) { return f32_abs(a) | b >> 31 << 31; }

u64 f64_abs(u64 a) { return a << 1 >> 1; }
u64 f64_neg(u64 a) { return a ^ u64(1) << 63; }
u64 f64_copysign(u64 a, u64 b) { return f64_abs(a) | b >> 63 << 63; }
