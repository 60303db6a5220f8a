//! Which fragments of knight-core a program reaches, and the text that holds only those.

use std::iter::successors;

use super::edits::{Edited, Edits};
use super::fragments::{self, Fragment, FragmentId, FragmentKind, ROOT};
use crate::PackError;

/// For each fragment, whether it stays.
pub(super) type Selection = Vec<bool>;

/// The fragments of a text, and what is known of their needs.
pub(super) struct UseGraph<'a> {
    pub(super) text: &'a str,
    pub(super) fragments: Vec<Fragment>,
}

impl<'a> UseGraph<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, PackError> {
        Ok(Self { text, fragments: fragments::cut(text)? })
    }

    /// The innermost fragment at a position.
    pub(super) fn fragment_at(&self, at: usize) -> FragmentId {
        self.fragments.iter().rposition(|fragment| fragment.range.contains(&at)).unwrap_or(ROOT)
    }

    /// Records that `target` is named at a position of the core or, with none, in the user's code.
    pub(super) fn add_mention(&mut self, at: Option<usize>, target: FragmentId) {
        let is_variant = matches!(self.fragments[target].kind, FragmentKind::Variant { .. });
        let user = at.map_or(ROOT, |at| self.fragment_at(at));
        let user = &mut self.fragments[user];
        let is_in_head = at.is_some_and(|at| user.head.contains(&at));
        match user.kind {
            FragmentKind::Import => {}
            FragmentKind::Case if is_in_head && is_variant => user.conditions.push(target),
            FragmentKind::TraitImpl | FragmentKind::Destructor if is_in_head => {
                user.conditions.push(target);
            }
            _ => user.needs.push(target),
        }
    }

    /// Makes the function around `id` keep all its cases, for when it does not compile without
    /// some of them. Returns whether that is a change.
    pub(super) fn keep_cases_around(&mut self, id: FragmentId) -> bool {
        let mut outwards = successors(Some(id), |&id| Some(self.fragments[id].parent));
        let is_item = |&id: &FragmentId| {
            !matches!(self.fragments[id].kind, FragmentKind::Case | FragmentKind::Alternatives)
        };
        let Some(item) = outwards.find(is_item).filter(|&item| item != ROOT) else { return false };
        let range = self.fragments[item].range.clone();
        let mut is_changed = false;
        for case in &mut self.fragments {
            if case.kind == FragmentKind::Case && range.contains(&case.range.start) {
                is_changed |= !case.conditions.is_empty();
                case.needs.append(&mut case.conditions);
            }
        }
        is_changed
    }

    /// The least selection that meets every known need.
    ///
    /// With `generously`, a type also keeps all its variants and trait impls, so the selection
    /// compiles even though the uses of the impls are not yet known.
    pub(super) fn select(&self, generously: bool) -> Selection {
        let mut kept = vec![false; self.fragments.len()];
        let mut pending = vec![ROOT];
        while !pending.is_empty() {
            while let Some(id) = pending.pop() {
                if !std::mem::replace(&mut kept[id], true) {
                    let Fragment { parent, needs, conditions, .. } = &self.fragments[id];
                    pending.extend([parent].into_iter().chain(needs).chain(conditions));
                }
            }
            let left_out = || (0..kept.len()).filter(|&id| !kept[id]);
            pending.extend(left_out().filter(|&id| self.comes_along(id, &kept, generously)));
            if pending.is_empty() {
                // A `match` with no arm does not compile for a reference, so no enum is emptied.
                pending.extend(left_out().find(|&id| self.is_in_emptied_enum(id, &kept)));
            }
        }
        kept
    }

    /// Whether a fragment stays although nothing needs it.
    fn comes_along(&self, id: FragmentId, kept: &Selection, generously: bool) -> bool {
        let fragment = &self.fragments[id];
        kept[fragment.parent]
            && match fragment.kind {
                FragmentKind::Named | FragmentKind::Methods => false,
                FragmentKind::Variant { .. } | FragmentKind::TraitImpl if !generously => false,
                _ => self.is_possible(fragment, kept),
            }
    }

    /// Whether all that a fragment's head names is there.
    fn is_possible(&self, fragment: &Fragment, kept: &Selection) -> bool {
        let mut children = fragment.children.iter().map(|&child| &self.fragments[child]);
        if fragment.kind == FragmentKind::Alternatives {
            return children.any(|case| self.is_possible(case, kept));
        }
        fragment.conditions.iter().all(|&condition| kept[condition])
            && (children.filter(|child| child.kind == FragmentKind::Alternatives))
                .all(|alternatives| self.is_possible(alternatives, kept))
    }

    fn is_in_emptied_enum(&self, id: FragmentId, kept: &Selection) -> bool {
        let Fragment { kind, parent, .. } = self.fragments[id];
        matches!(kind, FragmentKind::Variant { .. })
            && kept[parent]
            && !self.fragments[parent].children.iter().any(|&variant| kept[variant])
    }

    /// The text of the selected fragments.
    pub(super) fn render(&self, kept: &Selection) -> Edited {
        let mut edits = Edits::new(self.text);
        for (id, Fragment { kind, range, parent, .. }) in self.fragments.iter().enumerate() {
            let siblings = &self.fragments[*parent].children;
            let (earlier, rest) = siblings.split_at(siblings.partition_point(|&other| other < id));
            let follows_gap = earlier.last().is_some_and(|&previous| !kept[previous]);
            match *kind {
                _ if !kept[*parent] => {}
                FragmentKind::Variant { number: Some(number) } if kept[id] && follows_gap => {
                    let name = self.text[range.clone()].trim_end_matches(',');
                    edits.insert(range.start + name.len(), format!(" = {number}"));
                }
                _ if kept[id] => {}
                // A case takes one `|` with it: the one before it, unless it is now the first.
                FragmentKind::Case
                    if self.fragments[*parent].kind == FragmentKind::Alternatives =>
                {
                    let range_of = |id: FragmentId| &self.fragments[id].range;
                    if earlier.iter().any(|&case| kept[case]) {
                        edits.replace(range_of(earlier[earlier.len() - 1]).end..range.end, "");
                    } else if let Some(&next) = rest.get(1) {
                        edits.replace(range.start..range_of(next).start, "");
                    }
                }
                _ => edits.remove(range.clone()),
            }
        }
        edits.apply_traced()
    }

    /// The whole text, with all that has a name deprecated. The compiler then warns at each use of
    /// a name, and the note gives its fragment's number, so the warnings say what uses what.
    pub(super) fn render_deprecated(&self) -> Edited {
        let mut edits = Edits::new(self.text);
        for (id, fragment) in self.fragments.iter().enumerate() {
            if id != ROOT
                && matches!(fragment.kind, FragmentKind::Named | FragmentKind::Variant { .. })
            {
                edits.insert(
                    fragment.range.start,
                    format!("#[deprecated = \"knight-pack's fragment {id}\"] "),
                );
            }
        }
        edits.apply_traced()
    }
}

/// The fragment that a warning about [`UseGraph::render_deprecated`]'s text speaks of.
pub(super) fn deprecated_in(warning: &str) -> Option<FragmentId> {
    warning.rsplit_once(": knight-pack's fragment ")?.1.parse().ok()
}
