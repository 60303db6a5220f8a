//! Keeps a `cfg` in the user's own code from choosing other code than on x86-64 Linux.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Artifact;
use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::program::files_read;
use crate::{PackError, Program};

/// What holds on Linux and not for WebAssembly. The binary's own crate is told that it holds. Cargo
/// could tell the user's libraries only by telling every crate, and `libc` then fails to build.
const LINUX: [&str; 5] = [
    "unix",
    r#"target_family="unix""#,
    r#"target_os="linux""#,
    r#"target_arch="x86_64""#,
    r#"target_env="gnu""#,
];

/// The starts of the conditions that may differ whatever the compiler is told.
const UNMATCHABLE: [&str; 6] = [
    r#"target_family="wasm""#,
    r#"target_os="unknown""#,
    r#"target_arch="wasm64""#,
    r#"target_env="""#,
    "target_feature=",
    "panic=",
];

/// The compiler's flags for the binary's own crate.
pub(super) fn linux_flags() -> Vec<String> {
    let flags = LINUX.iter().map(|condition| format!("--cfg={condition}"));
    flags.chain(["--allow=explicit_builtin_cfgs_in_flags".to_owned()]).collect()
}

/// Refuses a condition that would differ. `checked` is what a native `cargo check` has made.
pub(super) fn check(program: &Program, checked: &[Artifact]) -> Result<(), PackError> {
    for artifact in checked {
        // The shim is replaced, and macros and build scripts run on this machine.
        let (package, target) = (&program.metadata[&artifact.package_id], &artifact.target);
        let is_left_out =
            package.name == crate::sko::SHIM || target.is_proc_macro() || target.is_custom_build();
        if package.source.is_some() || is_left_out {
            continue;
        }
        let differs = |condition: &str| {
            UNMATCHABLE.iter().any(|start| condition.starts_with(start))
                || !target.is_bin() && LINUX.contains(&condition)
        };
        for file in sources(artifact, program.metadata.workspace_root.as_ref())? {
            // A file that is included as data need not be Rust.
            let tokens = fs::read_to_string(&file).ok().and_then(|text| text.parse().ok());
            let conditions = conditions(tokens.unwrap_or_default(), false);
            if let Some((name, condition)) = conditions.iter().find(|(_, it)| differs(it)) {
                return Err(PackError::Unsupported(format!(
                    "{}:{}: cfg({condition}) may choose other code in a packed program than on \
                     Linux; keep only the code that is meant for the judge",
                    file.display(),
                    name.span().start().line
                )));
            }
        }
    }
    Ok(())
}

/// The files that the compiler read for `libNAME.rmeta`, which it lists in `NAME.d`.
fn sources(artifact: &Artifact, root: &Path) -> Result<Vec<PathBuf>, PackError> {
    let Some(made) = artifact.filenames.last() else { return Ok(Vec::new()) };
    let name = made.file_stem().unwrap_or_default();
    let list = made.with_file_name(format!("{}.d", name.strip_prefix("lib").unwrap_or(name)));
    let list = fs::read_to_string(&list).map_err(PackError::io(format!("read {list}")))?;
    Ok(files_read(&list, root))
}

/// Each `name` or `name="value"` that stands within a `cfg`, a `cfg_attr` or a macro like them.
fn conditions(tokens: TokenStream, is_within: bool) -> Vec<(Ident, String)> {
    let tokens = Vec::from_iter(tokens);
    let is_cfg = |name: &Ident| ["cfg", "cfg_attr", "cfg_select"].iter().any(|it| name == it);
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token, &tokens[index + 1..]) {
            (TokenTree::Group(group), _) => {
                let mut before = tokens[..index].iter().rev().take(2);
                let opens = before.any(|it| matches!(it, TokenTree::Ident(name) if is_cfg(name)));
                found.extend(conditions(group.stream(), is_within || opens));
            }
            (TokenTree::Ident(name), [TokenTree::Punct(_), TokenTree::Literal(value), ..])
                if is_within =>
            {
                found.push((name.clone(), format!("{name}={value}")));
            }
            (TokenTree::Ident(name), _) if is_within => {
                found.push((name.clone(), name.to_string()));
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_conditions_of_attributes_and_macros_and_nothing_else() {
        let source =
            r#"#[cfg(not(unix))] fn f(windows: u8) { m! { if cfg!(panic = "abort") {} } }"#;
        let found = super::conditions(source.parse().unwrap(), false);
        let found: Vec<_> = found.iter().map(|(_, condition)| &condition[..]).collect();
        assert_eq!(found, ["not", "unix", r#"panic="abort""#]);
    }
}
