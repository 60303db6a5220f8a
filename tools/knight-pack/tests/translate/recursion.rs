//! Recursion, which the translator takes off the C++ stack.

use crate::compare::{Trial, compare};
use crate::operands::pairs;

/// Puts `a` frames of 16 KiB on Rust's stack, and reads each back after all deeper ones.
const DEEP_STACK: &str = "
    (func $descend (param $depth i32) (result i64) (local $frame i32)
        (drop (br_if 0 (i64.load (i32.const 0)) (i32.eqz (local.get $depth))))
        (global.set $__stack_pointer
            (local.tee $frame (i32.sub (global.get $__stack_pointer) (i32.const 16384))))
        (i64.store32 offset=16380 (local.get $frame) (i64.extend_i32_u (local.get $depth)))
        (i64.mul (call $descend (i32.sub (local.get $depth) (i32.const 1))) (i64.const 3))
        (i64.add (i64.load32_u offset=16380 (local.get $frame)))
        (global.set $__stack_pointer (i32.add (local.get $frame) (i32.const 16384))))
    (global $__stack_pointer (mut i32) (i32.const 0x1000000))
    (memory 256)
    (data (i32.const 0) \"it moves\")";

/// A cycle of three functions with different types, closed by a call through the table.
const CYCLE: &str = "
    (type $step (func (param i32 i64)))
    (global $sum (mut i64) (i64.const 0))
    (table funcref (elem $last $step))
    (func $last (type $step) (global.set $sum (local.get 1)))
    (func $step (type $step) (local $zero i32)
        (local.set $zero (i32.add (local.get $zero) (call $count (local.get 1) (local.get 0))))
        (global.set $sum (i64.add (i64.rotl (global.get $sum) (local.get 1))
                                  (i64.extend_i32_u (local.get $zero)))))
    (func $count (param i64 i32) (result i32)
        (call_indirect (type $step) (i32.sub (local.get 1) (i32.const 1))
            (i64.mul (local.get 0) (i64.const 3)) (i32.ne (local.get 1) (i32.const 0)))
        (local.get 1))";

/// Calls itself twice in a loop, with its arguments swapped.
const BRANCHING: &str = "
    (func $tree (param $x i64) (param $y i64) (result i64) (local $turn i32) (local $sum i64)
        (drop (br_if 0 (local.get $y) (i64.le_s (local.get $x) (i64.const 0))))
        (loop $again
            (local.set $sum (i64.add (i64.mul (local.get $sum) (i64.const 7))
                (call $tree (local.get $y) (i64.sub (local.get $x) (i64.const 1)))))
            (br_if $again (local.tee $turn (i32.eqz (local.get $turn)))))
        (i64.xor (local.get $sum) (local.get $x)))";

#[test]
#[ignore = "needs g++, its 32-bit libraries and clang++"]
fn the_stack_grows_on_demand() {
    let body = "(call $descend (i32.wrap_i64 (local.get $a)))";
    compare(DEEP_STACK, &[Trial::new(body, pairs(&[1, 63, 64, 65, 900, 2], &[0]))]);
}

#[test]
#[ignore = "needs g++, its 32-bit libraries and clang++"]
fn goes_deeper_than_the_cpp_stack_could() {
    let cycle = "(call $step (i32.wrap_i64 (local.get $a)) (local.get $b)) (global.get $sum)";
    let tree = "(call $tree (local.get $a) (local.get $b))";
    let trials = [
        Trial::new(cycle, pairs(&[0, 1, 2, 9, 300_000], &[5])),
        Trial::new(tree, pairs(&[0, 1, 2, 5], &[0, 1, 3, 6])),
    ];
    compare(&format!("{CYCLE} {BRANCHING}"), &trials);
}
