//! The translator against the interpreter wasmi, with no C++ compiler: a small machine runs the
//! translated functions, and reads their expressions by the rules of C++.
//!
//! The runtime and the finished text are left to `tests/translate`, which needs real compilers.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::iter::Peekable;

use crate::cpp::body::{Callee, CppBody};
use crate::cpp::callees::Callees;
use crate::cpp::expression::{Expression, Width};
use crate::cpp::module::Module;
use crate::cpp::statement::{Computation, Jump, Statement};
use crate::cpp::support::Support;
use crate::cpp::{definitions, reach, tokens};

/// Three functions of different types in a cycle, which a call through the table closes. `$tree`
/// also calls itself twice in a loop, and `$mix` is called while a global waits on the stack.
const MODULE: &str = "
    (type $step (func (param i32 i64)))
    (global $sum (mut i64) (i64.const 0))
    (table funcref (elem $last $step))
    (func $last (type $step) (global.set $sum (local.get 1)))
    (func $step (type $step) (local $zero i32)
        (local.set $zero (i32.add (local.get $zero) (call $count (local.get 1) (local.get 0))))
        (global.set $sum (i64.add (i64.mul (global.get $sum) (local.get 1))
                                  (i64.extend_i32_u (local.get $zero)))))
    (func $count (param i64 i32) (result i32)
        (call_indirect (type $step) (i32.sub (local.get 1) (i32.const 1))
            (i64.mul (local.get 0) (i64.const 3)) (i32.ne (local.get 1) (i32.const 0)))
        (local.get 1))
    (func $tree (param $x i64) (param $y i64) (result i64) (local $turn i32) (local $sum i64)
        (drop (br_if 0 (local.get $y) (i64.eqz (local.get $x))))
        (loop $again
            (local.set $sum (i64.add (i64.mul (local.get $sum) (i64.const 7))
                (call $tree (local.get $y) (i64.sub (local.get $x) (i64.const 1)))))
            (br_if $again (local.tee $turn (i32.eqz (local.get $turn)))))
        (i64.xor (local.get $sum) (local.get $x)))
    (func $mix (param i64) (result i64)
        (global.set $sum (i64.add (global.get $sum) (local.get 0))) (global.get $sum))
";

/// A random expression of type `i64`, in which operands assign, call and branch.
fn random(rng: &mut fastrand::Rng, depth: u32) -> String {
    let leaves = ["local.get 0", "local.get 1", "global.get $sum", "i64.const -3", "i64.const 5"];
    if depth == 0 {
        return format!("({})", leaves[rng.usize(..leaves.len())]);
    }
    let [a, b, c] = [(); 3].map(|()| {
        let below = rng.u32(depth.saturating_sub(2)..depth);
        random(rng, below)
    });
    let small = format!("(i64.and {a} (i64.const 3))");
    let test = format!("(i64.{} {a} {b})", ["eq", "ne", "lt_u", "ge_u"][rng.usize(..4)]);
    let operator = ["add", "sub", "mul", "and", "or", "xor"][rng.usize(..6)];
    match rng.u32(..14) {
        0 => format!("(local.tee {} {a})", rng.u32(..2)),
        1 => format!("(call $mix {a})"),
        2 => format!("(call $tree {small} (i64.and {b} (i64.const 1)))"),
        3 => format!("(call $step (i32.wrap_i64 {small}) {b}) (global.get $sum)"),
        4 => format!("(select {c} {b} {test})"),
        5 => format!("(if (result i64) {test} (then {c}) (else {a}))"),
        6 => format!("(block (result i64) (i64.sub (br_if 0 {c} {test}) {b}))"),
        7 => format!(
            "(block (result i64) (i64.mul {c}
                (block (result i64) (br_table 0 1 1 0 {b} (i32.wrap_i64 {small})))))"
        ),
        8 => format!("(i64.extend_i32_u (i32.{operator} {test} (i64.eqz {c})))"),
        9 => format!("(i64.{} {a} (i64.const 33))", ["shl", "shr_u", "rem_u"][rng.usize(..3)]),
        _ => format!("(i64.{operator} {a} {b})"),
    }
}

#[test]
fn random_functions_agree_with_the_interpreter() {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(18), MODULE.to_owned());
    for index in 0..100 {
        let body = random(&mut rng, 4);
        writeln!(text, "(func (export \"{index}\") (param i64 i64) (result i64) {body})").unwrap();
    }
    let wasm = wat::parse_str(&text).unwrap();
    let (module, support) = (Module::parse(&wasm).ok().unwrap(), Support::new(&[], Width::U32));
    let mut callees = Callees::new(&module, &support);
    let exports: Vec<Callee> = module.exports.values().map(|&it| callees.resolve(it)).collect();
    let reached = reach::reach(&module, &mut callees, exports.iter().cloned()).ok().unwrap();
    let functions = definitions::functions(&module, &mut callees, &reached).ok().unwrap();
    let functions = functions.iter().map(|(callee, body)| (callee.name(), body)).collect();
    let state = [("stack_pointer", Width::U32, 1 << 20), (&module.global_name(0), Width::U64, 0)];
    let globals = state.map(|(name, width, value)| (name.to_owned(), Value::of(width, value)));
    let mut machine =
        Machine { functions, globals: globals.into(), memory: HashMap::new(), running: Vec::new() };

    let mut store = wasmi::Store::new(&wasmi::Engine::default(), ());
    let compiled = wasmi::Module::new(store.engine(), &wasm).unwrap();
    let instance = wasmi::Instance::new(&mut store, &compiled, &[]).unwrap();
    for (name, export) in module.exports.keys().zip(exports) {
        let function = instance.get_typed_func::<(u64, u64), u64>(&store, name).unwrap();
        for (a, b) in [(2, 3), (rng.u64(..), rng.u64(..))] {
            let found = machine.call(&export.name(), &[a.into(), b.into()]).number;
            let wanted = function.call(&mut store, (a, b)).unwrap();
            assert_eq!(found, wanted.into(), "function {name} of {a} and {b}");
        }
    }
}

/// The integer types of C++, in the order in which the later one wins when two are mixed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Type {
    Int,
    U32,
    U64,
}

#[derive(Clone, Copy)]
struct Value {
    kind: Type,
    number: i128,
}

impl Value {
    fn new(kind: Type, number: i128) -> Self {
        let number = match kind {
            Type::Int => i32::try_from(number).expect("an int must not overflow").into(),
            Type::U32 => (number as u32).into(),
            Type::U64 => (number as u64).into(),
        };
        Self { kind, number }
    }

    fn of(width: Width, number: i128) -> Self {
        Self::new(if width == Width::U32 { Type::U32 } else { Type::U64 }, number)
    }

    fn apply(self, operator: &str, right: Self) -> Self {
        let is_shift = matches!(operator, "<<" | ">>");
        let kind = if is_shift { self.kind } else { self.kind.max(right.kind) };
        let [a, b] = [self, right].map(|operand| Self::new(kind, operand.number).number);
        assert!(!is_shift || b < 32 || kind == Type::U64, "a shift must stay within its type");
        let (kind, number) = match operator {
            "*" => (kind, a.wrapping_mul(b)),
            "%" => (kind, a % b),
            "+" => (kind, a + b),
            "-" => (kind, a - b),
            "<<" => (kind, a << b),
            ">>" => (kind, a >> b),
            "&" => (kind, a & b),
            "^" => (kind, a ^ b),
            "|" => (kind, a | b),
            "<" => (Type::Int, (a < b).into()),
            ">=" => (Type::Int, (a >= b).into()),
            _ => (Type::Int, ((a == b) == (operator == "==")).into()),
        };
        Self::new(kind, number)
    }
}

/// The operators of C++ that the test uses, loosest first.
const LEVELS: [&[&str]; 8] =
    [&["|"], &["^"], &["&"], &["==", "!="], &["<", ">="], &["<<", ">>"], &["+", "-"], &["*", "%"]];

type Variables = BTreeMap<String, Value>;
type Tokens<'a> = Peekable<std::vec::IntoIter<&'a str>>;

struct Machine<'a> {
    functions: BTreeMap<String, &'a CppBody>,
    globals: Variables,
    /// Only frames are stored, and each value is read back at the address where it was written.
    memory: HashMap<i128, i128>,
    running: Vec<String>,
}

impl Machine<'_> {
    fn call(&mut self, name: &str, arguments: &[i128]) -> Value {
        let sum_from = |first: usize| arguments[0] + arguments.get(first).unwrap_or(&0);
        match name {
            "u32" | "i32_wrap_i64" => return Value::new(Type::U32, arguments[0]),
            "u64" => return Value::new(Type::U64, arguments[0]),
            "i32_load" => return Value::new(Type::U32, self.memory[&sum_from(1)]),
            "i64_load" => return Value::new(Type::U64, self.memory[&sum_from(1)]),
            "i32_store" | "i64_store" => _ = self.memory.insert(sum_from(2), arguments[1]),
            "set_stack_pointer" => _ = self.set_global("stack_pointer", arguments[0]),
            _ => {
                assert!(!self.running.iter().any(|it| it == name), "{name} must not recurse");
                self.running.push(name.to_owned());
                let body = self.functions[name];
                let result = self.run(body, arguments);
                self.running.pop();
                return Value::of(body.signature.result.unwrap_or(Width::U32), result);
            }
        }
        Value::new(Type::Int, 0)
    }

    fn set_global(&mut self, name: &str, number: i128) -> Value {
        let global = self.globals.get_mut(name).unwrap();
        *global = Value::new(global.kind, number);
        *global
    }

    fn run(&mut self, body: &CppBody, arguments: &[i128]) -> i128 {
        let all = body.statements.iter().flat_map(Statement::variables);
        let mut variables: Variables = all
            .map(|it| (it.to_string(), Value::of(it.width, *arguments.get(it.index).unwrap_or(&0))))
            .collect();
        let mut next = 0;
        while let Some(statement) = body.statements.get(next) {
            next += 1;
            let jump = match statement {
                Statement::Label(_) => None,
                Statement::Compute(computation) => {
                    self.compute(computation, &mut variables);
                    None
                }
                Statement::Jump(jump) => Some(jump),
                Statement::JumpIf(test, jump) => {
                    (self.value(test, &variables) != 0).then_some(jump)
                }
                Statement::Switch(index, cases) => {
                    let index = self.value(index, &variables) as u32;
                    cases.iter().find(|case| case.0.contains(&index)).map(|case| &case.1)
                }
            };
            match jump {
                None => {}
                Some(Jump::Trap) => panic!("nothing in the test traps"),
                Some(Jump::Return(it)) => {
                    return it.as_ref().map_or(0, |it| self.value(it, &variables));
                }
                Some(Jump::Goto(first, label)) => {
                    if let Some(first) = first {
                        self.compute(first, &mut variables);
                    }
                    let is_target = |it: &_| matches!(it, Statement::Label(it) if it == label);
                    next = body.statements.iter().position(is_target).unwrap();
                }
            }
        }
        0
    }

    fn compute(&mut self, Computation { result, value }: &Computation, variables: &mut Variables) {
        let number = self.value(value, variables);
        variables.extend(result.map(|it| (it.to_string(), Value::of(it.width, number))));
    }

    fn value(&mut self, expression: &Expression, variables: &Variables) -> i128 {
        let text = expression.to_string();
        let mut tokens = tokens::tokens(&text).collect::<Vec<_>>().into_iter().peekable();
        let value = self.conditional(&mut tokens, variables);
        assert_eq!(tokens.next(), None, "{text}");
        value.number
    }

    /// Both sides of a `?` are computed, since neither ever has an effect.
    fn conditional(&mut self, tokens: &mut Tokens, variables: &Variables) -> Value {
        let test = self.binary(0, tokens, variables);
        if tokens.next_if_eq(&"?").is_none() {
            return test;
        }
        let chosen = self.conditional(tokens, variables);
        assert_eq!(tokens.next(), Some(":"));
        let other = self.conditional(tokens, variables);
        Value::new(
            chosen.kind.max(other.kind),
            if test.number == 0 { other } else { chosen }.number,
        )
    }

    fn binary(&mut self, level: usize, tokens: &mut Tokens, variables: &Variables) -> Value {
        let Some(operators) = LEVELS.get(level) else { return self.atom(tokens, variables) };
        let mut left = self.binary(level + 1, tokens, variables);
        while let Some(operator) = tokens.next_if(|token| operators.contains(token)) {
            left = left.apply(operator, self.binary(level + 1, tokens, variables));
        }
        left
    }

    fn atom(&mut self, tokens: &mut Tokens, variables: &Variables) -> Value {
        let token = tokens.next().unwrap();
        let digits = token.trim_end_matches(['u', 'l']);
        if let Ok(number) = digits.parse() {
            return match &token[digits.len()..] {
                "" => Value::new(Type::Int, number),
                "u" => Value::new(Type::U32, number),
                _ => Value::new(Type::U64, number),
            };
        }
        match token {
            "!" => Value::new(Type::Int, (self.atom(tokens, variables).number == 0).into()),
            "-" => Value::new(Type::Int, 0).apply("-", self.atom(tokens, variables)),
            "(" => self.list(tokens, variables)[0],
            _ if tokens.next_if_eq(&"(").is_some() => {
                let arguments = self.list(tokens, variables).into_iter().map(|it| it.number);
                self.call(token, &arguments.collect::<Vec<_>>())
            }
            _ if tokens.next_if_eq(&"=").is_some() => {
                let value = self.conditional(tokens, variables);
                self.set_global(token, value.number)
            }
            _ => variables.get(token).copied().unwrap_or_else(|| self.globals[token]),
        }
    }

    /// The values up to and with the closing bracket.
    fn list(&mut self, tokens: &mut Tokens, variables: &Variables) -> Vec<Value> {
        let mut values = vec![self.conditional(tokens, variables)];
        while tokens.next() == Some(",") {
            values.push(self.conditional(tokens, variables));
        }
        values
    }
}
