//! Finds the variables whose values a function may still read.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::Variable;
use super::statement::{Jump, Statement};

/// The variables that are live before each statement, and last at the end.
///
/// A variable is live before a statement that reads it, and before one that leads to a place where
/// it is live without assigning it. The sets only grow, so passes are made until none changes.
pub(super) fn live_before(statements: &[Statement]) -> Vec<BTreeSet<Variable>> {
    let mut places = BTreeMap::new();
    for (place, statement) in statements.iter().enumerate() {
        if let Statement::Label(label) = statement {
            places.insert(label, place);
        }
    }
    let mut live = vec![BTreeSet::new(); statements.len() + 1];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (place, statement) in statements.iter().enumerate().rev() {
            // Each place that it leads to, and what it assigns on the way there.
            let mut ways = match statement {
                Statement::Jump(_) => Vec::new(),
                Statement::Compute(computation) => vec![(place + 1, computation.result)],
                _ => vec![(place + 1, None)],
            };
            for jump in statement.jumps() {
                if let Jump::Goto(first, label) = jump {
                    ways.push((places[label], first.as_ref().and_then(|first| first.result)));
                }
            }
            let read = statement.expressions().flat_map(|value| &value.variables);
            let mut before: BTreeSet<Variable> = read.copied().collect();
            for (next, assigned) in ways {
                before.extend(live[next].iter().filter(|&&variable| Some(variable) != assigned));
            }
            has_changed |= before != live[place];
            live[place] = before;
        }
    }
    live
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpp::expression::{Expression, Width};
    use crate::cpp::statement::Label;

    #[test]
    fn a_loop_keeps_alive_what_its_start_reads() {
        let variable = |index| Variable { index, width: Width::U32 };
        let value = |index| Expression::variable(variable(index));
        let live = live_before(&[
            Statement::Label(Label(0)),
            Statement::assign(variable(1), value(0)),
            Statement::assign(variable(2), value(1)),
            Statement::JumpIf(value(2), Jump::Goto(None, Label(0))),
            Statement::Jump(Jump::Return(Some(value(3)))),
        ]);
        let live: Vec<Vec<_>> =
            live.iter().map(|set| set.iter().map(|it| it.index).collect()).collect();
        assert_eq!(live, [&[0, 3][..], &[0, 3], &[0, 1, 3], &[0, 2, 3], &[3], &[]]);
    }
}
