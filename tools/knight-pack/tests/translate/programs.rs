//! Seeded random programs. They test what single instructions cannot: brackets, casts of narrow
//! operands, and values that wait on the stack while what they read is changed.

use fastrand::Rng;

use crate::compare::{Trial, compare};
use crate::instructions::{INTEGER_BINARY, INTEGER_COMPARISONS, INTEGER_UNARY, LOADS, STORES};
use crate::operands::edges;

const DECLARATIONS: &str = "
    (memory 1)
    (global $i32 (mut i32) (i32.const 1))
    (global $i64 (mut i64) (i64.const 2))
    (func $i32 (param i32) (result i32)
        (global.get $i32) (global.set $i32 (local.get 0)) (i32.store (i32.const 1) (local.get 0)))
    (func $i64 (param i64) (result i64)
        (global.get $i64) (global.set $i64 (local.get 0)) (i64.store (i32.const 5) (local.get 0)))";

struct Generator(Rng);

impl Generator {
    /// One of the words that begin with `prefix`.
    fn pick(&mut self, words: &'static str, prefix: &str) -> &'static str {
        let words: Vec<_> = words.split(' ').filter(|word| word.starts_with(prefix)).collect();
        self.0.choice(words).unwrap()
    }

    fn local(&mut self, kind: &str) -> &'static str {
        self.pick(if kind == "i32" { "$x $y" } else { "$a $b" }, "")
    }

    fn address(&mut self, depth: u32) -> String {
        format!("{} i32.const 7 i32.and", self.value("i32", depth))
    }

    /// Instructions that push one value of the type `kind`, nested at most `depth` deep.
    fn value(&mut self, kind: &str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.0.u8(..5) {
                0 | 1 => format!("({kind}.const {})", self.0.choice(edges(kind)).unwrap()),
                2 => format!("(global.get ${kind})"),
                _ => format!("(local.get {})", self.local(kind)),
            };
        };
        let [a, b] = [(); 2].map(|()| {
            let depth = self.0.u32(depth.saturating_sub(1)..=depth);
            self.value(kind, depth)
        });
        let condition = self.value("i32", depth / 2);
        match self.0.u8(..20) {
            0 => format!("{a} {kind}.{}", self.pick(INTEGER_UNARY, "")),
            1 => format!("{a} local.tee {}", self.local(kind)),
            2 => format!("{a} call ${kind}"),
            3 => format!("{} {} offset=1", self.address(depth), self.pick(LOADS, kind)),
            4 => format!("{a} {b} {condition} select"),
            5 => format!("{condition} if (result {kind}) {a} else {b} end"),
            6 => format!("block (result {kind}) {a} {condition} br_if 0 {b} {kind}.sub end"),
            7 => format!("{a} {}", self.statement(depth)),
            8..=11 if kind == "i64" => format!("{} i64.extend_i32_u", self.value("i32", depth)),
            8 => format!("{} i32.wrap_i64", self.value("i64", depth)),
            9 => {
                let kind = self.pick("i32 i64", "");
                format!("{} {kind}.eqz", self.value(kind, depth))
            }
            10 | 11 => {
                let (kind, name) = (self.pick("i32 i64", ""), self.pick(INTEGER_COMPARISONS, ""));
                format!("{} {} {kind}.{name}", self.value(kind, depth), self.value(kind, depth))
            }
            _ => match self.pick(INTEGER_BINARY, "") {
                // An odd divisor keeps most programs from ending in a trap.
                name if name.starts_with("div") || name.starts_with("rem") => {
                    format!("{a} {b} {kind}.const 1 {kind}.or {kind}.{name}")
                }
                name => format!("{a} {b} {kind}.{name}"),
            },
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        let kind = self.pick("i32 i64", "");
        let value = self.value(kind, depth);
        match self.0.u8(..6) {
            0 => format!("{value} global.set ${kind}"),
            1 => format!("{} {value} {}", self.address(depth / 2), self.pick(STORES, kind)),
            2 => format!("{value} {kind}.eqz if {} end", self.statement(depth / 2)),
            // All loops share one counter, so all of them end.
            3 => format!(
                "loop {value} local.set {} (local.tee $turns (i32.add (local.get $turns) (i32.const 1)))
                 i32.const 3 i32.lt_u br_if 0 end",
                self.local(kind)
            ),
            _ => format!("{value} local.set {}", self.local(kind)),
        }
    }
}

/// A few statements and one expression. The result depends on all that they could change.
fn program(generator: &mut Generator) -> Trial {
    let statements: Vec<_> = (0..3).map(|_| generator.statement(3)).collect();
    let body = format!(
        "(local $x i32) (local $y i32) (local $turns i32)
         (local.set $x (i32.wrap_i64 (local.get $a))) (local.set $y (i32.wrap_i64 (local.get $b)))
         {} {}
         (i64.add (local.get $a)) (i64.xor (local.get $b))
         (i64.add (i64.extend_i32_u (i32.sub (local.get $x) (local.get $y))))
         (i64.xor (i64.load (i32.const 0))) (i64.add (i64.load (i32.const 8)))",
        statements.join(" "),
        generator.value("i64", 6),
    );
    let mut operand = || generator.0.choice(edges("i64")).unwrap();
    Trial::new(body, (0..20).map(|_| [operand(), operand()]).collect())
}

#[test]
#[ignore = "needs g++, its 32-bit libraries and clang++"]
fn agree_with_the_interpreter() {
    let mut generator = Generator(Rng::with_seed(9));
    let programs: Vec<_> = (0..300).map(|_| program(&mut generator)).collect();
    compare(DECLARATIONS, &programs);
}
