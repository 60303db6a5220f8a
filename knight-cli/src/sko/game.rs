//! `knight sko judge --game`: the calls of one game, and what they were worth.

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;
use sko_judge::{
    Cost, Ending, Engine, Explanation, Failure, FromOne, Game, Need, Record, least_possible,
};

use crate::output::Destination;
use crate::progress::print_line;
use crate::svg;

/// So many questions are shown as they come. A game that never ends then shows only its last few.
const FIRST_SHOWN: usize = 100;
const LAST_SHOWN: usize = 5;

/// The most positions that are listed.
const LISTED: usize = 6;

pub fn print(line: &str) -> Result<()> {
    print_line(&ProgressBar::hidden(), line)
}

pub fn show(engine: &Engine, game: &Game) -> Result<Cost> {
    print(&format!("daj_n() -> {}", game.arena.side()))?;
    let mut record = Record::default();
    let played = engine.show(game, &mut record, &|so_far| match so_far.turns[..] {
        [.., turn] if so_far.guess.is_none() && so_far.turns.len() <= FIRST_SHOWN => {
            print(&turn.to_string())
        }
        _ => Ok(()),
    });
    print_rest(&record, FIRST_SHOWN, |index| record.turns[index].to_string())?;
    played
}

/// Prints a line for each question from the index `first` on, and then the guess.
fn print_rest(record: &Record, first: usize, line: impl Fn(usize) -> String) -> Result<()> {
    let count = record.turns.len();
    let end_of_gap = if record.guess.is_some() { 0 } else { count.saturating_sub(LAST_SHOWN) };
    for index in (first..count).filter(|&index| index <= FIRST_SHOWN || index >= end_of_gap) {
        let left_out = if index == FIRST_SHOWN { end_of_gap.saturating_sub(index) } else { 0 };
        print(&if left_out > 1 { format!("({left_out} more questions)") } else { line(index) })?;
    }
    record.guess.map_or(Ok(()), |guess| print(&format!("odpowiedz{}", FromOne(guess))))
}

pub fn explain(engine: &Engine, game: &Game, picture: Option<&Destination>) -> Result<Cost> {
    let mut record = Record::default();
    let played = engine.show(game, &mut record, &|_| Ok(()));
    let is_lost = played.as_ref().is_err_and(anyhow::Error::is::<Failure>);
    if played.is_err() && !is_lost {
        return played;
    }
    let (arena, least) = (game.arena, least_possible(game.arena));
    let explanation = Explanation::new(arena, &record.turns);
    let ending = explanation.ending(game, record.guess, is_lost);
    if is_lost {
        print_likely_causes(&explanation, ending)?;
    }
    let width = "pytanie(, ) -> ".len() + 3 * arena.side().to_string().len();
    let start = format!("daj_n() -> {}", arena.side());
    print(&format!("{start:width$}  {}, {least}", positions(arena.board().area())))?;
    print_rest(&record, 0, |index| {
        let step = &explanation.steps[index];
        let (asked, left) = (step.turn.to_string(), positions(step.left.len() as u64));
        let mut line = format!("{asked:width$}  {} -> {left}, {}", step.before, step.need);
        if step.left.len() <= LISTED {
            line = format!("{line}: {}", step.left.iter().map(|&at| FromOne(at)).join(" "));
        }
        line + &mark(&explanation, index).unwrap_or_default()
    })?;
    if let Some(guess) = record.guess {
        if let Some(index) = explanation.step_that_rules_out(guess) {
            let turn = record.turns[index];
            let (number, truth) = (index + 1, arena.distance(guess, turn.question));
            let formula = explanation.differing_formula(index, guess);
            let formula =
                formula.map(|it| format!(", though the formula for the open plane gives {it}"));
            let (guess, formula) = (FromOne(guess), formula.unwrap_or_default());
            print(&format!(
                "  ^ question {number}, {turn}, rules it out: {guess} gives {truth}{formula}"
            ))?;
        } else if let Some(other) = explanation.alternative_to(guess) {
            print(&format!("  ^ too soon: {} also fits every answer", FromOne(other)))?;
        }
    }
    let undecided = explanation.undecided.iter().map(|it| it + 1).join(", ");
    if !least.is_exact() {
        print("no question was weighed: this board's least possible worst case is not proven")?;
    } else if !undecided.is_empty() {
        print(&format!("too hard to weigh, and so perhaps a mistake: question {undecided}"))?;
    } else if explanation.mistake.is_none() {
        print(&format!("every question kept a worst case of {} in reach", least.least))?;
    }
    picture
        .map_or(Ok(()), |file| file.write(1, |out| svg::narrowing(out, &explanation, ending)))?;
    played
}

/// Points at each answer that an entry gets wrong if it trusts the formula for the open plane.
fn print_likely_causes(explanation: &Explanation, ending: Ending) -> Result<()> {
    let turns = explanation.steps.iter().map(|step| step.turn).enumerate();
    for (index, turn) in turns.unique_by(|(_, turn)| turn.question) {
        if let Some(formula) = explanation.differing_formula(index, ending.knight) {
            print(&format!(
                "possible cause: question {}, {turn}. For the knight on {}, the formula for the open \
                 plane gives {formula},\n  but every way in {formula} moves leaves the board",
                index + 1,
                FromOne(ending.knight)
            ))?;
        }
    }
    Ok(())
}

/// The lines under the step at `index`, if it is the mistake.
fn mark(explanation: &Explanation, index: usize) -> Option<String> {
    let mistake = explanation.mistake.as_ref().filter(|mistake| mistake.step == index)?;
    let (least, step) = (least_possible(explanation.arena).least, &explanation.steps[index]);
    let culprit = if mistake.better.is_some() { "this" } else { "this or an earlier" };
    let cost =
        format!("\n  ^ {culprit} question put the best worst case, {least}, out of reach:\n   ");
    if step.before == 1 {
        let known = FromOne(step.left[0]);
        return Some(format!("{cost} the knight was found already. Better: odpowiedz{known}"));
    }
    let (answer, left) = (mistake.answer, positions(mistake.positions as u64));
    let leaves = if answer == step.turn.answer { "leaves" } else { "would leave" };
    let needing = Need { least: least - index as u32, most: None };
    let better = mistake.better.map(|it| format!(". Better: pytanie{}", FromOne(it)));
    Some(format!(
        "{cost} the answer {answer} {leaves} {left}, {needing}{}",
        better.unwrap_or_default()
    ))
}

fn positions(count: u64) -> String {
    format!("{count} position{}", if count == 1 { "" } else { "s" })
}
