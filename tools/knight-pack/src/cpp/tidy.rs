//! Drops the statements that a function does not need, above all those that prepared a panic's
//! message. With them goes the last use of its text, and of the functions that format it.

use std::collections::BTreeSet;

use super::liveness::live_before;
use super::statement::{Computation, Jump, Label, Statement};

pub(super) fn tidy(mut statements: Vec<Statement>) -> Vec<Statement> {
    loop {
        let old_len = statements.len();
        trap_in_place(&mut statements);
        statements = without_detours(statements);
        drop_unread_values(&mut statements);
        if statements.len() == old_len {
            return statements;
        }
    }
}

/// A jump to a trap becomes a trap itself.
fn trap_in_place(statements: &mut [Statement]) {
    let (mut traps, mut is_before_trap) = (BTreeSet::new(), false);
    for statement in statements.iter_mut().rev() {
        for jump in statement.jumps_mut() {
            if matches!(jump, Jump::Goto(_, label) if traps.contains(label)) {
                *jump = Jump::Trap;
            }
        }
        match *statement {
            Statement::Label(label) => traps.extend(is_before_trap.then_some(label)),
            _ => is_before_trap = matches!(statement, Statement::Jump(Jump::Trap)),
        }
    }
}

fn without_detours(statements: Vec<Statement>) -> Vec<Statement> {
    let jumps = statements.iter().flat_map(Statement::jumps);
    let target = |jump: &Jump| if let Jump::Goto(_, label) = *jump { Some(label) } else { None };
    let targets: BTreeSet<Label> = jumps.filter_map(target).collect();

    let mut kept = Vec::new();
    for statement in statements {
        match (&mut kept[..], &statement) {
            (_, Statement::Label(label)) if !targets.contains(label) => continue,
            // `if (a) goto out; return; out:` is `if (!a) return;`.
            (
                [.., Statement::JumpIf(test, Jump::Goto(None, over)), Statement::Jump(jump)],
                Statement::Label(label),
            ) if over == label => {
                let turned = Statement::JumpIf(test.is_zero(), jump.clone());
                kept.splice(kept.len() - 2.., [turned]);
            }
            (_, Statement::Label(_)) => {}
            ([.., Statement::Jump(_)], _) => continue,
            (_, Statement::Jump(Jump::Trap)) => while kept.pop_if(is_idle_before_trap).is_some() {},
            _ => {}
        }
        kept.push(statement);
    }
    kept
}

/// Nobody can see the memory or a variable once the program has ended.
fn is_idle_before_trap(statement: &mut Statement) -> bool {
    match statement {
        Statement::Compute(computation) => !computation.value.has_effect,
        Statement::JumpIf(_, jump) => matches!(jump, Jump::Trap),
        _ => false,
    }
}

fn drop_unread_values(statements: &mut Vec<Statement>) {
    let mut live_after = live_before(statements).into_iter().skip(1);
    statements.retain(|statement| match (statement, live_after.next()) {
        (Statement::Compute(Computation { result: Some(result), value }), Some(live)) => {
            value.has_effect || live.contains(result)
        }
        _ => true,
    });
}
