//! The instructions that differ where addresses have 64 bits, as they do in a packed program.

use crate::compare::{Trial, compare};
use crate::instructions::loads_and_stores;
use crate::operands::pairs;

const DECLARATIONS: &str = r#"
    (type $unary (func (param i64) (result i64)))
    (memory i64 256 300)
    (global $__stack_pointer (mut i64) (i64.const 0x1000000))
    (table i64 4 funcref)
    (elem (i64.const 1) func $twice $descend)
    (data (i64.const 0) "\80\ff\7f\01\00\80\7f\fe\dc\ba\98\f0\7f\ff\01"
        "ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00ab\00aend")
    (func $twice (type $unary) (i64.shl (local.get 0) (i64.const 1)))
    ;; Puts frames of 16 KiB on Rust's stack, and reads each back after all deeper ones.
    (func $descend (type $unary) (local $frame i64)
        (drop (br_if 0 (i64.load (i64.const 0)) (i64.eqz (local.get 0))))
        (global.set $__stack_pointer
            (local.tee $frame (i64.sub (global.get $__stack_pointer) (i64.const 16384))))
        (i64.store offset=16376 (local.get $frame) (local.get 0))
        (call_indirect (type $unary) (i64.sub (local.get 0) (i64.const 1)) (i64.const 2))
        (i64.add (i64.mul (i64.const 3)) (i64.load offset=16376 (local.get $frame)))
        (global.set $__stack_pointer (i64.add (local.get $frame) (i64.const 16384))))
"#;

/// Each is called with every pair of operands from 0 to 7.
const BODIES: [&str; 9] = [
    // The data, whose middle is written as a repeat.
    "(i64.load (i64.add (i64.mul (local.get $a) (i64.const 8)) (local.get $b)))",
    "(call_indirect (type $unary) (i64.mul (local.get $b) (i64.const 99)) (local.get $a))",
    // A slot that is right only in its low 32 bits.
    "(call_indirect (type $unary) (local.get $b) (i64.rotr (local.get $a) (i64.const 1)))",
    // The sum wraps at 32 bits before it becomes an address.
    "(i64.load offset=1 (i64.extend_i32_u
        (i32.add (i32.sub (i32.wrap_i64 (local.get $a)) (i32.const 9)) (i32.const 10))))",
    "(memory.copy (local.get $a) (i64.const 3) (local.get $b)) (i64.load (i64.const 2))",
    "(memory.fill (local.get $a) (i32.const 0x1c3) (local.get $b)) (i64.load (i64.const 1))",
    // Growth up to the limit and past it. Old bytes stay, and new ones are zero.
    "(i64.add (i64.shl (memory.size) (i64.const 8)) (memory.grow (local.get $b)))
     (i64.add (i64.load (i64.const 0)))
     (i64.add (i64.load (i64.sub (i64.shl (memory.size) (i64.const 16)) (i64.const 8))))",
    "(memory.grow (i64.shl (local.get $a) (i64.const 32)))",
    "(memory.grow (i64.sub (i64.const -1) (local.get $a)))",
];

#[test]
#[ignore = "needs g++, its 32-bit libraries and clang++"]
fn agree_with_the_interpreter() {
    let small = [0, 1, 2, 3, 4, 5, 6, 7];
    let mut trials = loads_and_stores("i64");
    trials.extend(BODIES.map(|body| Trial::new(body, pairs(&small, &small))));
    compare(DECLARATIONS, &trials);
}
