//! Cuts knight-core into the fragments that can be left out one by one.

use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{ImplItem, Item};

use super::syntax::{extent, parse, words};
use crate::PackError;

/// A fragment's place in the list. Each comes before those within it.
pub(super) type FragmentId = usize;

/// The fragment that stands for the user's code, and for whatever lies in no other fragment.
pub(super) const ROOT: FragmentId = 0;

/// What a fragment is, and so when it stays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FragmentKind {
    /// A function, method, constant, type, trait or macro. It stays if something names it.
    Named,
    /// A variant of an enum. It stays if it is named outside the patterns of `match` arms. If the
    /// enum can be cast to an integer, `number` is the value that the variant must keep.
    Variant { number: Option<usize> },
    /// An `impl` of no trait. It stays if something within it does.
    Methods,
    /// An `impl` of a trait. It stays if something would not compile without it.
    TraitImpl,
    /// An `impl Drop`. The code would compile without it, so it stays whenever its type does.
    Destructor,
    /// A `use` item. It stays unless the compiler finds it unresolved or unused.
    Import,
    /// An arm of a `match`, or one side of a `|` in its pattern. It stays if it can still match.
    Case,
    /// The whole of `a | b | c` in an arm's pattern. It can match if one of its cases can.
    Alternatives,
}

pub(super) struct Fragment {
    pub(super) kind: FragmentKind,
    pub(super) range: Range<usize>,
    pub(super) parent: FragmentId,
    pub(super) children: Vec<FragmentId>,
    /// The header of an `impl` or the pattern of a case. Naming something there does not keep
    /// it. Instead, the fragment is dropped when the thing that it names is dropped.
    pub(super) head: Range<usize>,
    /// What the head names.
    pub(super) conditions: Vec<FragmentId>,
    /// What must stay if this does.
    pub(super) needs: Vec<FragmentId>,
}

pub(super) fn cut(text: &str) -> Result<Vec<Fragment>, PackError> {
    let mut cutter =
        Cutter { text, fragments: Vec::new(), current: ROOT, is_in_arm_pattern: false };
    let file = parse(text)?;
    cutter.add(FragmentKind::Named, 0..text.len(), 0..0, |cutter| cutter.visit_file(&file));
    Ok(cutter.fragments)
}

struct Cutter<'a> {
    text: &'a str,
    fragments: Vec<Fragment>,
    current: FragmentId,
    is_in_arm_pattern: bool,
}

impl Cutter<'_> {
    fn add(
        &mut self,
        kind: FragmentKind,
        range: Range<usize>,
        head: Range<usize>,
        cut_within: impl FnOnce(&mut Self),
    ) -> FragmentId {
        let (id, parent) = (self.fragments.len(), self.current);
        let (children, conditions, needs) = Default::default();
        self.fragments.push(Fragment { kind, range, parent, children, head, conditions, needs });
        if id != ROOT {
            self.fragments[parent].children.push(id);
        }
        self.current = id;
        cut_within(self);
        self.current = parent;
        id
    }
}

impl Visit<'_> for Cutter<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (kind, head) = match item {
            Item::Impl(block) => {
                let name = block.trait_.as_ref().and_then(|(_, path, _)| path.segments.last());
                let kind = match name {
                    None => FragmentKind::Methods,
                    Some(name) if name.ident == "Drop" => FragmentKind::Destructor,
                    Some(_) => FragmentKind::TraitImpl,
                };
                (kind, extent(&block.impl_token).start..extent(&block.self_ty).end)
            }
            Item::Use(_) => (FragmentKind::Import, 0..0),
            // What a macro call defines is unknown, so it belongs to the fragment around it.
            Item::Mod(_) | Item::Macro(syn::ItemMacro { ident: None, .. }) => {
                return visit::visit_item(self, item);
            }
            _ => (FragmentKind::Named, 0..0),
        };
        self.add(kind, extent(item), head, |cutter| visit::visit_item(cutter, item));
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        let cut_within = |cutter: &mut Self| visit::visit_impl_item(cutter, item);
        if self.fragments[self.current].kind == FragmentKind::Methods
            && !matches!(item, ImplItem::Macro(_))
        {
            self.add(FragmentKind::Named, extent(item), 0..0, cut_within);
        } else {
            cut_within(self);
        }
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        let is_numbered = item.variants.iter().any(|variant| variant.discriminant.is_some());
        let can_be_cast = !is_numbered && item.variants.iter().all(|one| one.fields.is_empty());
        let lifetimes = item.generics.lifetimes().map(|parameter| &parameter.lifetime.ident);
        let types = item.generics.type_params().map(|parameter| &parameter.ident);
        let constants = item.generics.const_params().map(|parameter| &parameter.ident);
        let mut unused_parameters: Vec<_> = lifetimes.chain(types).chain(constants).collect();

        for (number, pair) in item.variants.pairs().enumerate() {
            let kind = FragmentKind::Variant { number: can_be_cast.then_some(number) };
            let id = self.add(kind, extent(&pair), 0..0, |_| {});
            // An enum must use each of its parameters, so the first variant that does so stays.
            let before = unused_parameters.len();
            let fields = &self.text[extent(&pair.value().fields)];
            unused_parameters.retain(|&parameter| !words(fields).any(|word| parameter == word));
            let is_default = pair.value().attrs.iter().any(|mark| mark.path().is_ident("default"));
            // Dropping a variant would renumber those after it, and `derive` names the default one.
            if is_numbered || is_default || unused_parameters.len() < before {
                self.fragments[self.current].needs.push(id);
            }
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.add(FragmentKind::Case, extent(arm), extent(&arm.pat), |cutter| {
            cutter.is_in_arm_pattern = true;
            cutter.visit_pat(&arm.pat);
            cutter.is_in_arm_pattern = false;
            arm.guard.iter().for_each(|(_, guard)| cutter.visit_expr(guard));
            cutter.visit_expr(&arm.body);
        });
    }

    fn visit_pat_or(&mut self, pattern: &syn::PatOr) {
        if !self.is_in_arm_pattern {
            return;
        }
        self.add(FragmentKind::Alternatives, extent(pattern), 0..0, |cutter| {
            for case in &pattern.cases {
                cutter.add(FragmentKind::Case, extent(case), extent(case), |cutter| {
                    cutter.visit_pat(case);
                });
            }
        });
    }
}
