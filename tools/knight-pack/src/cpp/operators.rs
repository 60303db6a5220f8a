//! The integer instructions that are one C++ operator. The runtime has a function for each other.

use super::expression::{Expression, Precedence, Width, negated};

/// The expression for `instruction` on the top two values of the stack, if it is one of these.
pub(super) fn infix(
    instruction: &str,
    left: &Expression,
    right: &Expression,
) -> Option<Expression> {
    let operation = instruction.strip_prefix("i32_").or(instruction.strip_prefix("i64_"))?;
    let (width, is_address) = (left.width, !right.referents.is_empty());
    let constant = right.constant.filter(|_| !is_address);
    let arithmetic = |operator, precedence, right: &Expression| {
        let left = if right.is_full_width { left.clone() } else { left.clone().at_full_width() };
        left.infix(operator, precedence, right)
    };
    let comparison = |operator, opposite, precedence| Expression {
        opposite: Some(left.infix(opposite, precedence, right).pattern),
        width: Width::U32,
        is_full_width: false,
        ..left.infix(operator, precedence, right)
    };
    // C++ defines a shift only for a count below the width of the left operand's own type.
    let shift = |operator, count: u64| {
        let count = Expression::constant(count % u64::from(width.bits()), width);
        left.clone().at_full_width().infix(operator, Precedence::Shift, &count)
    };
    Some(match (operation, constant) {
        ("add", _) => match constant.and_then(|value| negated(value, width)) {
            Some(size) => arithmetic("-", Precedence::Sum, &Expression::constant(size, width)),
            None => arithmetic("+", Precedence::Sum, right),
        },
        ("sub", _) => arithmetic("-", Precedence::Sum, right),
        ("mul", _) => arithmetic("*", Precedence::Product, right),
        ("div_u", Some(1..)) => arithmetic("/", Precedence::Product, right),
        ("rem_u", Some(1..)) => arithmetic("%", Precedence::Product, right),
        ("and", _) => left.infix("&", Precedence::And, right),
        ("or", _) => left.infix("|", Precedence::Or, right),
        ("xor", _) => left.infix("^", Precedence::Xor, right),
        ("shl", Some(count)) => shift("<<", count),
        ("shr_u", Some(count)) => shift(">>", count),
        ("eq", Some(0)) => left.is_zero(),
        ("ne", Some(0)) => left.is_zero().is_zero(),
        ("eq", _) => comparison("==", "!=", Precedence::Equality),
        ("ne", _) => comparison("!=", "==", Precedence::Equality),
        ("lt_u", _) => comparison("<", ">=", Precedence::Order),
        ("gt_u", _) => comparison(">", "<=", Precedence::Order),
        ("le_u", _) => comparison("<=", ">", Precedence::Order),
        ("ge_u", _) => comparison(">=", "<", Precedence::Order),
        _ => return None,
    })
}
