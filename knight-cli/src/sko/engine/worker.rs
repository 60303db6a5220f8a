//! Plays many positions at once, so that games that begin alike share that work.
//!
//! One process of the entry stands for all the positions that fit its answers so far. At a question
//! they fall into groups, one for each answer. Copies of the process play the groups from the
//! largest down, and the process itself goes on with the smallest:
//!
//! ```text
//! {a b c d e} -- question --+-- copy, answer 4: {a b c} -- question --+-- copy, answer 1: {a} ...
//!                           |                                         +-- itself, 3: {b c} ...
//!                           +-- itself, answer 6: {d e} ...
//! ```
//!
//! Where no copy can be made, the other groups go back on the agenda. A new process later takes
//! each, and gets the same answers up to that question, since the group's positions agree on them.
//!
//! Nothing here assumes that an entry asks the same questions twice. Each position is in exactly
//! one group, and gets true answers in exactly one whole game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use knight_core::Square;
use knight_core::locate::Arena;
use sko_lib_shim::internal::Game;

use super::agenda::{Agenda, Batch};
use super::contestant::{Call, Contestant};
use super::{Contact, Cost, Engine};
use crate::sko::process::StderrLog;

pub struct Worker<'a> {
    pub engine: &'a Engine,
    pub arena: Arena,
    pub agenda: &'a Agenda,
    /// Takes each game that was won.
    pub record: &'a (dyn Fn(Square, Cost) + Sync),
}

/// The positions that give one answer. There is at least one.
struct AnswerGroup {
    answer: u32,
    positions: Vec<Square>,
}

/// A ring that gets a single game for now.
#[derive(Clone, Copy)]
struct Scouting {
    radius: u32,
    size: usize,
}

/// What has become of a process that was given some positions.
#[derive(PartialEq)]
enum Fate {
    /// It made copies for them all, and is still at its question.
    Kept,
    /// It played the last of them itself.
    Ended,
    /// The agenda closed, so it is left where it was.
    Abandoned,
}

impl<'a> Worker<'a> {
    pub fn run(&self) -> Result<()> {
        // A process at its first question serves every batch.
        let mut kept = None;
        while let Some(batch) = self.agenda.take() {
            self.play_batch(batch, &mut kept).inspect_err(|_| self.agenda.cancel())?;
        }
        Ok(())
    }

    fn play_batch(&self, batch: Batch, kept: &mut Option<(Contestant<'a>, Call)>) -> Result<()> {
        let Batch { positions, scouted_radius, lease: _lease } = batch;
        let Some(&any) = positions.first() else { return Ok(()) };
        let scouting = scouted_radius.map(|radius| Scouting { radius, size: positions.len() });
        if self.engine.contact == Contact::Scraped {
            return self.play_one_scraped(positions, scouting);
        }
        let (mut contestant, call) =
            if let Some(kept) = kept.take() { kept } else { self.start(any)? };
        if self.play(&mut contestant, call, positions, scouting, true)? == Fate::Kept {
            *kept = Some((contestant, call));
        }
        Ok(())
    }

    fn start(&self, knight: Square) -> Result<(Contestant<'a>, Call)> {
        let game = self.game(knight);
        let process = self.engine.start(&game, StderrLog::default())?;
        let mut contestant = Contestant::new(process, &self.engine.rules, self.arena);
        let call = contestant.first_call().map_err(|error| contestant.blame(error, &game))?;
        Ok((contestant, call))
    }

    /// Plays `positions` on from `call`. With `keep`, even the smallest group goes to a copy.
    fn play(
        &self,
        contestant: &mut Contestant,
        mut call: Call,
        mut positions: Vec<Square>,
        scouting: Option<Scouting>,
        mut keep: bool,
    ) -> Result<Fate> {
        let may_fork = !self.engine.rules.sharing.no_fork && self.engine.contact == Contact::Direct;
        loop {
            let question = match call {
                Call::Question(question) => question,
                Call::Guess(guess) => {
                    // A guess is right for one position only, so any other one refutes it.
                    let knight = positions.into_iter().find(|&it| it != guess).unwrap_or(guess);
                    let game = self.game(knight);
                    let cost = contestant.finish(guess, &game);
                    self.won(knight, cost.map_err(|it| contestant.blame(it, &game))?, scouting);
                    return Ok(Fate::Ended);
                }
            };
            let mut groups = self.split(&positions, question);
            if scouting.is_some() {
                groups.drain(..groups.len() - 1);
            }
            let own = loop {
                let Some(group) = groups.pop() else { return Ok(Fate::Kept) };
                if groups.is_empty() && !keep {
                    break group;
                }
                let game = self.game(group.positions[0]);
                let copy = if may_fork { contestant.answer_copy(group.answer) } else { Ok(None) };
                let Some((call, original)) = copy.map_err(|it| contestant.blame(it, &game))? else {
                    for other in groups {
                        self.agenda.put_off(other.positions);
                    }
                    break group;
                };
                let fate = self.play(contestant, call, group.positions, scouting, false)?;
                if fate == Fate::Abandoned || !groups.is_empty() && self.agenda.is_closed() {
                    return Ok(Fate::Abandoned);
                }
                contestant.resume(original);
            };
            let next = contestant.answer(own.answer);
            call = next.map_err(|error| contestant.blame(error, &self.game(own.positions[0])))?;
            (positions, keep) = (own.positions, false);
        }
    }

    /// The groups of `positions`, from the smallest up, so that `pop` gives the largest.
    fn split(&self, positions: &[Square], question: Square) -> Vec<AnswerGroup> {
        let mut groups: BTreeMap<u32, Vec<Square>> = BTreeMap::new();
        for &knight in positions {
            groups.entry(self.arena.distance(knight, question)).or_default().push(knight);
        }
        groups
            .into_iter()
            .map(|(answer, positions)| AnswerGroup { answer, positions })
            .sorted_by_key(|group| (group.positions.len(), Reverse(group.answer)))
            .collect()
    }

    /// Plays one position for an entry whose calls do not reach the judge. With no questions to go
    /// by, any position is as promising as another.
    fn play_one_scraped(
        &self,
        mut positions: Vec<Square>,
        scouting: Option<Scouting>,
    ) -> Result<()> {
        let index = fastrand::Rng::with_seed(positions.len() as u64).usize(..positions.len());
        let knight = positions.swap_remove(index);
        if scouting.is_none() && !positions.is_empty() {
            self.agenda.put_off(positions);
        }
        self.won(knight, self.engine.play(&self.game(knight), None)?.0, scouting);
        Ok(())
    }

    fn won(&self, knight: Square, cost: Cost, scouting: Option<Scouting>) {
        (self.record)(knight, cost);
        if let Some(Scouting { radius, size }) = scouting {
            self.agenda.scouted(radius, size, knight, cost.questions);
        }
    }

    fn game(&self, knight: Square) -> Game {
        Game::fixed(self.arena, knight)
    }
}
