//! Leads an entry through its games, one or many at once. Games that begin alike share that work.
//!
//! One process of the entry stands for all the games that fit its answers so far. At a question
//! they fall into groups, one for each answer. Copies of the process play the groups from the
//! largest down, and the process itself goes on with the smallest:
//!
//! ```text
//! {a b c d e} -- question --+-- copy, answer 4: {a b c} -- question --+-- copy, answer 1: {a} ...
//!                           |                                         +-- itself, 3: {b c} ...
//!                           +-- itself, answer 6: {d e} ...
//! ```
//!
//! Where no copy can be made, or after a failure, the other groups are put off. A new process later
//! takes each, and gets the same answers up to that question, since the group's games agree on them.
//!
//! Nothing here assumes that an entry asks the same questions twice. Each game is in exactly one
//! group, and gets true answers in exactly one whole conversation.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Error, Result};
use itertools::Itertools;
use knight_core::Square;
use sko_lib_shim::internal::Game;

use super::contestant::{Call, Contestant};
use super::launcher::{Failure, Launcher};
use super::tally::Win;
use crate::game::Turn;
use crate::process::StderrLog;

/// Hears what becomes of the games.
pub trait Scorer {
    fn won(&mut self, game: &Game, win: Win);

    /// One fault lost all of `games`, and `failure` names the first. An error ends the play.
    fn lost(&mut self, games: &[Game], failure: Failure) -> Result<()>;

    /// These games were not played, and need a new process.
    fn put_off(&mut self, _games: &[Game]) {}

    /// Whether to play only the largest group at each question, and leave the others.
    fn is_scouting(&self) -> bool {
        false
    }

    /// Whether no further game should be started.
    fn is_closed(&self) -> bool {
        false
    }

    /// Hears each answer that is given without making a copy, which in a lone game is every one.
    fn answered(&mut self, _turn: Turn) -> Result<()> {
        Ok(())
    }

    fn guessed(&mut self, _guess: Square) -> Result<()> {
        Ok(())
    }
}

pub struct Driver<'a> {
    launcher: &'a Launcher,
    may_fork: bool,
    shows_stderr: bool,
    /// A process at its first question, whose copies serve every further [`Driver::play`].
    kept: Option<(Contestant<'a>, Call)>,
}

/// The games that give one answer. There is at least one.
struct AnswerGroup {
    answer: u32,
    games: Vec<Game>,
}

/// What has become of a process that was given some games.
#[derive(PartialEq)]
enum Fate {
    /// It made copies for them all, and is still at its question.
    Kept,
    /// It played the last of them itself.
    Ended,
    /// It or a copy failed, or no more games were wanted. It is of no further use.
    Abandoned,
}

impl<'a> Driver<'a> {
    pub fn for_many_games(launcher: &'a Launcher) -> Self {
        Self { launcher, may_fork: launcher.rules.may_fork, shows_stderr: false, kept: None }
    }

    pub fn for_one_game(launcher: &'a Launcher, shows_stderr: bool) -> Self {
        Self { launcher, may_fork: false, shows_stderr, kept: None }
    }

    /// Plays `games`, which are on one board. There is at least one.
    pub fn play(&mut self, games: Vec<Game>, scorer: &mut impl Scorer) -> Result<()> {
        let (mut contestant, call) = if let Some(kept) = self.kept.take() {
            kept
        } else {
            let process = self.launcher.start(&games[0], StderrLog::new(self.shows_stderr))?;
            let mut contestant = Contestant::new(process, &self.launcher.rules, games[0].arena);
            match contestant.first_call(&self.launcher.entry) {
                Ok(call) => (contestant, call),
                Err(error) => return self.lose(&mut contestant, error, &games, scorer).map(drop),
            }
        };
        if self.play_on(&mut contestant, call, games, true, scorer)? == Fate::Kept {
            self.kept = Some((contestant, call));
        }
        Ok(())
    }

    /// Plays `games` on from `call`. With `keep`, even the smallest group goes to a copy.
    fn play_on(
        &self,
        contestant: &mut Contestant,
        mut call: Call,
        mut games: Vec<Game>,
        mut keep: bool,
        scorer: &mut impl Scorer,
    ) -> Result<Fate> {
        loop {
            let question = match call {
                Call::Question(question) => question,
                Call::Guess(guess) => return self.finish(contestant, guess, games, scorer),
            };
            let mut groups = split(games, question);
            if scorer.is_scouting() {
                groups.drain(..groups.len() - 1);
            }
            let own = loop {
                let Some(group) = groups.pop() else { return Ok(Fate::Kept) };
                let needs_copy = self.may_fork && (keep || !groups.is_empty());
                let copy = if needs_copy { contestant.answer_copy(group.answer) } else { Ok(None) };
                let fate = match copy {
                    Ok(None) => break group,
                    Ok(Some((call, original))) => {
                        let fate = self.play_on(contestant, call, group.games, false, scorer)?;
                        contestant.resume(original);
                        fate
                    }
                    Err(error) => self.lose(contestant, error, &group.games, scorer)?,
                };
                if fate == Fate::Abandoned || !groups.is_empty() && scorer.is_closed() {
                    put_off(&groups, scorer);
                    return Ok(Fate::Abandoned);
                }
            };
            put_off(&groups, scorer);
            scorer.answered(Turn { question, answer: own.answer })?;
            call = match contestant.answer(own.answer) {
                Ok(call) => call,
                Err(error) => return self.lose(contestant, error, &own.games, scorer),
            };
            (games, keep) = (own.games, false);
        }
    }

    fn finish(
        &self,
        contestant: &mut Contestant,
        guess: Square,
        mut games: Vec<Game>,
        scorer: &mut impl Scorer,
    ) -> Result<Fate> {
        scorer.guessed(guess)?;
        // A guess is right for one position only, so it loses every other game.
        if games.len() > 1
            && let Some(lucky) = games.iter().position(|game| game.position() == Some(guess))
        {
            scorer.put_off(&[games.remove(lucky)]);
        }
        match contestant.finish(guess, &games[0]) {
            Ok(win) => scorer.won(&games[0], win),
            Err(error) => return self.lose(contestant, error, &games, scorer),
        }
        Ok(Fate::Ended)
    }

    fn lose(
        &self,
        contestant: &mut Contestant,
        error: Error,
        games: &[Game],
        scorer: &mut impl Scorer,
    ) -> Result<Fate> {
        let (error, crash) = contestant.root_cause(error);
        scorer.lost(games, self.launcher.failure(error, crash, contestant.stderr(), &games[0])?)?;
        Ok(Fate::Abandoned)
    }
}

fn put_off(groups: &[AnswerGroup], scorer: &mut impl Scorer) {
    for group in groups {
        scorer.put_off(&group.games);
    }
}

/// The groups of `games`, from the smallest up, so that `pop` gives the largest.
fn split(games: Vec<Game>, question: Square) -> Vec<AnswerGroup> {
    let mut groups: BTreeMap<u32, Vec<Game>> = BTreeMap::new();
    for mut game in games {
        groups.entry(game.answer(question)).or_default().push(game);
    }
    groups
        .into_iter()
        .map(|(answer, games)| AnswerGroup { answer, games })
        .sorted_by_key(|group| (group.games.len(), Reverse(group.answer)))
        .collect()
}
