//! Finds the functions and the data that a program can reach, once its panics are cut short.
//!
//! Code reaches what it calls and what it holds the address of. Data reaches what it holds the
//! address of, as a trait object's table holds its methods.
//!
//! There is one exception. `result.unwrap()` may take the address of the error's `fmt` even though
//! the message is gone, and a float's alone is over 15 KB of WebAssembly. No `fmt` can run without a
//! `Formatter`, and each `Formatter` holds a `dyn fmt::Write`. So the address of a `fmt` counts
//! only if that of some method of `fmt::Write` is reached too, as it is by `format!` or
//! `to_string`.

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

struct Explorer<'a, 'b> {
    module: &'a Module<'a>,
    callees: &'b mut Callees<'a>,
    reached: Reached,
    /// The `fmt` functions whose addresses are held, while no `Formatter` is known to exist.
    waiting: Vec<Referent>,
    has_formatter: bool,
}

pub(super) fn reach<'a>(
    module: &'a Module<'a>,
    callees: &mut Callees<'a>,
    roots: impl IntoIterator<Item = Callee>,
) -> Translated<Reached> {
    let (reached, waiting) = (Reached::default(), Vec::new());
    let mut explorer = Explorer { module, callees, reached, waiting, has_formatter: false };
    if !module.relocations.are_known {
        explorer.has_formatter = true;
        for &function in module.table.values() {
            explorer.hold(Referent::Function(function))?;
        }
        for segment in &module.segments {
            let size = segment.bytes.len() as u32;
            explorer.hold(Referent::Data { address: segment.address, size })?;
        }
    }
    roots.into_iter().try_for_each(|root| explorer.call(root))?;
    while let Some(formatter) = explorer.waiting.pop().filter(|_| explorer.has_formatter) {
        explorer.hold(formatter)?;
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
            calls.into_iter().try_for_each(|callee| self.call(callee))?;
            referents.into_iter().try_for_each(|referent| self.hold(referent))?;
        }
        Ok(())
    }

    fn hold(&mut self, referent: Referent) -> Translated<()> {
        if !self.has_formatter && self.needs_formatter(referent) {
            self.waiting.push(referent);
            return Ok(());
        }
        if !self.reached.referents.insert(referent) {
            return Ok(());
        }
        match referent {
            Referent::Function(index) => {
                self.has_formatter |= self.module.name(index).contains("core::fmt::Write");
                let callee = self.callees.resolve(index);
                self.call(callee)
            }
            Referent::Data { address, size } => {
                let mut segments = self.module.segments.iter();
                let place = segments.find_map(|segment| segment.place_in_file(address, size));
                let inner = self.module.relocations.within(place.unwrap_or_default());
                inner.into_iter().try_for_each(|referent| self.hold(referent))
            }
        }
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
