//! The statements of a translated function. They become text only when the file is written.

use std::fmt;

use super::expression::{Expression, Variable};

/// The commonest statements are macros, which makes a file about a tenth shorter. They call `exit`
/// themselves, since C++98 has no way to say that our own `trap` never returns.
pub(super) const MACROS: [&str; 4] = [
    "jump(label) goto label;",
    "jump_if(condition, label) if (condition) goto label;",
    "trap_now() std::exit(101);",
    "trap_if(condition) if (condition) trap_now()",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(pub usize);

#[derive(Clone)]
pub(super) enum Statement {
    Label(Label),
    Compute(Computation),
    Jump(Jump),
    JumpIf(Expression, Jump),
    /// Takes the jump that lists the value. If none does, the next statement follows.
    Switch(Expression, Vec<(Vec<u32>, Jump)>),
}

/// Computes a value, and keeps it if there is a variable for it.
#[derive(Clone)]
pub(super) struct Computation {
    pub result: Option<Variable>,
    pub value: Expression,
}

#[derive(Clone)]
pub(super) enum Jump {
    /// The computation, such as that of a block's result, is made only if the jump is.
    Goto(Option<Computation>, Label),
    Return(Option<Expression>),
    /// Ends the program, as a panic does.
    Trap,
}

impl Statement {
    pub fn assign(variable: Variable, value: Expression) -> Self {
        Self::Compute(Computation { result: Some(variable), value })
    }

    /// Computes `value` for its effect.
    pub fn run(value: Expression) -> Self {
        Self::Compute(Computation { result: None, value })
    }

    pub fn jumps(&self) -> Vec<&Jump> {
        match self {
            Self::Jump(jump) | Self::JumpIf(_, jump) => vec![jump],
            Self::Switch(_, cases) => cases.iter().map(|(_, jump)| jump).collect(),
            Self::Label(_) | Self::Compute(_) => Vec::new(),
        }
    }

    pub fn jumps_mut(&mut self) -> Vec<&mut Jump> {
        match self {
            Self::Jump(jump) | Self::JumpIf(_, jump) => vec![jump],
            Self::Switch(_, cases) => cases.iter_mut().map(|(_, jump)| jump).collect(),
            Self::Label(_) | Self::Compute(_) => Vec::new(),
        }
    }

    /// All that it may compute.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let own = match self {
            Self::Compute(Computation { value, .. })
            | Self::JumpIf(value, _)
            | Self::Switch(value, _) => Some(value),
            Self::Label(_) | Self::Jump(_) => None,
        };
        own.into_iter().chain(self.jumps().into_iter().filter_map(|jump| match jump {
            Jump::Goto(first, _) => first.as_ref().map(|first| &first.value),
            Jump::Return(value) => value.as_ref(),
            Jump::Trap => None,
        }))
    }

    /// All that it may read or assign.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        let own = if let Self::Compute(computation) = self { computation.result } else { None };
        let carried = self.jumps().into_iter().filter_map(|jump| match jump {
            Jump::Goto(first, _) => first.as_ref()?.result,
            Jump::Return(_) | Jump::Trap => None,
        });
        self.expressions().flat_map(|value| value.variables.clone()).chain(own).chain(carried)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "label{}", self.0)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Label(label) => write!(f, "{label}:"),
            Self::Compute(computation) => computation.fmt(f),
            Self::Jump(jump) => jump.fmt(f),
            Self::JumpIf(test, jump) => match (test.as_condition(), jump) {
                (test, Jump::Goto(None, label)) => write!(f, "jump_if({test}, {label})"),
                (test, Jump::Trap) => write!(f, "trap_if({test})"),
                (test, _) => write!(f, "if ({test}) {jump}"),
            },
            Self::Switch(index, cases) => {
                write!(f, "switch ({index}) {{")?;
                for (values, jump) in cases {
                    values.iter().try_for_each(|value| write!(f, "case {value}: "))?;
                    jump.fmt(f)?;
                }
                f.write_str("}")
            }
        }
    }
}

impl fmt::Display for Computation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.result {
            Some(result) => write!(f, "{result} = {};", self.value.for_width(result.width)),
            None => write!(f, "{};", self.value),
        }
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Goto(None, label) => write!(f, "jump({label})"),
            Self::Goto(Some(first), label) => write!(f, "{{ {first} jump({label}) }}"),
            Self::Trap => f.write_str("trap_now()"),
            Self::Return(None) => f.write_str("return;"),
            Self::Return(Some(value)) => write!(f, "return {value};"),
        }
    }
}
