//! Finds the functions and the data that a program can reach, once its panics are cut short.
//!
//! Code reaches what it calls and what it holds the address of. Data reaches what it holds the
//! address of, as a trait object's table holds its methods.
//!
//! There are two exceptions, both for `fmt` methods, of which a float's alone is over 15 KB:
//!
//! - `result.unwrap()` may take the address of the error's `fmt` even though the message is gone.
//!   No `fmt` can run without a `Formatter`, and each `Formatter` holds a `dyn fmt::Write`. So the
//!   address of a `fmt` counts only once that of some method of `fmt::Write` is reached.
//! - Each `Box<dyn Error>` has a table of methods, though few errors are ever printed. `fmt::write`
//!   calls only the `fmt` of a formatting argument, never a method from such a table. So each of
//!   those counts only once another function calls a pointer of its type.

use std::collections::BTreeSet;

use super::body::Callee;
use super::callees::Callees;
use super::module::Module;
use super::refusal::Translated;
use super::relocations::Referent;

#[derive(Default)]
pub(super) struct Reached {
    pub callees: BTreeSet<Callee>,
    pub referents: BTreeSet<Referent>,
}

/// What must be reached before an address counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Condition {
    Formatter,
    /// A call through a pointer of this type, outside `fmt::write`.
    CallOfType(u32),
}

struct Explorer<'a, 'b> {
    module: &'a Module<'a>,
    callees: &'b mut Callees<'a>,
    reached: Reached,
    met: BTreeSet<Condition>,
    waiting: Vec<(Condition, Referent)>,
}

pub(super) fn reach<'a>(
    module: &'a Module<'a>,
    callees: &mut Callees<'a>,
    roots: impl IntoIterator<Item = Callee>,
) -> Translated<Reached> {
    let (reached, met, waiting) = Default::default();
    let mut explorer = Explorer { module, callees, reached, met, waiting };
    if !module.relocations.are_known {
        explorer.met.insert(Condition::Formatter);
        for &function in module.table.values() {
            explorer.hold(Referent::Function(function))?;
        }
        for segment in &module.segments {
            let size = segment.bytes.len() as u32;
            explorer.hold(Referent::Data { address: segment.address, size })?;
        }
    }
    roots.into_iter().try_for_each(|root| explorer.call(root))?;
    while let Some(due) = explorer.waiting.iter().position(|it| explorer.met.contains(&it.0)) {
        let (_, referent) = explorer.waiting.swap_remove(due);
        explorer.hold(referent)?;
    }
    Ok(explorer.reached)
}

impl Explorer<'_, '_> {
    fn call(&mut self, callee: Callee) -> Translated<()> {
        if let (true, Callee::Defined(index)) =
            (self.reached.callees.insert(callee.clone()), callee)
        {
            let body = self.callees.body(index)?;
            let (calls, referents) = (body.calls.clone(), body.referents.clone());
            for callee in calls {
                if let Callee::ByTable(type_index) = callee
                    && self.module.name(index) != "core::fmt::write"
                {
                    self.met.insert(Condition::CallOfType(type_index));
                }
                self.call(callee)?;
            }
            referents.into_iter().try_for_each(|referent| self.hold(referent))?;
        }
        Ok(())
    }

    fn hold(&mut self, referent: Referent) -> Translated<()> {
        if !self.met.contains(&Condition::Formatter) && self.needs_formatter(referent) {
            self.waiting.push((Condition::Formatter, referent));
            return Ok(());
        }
        if !self.reached.referents.insert(referent) {
            return Ok(());
        }
        match referent {
            Referent::Function(index) => {
                if self.module.name(index).contains("core::fmt::Write") {
                    self.met.insert(Condition::Formatter);
                }
                let callee = self.callees.resolve(index);
                self.call(callee)
            }
            Referent::Data { .. } => {
                let (module, contents) = (self.module, self.contents(referent));
                let is_of_error = |it: &Referent| matches!(*it, Referent::Function(index) if module.name(index).contains("core::error::Error::"));
                if contents.iter().any(is_of_error) {
                    self.hold_methods(referent);
                    return Ok(());
                }
                contents.into_iter().try_for_each(|referent| self.hold(referent))
            }
        }
    }

    /// The table of a trait object holds methods, and the tables of the traits that it extends.
    fn hold_methods(&mut self, table: Referent) {
        for referent in self.contents(table) {
            if let Referent::Function(index) = referent {
                let type_index = self.module.function_types[index as usize];
                let call = Condition::CallOfType(self.module.first_equal_type(type_index));
                self.waiting.push((call, referent));
            } else if self.reached.referents.insert(referent) {
                self.hold_methods(referent);
            }
        }
    }

    /// All whose addresses stand in this data.
    fn contents(&self, data: Referent) -> Vec<Referent> {
        let Referent::Data { address, size } = data else { return Vec::new() };
        let mut segments = self.module.segments.iter();
        let place = segments.find_map(|segment| segment.place_in_file(address, size));
        self.module.relocations.within(place.unwrap_or_default())
    }

    /// The compiler merges functions with equal code under one name, so a `fmt` that calls nothing
    /// by name may stand for some other small function. Those are kept, which costs little.
    fn needs_formatter(&mut self, referent: Referent) -> bool {
        let Referent::Function(index) = referent else { return false };
        let name = self.module.name(index);
        let is_direct = |callee: &Callee| matches!(callee, Callee::Defined(_));
        name.contains("core::fmt::")
            && name.ends_with("::fmt")
            && self.callees.resolve(index) == Callee::Defined(index)
            && self.callees.body(index).is_ok_and(|body| body.calls.iter().any(is_direct))
    }
}
