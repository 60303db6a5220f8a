//! A value on WebAssembly's operand stack, as the C++ expression that computes it.
//!
//! Every value is unsigned, and a float is its bits. The C++ value of an expression always equals
//! that number, but its C++ type may be narrower: `5` is an `int` and `a < b` a `bool`. Arithmetic
//! on two such operands could overflow or go negative, so one of them is cast first.

use std::fmt;

use wasmparser::ValType;

use super::refusal::{Translated, unsupported};
use super::relocations::Referent;

/// The C++ type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    U32,
    U64,
}

impl Width {
    pub fn of(value_type: ValType) -> Translated<Self> {
        match value_type {
            ValType::I32 | ValType::F32 => Ok(Self::U32),
            ValType::I64 | ValType::F64 => Ok(Self::U64),
            other => Err(unsupported(format!("the type {other}"))),
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::U32 => "u32",
            Self::U64 => "u64",
        }
    }

    pub const fn bits(self) -> u32 {
        match self {
            Self::U32 => 32,
            Self::U64 => 64,
        }
    }
}

/// A parameter, a local or a temporary of the function being translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Variable {
    pub index: usize,
    pub width: Width,
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{}", self.index)
    }
}

/// How tightly a C++ operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Conditional,
    Or,
    Xor,
    And,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    /// A name, a number, a call, or one of them after `-` or `!`.
    Atom,
}

/// What stands for a variable in the pattern of an expression.
const HOLE: char = '$';

/// A call of a translated or imported function.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub function: String,
    pub arguments: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub(super) struct Expression {
    /// Its text with a [`HOLE`] for each variable, as in `$ + i32_load($)`.
    pub pattern: String,
    pub width: Width,
    pub precedence: Precedence,
    /// Whether its C++ type is `width` itself.
    pub is_full_width: bool,
    pub constant: Option<u64>,
    /// For a comparison, the pattern of the one that holds where it does not.
    pub opposite: Option<String>,
    /// The variables that it reads, one for each hole and in their order.
    pub variables: Vec<Variable>,
    /// Set if it is such a call. That has an effect, so it never becomes a part of another.
    pub call: Option<Call>,
    /// Whether it reads the memory or a global.
    pub reads_state: bool,
    /// Whether it calls or may trap, so that it must run exactly once and in its place.
    pub has_effect: bool,
    /// The data and the functions whose addresses it holds.
    pub referents: Vec<Referent>,
}

impl Expression {
    /// An atom of full width, which depends on all that `parts` depend on. Their patterns must
    /// stand in `pattern` once each, and in this order.
    pub fn new(pattern: String, width: Width, parts: &[&Self]) -> Self {
        Self {
            pattern,
            width,
            precedence: Precedence::Atom,
            is_full_width: true,
            constant: None,
            opposite: None,
            variables: parts.iter().flat_map(|part| &part.variables).copied().collect(),
            call: None,
            reads_state: parts.iter().any(|part| part.reads_state),
            has_effect: false,
            referents: parts.iter().flat_map(|part| &part.referents).copied().collect(),
        }
    }

    pub fn variable(variable: Variable) -> Self {
        Self { variables: vec![variable], ..Self::new(HOLE.into(), variable.width, &[]) }
    }

    /// The same computation on other variables.
    pub fn with_variables(&self, rename: impl FnMut(Variable) -> Variable) -> Self {
        let variables = self.variables.iter().copied().map(rename).collect();
        Self { variables, call: None, ..self.clone() }
    }

    /// A number with its top bit set is written as a negated unsigned one, which is shorter.
    pub fn constant(value: u64, width: Width) -> Self {
        let negated = negated(value, width);
        let pattern = match (negated, width) {
            // Rust marks the `None` of a `Vec` or a `String` with such numbers, so they are common.
            _ if value == 1 << 63 => "(1ull << 63)".to_owned(),
            _ if value >> 8 == 1 << 55 => format!("(1ull << 63 | {})", value as u8),
            // Compilers of C++98 take a number past `int` only with its suffix.
            (None, _) if value >> 32 > 0 => format!("{value}ll"),
            (None, _) if value >> 31 > 0 => format!("{value}u"),
            (None, _) => value.to_string(),
            (Some(negated), Width::U32) => format!("-{negated}u"),
            (Some(negated), Width::U64) => format!("-{negated}ull"),
        };
        let is_full_width = negated.is_some();
        Self { constant: Some(value), is_full_width, ..Self::new(pattern, width, &[]) }
    }

    pub fn call(function: &str, arguments: &[Self], width: Width) -> Self {
        let patterns: Vec<_> = arguments.iter().map(|argument| &argument.pattern[..]).collect();
        let pattern = format!("{function}({})", patterns.join(", "));
        Self::new(pattern, width, &arguments.iter().collect::<Vec<_>>())
    }

    pub fn at_full_width(self) -> Self {
        let width = self.width;
        if self.is_full_width { self } else { Self::call(width.name(), &[self], width) }
    }

    /// `self operator right`, of the wider of their two C++ types.
    pub fn infix(&self, operator: &str, precedence: Precedence, right: &Self) -> Self {
        // All of these operators group from the left.
        let left_text = self.bracketed_if(self.precedence < precedence);
        let right = &if self.is_full_width { right.for_width(self.width) } else { right.clone() };
        let right_text = right.bracketed_if(right.precedence <= precedence);
        let pattern = format!("{left_text} {operator} {right_text}");
        let is_full_width = self.is_full_width || right.is_full_width;
        Self { precedence, is_full_width, ..Self::new(pattern, self.width, &[self, right]) }
    }

    /// `self = value`, for a global. It can only be a whole statement.
    pub fn set_to(&self, value: &Self) -> Self {
        Self::new(format!("{} = {}", self.pattern, value.pattern), self.width, &[self, value])
    }

    pub fn is_zero(&self) -> Self {
        if let Some(pattern) = self.opposite.clone() {
            let opposite = Some(self.pattern.clone());
            return Self { pattern, opposite, width: Width::U32, ..self.clone() };
        }
        let pattern =
            format!("!{}", self.as_condition().bracketed_if(self.precedence < Precedence::Atom));
        Self { is_full_width: false, ..Self::new(pattern, Width::U32, &[self]) }
    }

    /// The same where it only matters whether the value is 0, so that `!!a` is `a`.
    pub fn as_condition(&self) -> Self {
        match self.pattern.strip_prefix("!!").filter(|_| self.precedence == Precedence::Atom) {
            Some(pattern) => Self { pattern: pattern.to_owned(), ..self.clone() },
            None => self.clone(),
        }
    }

    /// The same where C++ converts it to `width` by itself, so that `-8ull` can be `-8`.
    pub fn for_width(&self, width: Width) -> Self {
        match self.constant.and_then(|value| negated(value, self.width)) {
            Some(size) if width == self.width && size >> 31 == 0 => {
                Self { pattern: format!("-{size}"), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// `self ? chosen : otherwise`.
    pub fn select(&self, chosen: &Self, otherwise: &Self) -> Self {
        let condition =
            self.as_condition().bracketed_if(self.precedence == Precedence::Conditional);
        let pattern = format!("{condition} ? {} : {}", chosen.pattern, otherwise.pattern);
        Self {
            precedence: Precedence::Conditional,
            is_full_width: chosen.is_full_width || otherwise.is_full_width,
            ..Self::new(pattern, chosen.width, &[self, chosen, otherwise])
        }
    }

    /// Turns an address `rest + N` into `rest`, and gives N, or else 0. As the offset of a load or a
    /// store, N costs the processor nothing. The place is the same, since addresses count as signed
    /// and no valid one is near the ends of that range.
    pub fn take_small_addend(&mut self) -> u64 {
        // A sum that was extended to 64 bits has wrapped at 32, so it must stay as it is.
        let is_sum = self.precedence == Precedence::Sum && self.is_full_width;
        let parts = self.pattern.rsplit_once(" + ").filter(|_| is_sum);
        let Some((rest, Ok(addend))) = parts.map(|(rest, last)| (rest, last.parse::<u16>())) else {
            return 0;
        };
        self.pattern.truncate(rest.len());
        addend.into()
    }

    fn bracketed_if(&self, needed: bool) -> String {
        if needed { format!("({})", self.pattern) } else { self.pattern.clone() }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut variables = self.variables.iter();
        self.pattern.split(HOLE).try_for_each(|piece| {
            f.write_str(piece)?;
            variables.next().map_or(Ok(()), |variable| variable.fmt(f))
        })
    }
}

/// The size of `value`, if it is negative as a signed number.
pub(super) fn negated(value: u64, width: Width) -> Option<u64> {
    let is_negative = value >> (width.bits() - 1) == 1;
    is_negative.then(|| value.wrapping_neg() & u64::MAX >> (64 - width.bits()))
}
