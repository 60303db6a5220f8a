//! Finds a package and its binary, and leaves the package as it was found.

mod cargo;
mod lone;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Metadata, MetadataCommand, Package, Target};

use crate::PackError;
use crate::packed::is_generated;
pub(crate) use cargo::{build_artifacts, cargo_in, run_build};
use lone::LonePackage;

/// One binary of a Cargo package, or a lone `.rs` file.
#[derive(Debug)]
pub struct Program {
    /// The whole workspace, with its dependencies resolved.
    pub(crate) metadata: Metadata,
    pub(crate) package: Package,
    pub(crate) binary: Target,
    _lock_file: SavedLockFile,
    lone: Option<LonePackage>,
}

impl Program {
    /// The binary `name` of the package at `path`, which is its folder or its `Cargo.toml`.
    /// Without a name, it is the one that `cargo run` would choose.
    ///
    /// `path` may also be a `.rs` file. That gets a temporary package, in which it can use copies of
    /// knight-core and sko-lib-shim that this crate carries.
    ///
    /// Cargo may have to write `Cargo.lock`. That is undone when the program is dropped.
    ///
    /// # Errors
    ///
    /// If there is no such package or binary, Cargo cannot resolve its dependencies, or a lone file
    /// does not build.
    pub fn find(path: &Path, name: Option<&str>) -> Result<Self, PackError> {
        let is_lone = path.extension().is_some_and(|ending| ending == "rs") && !path.is_dir();
        if is_lone && name.is_some() {
            let path = path.display();
            return Err(PackError::Package(format!("{path} is one program, so leave out --bin")));
        }
        let lone = is_lone.then(|| LonePackage::around(path)).transpose()?;
        let manifest = lone.as_ref().map_or_else(|| manifest_at(path), |it| Ok(it.manifest()))?;
        let folder = folder_of(&manifest, lone.as_ref());
        let workspace = read_metadata(folder, &manifest, &["--no-deps"])?;
        let package = package_of(&workspace, &manifest)?.clone();
        let binary = binary_of(&package, name)?.clone();
        let lock_file = SavedLockFile::new(workspace.workspace_root.join("Cargo.lock").into());
        // These may turn on optional dependencies.
        let features = binary.required_features.join(",");
        let metadata = read_metadata(folder, &manifest, &["--features", &features])?;
        Ok(Self { metadata, package, binary, _lock_file: lock_file, lone })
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

    /// The folder of the package or the lone file. Tools run there, so that its toolchain and
    /// settings apply.
    pub(crate) fn folder(&self) -> &Path {
        folder_of(self.package.manifest_path.as_std_path(), self.lone.as_ref())
    }

    /// The target folder of a lone file's package, in which it has been checked.
    pub(crate) fn temporary_target(&self) -> Option<PathBuf> {
        self.lone.as_ref().map(LonePackage::target_folder)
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

fn folder_of<'a>(manifest: &'a Path, lone: Option<&'a LonePackage>) -> &'a Path {
    lone.map_or_else(|| manifest.parent().unwrap_or(manifest), LonePackage::folder)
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
#[derive(Debug)]
struct SavedLockFile {
    path: PathBuf,
    existed: bool,
    contents: Option<Vec<u8>>,
}

impl SavedLockFile {
    fn new(path: PathBuf) -> Self {
        Self { existed: path.exists(), contents: fs::read(&path).ok(), path }
    }
}

impl Drop for SavedLockFile {
    fn drop(&mut self) {
        // If this fails, what stays behind is the file that `cargo build` would have written.
        if !self.existed {
            let _ = fs::remove_file(&self.path);
        } else if let Some(contents) = &self.contents
            && fs::read(&self.path).ok().as_ref() != Some(contents)
        {
            let _ = fs::write(&self.path, contents);
        }
    }
}
