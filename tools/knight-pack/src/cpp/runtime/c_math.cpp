// The functions whose last digit depends on the library. A native build calls the C library's, and
// so does a packed one, in place of the Rust versions that the module has under the same names.
#include <math.h>

u64 import_c_acos(u64 a) { return bits64(::acos(value64(a))); }
u64 import_c_acosh(u64 a) { return bits64(::acosh(value64(a))); }
u64 import_c_asin(u64 a) { return bits64(::asin(value64(a))); }
u64 import_c_asinh(u64 a) { return bits64(::asinh(value64(a))); }
u64 import_c_atan(u64 a) { return bits64(::atan(value64(a))); }
u64 import_c_atanh(u64 a) { return bits64(::atanh(value64(a))); }
u64 import_c_cos(u64 a) { return bits64(::cos(value64(a))); }
u64 import_c_cosh(u64 a) { return bits64(::cosh(value64(a))); }
u64 import_c_exp(u64 a) { return bits64(::exp(value64(a))); }
u64 import_c_exp2(u64 a) { return bits64(::exp2(value64(a))); }
u64 import_c_expm1(u64 a) { return bits64(::expm1(value64(a))); }
u64 import_c_log(u64 a) { return bits64(::log(value64(a))); }
u64 import_c_log10(u64 a) { return bits64(::log10(value64(a))); }
u64 import_c_log1p(u64 a) { return bits64(::log1p(value64(a))); }
u64 import_c_log2(u64 a) { return bits64(::log2(value64(a))); }
u64 import_c_sin(u64 a) { return bits64(::sin(value64(a))); }
u64 import_c_sinh(u64 a) { return bits64(::sinh(value64(a))); }
u64 import_c_tan(u64 a) { return bits64(::tan(value64(a))); }
u64 import_c_tanh(u64 a) { return bits64(::tanh(value64(a))); }
u64 import_c_atan2(u64 a, u64 b) { return bits64(::atan2(value64(a), value64(b))); }
u64 import_c_hypot(u64 a, u64 b) { return bits64(::hypot(value64(a), value64(b))); }
u64 import_c_pow(u64 a, u64 b) { return bits64(::pow(value64(a), value64(b))); }

u32 import_c_acosf(u32 a) { return bits32(::acosf(value32(a))); }
u32 import_c_acoshf(u32 a) { return bits32(::acoshf(value32(a))); }
u32 import_c_asinf(u32 a) { return bits32(::asinf(value32(a))); }
u32 import_c_asinhf(u32 a) { return bits32(::asinhf(value32(a))); }
u32 import_c_atanf(u32 a) { return bits32(::atanf(value32(a))); }
u32 import_c_atanhf(u32 a) { return bits32(::atanhf(value32(a))); }
u32 import_c_cosf(u32 a) { return bits32(::cosf(value32(a))); }
u32 import_c_coshf(u32 a) { return bits32(::coshf(value32(a))); }
u32 import_c_expf(u32 a) { return bits32(::expf(value32(a))); }
u32 import_c_exp2f(u32 a) { return bits32(::exp2f(value32(a))); }
u32 import_c_expm1f(u32 a) { return bits32(::expm1f(value32(a))); }
u32 import_c_logf(u32 a) { return bits32(::logf(value32(a))); }
u32 import_c_log10f(u32 a) { return bits32(::log10f(value32(a))); }
u32 import_c_log1pf(u32 a) { return bits32(::log1pf(value32(a))); }
u32 import_c_log2f(u32 a) { return bits32(::log2f(value32(a))); }
u32 import_c_sinf(u32 a) { return bits32(::sinf(value32(a))); }
u32 import_c_sinhf(u32 a) { return bits32(::sinhf(value32(a))); }
u32 import_c_tanf(u32 a) { return bits32(::tanf(value32(a))); }
u32 import_c_tanhf(u32 a) { return bits32(::tanhf(value32(a))); }
u32 import_c_atan2f(u32 a, u32 b) { return bits32(::atan2f(value32(a), value32(b))); }
u32 import_c_hypotf(u32 a, u32 b) { return bits32(::hypotf(value32(a), value32(b))); }
u32 import_c_powf(u32 a, u32 b) { return bits32(::powf(value32(a), value32(b))); }
