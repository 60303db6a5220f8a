//! Finds a package and its binary, and leaves the package as it was found.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package, Target};

use crate::PackError;
use crate::packed::is_generated;

/// One binary of a Cargo package.
#[derive(Debug)]
pub struct Program {
    /// The whole workspace, with its dependencies resolved.
    pub(crate) metadata: Metadata,
    pub(crate) package: Package,
    pub(crate) binary: Target,
    _lock_file: SavedLockFile,
}

impl Program {
    /// The binary `name` of the package at `path`, which is its folder or its `Cargo.toml`.
    /// Without a name, it is the one that `cargo run` would choose.
    ///
    /// Cargo may have to write `Cargo.lock`. That is undone when the program is dropped.
    ///
    /// # Errors
    ///
    /// If there is no such package or binary, or Cargo cannot resolve its dependencies.
    pub fn find(path: &Path, name: Option<&str>) -> Result<Self, PackError> {
        let manifest = manifest_at(path)?;
        let workspace = read_metadata(&manifest, &["--no-deps"])?;
        let package = package_of(&workspace, &manifest)?.clone();
        let binary = binary_of(&package, name)?.clone();
        let lock_file = SavedLockFile::new(workspace.workspace_root.join("Cargo.lock").into());
        let metadata = read_metadata(&manifest, &[])?;
        Ok(Self { metadata, package, binary, _lock_file: lock_file })
    }

    /// The binary's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.binary.name
    }

    /// Whether writing to `file` would destroy a part of this package, or of one that it names by
    /// path: a manifest, the lock file, or a source. An earlier packed file is none of those.
    #[doc(hidden)]
    #[must_use]
    pub fn is_made_from(&self, file: &Path) -> bool {
        let Ok(file) = fs::canonicalize(file) else { return false };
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

    /// The package's folder. Tools run there, so that its toolchain and settings apply.
    pub(crate) fn folder(&self) -> &Path {
        let manifest = self.package.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    /// `cargo SUBCOMMAND --quiet` for this binary. The caller chooses the target folder.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(self.folder()).args([subcommand, "--quiet", "--bin", self.name()]);
        cargo.arg("--manifest-path").arg(&self.package.manifest_path);
        cargo.args(["--features", &self.binary.required_features.join(",")]);
        cargo
    }
}

/// Runs Cargo or rustc and returns its stdout. A failure keeps the tool's own message.
pub(crate) fn run_build(command: &mut Command) -> Result<Vec<u8>, PackError> {
    let tool = command.get_program().display().to_string();
    let output = command.output().map_err(PackError::io(format!("run {tool}")))?;
    if !output.status.success() {
        return Err(PackError::Build(String::from_utf8_lossy(&output.stderr).trim_end().into()));
    }
    Ok(output.stdout)
}

/// Runs a Cargo command that builds, and returns what it made, in order. `rustc_flags` are for
/// `cargo rustc`.
pub(crate) fn build_artifacts(
    cargo: &mut Command,
    rustc_flags: &[&str],
) -> Result<Vec<Artifact>, PackError> {
    cargo.arg("--message-format=json-render-diagnostics");
    if !rustc_flags.is_empty() {
        cargo.arg("--").args(rustc_flags);
    }
    let messages = run_build(cargo)?;
    let artifacts = Message::parse_stream(&messages[..]).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    Ok(artifacts.collect())
}

fn manifest_at(path: &Path) -> Result<PathBuf, PackError> {
    let manifest = if path.is_dir() { path.join("Cargo.toml") } else { path.to_owned() };
    if !manifest.is_file() || !manifest.ends_with("Cargo.toml") {
        return Err(PackError::Package(format!(
            "{} is not a Cargo package: give the folder that holds its Cargo.toml",
            path.display()
        )));
    }
    std::path::absolute(&manifest).map_err(PackError::io(format!("find {}", manifest.display())))
}

fn read_metadata(manifest: &Path, options: &[&str]) -> Result<Metadata, PackError> {
    let mut cargo = MetadataCommand::new().cargo_command();
    cargo.current_dir(manifest.parent().unwrap_or(manifest)).args(options);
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
