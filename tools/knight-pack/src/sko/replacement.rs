//! Has Cargo build `shim.rs` in place of sko-lib-shim.
//!
//! Cargo's setting `paths` does that wherever the shim comes from, and leaves no trace in the
//! manifest or the lock file. It asks that the replacement declare the same dependencies.

use cargo_metadata::{Dependency, DependencyKind, Package};
use serde_json::json;

use crate::cache::Entry;
use crate::{PackError, Program};

pub(crate) const SHIM: &str = "sko-lib-shim";

/// Writes the replacement to `entry`, and gives Cargo's setting, if the workspace has the shim.
pub(crate) fn replace_shim(program: &Program, entry: &Entry) -> Result<Option<String>, PackError> {
    let mut packages = program.metadata.packages.iter();
    let Some(shim) = packages.find(|package| package.name == SHIM) else { return Ok(None) };
    entry.write("shim/Cargo.toml", manifest(shim))?;
    entry.write("shim/lib.rs", include_str!("shim.rs"))?;
    Ok(Some(format!("paths = [{}]", json!(entry.path().join("shim").to_string_lossy()))))
}

/// JSON's strings and arrays are TOML's too.
fn manifest(shim: &Package) -> String {
    let dependencies: String = shim.dependencies.iter().map(|it| declaration(it, shim)).collect();
    let features =
        shim.features.iter().map(|(name, parts)| format!("'{name}' = {}\n", json!(parts)));
    format!(
        "[package]\nname = '{SHIM}'\nversion = '{}'\nedition = '2024'\n\
         [lib]\npath = 'lib.rs'\n[workspace]\n[features]\n{}{dependencies}",
        shim.version,
        features.collect::<String>()
    )
}

fn declaration(dependency: &Dependency, shim: &Package) -> String {
    let Dependency { name, req, optional, uses_default_features, features, .. } = dependency;
    let platform =
        dependency.target.as_ref().map(|it| format!("target.{}.", json!(it.to_string())));
    let table = match dependency.kind {
        DependencyKind::Development => "dev-dependencies",
        DependencyKind::Build => "build-dependencies",
        _ => "dependencies",
    };
    format!(
        "[{}{table}.{name}]\nversion = '{req}'\noptional = {optional}\n\
         default-features = {uses_default_features}\nfeatures = {}\n{}\n",
        platform.unwrap_or_default(),
        json!(features),
        origin(dependency, shim)
    )
}

/// Where the dependency comes from, unless that is the default registry.
fn origin(dependency: &Dependency, shim: &Package) -> String {
    let source = dependency.source.as_ref().or(shim.source.as_ref()).map_or("", |it| &it.repr);
    // Cargo writes `git+URL?branch=NAME#COMMIT`, where the last two parts may be missing.
    let git = source.strip_prefix("git+").and_then(|source| source.split('#').next());
    match (git, &dependency.path) {
        (Some(git), _) => match git
            .split_once('?')
            .and_then(|(url, it)| Some((url, it.split_once('=')?)))
        {
            Some((url, (key, value))) => format!("git = {}\n{key} = {}", json!(url), json!(value)),
            None => format!("git = {}", json!(git)),
        },
        (None, Some(path)) => format!("path = {}", json!(path)),
        (None, None) => String::new(),
    }
}
