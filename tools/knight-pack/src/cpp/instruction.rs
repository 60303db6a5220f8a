//! What the parser does not say of an instruction directly.

use wasmparser::Operator;

use super::expression::{Expression, Width};

/// The name of the instruction, with `_` for its dot: `i32_add`.
pub(super) fn name_of(operator: &Operator) -> &'static str {
    macro_rules! match_each {
        ($(@$group:ident $variant:ident $({ $($field:tt)* })? => $visit:ident $arity:tt)*) => {
            match operator {
                $(Operator::$variant { .. } => stringify!($visit),)*
                _ => "unknown",
            }
        };
    }
    wasmparser::for_each_operator!(match_each).trim_start_matches("visit_")
}

/// The name as the specification writes it: `i32.add`, `table.grow`, but `return_call`.
pub(super) fn display_name(name: &str) -> String {
    let is_undotted = ["br_", "call_", "return_", "try_", "throw_", "catch_"];
    let dots = usize::from(!is_undotted.iter().any(|prefix| name.starts_with(prefix)));
    name.replacen('_', ".", dots).replace("atomic_", "atomic.")
}

/// The constant that a load or a store adds to its address.
pub(super) fn offset_of(operator: &Operator) -> Option<u64> {
    macro_rules! match_any {
        ($($variant:ident)*) => {
            match operator {
                $(Operator::$variant { memarg })|* => Some(memarg.offset),
                _ => None,
            }
        };
    }
    match_any! {
        I32Load I32Load8S I32Load8U I32Load16S I32Load16U F32Load F64Load
        I64Load I64Load8S I64Load8U I64Load16S I64Load16U I64Load32S I64Load32U
        I32Store I32Store8 I32Store16 I64Store I64Store8 I64Store16 I64Store32 F32Store F64Store
    }
}

/// The bits that a `const` instruction pushes.
pub(super) fn constant_of(operator: &Operator) -> Option<Expression> {
    Some(match *operator {
        Operator::I32Const { value } => Expression::constant((value as u32).into(), Width::U32),
        Operator::I64Const { value } => Expression::constant(value as u64, Width::U64),
        Operator::F32Const { value } => Expression::constant(value.bits().into(), Width::U32),
        Operator::F64Const { value } => Expression::constant(value.bits(), Width::U64),
        _ => return None,
    })
}

/// Whether the instruction traps on some operands: integer division, and `trunc` to an integer.
pub(super) fn may_trap(name: &str) -> bool {
    ["_div_", "_rem_", "_trunc_f"].iter().any(|part| name.contains(part))
}
