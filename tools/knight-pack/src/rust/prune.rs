//! Asks the compiler what a program reaches of knight-core, since only it knows the types.
//!
//! 1. With every item deprecated, its warnings list each use of each function, type and variant.
//! 2. A trait impl has no name to warn of. But without it, the errors list each of its uses.
//! 3. What the user's code does not reach through those uses goes, and then the imports that the
//!    compiler finds unresolved or unused.
//!
//! Its dead-code warnings would not do: they count every trait impl of a live type as live, and a
//! use in the user's own dead code, which must still compile, as none.

use rayon::prelude::*;

use super::compiler::{Compiler, Complaint, UNUSED_IMPORTS};
use super::edits::Edited;
use super::fragments::{FragmentId, FragmentKind, ROOT};
use super::reach::{Selection, UseGraph};
use crate::PackError;

pub(super) struct Pruned {
    pub(super) text: String,
    /// Whether it holds more than the program reaches, because the least selection did not compile.
    pub(super) is_loose: bool,
}

/// The part of `core` that is needed in the file made of `preamble`, `core` and a closing brace.
pub(super) fn prune(compiler: &Compiler, preamble: &str, core: &str) -> Result<Pruned, PackError> {
    let mut pruner = Pruner { compiler, preamble, graph: UseGraph::new(core)? };
    let loose = |text| Ok(Pruned { text, is_loose: true });
    if !pruner.find_mentions()? {
        return loose(core.to_owned());
    }
    let mut generous = pruner.graph.select(true);
    if !pruner.settle_imports(&mut generous)?.is_empty() {
        return loose(core.to_owned());
    }
    pruner.find_uses_of_impls(&generous)?;
    loop {
        let mut least = pruner.graph.select(false);
        least.iter_mut().zip(&generous).for_each(|(kept, allowed)| *kept &= allowed);
        let broken = pruner.settle_imports(&mut least)?;
        if broken.is_empty() {
            return Ok(Pruned { text: pruner.graph.render(&least).text, is_loose: false });
        }
        // An arm that can never match may still be the only one to fix a type, as `Some(0_u16)`
        // does beside an arm that gives `None`. So a function that fails gets all its arms back.
        let mended = broken.into_iter().filter(|&id| pruner.graph.keep_cases_around(id));
        if mended.count() == 0 {
            return loose(pruner.graph.render(&generous).text);
        }
    }
}

struct Pruner<'a> {
    compiler: &'a Compiler,
    preamble: &'a str,
    graph: UseGraph<'a>,
}

impl Pruner<'_> {
    fn compile(&self, core: &Edited, lints: &[&str]) -> Result<Vec<Complaint>, PackError> {
        self.compiler.complaints(&format!("{}{}}}\n", self.preamble, core.text), lints)
    }

    /// The position in the unpruned core that a complaint points at, unless it is in the user's
    /// code.
    fn position(&self, complaint: &Complaint, core: &Edited) -> Option<usize> {
        Some(core.origin(complaint.at.checked_sub(self.preamble.len())?))
    }

    fn fragment(&self, complaint: &Complaint, core: &Edited) -> FragmentId {
        self.position(complaint, core).map_or(ROOT, |at| self.graph.fragment_at(at))
    }

    /// Returns whether the file compiles with the whole core.
    fn find_mentions(&mut self) -> Result<bool, PackError> {
        let core = self.graph.render_deprecated();
        let complaints = self.compile(&core, &["deprecated"])?;
        for complaint in &complaints {
            if let Some(target) = self.graph.deprecated_in(&complaint.message) {
                self.graph.add_mention(self.position(complaint, &core), target);
            }
        }
        Ok(!complaints.iter().any(|complaint| complaint.is_error))
    }

    /// Takes the impls out of `generous` one at a time, each only once the program reaches its
    /// type or may need it. The fragments that then fail to compile need that impl.
    fn find_uses_of_impls(&mut self, generous: &Selection) -> Result<(), PackError> {
        let mut untried: Vec<FragmentId> = (0..generous.len())
            .filter(|&id| generous[id] && self.graph.fragments[id].kind == FragmentKind::TraitImpl)
            .collect();
        loop {
            let reached = self.graph.select(false);
            let is_due = |id: &mut FragmentId| {
                self.graph.fragments[*id].conditions.iter().all(|&named| reached[named])
            };
            let due: Vec<FragmentId> = untried.extract_if(.., is_due).collect();
            if due.is_empty() {
                return Ok(());
            }
            let users = due.par_iter().map(|&id| self.broken_without(id, generous));
            for (users, id) in users.collect::<Result<Vec<_>, _>>()?.into_iter().zip(due) {
                for user in users {
                    self.graph.fragments[user].needs.push(id);
                }
            }
        }
    }

    fn broken_without(
        &self,
        id: FragmentId,
        all: &Selection,
    ) -> Result<Vec<FragmentId>, PackError> {
        let mut rest = all.clone();
        rest[id] = false;
        let core = self.graph.render(&rest);
        Ok(self.compile(&core, &[])?.iter().map(|error| self.fragment(error, &core)).collect())
    }

    /// Drops the imports that lead nowhere or serve nothing, and returns the fragments that still
    /// fail to compile. An import may lead to another, so that takes a few rounds.
    fn settle_imports(&self, kept: &mut Selection) -> Result<Vec<FragmentId>, PackError> {
        loop {
            let core = self.graph.render(kept);
            let mut complaints = self.compile(&core, &[UNUSED_IMPORTS])?;
            let has_failed = complaints.iter().any(|complaint| complaint.is_error);
            complaints.retain(|complaint| complaint.is_error == has_failed);
            let (imports, others): (Vec<_>, Vec<_>) = (complaints
                .iter()
                .map(|complaint| self.fragment(complaint, &core)))
            .partition(|&id| kept[id] && self.graph.fragments[id].kind == FragmentKind::Import);
            if imports.is_empty() {
                return Ok(if has_failed { others } else { Vec::new() });
            }
            for import in imports {
                kept[import] = false;
            }
        }
    }
}
