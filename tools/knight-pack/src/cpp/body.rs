//! A translated function, and what a call turns into.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::expression::{Variable, Width};
use super::liveness::live_before;
use super::module::Signature;
use super::relocations::Referent;
use super::statement::Statement;

/// What a call turns into.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Callee {
    /// The function can only panic, so the call is a trap.
    Panics,
    /// The function is empty, so the call is left out.
    DoesNothing,
    /// A function of the module, by its index.
    Defined(u32),
    /// A function of the host, by its name.
    Imported(String),
    /// A call through a pointer, by the index of its type. It goes to a `switch` over the table.
    ByTable(u32),
    /// The one function that holds a group of recursive ones, by the group's number.
    Group(usize),
}

impl Callee {
    /// The C++ function to call.
    pub fn name(&self) -> String {
        match self {
            Self::Panics | Self::DoesNothing => unreachable!("no call of these is written"),
            Self::Defined(index) => format!("function{index}"),
            Self::Imported(name) => format!("import_{name}"),
            Self::Group(number) => format!("group{number}"),
            Self::ByTable(type_index) => format!("dispatch{type_index}"),
        }
    }
}

/// A translated function.
#[derive(Clone)]
pub(super) struct CppBody {
    pub signature: Signature,
    /// A call is a statement of its own, with at most the assignment of its result.
    pub statements: Vec<Statement>,
    pub calls: BTreeSet<Callee>,
    /// The data and the functions whose addresses it holds.
    pub referents: Vec<Referent>,
    pub can_return: bool,
}

impl CppBody {
    /// A function that can return.
    pub fn new(signature: Signature, statements: Vec<Statement>, calls: BTreeSet<Callee>) -> Self {
        let values = statements.iter().flat_map(Statement::expressions);
        let referents = values.flat_map(|value| &value.referents).copied().collect();
        Self { signature, statements, calls, referents, can_return: true }
    }

    pub fn parameters(&self) -> impl Iterator<Item = Variable> {
        let widths = self.signature.parameters.iter();
        widths.enumerate().map(|(index, &width)| Variable { index, width })
    }

    /// `u32 name(u32 v0, u64 v1)`.
    pub fn head(&self, name: &str) -> String {
        let parameters = self.parameters().map(|it| format!("{} {it}", it.width.name()));
        let result = self.signature.result.map_or("void", Width::name);
        format!("{result} {name}({})", parameters.collect::<Vec<_>>().join(", "))
    }

    /// What stands between its braces.
    pub fn text(&self) -> String {
        // All variables are declared first, since a `goto` may not jump past an initialisation.
        let mut locals: BTreeSet<_> =
            self.statements.iter().flat_map(Statement::variables).collect();
        locals.retain(|variable| variable.index >= self.signature.parameters.len());
        let read_first = &live_before(&self.statements)[0];
        let declare =
            |local| format!("{local}{}", if read_first.contains(local) { " = 0" } else { "" });
        let mut text = String::new();
        for width in [Width::U32, Width::U64] {
            let locals: Vec<_> =
                locals.iter().filter(|it| it.width == width).map(declare).collect();
            if !locals.is_empty() {
                let _ = write!(text, "{} {};", width.name(), locals.join(", "));
            }
        }
        text.extend(self.statements.iter().map(ToString::to_string));
        // A label needs a statement after it.
        if let Some(Statement::Label(_)) = self.statements.last() {
            text.push(';');
        }
        text
    }

    /// What a call of this function, whose index is `index`, turns into.
    pub fn as_callee(&self, index: u32) -> Callee {
        // With no call and no return, it reaches a trap or hangs. No one can tell what it does
        // first.
        if !self.can_return && self.calls.is_empty() {
            Callee::Panics
        } else if self.statements.is_empty() {
            Callee::DoesNothing
        } else {
            Callee::Defined(index)
        }
    }
}
