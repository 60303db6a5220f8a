//! Edge operands of each type, as bits, and the instructions that move them in and out of `i64`.

/// Zeros, halves, the ends of each integer type, subnormals, the largest values, and NaN.
#[rustfmt::skip]
const FLOATS: [f64; 24] = [
    0.0, 0.1, 0.5, 0.999_999_999_999, 1.0, 1.5, 2.5, 3.0, 8_388_609.0, 2_147_483_520.0,
    2_147_483_647.5, 2_147_483_648.0, 2_147_483_649.0, 4_294_967_295.5, 4_294_967_296.0,
    4_503_599_627_370_497.0, 9_223_372_036_854_775_808.0, 18_446_744_073_709_551_616.0,
    1e-45, 5e-324, f64::MIN_POSITIVE, 3.402_823_567_797_336_6e38, f64::MAX, f64::INFINITY,
];

/// Shift counts around each width, the ends of each narrower type, and values that a conversion
/// to a float rounds wrongly if it rounds twice.
#[rustfmt::skip]
const INTEGERS: [u64; 22] = [
    0, 1, 2, 7, 31, 32, 33, 63, 64, 65, 0x7f, 0x80, 0x8000, 0x100_0001, 0x7fff_ffff, 0x8000_0000,
    0x1_0000_0000, 0x0123_4567_89ab_cdef, 0x20_0000_2000_0001, 0x7fff_ffff_ffff_ffff,
    0x8000_0000_0000_0000, 0x8000_0080_0000_0001,
];

/// The edge values of `kind`, each with both signs.
pub fn edges(kind: &str) -> Vec<u64> {
    let integers = INTEGERS.iter().flat_map(|&value| [value, value.wrapping_neg()]);
    let floats = FLOATS.iter().chain(&[f64::NAN]).flat_map(|&value| [value, -value]);
    let mut edges: Vec<u64> = match kind {
        "i32" => integers.map(|value| value & 0xffff_ffff).collect(),
        "i64" => integers.collect(),
        // The last of each is a signalling NaN, which the x87 would change by merely loading it.
        "f32" => floats.map(|value| (value as f32).to_bits().into()).chain([0x7f80_0001]).collect(),
        _ => floats.map(f64::to_bits).chain([0x7ff0_0000_0000_0001]).collect(),
    };
    edges.sort_unstable();
    edges.dedup();
    edges
}

pub fn pairs(left: &[u64], right: &[u64]) -> Vec<[u64; 2]> {
    left.iter().flat_map(|&a| right.iter().map(move |&b| [a, b])).collect()
}

/// The parameter `name`, as a value of `kind` with the same low bits.
pub fn parameter(name: &str, kind: &str) -> String {
    let conversion = match kind {
        "i32" => "i32.wrap_i64",
        "f32" => "i32.wrap_i64 f32.reinterpret_i32",
        "f64" => "f64.reinterpret_i64",
        _ => "",
    };
    format!("local.get {name} {conversion}")
}

/// The instructions that turn a value of `kind` into its bits.
pub fn to_bits(kind: &str) -> &'static str {
    match kind {
        "i32" => "i64.extend_i32_u",
        "f32" => "i32.reinterpret_f32 i64.extend_i32_u",
        "f64" => "i64.reinterpret_f64",
        _ => "",
    }
}
