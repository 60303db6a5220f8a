//! Has Cargo check the package, and learns from that which crates its code can name.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use cargo_metadata::{Artifact, DependencyKind, PackageId, Target};
use tempfile::TempDir;

use crate::program::build_artifacts;
use crate::{PackError, Program};

/// A library that the binary can name.
pub(super) struct Dependency {
    /// Its name in the code, which `Cargo.toml` may have changed.
    pub(super) name: String,
    pub(super) package: String,
    /// Its `lib.rs`, wherever Cargo keeps it.
    pub(super) root: PathBuf,
    compiled: PathBuf,
}

impl Dependency {
    /// The flags with which rustc finds it, and the crates that it needs in turn.
    pub(super) fn flags(&self) -> [OsString; 2] {
        let folder = self.compiled.parent().unwrap_or(&self.compiled);
        let mut flags = [format!("--extern={}=", self.name).into(), "-Ldependency=".into()];
        flags.iter_mut().zip([&self.compiled, folder]).for_each(|(flag, path)| {
            OsString::push(flag, path);
        });
        flags
    }
}

pub(super) struct Dependencies {
    pub(super) core: Option<Dependency>,
    /// The package's own library.
    pub(super) library: Option<Dependency>,
    pub(super) others: Vec<Dependency>,
    /// The package's features that are on.
    pub(super) features: Vec<String>,
    /// Holds the compiled crates.
    _scratch: TempDir,
}

impl Dependencies {
    pub(super) fn of(program: &Program) -> Result<Self, PackError> {
        let scratch = tempfile::tempdir().map_err(PackError::io("make a temporary folder"))?;
        let mut cargo = program.cargo("check");
        // Nothing is left in the package. Whoever names a target folder gets its cache, though.
        if let Some(target) = program.temporary_target() {
            cargo.arg("--target-dir").arg(target);
        } else if env::var_os("CARGO_TARGET_DIR").is_none() {
            cargo.arg("--target-dir").arg(scratch.path());
        }
        let artifacts = build_artifacts(&mut cargo, &[])?;

        let own = &program.package.id;
        let library_of = |package: &PackageId, name: Option<&str>| {
            let mut built = artifacts.iter().filter(|built| built.package_id == *package);
            let Artifact { target, filenames, .. } = built.rfind(|one| is_library(&one.target))?;
            Some(Dependency {
                name: name.unwrap_or(&target.name).replace('-', "_"),
                package: program.metadata[package].name.to_string(),
                root: target.src_path.clone().into(),
                compiled: filenames.first()?.clone().into(),
            })
        };
        let mut others: Vec<Dependency> = (program.metadata.resolve.iter())
            .flat_map(|resolve| &resolve[own].deps)
            .filter(|edge| edge.dep_kinds.iter().any(|one| one.kind == DependencyKind::Normal))
            .filter_map(|edge| library_of(&edge.pkg, Some(&edge.name)))
            .collect();
        let core = others.iter().position(|dependency| dependency.package == "knight-core");
        let binary = artifacts.iter().rfind(|built| built.package_id == *own);
        Ok(Self {
            core: core.map(|index| others.remove(index)),
            library: library_of(own, None),
            others,
            features: binary.map(|binary| binary.features.clone()).unwrap_or_default(),
            _scratch: scratch,
        })
    }
}

fn is_library(target: &Target) -> bool {
    !target.is_bin() && !target.is_custom_build()
}
