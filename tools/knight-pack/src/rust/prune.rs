//! Asks the compiler what a program reaches of knight-core, since only it knows the types.
//!
//! 1. With every item deprecated, its warnings list each use of each function, type and variant.
//!    That step is in `marked`.
//! 2. A trait impl has no name to warn of. But without it, the errors list each of its uses.
//! 3. What the user's code does not reach through those uses goes, and then the imports that the
//!    compiler finds unresolved or unused.
//!
//! The compiler's warnings about dead code would not do. They keep every trait impl of a type that
//! is used. They also ignore uses in the user's own dead code, which must still compile.

use std::collections::BTreeSet;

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
    /// For each trait impl that the user's code needs, the text without that impl.
    pub(super) with_fewer_impls: Vec<String>,
}

impl Pruned {
    /// Whether pruning would give this text again for another program that names the same
    /// fragments. That is so if the program, in `preamble`, also needs the same trait impls.
    pub(super) fn is_least_for(
        &self,
        compiler: &Compiler,
        preamble: &str,
    ) -> Result<bool, PackError> {
        let builds = |core: &String| {
            Ok(compiler.complaints(&format!("{preamble}{core}}}\n"), &[])?.is_empty())
        };
        let texts = rayon::iter::once(&self.text).chain(&self.with_fewer_impls);
        let outcomes = texts.map(builds).collect::<Result<Vec<bool>, PackError>>()?;
        Ok(outcomes[0] && !outcomes[1..].contains(&true))
    }
}

/// The part of the core that is needed in the file made of `preamble`, the core and a closing
/// brace. `graph` holds the mentions already.
pub(super) fn prune(
    compiler: &Compiler,
    preamble: &str,
    graph: UseGraph,
) -> Result<Pruned, PackError> {
    let mut pruner = Pruner { compiler, preamble, graph };
    let loose = |text| Ok(Pruned { text, is_loose: true, with_fewer_impls: Vec::new() });
    let mut generous = pruner.graph.select(true);
    if !pruner.settle_imports(&mut generous)?.is_empty() {
        return loose(pruner.graph.text.to_owned());
    }
    pruner.find_uses_of_impls(&generous)?;
    loop {
        let mut least = pruner.graph.select(false);
        least.iter_mut().zip(&generous).for_each(|(kept, allowed)| *kept &= allowed);
        let broken = pruner.settle_imports(&mut least)?;
        if broken.is_empty() {
            return Ok(pruner.finished(&least));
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

    fn finished(&self, least: &Selection) -> Pruned {
        let fragments = &self.graph.fragments;
        let needs = BTreeSet::from_iter(&fragments[ROOT].needs).into_iter();
        let impls = needs.filter(|&&id| fragments[id].kind == FragmentKind::TraitImpl);
        let with_fewer_impls = impls.map(|&id| self.render_without(id, least).text).collect();
        Pruned { text: self.graph.render(least).text, is_loose: false, with_fewer_impls }
    }

    fn render_without(&self, id: FragmentId, all: &Selection) -> Edited {
        let mut rest = all.clone();
        rest[id] = false;
        self.graph.render(&rest)
    }

    /// The fragment that a complaint points at. For the user's code that is [`ROOT`].
    fn fragment(&self, complaint: &Complaint, core: &Edited) -> FragmentId {
        let in_core = complaint.at.checked_sub(self.preamble.len());
        in_core.map_or(ROOT, |at| self.graph.fragment_at(core.origin(at)))
    }

    /// Takes the impls out of `generous` one at a time. The fragments that then fail to compile
    /// need that impl. To save time, an impl is tried only once the program reaches its type.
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
        let core = self.render_without(id, all);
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
