//! Has Cargo check the package, and learns from that which crates its code can name.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::PathBuf;

use cargo_metadata::{Artifact, DependencyKind, Edition, PackageId};

use crate::program::Workshop;
use crate::sko::SHIM;
use crate::{PackError, Program};

/// How a crate gets into the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It belongs to the user's workspace, and goes in whole.
    Own,
    /// It is knight-core, and the part that is reached goes in.
    Core,
    /// It stays out, so the judge must have it.
    Foreign,
}

/// The binary, or a library that it is built from.
pub(super) struct Crate {
    pub(super) role: Role,
    pub(super) package: String,
    /// The name that it gives itself.
    pub(super) name: String,
    /// Its `lib.rs` or `main.rs`, wherever Cargo keeps it.
    pub(super) root: PathBuf,
    /// Those of its features that are on.
    pub(super) features: Vec<String>,
    /// The libraries that its code can name, by that name, which its `Cargo.toml` may have chosen.
    pub(super) uses: BTreeMap<String, PackageId>,
    compiled: Option<PathBuf>,
}

pub(super) struct Dependencies {
    pub(super) binary: Crate,
    pub(super) libraries: BTreeMap<PackageId, Crate>,
    pub(super) edition: &'static str,
}

impl Dependencies {
    pub(super) fn of(program: &Program, workshop: &Workshop) -> Result<Self, PackError> {
        let mut artifacts = workshop.build_natively("check", &[])?;
        artifacts.retain(|built| !built.target.is_custom_build());
        let (binaries, libraries): (Vec<_>, Vec<_>) =
            artifacts.iter().partition(|built| built.target.is_bin());

        let Some(binary) = binaries.last() else {
            return Err(PackError::Package(format!("Cargo made no program {}", program.name())));
        };
        let edition = if binary.target.edition >= Edition::E2024 { "2024" } else { "2021" };
        let mut binary = Crate { role: Role::Own, ..Crate::of(binary, program, &libraries) };
        let libraries: BTreeMap<_, _> = (libraries.iter())
            .map(|built| (built.package_id.clone(), Crate::of(built, program, &libraries)))
            .collect();
        let own = libraries.get_key_value(&program.package.id);
        binary.uses.extend(own.map(|(id, library)| (library.name.clone(), id.clone())));
        Ok(Self { binary, libraries, edition })
    }

    /// The flags with which rustc finds these libraries by these names, and all that they need.
    pub(super) fn flags(&self, named: &BTreeMap<&str, &PackageId>) -> Vec<OsString> {
        let flag = |start: &str, path| OsString::from_iter([start.as_ref(), path]);
        let files = self.libraries.values().flat_map(|library| &library.compiled);
        // Cargo may give each crate a folder of its own.
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        let folders = folders.into_iter().map(|folder| flag("-Ldependency=", folder.as_os_str()));
        let crates = named.iter().filter_map(|(name, &id)| {
            let file = self.libraries[id].compiled.as_ref()?;
            Some(flag(&format!("--extern={name}="), file.as_os_str()))
        });
        folders.chain(crates).collect()
    }
}

impl Crate {
    fn of(built: &Artifact, program: &Program, libraries: &[&Artifact]) -> Self {
        let (id, metadata) = (&built.package_id, &program.metadata);
        let package = metadata.packages.iter().find(|package| package.id == *id);
        let package = package.map_or(&built.target.name, |package| &package.name).clone();
        let role = match &*package {
            "knight-core" => Role::Core,
            SHIM => Role::Foreign,
            _ if metadata.workspace_members.contains(id) && !built.target.is_proc_macro() => {
                Role::Own
            }
            _ => Role::Foreign,
        };
        let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let uses = (nodes.filter(|node| node.id == *id).flat_map(|node| &node.deps))
            .filter(|edge| edge.dep_kinds.iter().any(|one| one.kind == DependencyKind::Normal))
            .filter(|edge| libraries.iter().any(|library| library.package_id == edge.pkg))
            .map(|edge| (edge.name.clone(), edge.pkg.clone()));
        Self {
            role,
            package,
            name: built.target.name.replace('-', "_"),
            root: built.target.src_path.clone().into(),
            features: built.features.clone(),
            uses: uses.collect(),
            compiled: built.filenames.first().map(PathBuf::from),
        }
    }
}
