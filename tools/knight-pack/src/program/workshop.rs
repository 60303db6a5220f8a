//! The entry of the cache in which Cargo builds a program, and keeps its dependencies built.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Artifact, Package};
use walkdir::{DirEntry, WalkDir};

use super::lone::LoneFile;
use super::{Program, SavedLockFile, build_artifacts};
use crate::PackError;
use crate::cache::{Entry, digest, write_if_changed};

/// The place where one program is built. Others that share it wait until this is dropped.
pub(crate) struct Workshop<'a> {
    program: &'a Program,
    /// The package has its resolved `Cargo.lock` only while the workshop is open. Fields are dropped
    /// in order, so the old file is back before the entry is unlocked.
    _lock_file: SavedLockFile,
    pub(crate) entry: Entry,
}

impl Program {
    /// The workshop of a program that can be run.
    pub(crate) fn workshop(&self) -> Result<Workshop<'_>, PackError> {
        if self.is_solution() {
            let advice = "add one to run it, or paste what `knight pack rust` makes into LeetCode";
            return Err(PackError::Package(format!("the file has no `fn main`; {advice}")));
        }
        self.workshop_for_any_shape()
    }

    pub(crate) fn workshop_for_any_shape(&self) -> Result<Workshop<'_>, PackError> {
        let entry = match &self.lone {
            Some(file) => {
                let entry = LoneFile::lock_entry()?;
                file.write_manifest(&entry, "2021")?;
                entry
            }
            None => super::lock_entry_of(&self.metadata)?,
        };
        let lock_file = SavedLockFile::of(&self.metadata)?;
        write_if_changed(&lock_file.path, &self.resolved)?;
        let workshop = Workshop { program: self, _lock_file: lock_file, entry };
        workshop.forget_edited_packages()?;
        Ok(workshop)
    }
}

impl Workshop<'_> {
    /// `cargo SUBCOMMAND --quiet` for the program, with the workshop's target folder. For a lone
    /// file, [`Self::build_natively`] must come first.
    pub(crate) fn cargo(&self, subcommand: &str) -> Result<Command, PackError> {
        let mut command = self.program.cargo(subcommand);
        command.env("CARGO_TARGET_DIR", self.target()).env("CARGO_BUILD_BUILD_DIR", self.target());
        command.stdin(self.entry.shared_lock()?);
        Ok(command)
    }

    /// Runs `cargo check` or `cargo build` for this machine, which settles a lone file's edition.
    pub(crate) fn build_natively(
        &self,
        subcommand: &str,
        flags: &[&str],
    ) -> Result<Vec<Artifact>, PackError> {
        let build = || build_artifacts(self.cargo(subcommand)?.args(flags), &[]);
        match &self.program.lone {
            Some(file) => file.in_either_edition(&self.entry, build),
            None => build(),
        }
    }

    fn target(&self) -> PathBuf {
        self.entry.path().join("target")
    }

    /// Cargo goes by the dates of files, so it misses an edit that keeps an old date, and takes one
    /// lone file for another of the same name. We compare contents, and delete Cargo's records of
    /// each of the user's packages that differs from last time.
    fn forget_edited_packages(&self) -> Result<(), PackError> {
        let built: Vec<_> = WalkDir::new(self.target()).into_iter().flatten().collect();
        let is_users = |package: &&Package| {
            package.source.is_none()
                && !package.manifest_path.starts_with(self.entry.path().join("carried"))
        };
        for package in self.program.metadata.packages.iter().filter(is_users) {
            let sources = self.sources_of(package, &built);
            let contents: Vec<_> = sources.iter().map(|file| (file, fs::read(file).ok())).collect();
            let state = digest((contents, fs::read(&package.manifest_path).ok()));
            let record = Path::new("sources").join(digest((&package.name, &package.version)));
            // There is no telling what a build script reads.
            if package.targets.iter().any(cargo_metadata::Target::is_custom_build)
                || !fs::read_to_string(self.entry.path().join(&record)).is_ok_and(|it| it == state)
            {
                let is_its = |it: &&DirEntry| it.path().is_dir() && is_named(it, &package.name);
                for folder in built.iter().filter(is_its).map(DirEntry::path) {
                    fs::remove_dir_all(folder)
                        .map_err(PackError::io(format!("delete {}", folder.display())))?;
                }
                self.entry.write(record, state)?;
            }
        }
        Ok(())
    }

    /// The first file of each crate of `package`, and all that the compiler has read for them. It
    /// lists those in `CRATE-HASH.d`.
    fn sources_of(&self, package: &Package, built: &[DirEntry]) -> BTreeSet<PathBuf> {
        let root = self.program.metadata.workspace_root.as_std_path();
        let mut sources = BTreeSet::new();
        for target in &package.targets {
            sources.insert(target.src_path.clone().into());
            let name = target.name.replace('-', "_");
            let lists = built.iter().filter(|file| {
                file.path().extension().is_some_and(|it| it == "d") && is_named(file, &name)
            });
            for list in lists.flat_map(|file| fs::read_to_string(file.path())) {
                sources.extend(files_read(&list, root));
            }
        }
        sources
    }
}

/// The files in the compiler's `list` of what it read. Each is on a line that ends with a colon.
pub(crate) fn files_read(list: &str, root: &Path) -> Vec<PathBuf> {
    let files = list.lines().filter_map(|line| line.strip_suffix(':'));
    files.map(|file| root.join(file.replace("\\ ", " "))).collect()
}

/// Whether Cargo's file or folder is called `NAME` or `NAME-HASH`.
fn is_named(built: &DirEntry, name: &str) -> bool {
    let stem = built.path().file_stem().unwrap_or_default().to_string_lossy();
    stem == name || stem.rsplit_once('-').is_some_and(|it| it.0 == name && it.1.len() == 16)
}
