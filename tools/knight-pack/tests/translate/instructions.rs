//! Every numeric instruction, load and store, on edge operands.

use std::collections::BTreeSet;
use std::fs;

use wasmparser::{Operator, Parser, Payload};

use crate::compare::{Trial, compare, module};
use crate::operands::{edges, pairs, parameter, to_bits};
use crate::structure;

pub const INTEGER_UNARY: &str = "clz ctz popcnt extend8_s extend16_s";
pub const INTEGER_BINARY: &str =
    "add sub mul and or xor shl shr_s shr_u rotl rotr div_s div_u rem_s rem_u";
pub const INTEGER_COMPARISONS: &str = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
pub const LOADS: &str = "i32.load i32.load8_s i32.load8_u i32.load16_s i32.load16_u i64.load \
    i64.load8_s i64.load8_u i64.load16_s i64.load16_u i64.load32_s i64.load32_u f32.load f64.load";
pub const STORES: &str = "i32.store i32.store8 i32.store16 i64.store i64.store8 i64.store16 \
    i64.store32 f32.store f64.store";

const MEMORY: &str =
    r#"(memory 1) (data (i32.const 0) "\80\ff\7f\01\00\80\7f\fe\dc\ba\98\f0\7f\ff\01")"#;

/// `instruction` on all edge values of the type `from`.
fn trial(instruction: &str, operands: usize, from: &str, to: &str) -> Trial {
    let inputs: Vec<_> = ["$a", "$b"][..operands].iter().map(|it| parameter(it, from)).collect();
    let second = if operands == 2 { edges(from) } else { vec![0] };
    let body = format!("{} {instruction} {}", inputs.join(" "), to_bits(to));
    let keeps_bits = ["abs", "neg", "copysign"].iter().any(|name| instruction.ends_with(name));
    let normalise: fn(u64) -> u64 = match (to, keeps_bits) {
        ("f32", false) => |bits| if f32::from_bits(bits as u32).is_nan() { u64::MAX } else { bits },
        ("f64", false) => |bits| if f64::from_bits(bits).is_nan() { u64::MAX } else { bits },
        _ => |bits| bits,
    };
    Trial { body, calls: pairs(&edges(from), &second), normalise }
}

fn arithmetic() -> Vec<Trial> {
    let integers = [(INTEGER_UNARY, 1), (INTEGER_BINARY, 2), ("eqz", 1), (INTEGER_COMPARISONS, 2)];
    let floats = [
        ("abs neg ceil floor trunc nearest sqrt", 1),
        ("add sub mul div min max copysign", 2),
        ("eq ne lt gt le ge", 2),
    ];
    let mut trials = Vec::new();
    for kind in ["i32", "i64", "f32", "f64"] {
        for &(names, operands) in if kind.starts_with('i') { &integers[..] } else { &floats } {
            let result = if names.starts_with("eq") { "i32" } else { kind };
            let trial = |name| trial(&format!("{kind}.{name}"), operands, kind, result);
            trials.extend(names.split(' ').map(trial));
        }
    }
    trials
}

/// A constant right operand has translations of its own.
fn with_constants() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (kind, lowest) in [("i32", i32::MIN.into()), ("i64", i64::MIN)] {
        for name in ["add", "and", "div_u", "rem_u", "shl", "shr_u", "eq", "ne", "lt_u"] {
            let result = if INTEGER_COMPARISONS.contains(name) { "i32" } else { kind };
            for constant in [0, 1, 31, 33, 64, -1, lowest, lowest + 1] {
                trials.push(trial(
                    &format!("{kind}.const {constant} {kind}.{name}"),
                    1,
                    kind,
                    result,
                ));
            }
        }
    }
    for constant in ["f32.const -0", "f32.const nan:0x1", "f64.const -inf", "f64.const 5e-324"] {
        trials.push(Trial::new(format!("{constant} {}", to_bits(&constant[..3])), vec![[0, 0]]));
    }
    trials
}

fn conversions() -> Vec<Trial> {
    let mut trials = vec![
        trial("i64.extend32_s", 1, "i64", "i64"),
        trial("i64.extend_i32_s", 1, "i32", "i64"),
        trial("f32.demote_f64", 1, "f64", "f32"),
        trial("f64.promote_f32", 1, "f32", "f64"),
    ];
    for integer in ["i32", "i64"] {
        for (float, sign) in [("f32", "s"), ("f32", "u"), ("f64", "s"), ("f64", "u")] {
            trials.extend([
                trial(&format!("{integer}.trunc_{float}_{sign}"), 1, float, integer),
                trial(&format!("{integer}.trunc_sat_{float}_{sign}"), 1, float, integer),
                trial(&format!("{float}.convert_{integer}_{sign}"), 1, integer, float),
            ]);
        }
    }
    trials
}

/// Each at every alignment, with and without an offset, in a memory whose addresses are of `kind`.
pub fn loads_and_stores(kind: &str) -> Vec<Trial> {
    let (address, addresses) = (parameter("$a", kind), [0, 1, 2, 3, 4, 5, 6, 7]);
    let mut trials = Vec::new();
    for offset in ["", "offset=3"] {
        for load in LOADS.split(' ') {
            let body = format!("{address} {load} {offset} {}", to_bits(&load[..3]));
            trials.push(Trial::new(body, pairs(&addresses, &[0])));
        }
        for store in STORES.split(' ') {
            let value = parameter("$b", &store[..3]);
            let around =
                format!("(i64.xor (i64.load ({kind}.const 2)) (i64.load ({kind}.const 10)))");
            let body = format!("{address} {value} {store} {offset} {around}");
            trials.push(Trial::new(body, pairs(&addresses, &edges(&store[..3]))));
        }
    }
    trials
}

/// The x87 rounds twice, which is wrong for about one result in 4,000 unless it is corrected.
fn rounding() -> Vec<Trial> {
    let mut random = fastrand::Rng::with_seed(87);
    let mut float = || (random.f64() * 2_f64.powi(random.i32(-20..20))).to_bits();
    let mut trials = ["add", "sub", "mul", "div", "sqrt"].map(|name| {
        trial(&format!("f64.{name}"), if name == "sqrt" { 1 } else { 2 }, "f64", "f64")
    });
    // This sum is just short of halfway from the largest double to infinity.
    let nearly_overflows = [f64::MAX.to_bits(), 2_f64.powi(970).to_bits() - 1];
    for trial in &mut trials {
        trial.calls = (0..30_000).map(|_| [float(), float()]).chain([nearly_overflows]).collect();
    }
    trials.into()
}

fn all() -> Vec<Trial> {
    let groups =
        [arithmetic(), with_constants(), conversions(), loads_and_stores("i32"), rounding()];
    groups.into_iter().flatten().collect()
}

#[test]
#[ignore = "needs g++, its 32-bit libraries and clang++"]
fn agree_with_the_interpreter() {
    compare(MEMORY, &all());
}

#[test]
fn the_trials_hold_every_supported_instruction() {
    macro_rules! list {
        ($(@$group:ident $variant:ident $({ $($field:tt)* })? => $visit:ident $arity:tt)*) => {
            vec![$((stringify!($group), &stringify!($visit)["visit_".len()..], {
                (|operator| matches!(operator, Operator::$variant { .. })) as fn(&Operator) -> bool
            })),*]
        };
    }
    let modules = [module(MEMORY, &all()), module(structure::DECLARATIONS, &structure::trials())];
    let mut tried = Vec::new();
    for payload in modules.iter().flat_map(|wasm| Parser::new(0).parse_all(wasm)) {
        if let Payload::CodeSectionEntry(code) = payload.unwrap() {
            tried.extend(code.get_operators_reader().unwrap().into_iter().map(Result::unwrap));
        }
    }
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cpp/runtime")).unwrap();
    let runtime: String = files.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    let mut supported = BTreeSet::new();
    for (group, name, is_it) in wasmparser::for_each_operator!(list) {
        if group == "mvp" || name == "typed_select" || runtime.contains(&format!(" {name}(")) {
            assert!(tried.iter().any(is_it), "no trial has {name}");
            supported.insert(name);
        }
    }
    // The 172 of WebAssembly 1.0, 5 sign extensions, 8 saturating conversions, `memory.copy`,
    // `memory.fill` and the typed `select`.
    assert_eq!(supported.len(), 188);
}
