//! Control, calls, globals and the memory as a whole.

use std::fmt::Write;

use crate::compare::{Trial, compare, module};
use crate::operands::pairs;

pub const DECLARATIONS: &str = r#"
    (type $unary (func (param i64) (result i64)))
    (type $same (func (param i64) (result i64)))
    (memory 1 40)
    (global $__stack_pointer (mut i32) (i32.const 65536))
    (global $count (mut i64) (i64.const -5))
    (table 7 funcref)
    (elem (i32.const 1) $factorial $twice $empty $fails $is_even)
    (data (i32.const 0) "wasm??/ \00\31\01\37\"\\\ff\0a\0d//\00\00\00\00\00\00\00\00\00\00\00\00end")
    (func $empty)
    (func $fails (type $unary) unreachable)
    (func $twice (type $same) (i64.shl (local.get 0) (i64.const 1)))
    (func $factorial (type $unary)
        (if (result i64) (i64.eqz (local.get 0)) (then (i64.const 1))
            (else (i64.mul (local.get 0) (call $factorial (i64.sub (local.get 0) (i64.const 1)))))))
    (func $is_even (type $unary)
        (drop (br_if 0 (i64.const 1) (i64.eqz (local.get 0))))
        (call $is_odd (i64.sub (local.get 0) (i64.const 1))))
    (func $is_odd (type $unary)
        (drop (br_if 0 (i64.const 0) (i64.eqz (local.get 0))))
        (call $is_even (i64.sub (local.get 0) (i64.const 1))))
"#;

/// Each is called with every pair of operands from 0 to 7.
const BODIES: [&str; 17] = [
    "nop (call $empty) (if (i64.eqz (local.get $a)) (then unreachable)) (local.get $b)",
    "(if (i64.eqz (local.get $a)) (then (drop (call $fails (local.get $b))))) (local.get $b)",
    "(drop (i64.div_u (local.get $a) (local.get $b))) (local.get $a)",
    "(select (result i64) (local.get $a) (i64.rem_s (i64.const 9) (local.get $b)) (i32.const 1))",
    "(select (local.get $a) (i64.const -1) (i32.wrap_i64 (local.get $b)))",
    // Empty slots, a slot past the table, a function of another type, and an equal type.
    "(call_indirect (type $unary) (local.get $b) (i32.wrap_i64 (local.get $a)))",
    "(call_indirect (i32.wrap_i64 (local.get $a))) (i64.const 1)",
    "(global.get $count) (global.set $count (i64.add (global.get $count) (local.get $a)))",
    "(local.get $a) (local.set $a (local.get $b)) (local.tee $b (i64.const 3)) i64.mul",
    "(local $sum i64)
     (loop $again
        (local.set $sum (i64.add (local.get $sum) (i64.mul (local.get $a) (local.get $b))))
        (br_if $again (i64.gt_s (local.tee $a (i64.sub (local.get $a) (i64.const 1))) (i64.const 0))))
     (local.get $sum)",
    "(i64.add (i64.const 100) (block $x (result i64) (i64.add (i64.const 10) (block $y (result i64)
        (br_table $x $y 2 $x $y (local.get $b) (i32.wrap_i64 (local.get $a)))))))",
    // Code after a jump, with blocks of its own.
    "(block (br 0) (block (loop (if (i32.const 1) (then nop) (else nop)))) unreachable)
     (return (local.get $a)) (i64.const 1)",
    // The text of the data segment.
    "(i64.load (i32.wrap_i64 (i64.mul (local.get $a) (i64.const 5))))",
    // Copies that overlap either way, and of no bytes.
    "(memory.copy (i32.wrap_i64 (local.get $a)) (i32.const 3) (i32.wrap_i64 (local.get $b)))
     (i64.load (i32.const 2))",
    "(i64.load (i32.const 1))
     (memory.fill (i32.wrap_i64 (local.get $a)) (i32.const 0x1c3) (i32.wrap_i64 (local.get $b)))
     (i64.add (i64.load (i32.const 1)))",
    // Growth up to the limit and past it. Old bytes stay, and new ones are zero.
    "(i64.extend_i32_s (i32.add (i32.shl (memory.size) (i32.const 8))
                                (memory.grow (i32.wrap_i64 (local.get $b)))))
     (i64.add (i64.load (i32.const 0)))
     (i64.add (i64.load (i32.sub (i32.shl (memory.size) (i32.const 16)) (i32.const 8))))",
    "(i64.extend_i32_s (memory.grow (i32.sub (i32.const -1) (i32.wrap_i64 (local.get $a)))))",
];

pub fn trials() -> Vec<Trial> {
    let small = [0, 1, 2, 3, 4, 5, 6, 7];
    let mut trials = Vec::from(BODIES.map(|body| Trial::new(body, pairs(&small, &small))));
    // More brackets than a compiler takes in one expression.
    let nested = (0..600).fold("local.get $a".to_owned(), |mut text, count| {
        write!(text, " i64.const {count} i64.rotl").unwrap();
        text
    });
    trials.push(Trial::new(nested, vec![[5, 0]]));
    trials
}

#[test]
#[ignore = "needs g++, its 32-bit libraries and clang++"]
fn agrees_with_the_interpreter() {
    compare(DECLARATIONS, &trials());
}

#[test]
fn only_what_the_host_reaches_is_written() {
    let wasm = module("", &[1111, 2222].map(|n| Trial::new(format!("i64.const {n}"), Vec::new())));
    let source =
        knight_pack::translate(&wasm, "int run() { return export_trial1(0, 0); }").unwrap();
    assert!(source.contains("return 2222;") && !source.contains("1111"), "{source}");
    assert!(!source.contains("cmath"), "{source}");
}

#[test]
fn a_call_that_only_panics_takes_the_writes_before_it_along() {
    let report = "(memory 1) (func $core::panicking::panic_fmt (drop (i32.load (i32.const 1111))))
        (func $unwrap_failed (param i32) (call $core::panicking::panic_fmt))";
    let body = "(i32.store (i32.const 8) (i32.const 2222)) (call $unwrap_failed (i32.const 3333))
        (i64.const 4444)";
    let wasm = module(report, &[Trial::new(body, Vec::new())]);
    let source =
        knight_pack::translate(&wasm, "int run() { return export_trial0(0, 0); }").unwrap();
    assert!(["1111", "2222", "3333", "4444"].iter().all(|it| !source.contains(it)), "{source}");
}
