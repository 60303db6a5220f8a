//! knight-core as the cache keeps it, so that a pack after an edit checks little but the user's code.
//!
//! With every fragment marked as deprecated, the compiler warns at each place that names one. The
//! marked core is compiled once, as a crate of its own. The user's code is checked against that
//! crate, and if it names the same fragments as an earlier program, the pruning is not done again.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::compiler::{Compiler, Complaint};
use super::core_module;
use super::fragments::FragmentId;
use super::prune::{self, Pruned};
use super::reach::{UseGraph, deprecated_in};
use crate::PackError;
use crate::cache::{Entry, digest};
use crate::program::folder_of;

const CRATE: &str = "knight_core_marked";
const COMPILED: &str = "libknight_core_marked.rmeta";
/// This file holds the core's unmarked text, and every [`Mention`] in that text.
const SURVEY: &str = "survey.json";

/// A position in the core's text, and the fragment that is named there.
type Mention = (usize, FragmentId);

pub(super) struct MarkedCore<'a> {
    entry: Entry,
    compiler: &'a Compiler,
    module: &'a str,
}

impl<'a> MarkedCore<'a> {
    /// The first three arguments are those of [`core_module::read`].
    pub(super) fn open(
        root: &Path,
        module: &'a str,
        mut foreign_macros: Vec<&str>,
        compiler: &'a Compiler,
    ) -> Result<Self, PackError> {
        let files = WalkDir::new(folder_of(root)).sort_by_file_name().into_iter().flatten();
        let sources: Vec<_> = files.flat_map(|file| fs::read_to_string(file.path())).collect();
        foreign_macros.retain(|name| sources.iter().any(|it| it.contains(&format!("{name}!"))));
        let key = (env!("PACKER_DIGEST"), compiler.identity()?, sources, module, &foreign_macros);
        let core = Self { entry: Entry::lock("core", key)?, compiler, module };
        core.entry
            .fill_once(|_| core.survey(&core_module::read(root, module, &foreign_macros)?))?;
        Ok(core)
    }

    fn survey(&self, text: &str) -> Result<(), PackError> {
        let opening = format!("pub mod {} {{\n", self.module);
        let marked = UseGraph::new(text)?.render_deprecated();
        let source = format!("{opening}{}}}\n", marked.text);
        let output = format!("--emit=metadata={}", self.entry.path().join(COMPILED).display());
        let compiler = self.compiler.with(["--crate-type=lib", "--crate-name", CRATE, &output]);
        let warnings = compiler.complaints(&source, &["deprecated"])?;
        if warnings.iter().any(|complaint| complaint.is_error) {
            compiler.require(&source)?;
        }
        let mention = |warning: &Complaint| {
            let at = marked.origin(warning.at.checked_sub(opening.len())?);
            Some((at, deprecated_in(&warning.message)?))
        };
        let mentions: Vec<Mention> = warnings.iter().filter_map(mention).collect();
        self.entry.write(SURVEY, serde_json::json!((text, mentions)).to_string()).map(drop)
    }

    /// The part that `own_code` reaches. In the file it stands between `preamble` and a brace.
    pub(super) fn prune_for(&self, own_code: &str, preamble: &str) -> Result<Pruned, PackError> {
        let named = self.named_by(own_code)?;
        let name = format!("pruned-{}.json", digest(&named));
        let earlier = fs::read(self.entry.path().join(&name)).unwrap_or_default();
        if let Ok((text, with_fewer_impls)) = serde_json::from_slice(&earlier) {
            let earlier = Pruned { text, with_fewer_impls, is_loose: false };
            if earlier.is_least_for(self.compiler, preamble)? {
                return Ok(earlier);
            }
        }

        let survey = self.entry.path().join(SURVEY);
        let (text, mentions): (String, Vec<Mention>) = fs::read(&survey)
            .and_then(|json| Ok(serde_json::from_slice(&json)?))
            .map_err(PackError::io(format!("read {}", survey.display())))?;
        let mut graph = UseGraph::new(&text)?;
        for (at, target) in mentions {
            graph.add_mention(Some(at), target);
        }
        for target in named {
            graph.add_mention(None, target);
        }
        let pruned = prune::prune(self.compiler, preamble, graph)?;
        if !pruned.is_loose {
            let saved = serde_json::json!((&pruned.text, &pruned.with_fewer_impls));
            self.entry.write(name, saved.to_string())?;
        }
        Ok(pruned)
    }

    fn named_by(&self, own_code: &str) -> Result<BTreeSet<FragmentId>, PackError> {
        let library = format!("--extern={CRATE}={}", self.entry.path().join(COMPILED).display());
        let source = format!("{own_code}\nuse {CRATE}::{};\n", self.module);
        let warnings = self.compiler.with([&*library]).complaints(&source, &["deprecated"])?;
        Ok(warnings.iter().filter_map(|warning| deprecated_in(&warning.message)).collect())
    }
}
