//! Merges a group of recursive functions into one that never calls itself.
//!
//! The members share their variables, so a call saves those that its caller still needs:
//!
//! ```text
//! group(member, parameters…)            a call, the Kth in the group
//!     base = stack_pointer                  compute the arguments
//!     goto the member's entry               push a frame: K, and the live variables
//! entry: the first member's statements      move the arguments into the parameters
//! entry: the second member's …              goto the callee's entry
//! exit:                                 resume K:
//!     if stack_pointer is base, return      pop the frame
//!     goto resume K, by the frame's K       take the result
//! ```
//!
//! A `return` sets the result and goes to the exit. Each member leaves the stack pointer as it
//! found it, so the frame is then on top. A wrapper under the member's old name serves outside
//! callers.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::liveness::live_before;
use crate::cpp::body::{Callee, CppBody};
use crate::cpp::expression::Width;
use crate::cpp::module::Signature;
use crate::cpp::tokens::{number_of, split_arguments, tokens};

/// Rust expects this alignment of its stack pointer.
const FRAME_ALIGNMENT: u32 = 16;

/// The label of the exit. The entries take the next numbers, in the members' order.
const EXIT: &str = "label0";

struct Merger<'a> {
    members: &'a [&'a (Callee, CppBody)],
    /// The width of each variable of the group.
    widths: Vec<Width>,
    /// The group's variable for a member's variable of this index and width.
    variables: BTreeMap<(usize, Width), usize>,
    labels: usize,
    /// The label at which each call resumes.
    resumes: Vec<String>,
}

/// The function `group`, and a wrapper for each member that is `entered` from outside.
pub(super) fn merge(
    group: &Callee,
    members: &[&(Callee, CppBody)],
    entered: &BTreeSet<Callee>,
) -> Vec<(Callee, CppBody)> {
    // The group's first parameter chooses the member.
    let (widths, variables, labels) = (vec![Width::U32], BTreeMap::new(), 1 + members.len());
    let mut merger = Merger { members, widths, variables, labels, resumes: Vec::new() };
    for (_, body) in members {
        (0..body.signature.parameters.len()).for_each(|index| _ = merger.variable(body, index));
    }
    let signature = Signature { parameters: merger.widths.clone(), result: Some(Width::U64) };
    let wrappers: Vec<_> = (members.iter().enumerate())
        .filter(|(_, (callee, _))| entered.contains(callee))
        .map(|(member, (callee, body))| (callee.clone(), merger.wrapper(group, member, body)))
        .collect();

    let entries = (1..=members.len()).map(|number| format!("label{number}"));
    let mut statements =
        vec!["u32 base = stack_pointer; u64 result = 0;".to_owned(), switch("v0", entries)];
    statements.extend((0..members.len()).map(|member| merger.member(member)));
    statements.push(format!("{EXIT}: if (stack_pointer == base) return result;"));
    statements.push(switch("i32_load(stack_pointer)", merger.resumes.iter().cloned()));

    let mut calls: BTreeSet<_> = members.iter().flat_map(|it| it.1.calls.clone()).collect();
    calls.retain(|callee| merger.member_named(&callee.name()).is_none());
    let body = CppBody { widths: merger.widths, ..CppBody::plain(signature, statements, calls) };
    [(group.clone(), body)].into_iter().chain(wrappers).collect()
}

/// Jumps to the label that `index` picks. There is at least one, since the group is recursive.
fn switch(index: &str, labels: impl Iterator<Item = String>) -> String {
    let case = |(case, label)| match case {
        0 => format!("default: goto {label};"),
        _ => format!("case {case}: goto {label};"),
    };
    format!("switch ({index}) {{ {} }}", labels.enumerate().map(case).collect::<String>())
}

impl Merger<'_> {
    fn variable(&mut self, body: &CppBody, index: usize) -> String {
        let width = body.widths[index];
        let merged = self.variables.entry((index, width)).or_insert_with(|| {
            self.widths.push(width);
            self.widths.len() - 1
        });
        format!("v{merged}")
    }

    fn member_named(&self, name: &str) -> Option<usize> {
        self.members.iter().position(|(callee, _)| callee.name() == name)
    }

    /// So far, the group's variables are its parameters.
    fn wrapper(&self, group: &Callee, member: usize, body: &CppBody) -> CppBody {
        let mut arguments = vec!["0".to_owned(); self.widths.len()];
        arguments[0] = member.to_string();
        for (index, &width) in body.signature.parameters.iter().enumerate() {
            arguments[self.variables[&(index, width)]] = format!("v{index}");
        }
        let keyword = if body.signature.result.is_some() { "return" } else { "" };
        let call = format!("{keyword} {}({});", group.name(), arguments.join(", "));
        CppBody::plain(body.signature.clone(), vec![call], BTreeSet::new())
    }

    fn member(&mut self, member: usize) -> String {
        let body = &self.members[member].1;
        let live = live_before(&body.statements);
        let mut text = format!("label{}:", member + 1);
        // WebAssembly starts each local at 0, and the shared variable may hold an earlier call's.
        for &local in live[0].range(body.signature.parameters.len()..) {
            let _ = write!(text, "{} = 0;", self.variable(body, local));
        }
        let first_label = self.labels;
        self.labels += body.statements.iter().filter(|statement| statement.ends_with(':')).count();
        for (statement, live_after) in body.statements.iter().zip(&live[1..]) {
            let rename = |token: &str| match (number_of(token, "v"), number_of(token, "label")) {
                (Some(index), _) => self.variable(body, index),
                (_, Some(label)) => format!("label{}", first_label + label),
                _ => token.to_owned(),
            };
            let renamed: Vec<_> = tokens(statement).map(rename).collect();
            let renamed: Vec<_> = renamed.iter().map(String::as_str).collect();
            let (assigned, call) = match &renamed[..] {
                [variable, "=", call @ ..] => (Some(*variable), call),
                call => (None, call),
            };
            text += &match self.member_named(call[0]) {
                Some(callee) => {
                    let live =
                        live_after.iter().map(|&it| (self.variable(body, it), body.widths[it]));
                    let saved: Vec<_> =
                        live.filter(|(name, _)| Some(&name[..]) != assigned).collect();
                    // The arguments stand between `name (` and `) ;`.
                    self.call(callee, &call[2..call.len() - 2], &saved, assigned)
                }
                None => self.with_returns_replaced(&renamed, body.signature.result.is_some()),
            };
        }
        let _ = write!(text, "goto {EXIT};");
        text
    }

    fn call(
        &mut self,
        callee: usize,
        arguments: &[&str],
        saved: &[(String, Width)],
        assigned: Option<&str>,
    ) -> String {
        let body = &self.members[callee].1;
        let (mut compute, mut pass) = (String::new(), String::new());
        for (index, argument) in split_arguments(arguments).enumerate() {
            let width = body.widths[index].name();
            let _ = write!(compute, "{width} argument{index} = {};", argument.join(" "));
            let _ = write!(pass, "{} = argument{index};", self.variable(body, index));
        }
        // K takes the frame's first four bytes, and the saved variables follow.
        let mut push = format!("i32_store(frame, {});", self.resumes.len());
        let (mut pop, mut offset) = (String::new(), 4);
        for (variable, width) in saved {
            let bits = width.bits();
            let _ = write!(push, "i{bits}_store(frame, {variable}, {offset});");
            let _ = write!(pop, "{variable} = i{bits}_load(frame, {offset});");
            offset += bits / 8;
        }
        let size = offset.next_multiple_of(FRAME_ALIGNMENT);
        let take = assigned.map_or(String::new(), |variable| format!("{variable} = result;"));
        let (entry, resume) = (callee + 1, format!("label{}", self.labels));
        self.labels += 1;
        self.resumes.push(resume.clone());
        format!(
            "{{ {compute} u32 frame = stack_pointer - {size}; set_stack_pointer(frame); {push} {pass} }}
             goto label{entry};
             {resume}: {{ u32 frame = stack_pointer; {pop} stack_pointer = frame + {size}; }} {take}"
        )
    }

    fn with_returns_replaced(&self, mut statement: &[&str], has_result: bool) -> String {
        let mut text = String::new();
        while let Some(start) = statement.iter().position(|&token| token == "return") {
            let len = statement[start..].iter().take_while(|&&token| token != ";").count();
            let value = &statement[start + 1..start + len];
            let jump = match value.first().and_then(|name| self.member_named(name)) {
                // Only a dispatch, the function that stands for `call_indirect`, returns a call.
                // Its parameters are already in the variables that the callee reads.
                Some(member) => format!("goto label{};", member + 1),
                None if has_result => format!("{{ result = {}; goto {EXIT}; }}", value.join(" ")),
                None => format!("{{ {}; goto {EXIT}; }}", value.join(" ")),
            };
            let _ = write!(text, "{} {jump}", statement[..start].join(" "));
            statement = &statement[start + len + 1..];
        }
        text + &statement.join(" ")
    }
}
