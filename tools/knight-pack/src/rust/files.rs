//! Joins the files of a crate into one text, by the compiler's rules for finding them.

use std::fs;
use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::visit::{self, Visit};

use super::edits::Edits;
use super::syntax::{Tokens, extent, parse, words};
use crate::PackError;
use crate::program::folder_of;

/// A crate as one text.
pub(crate) struct Joined {
    pub(crate) text: String,
    /// The files that it was read from.
    pub(crate) sources: Vec<PathBuf>,
}

impl Joined {
    /// The names in its code. If it cannot be split into tokens, the words of its comments count too.
    pub(crate) fn names(&self) -> Vec<&str> {
        Tokens::of(&self.text)
            .map_or_else(|_| words(&self.text).collect(), |it| it.names().collect())
    }
}

/// The crate whose root is `file`, with each `mod name;` and `include!` replaced by what it loads.
///
/// A module is not indented, since that would change a string of several lines.
pub(crate) fn join(file: &Path) -> Result<Joined, PackError> {
    join_module(file, folder_of(file).to_owned())
}

/// The text as the compiler sees it: without a byte order mark or a `#!` line, and with plain LF.
fn read(file: &Path) -> Result<String, PackError> {
    let text = fs::read_to_string(file).map_err(unreadable(file))?.replace("\r\n", "\n");
    let text = text.trim_start_matches('\u{feff}');
    let is_script = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    Ok(if is_script { text.split_once('\n').unwrap_or_default().1 } else { text }.to_owned())
}

fn unreadable(file: &Path) -> impl FnOnce(std::io::Error) -> PackError {
    PackError::io(format!("read {}", file.display()))
}

fn join_module(file: &Path, modules: PathBuf) -> Result<Joined, PackError> {
    let text = read(file)?;
    let tree = parse(&text)
        .map_err(|error| PackError::Unsupported(format!("{}: {error}", file.display())))?;
    let paths = folder_of(file).to_owned();
    let (edits, sources) = (Edits::new(&text), vec![file.to_owned()]);
    let mut loader = ModuleLoader { edits, sources, modules, paths, failure: None };
    loader.visit_file(&tree);
    let mut edits = loader.failure.map_or(Ok(loader.edits), Err)?;
    let included = load_includes(&Tokens::of(&text)?, folder_of(file), &mut edits)?;
    Ok(Joined { text: edits.apply(), sources: [loader.sources, included].concat() })
}

struct ModuleLoader<'a> {
    edits: Edits<'a>,
    sources: Vec<PathBuf>,
    /// The folder in which `mod name;` is looked for.
    modules: PathBuf,
    /// The folder that `#[path]` starts from.
    paths: PathBuf,
    failure: Option<PackError>,
}

impl Visit<'_> for ModuleLoader<'_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let name = module.ident.unraw().to_string();
        let given = module.attrs.iter().find_map(|attribute| {
            Some((extent(attribute), self.paths.join(path_attribute(attribute)?)))
        });
        let folder = self.modules.join(&name);
        let Some(semicolon) = &module.semi else {
            let outer = (self.modules.clone(), self.paths.clone());
            self.modules = given.map_or(folder, |(_, path)| path);
            self.paths = self.modules.clone();
            visit::visit_item_mod(self, module);
            (self.modules, self.paths) = outer;
            return;
        };
        let named = self.modules.join(format!("{name}.rs"));
        let (file, folder) = match &given {
            Some((_, file)) => (file.clone(), folder_of(file).to_owned()),
            None if named.exists() => (named, folder),
            None => (folder.join("mod.rs"), folder),
        };
        // The crate builds, so a `cfg` switches off a module that has no file.
        if !file.exists() {
            return;
        }
        if let Some((attribute, _)) = given {
            self.edits.remove(attribute);
        }
        match join_module(&file, folder) {
            Ok(Joined { text, sources }) => {
                self.sources.extend(sources);
                self.edits.replace(extent(semicolon), format!(" {{\n{}\n}}", text.trim_end()));
            }
            Err(error) => self.failure = Some(error),
        }
    }
}

fn path_attribute(attribute: &syn::Attribute) -> Option<String> {
    let pair =
        attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("path"))?;
    match &pair.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

/// Replaces `include!`, `include_str!` and `include_bytes!` of a literal path, and returns the
/// files that they load.
fn load_includes(
    tokens: &Tokens,
    folder: &Path,
    edits: &mut Edits,
) -> Result<Vec<PathBuf>, PackError> {
    let mut sources = Vec::new();
    for first in tokens.indices() {
        let [name, bang, _, argument, close] = [0, 1, 2, 3, 4].map(|next| tokens.at(first + next));
        if !name.starts_with("include") || bang != "!" || !matches!(close, ")" | "]" | "}") {
            continue;
        }
        let Ok(path) = syn::parse_str::<syn::LitStr>(argument) else { continue };
        let file = folder.join(path.value());
        let mut last = first + 4;
        let contents = match name {
            _ if !file.exists() => continue,
            "include_str" => format!("{:?}", fs::read_to_string(&file).map_err(unreadable(&file))?),
            "include_bytes" => {
                format!("b\"{}\"", fs::read(&file).map_err(unreadable(&file))?.escape_ascii())
            }
            "include" if parse(&read(&file)?).is_ok() => {
                last += usize::from(tokens.at(last + 1) == ";");
                let items = join(&file)?;
                sources.extend(items.sources);
                items.text
            }
            "include" => format!("{{\n{}\n}}", read(&file)?.trim_end()),
            _ => continue,
        };
        let prefix = if tokens.before(first, 1) == "::" { 2 } else { 0 };
        edits.replace(tokens.spanning(first.saturating_sub(prefix), last), contents);
        sources.push(file);
    }
    Ok(sources)
}
