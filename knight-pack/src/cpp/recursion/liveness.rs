//! Finds the variables whose values a function may still read. Only those need saving at a call.

use std::collections::{BTreeSet, HashMap};

use crate::cpp::tokens::{number_of, tokens};

/// The indexes of the variables that are live before each statement, and last at the end.
///
/// A variable is live before a statement that reads it, and before one that leads to a place where
/// it is live without assigning it. The sets only grow, so passes are made until none changes.
pub(super) fn live_before(statements: &[String]) -> Vec<BTreeSet<usize>> {
    let statements: Vec<Vec<_>> = statements.iter().map(|it| tokens(it).collect()).collect();
    let labels: HashMap<_, _> = (statements.iter().enumerate())
        .filter(|(_, statement)| matches!(statement[..], [_, ":"]))
        .map(|(place, statement)| (statement[0], place))
        .collect();
    let mut live = vec![BTreeSet::new(); statements.len() + 1];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (place, statement) in statements.iter().enumerate().rev() {
            let next = (!matches!(statement[0], "goto" | "return" | "trap")).then_some(place + 1);
            let targets = statement.iter().filter_map(|token| labels.get(token).copied());
            let mut before: BTreeSet<_> =
                targets.chain(next).flat_map(|it| &live[it]).copied().collect();
            // An assignment anywhere else is conditional. It counts as a read, which is safe.
            let read = match statement[..] {
                [assigned, "=", ..] => {
                    before.retain(|&index| Some(index) != number_of(assigned, "v"));
                    &statement[2..]
                }
                _ => statement,
            };
            before.extend(read.iter().filter_map(|token| number_of(token, "v")));
            has_changed |= before != live[place];
            live[place] = before;
        }
    }
    live
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_loop_keeps_alive_what_its_start_reads() {
        let code = ["label0:", "v1 = v0;", "v2 = f(v1);", "jump_if(v2, label0)", "return v3;"];
        let live = super::live_before(&code.map(str::to_owned));
        let live: Vec<Vec<_>> = live.into_iter().map(Vec::from_iter).collect();
        assert_eq!(live, [&[0, 3][..], &[0, 3], &[0, 1, 3], &[0, 2, 3], &[3], &[]]);
    }
}
