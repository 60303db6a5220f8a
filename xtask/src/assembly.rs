//! Turns rustc's assembly listing into a short one that an assembler from 2016 takes.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Result, bail};
use regex::{Captures, Regex};

/// Directives that only describe the code to linkers, debuggers and unwinders.
const DROPPED: [&str; 10] = [
    ".cfi_",
    ".file",
    ".globl",
    ".hidden",
    ".ident",
    ".loc",
    ".prefalign",
    ".size",
    ".type",
    ".weak",
];
/// Sections that only they read.
const DROPPED_SECTIONS: [&str; 5] =
    [".debug", ".eh_frame", ".gcc_except_table", ".note", ".data.DW.ref"];
/// Directives whose operands are numbers and symbols.
const KEPT: [&str; 6] = [".byte", ".long", ".p2align", ".quad", ".short", ".zero"];
/// Directives whose operand is a string, in which nothing may change.
const STRINGS: [&str; 2] = [".ascii", ".asciz"];
/// All that the code may ask of the judge's C library. None of it does I/O.
const IMPORTS: [&str; 9] =
    ["abort", "bcmp", "calloc", "free", "malloc", "memcmp", "memcpy", "memmove", "memset"];

/// The code and data of `listing`, with every symbol but `entry_point` renamed. It starts in
/// `.text`. Anything unknown is an error, since a judge would only say "compilation error".
pub fn shrink(listing: &str, entry_point: &str) -> Result<String> {
    let lines = essential_lines(listing)?;
    let labels = lines.iter().filter_map(|line| line.strip_suffix(':'));
    // No C library or C++ compiler names a symbol with a capital letter and hex digits.
    let mut names: HashMap<&str, String> =
        labels.enumerate().map(|(index, label)| (label, format!("K{index:x}"))).collect();
    if names.remove(entry_point).is_none() {
        bail!("the assembly does not define {entry_point}");
    }
    // Registers, numbers and relocation kinds match too, so that no part of one passes for a symbol.
    let token = Regex::new(r"[%@]?[\w.][\w.$]*")?;
    let mut unknown = None;
    let mut code = String::new();
    for line in &lines {
        let (head, operands) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let operands = operands.trim_start();
        if let Some(label) = line.strip_suffix(':') {
            write!(code, "{}:", names.get(label).map_or(label, String::as_str))?;
        } else if operands.is_empty() {
            writeln!(code, "{head}")?;
        } else if STRINGS.contains(&head) || head == ".section" {
            writeln!(code, "{head} {operands}")?;
        } else {
            let renamed = token.replace_all(operands, |found: &Captures| {
                let name = &found[0];
                let is_symbol = name
                    .starts_with(|first: char| first.is_ascii_alphabetic() || "._".contains(first));
                names.get(name).cloned().unwrap_or_else(|| {
                    if is_symbol && !IMPORTS.contains(&name) {
                        unknown = Some(name.to_owned());
                    }
                    name.to_owned()
                })
            });
            writeln!(code, "{head} {}", renamed.replace(", ", ","))?;
        }
    }
    match unknown {
        Some(symbol) => bail!("the assembly needs {symbol}, which a judge may not have"),
        None => Ok(code),
    }
}

/// The labels, instructions and data, with each run of like sections merged into one.
fn essential_lines(listing: &str) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut written = ".text";
    let mut section = Some(".text");
    for line in
        listing.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (head, operands) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if head == ".section" || head == ".text" {
            section = merged_section(if head == ".text" { head } else { operands })?;
        } else if let Some(section) = section
            && !DROPPED.iter().any(|dropped| head.starts_with(dropped))
            && !head.starts_with(".Lfunc_")
        {
            let is_directive = head.starts_with('.') && !head.ends_with(':');
            if is_directive && !KEPT.contains(&head) && !STRINGS.contains(&head) {
                bail!("the assembly has a directive that an old assembler may not know: {line}");
            }
            if std::mem::replace(&mut written, section) != section {
                lines.push(section.to_owned());
            }
            // Joined to its instruction, a prefix is not taken for one with a symbol as operand.
            lines.push(if head == "rep" {
                format!("rep;{}", operands.trim_start())
            } else {
                line.to_owned()
            });
        }
    }
    Ok(lines)
}

/// The plain section that stands in for one of rustc's, or `None` if it is not needed.
fn merged_section(operands: &str) -> Result<Option<&'static str>> {
    let name = operands.trim_start().trim_start_matches('"');
    Ok(match name {
        _ if DROPPED_SECTIONS.iter().any(|dropped| name.starts_with(dropped)) => None,
        _ if name.starts_with(".text") => Some(".text"),
        _ if name.starts_with(".rodata") => Some(".section .rodata"),
        // Tables of addresses must be writable while a position-independent program loads.
        _ if name.starts_with(".data") || name.starts_with(".bss") => Some(".data"),
        _ => bail!("the assembly has an unknown section: {name}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str = "\t.file\t\"glue\"
\t.section\t.text.start,\"ax\",@progbits
\t.globl\tstart
start:
\t.cfi_startproc
\tleaq\t.Lanon.1+4(%rip), %rax
\trep\t\tbsfl\t%edi, %eax
.LBB0_1:
\tcallq\t*malloc@GOTPCREL(%rip)
\tjmp\t.LBB0_1
\t.section\t.debug_str,\"MS\",@progbits,1
\t.asciz\t\"dropped\"
\t.section\t.rodata..Lanon.1,\"a\",@progbits
.Lanon.1:
\t.ascii\t\"a, .LBB0_1:\"
";

    #[test]
    fn symbols_are_renamed_and_strings_are_not() {
        let expected = "start:leaq K2+4(%rip),%rax
rep;bsfl %edi,%eax
K1:callq *malloc@GOTPCREL(%rip)
jmp K1
.section .rodata
K2:.ascii \"a, .LBB0_1:\"
";
        assert_eq!(shrink(LISTING, "start").unwrap(), expected);
    }

    #[test]
    fn what_a_judge_may_lack_is_refused() {
        for (line, named) in
            [("callq\tfopen", "fopen"), (".addrsig", ".addrsig"), (".section\t.tbss", ".tbss")]
        {
            let error = shrink(&format!("{LISTING}\t{line}\n"), "start").unwrap_err();
            assert!(error.to_string().contains(named), "{error}");
        }
        assert!(shrink(LISTING, "main").is_err());
    }
}
