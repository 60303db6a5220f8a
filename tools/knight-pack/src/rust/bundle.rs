//! The user's part of the file: the binary, and below it each library of theirs that it uses.

use std::collections::BTreeMap;
use std::fmt::Write;

use cargo_metadata::PackageId;

use super::dependencies::{Crate, Dependencies, Role};
use super::own_code::{self, OwnCode, Placement};
use super::syntax::words;
use super::{files, own_library};
use crate::PackError;

pub(super) struct Bundle<'a> {
    pub(super) text: String,
    /// The knight-core that the text uses, and the module in which it expects that.
    pub(super) core: Option<(&'a Crate, String)>,
    /// The other crates that it uses, by the names that it has for them.
    pub(super) foreign: BTreeMap<&'a str, &'a PackageId>,
}

pub(super) fn bundle(dependencies: &Dependencies) -> Result<Bundle<'_>, PackError> {
    let Dependencies { binary, libraries, .. } = dependencies;
    let main = format!("{}\n", files::join(&binary.root)?.text.trim_end());
    let modules = name_modules(dependencies, &main);
    let (mut texts, mut macros) = (BTreeMap::new(), BTreeMap::new());
    for (id, library) in libraries.iter().filter(|(_, library)| library.role == Role::Own) {
        let text = own_library::qualify_inner_macros(&files::join(&library.root)?.text)?;
        let text = own_library::protect_std_macros(&text, &main)?;
        macros.insert(id, own_library::exported_macros(&text)?);
        texts.insert(id, text);
    }
    let all_macros: Vec<String> = macros.values().flatten().cloned().collect();

    let mut bundle = Bundle { text: String::new(), core: None, foreign: BTreeMap::new() };
    let mut waiting = vec![(binary, None, main)];
    while let Some((user, module, text)) = waiting.pop() {
        let exports = |name: &str| macros.get(user.uses.get(name)?);
        let text = own_library::qualify_macro_use(&text, exports)?;
        let bundled =
            user.uses.iter().filter_map(|(name, id)| Some((&**name, &**modules.get(id)?)));
        let (bundled, features) = (bundled.collect(), &user.features);
        let placement = Placement { module, bundled, features, macros: &all_macros };
        let OwnCode { text, mentions } = own_code::adapt(&text, &placement)?;
        if let Some(module) = module {
            // Other binaries may use what this one does not.
            let body = text.trim_end();
            let _ = write!(bundle.text, "\n#[allow(unused)]\nmod {module} {{\n{body}\n}}\n");
        } else {
            bundle.text = text;
        }
        for (name, id) in user.uses.iter().filter(|(name, _)| mentions.contains(*name)) {
            match (&libraries[id], modules.get(id)) {
                (_, None) => _ = bundle.foreign.insert(name, id),
                (core @ Crate { role: Role::Core, .. }, Some(module)) => {
                    bundle.core = Some((core, module.clone()));
                }
                // The text is taken out of the map, so a library goes in only once.
                (library, Some(module)) => {
                    waiting.extend(texts.remove(id).map(|text| (library, Some(&**module), text)));
                }
            }
        }
    }
    Ok(bundle)
}

/// The module of the file's root that each library would become. It has the name that the binary
/// knows it by, or else one that the binary's text `main` does not hold.
///
/// The file has room for one knight-core, so any second copy of that gets no module.
fn name_modules<'a>(dependencies: &'a Dependencies, main: &str) -> BTreeMap<&'a PackageId, String> {
    let Dependencies { binary, libraries, .. } = dependencies;
    let direct = binary.uses.iter().map(|(name, id)| (id, Some(name)));
    let mut modules: BTreeMap<&PackageId, String> = BTreeMap::new();
    for (id, given) in direct.chain(libraries.keys().map(|id| (id, None))) {
        let is_wanted = match libraries[id].role {
            Role::Own => !modules.contains_key(id),
            Role::Core => modules.keys().all(|&other| libraries[other].role != Role::Core),
            Role::Foreign => false,
        };
        if is_wanted {
            let mut name = given.unwrap_or(&libraries[id].name).clone();
            let taken = || words(main).chain(modules.values().map(String::as_str));
            while given.is_none() && taken().any(|word| word == name) {
                name.push('_');
            }
            modules.insert(id, name);
        }
    }
    modules
}
