//! Finds a package and its binary, and leaves the package as it was found.

mod cargo;
mod lone;
pub(crate) mod solution;
mod workshop;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Metadata, MetadataCommand, Package, Target};

use crate::PackError;
use crate::cache::{Entry, write_if_changed};
use crate::packed::is_generated;
pub(crate) use cargo::{build_artifacts, cargo_in, run_build};
use lone::LoneFile;
pub(crate) use workshop::{Workshop, files_read};

/// One binary of a Cargo package, or a lone `.rs` file.
#[derive(Debug)]
pub struct Program {
    /// The whole workspace, with its dependencies resolved.
    pub(crate) metadata: Metadata,
    pub(crate) package: Package,
    pub(crate) binary: Target,
    /// The `Cargo.lock` that goes with the metadata.
    resolved: Vec<u8>,
    lone: Option<LoneFile>,
}

impl Program {
    /// The binary `name` of the package at `path`, which is its folder or its `Cargo.toml`.
    /// Without a name, it is the one that `cargo run` would choose.
    ///
    /// `path` may also be a `.rs` file. That can use proconio, itertools, and the copies of
    /// knight-core and sko-lib-shim that this crate carries.
    ///
    /// Builds are kept in the user's cache folder, or in the one that `KNIGHT_CACHE` names. If Cargo
    /// has to write the package's `Cargo.lock`, that is undone as soon as Cargo ends.
    ///
    /// # Errors
    ///
    /// If there is no such package or binary, or Cargo cannot resolve its dependencies.
    pub fn find(path: &Path, name: Option<&str>) -> Result<Self, PackError> {
        let is_lone = path.extension().is_some_and(|ending| ending == "rs") && !path.is_dir();
        if is_lone && name.is_some() {
            let path = path.display();
            return Err(PackError::Package(format!("{path} is one program, so leave out --bin")));
        }
        if is_lone {
            let (file, entry) = (LoneFile::read(path)?, LoneFile::lock_entry()?);
            let manifest = file.write_manifest(&entry, "2021")?;
            let (metadata, resolved) = resolve(folder_of(&file.path), &manifest, "")?;
            let package = package_of(&metadata, &manifest)?.clone();
            let binary = binary_of(&package, None)?.clone();
            return Ok(Self { metadata, package, binary, resolved, lone: Some(file) });
        }
        let manifest = manifest_at(path)?;
        let workspace = read_metadata(folder_of(&manifest), &manifest, &["--no-deps"])?;
        let package = package_of(&workspace, &manifest)?.clone();
        let binary = binary_of(&package, name)?.clone();
        let _entry = lock_entry_of(&workspace)?;
        let _lock_file = SavedLockFile::of(&workspace)?;
        // These may turn on optional dependencies.
        let features = binary.required_features.join(",");
        let (metadata, resolved) = resolve(folder_of(&manifest), &manifest, &features)?;
        Ok(Self { metadata, package, binary, resolved, lone: None })
    }

    /// The binary's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.binary.name
    }

    /// Whether writing to `file` would destroy a part of this package, or of one that it names by
    /// path: a manifest, the lock file, or a source. An earlier packed file is none of those,
    /// unless it is the program itself.
    #[doc(hidden)]
    #[must_use]
    pub fn is_made_from(&self, file: &Path) -> bool {
        let Ok(file) = fs::canonicalize(file) else { return false };
        if let Some(lone) = &self.lone {
            return lone.sources.iter().flat_map(fs::canonicalize).any(|source| source == file);
        }
        if fs::canonicalize(&self.binary.src_path).is_ok_and(|main| main == file) {
            return true;
        }
        let root = &self.metadata.workspace_root;
        let mut inputs = vec![root.join("Cargo.toml"), root.join("Cargo.lock")];
        for package in self.metadata.packages.iter().filter(|package| package.source.is_none()) {
            inputs.push(package.manifest_path.clone());
            for target in &package.targets {
                // A crate's modules lie in the folder of its first file. A build script's folder
                // is the whole package, where a packed file may well be wanted.
                let folder = target.src_path.parent().filter(|_| !target.is_custom_build());
                inputs.push(folder.unwrap_or(&target.src_path).to_owned());
            }
        }
        let mut inputs = inputs.iter().flat_map(fs::canonicalize);
        file.is_file() && inputs.any(|input| file.starts_with(input)) && !is_generated(&file)
    }

    /// Whether it is a lone file in LeetCode's shape, which has no `main` of its own.
    pub(crate) fn is_solution(&self) -> bool {
        self.lone.as_ref().is_some_and(|file| file.solution.is_some())
    }

    /// The folder of the package or the lone file. Tools run there, so that its toolchain and
    /// settings apply.
    pub(crate) fn folder(&self) -> &Path {
        folder_of(self.lone.as_ref().map_or(self.package.manifest_path.as_ref(), |it| &it.path))
    }

    /// `cargo SUBCOMMAND --quiet` for this binary. The caller chooses the target folder.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo_in(self.folder());
        cargo.args([subcommand, "--quiet", "--bin", self.name()]);
        cargo.arg("--manifest-path").arg(&self.package.manifest_path);
        cargo.args(["--features", &self.binary.required_features.join(",")]);
        cargo
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The cache's entry for a workspace. Its lock also keeps two commands
/// from changing the workspace's `Cargo.lock` at once.
fn lock_entry_of(workspace: &Metadata) -> Result<Entry, PackError> {
    Entry::lock("package", &workspace.workspace_root)
}

/// The whole graph of dependencies, and its `Cargo.lock`. The network is used only if the crates on
/// this machine do not suffice.
fn resolve(
    folder: &Path,
    manifest: &Path,
    features: &str,
) -> Result<(Metadata, Vec<u8>), PackError> {
    let metadata = read_metadata(folder, manifest, &["--features", features, "--offline"])
        .or_else(|_| read_metadata(folder, manifest, &["--features", features]))?;
    let lock_file = metadata.workspace_root.join("Cargo.lock");
    Ok((metadata, fs::read(&lock_file).map_err(PackError::io(format!("read {lock_file}")))?))
}

fn manifest_at(path: &Path) -> Result<PathBuf, PackError> {
    let manifest = if path.is_dir() { path.join("Cargo.toml") } else { path.to_owned() };
    if !manifest.is_file() || !manifest.ends_with("Cargo.toml") {
        return Err(PackError::Package(format!(
            "{} is not a Cargo package: give the folder that holds its Cargo.toml, or a .rs file",
            path.display()
        )));
    }
    std::path::absolute(&manifest).map_err(PackError::io(format!("find {}", manifest.display())))
}

fn read_metadata(folder: &Path, manifest: &Path, options: &[&str]) -> Result<Metadata, PackError> {
    let mut cargo = MetadataCommand::new().manifest_path(manifest).cargo_command();
    cargo.current_dir(folder).args(options);
    MetadataCommand::parse(String::from_utf8_lossy(&run_build(&mut cargo)?))
        .map_err(|error| PackError::Package(error.to_string()))
}

fn package_of<'a>(workspace: &'a Metadata, manifest: &Path) -> Result<&'a Package, PackError> {
    let wanted = fs::canonicalize(manifest).ok();
    let is_wanted = |package: &&Package| fs::canonicalize(&package.manifest_path).ok() == wanted;
    workspace.packages.iter().find(is_wanted).ok_or_else(|| {
        let members: Vec<_> = workspace.packages.iter().map(|member| &member.name[..]).collect();
        PackError::Package(format!(
            "{} is a workspace; give the folder of one of its packages: {}",
            manifest.display(),
            members.join(", ")
        ))
    })
}

fn binary_of<'a>(package: &'a Package, name: Option<&str>) -> Result<&'a Target, PackError> {
    let binaries: Vec<_> = package.targets.iter().filter(|target| target.is_bin()).collect();
    let names = binaries.iter().map(|binary| &binary.name[..]).collect::<Vec<_>>().join(", ");
    let refuse = |cause| PackError::Package(format!("the package {} has {cause}", package.name));
    match (name.or(package.default_run.as_deref()), &binaries[..]) {
        (_, []) => Err(refuse("no binary".to_owned())),
        (None, [only]) => Ok(only),
        (None, _) => Err(refuse(format!("several binaries; choose one with --bin: {names}"))),
        (Some(name), _) => (binaries.iter().copied().find(|binary| binary.name == name))
            .ok_or_else(|| refuse(format!("no binary '{name}', only: {names}"))),
    }
}

/// Puts `Cargo.lock` back when dropped. Stable Cargo cannot keep a lock file anywhere else.
struct SavedLockFile {
    path: PathBuf,
    /// This is `None` if the workspace had no such file.
    contents: Option<Vec<u8>>,
}

impl SavedLockFile {
    fn of(workspace: &Metadata) -> Result<Self, PackError> {
        let path = workspace.workspace_root.join("Cargo.lock");
        let contents = path.exists().then(|| fs::read(&path)).transpose();
        Ok(Self {
            contents: contents.map_err(PackError::io(format!("read {path}")))?,
            path: path.into(),
        })
    }
}

impl Drop for SavedLockFile {
    fn drop(&mut self) {
        // If this fails, what stays behind is the file that `cargo build` would have written.
        match &self.contents {
            Some(contents) => _ = write_if_changed(&self.path, contents),
            None => _ = fs::remove_file(&self.path),
        }
    }
}
