//! Assembles the DOS program with rustc's own assembler.

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection};
use xshell::cmd;

use crate::workspace::Workspace;

/// Any x86 target with ELF objects would do. Nothing is linked.
const TARGET: &str = "x86_64-unknown-linux-gnu";

/// A .COM file is bare code, so it is the one section that `entry.s` fills.
pub fn assemble(workspace: &Workspace) -> Result<Vec<u8>> {
    let Workspace { shell, rustc, scratch, .. } = workspace;
    knight_pack::require_target(TARGET, &shell.current_dir())?;
    let source = shell.read_file("sub-tour8/entry.s")?;
    let path = scratch.join("entry.o");
    cmd!(shell, "{rustc} - --edition=2024 --crate-type=lib --emit=obj --target {TARGET} -o {path}")
        .stdin(format!("#![no_std] core::arch::global_asm!({source:?});"))
        .quiet()
        .run()?;
    let bytes = shell.read_binary_file(path)?;
    let file = object::File::parse(&bytes[..])?;
    let section = file.section_by_name(".dos").context("entry.s has no section .dos")?;
    ensure!(section.relocations().next().is_none(), "entry.s uses an address that needs a linker");
    Ok(section.data()?.to_vec())
}
