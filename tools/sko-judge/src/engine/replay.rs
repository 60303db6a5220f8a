//! Plays some games twice. If an entry asks other questions the second time, it may have worse
//! games than the judge has seen, so its worst case is only a lower bound.

use std::time::{Duration, SystemTime};
use std::{mem, thread};

use anyhow::Result;
use sko_lib_shim::internal::Game;

use super::tally::Win;
use super::{Engine, Failure, Tally};

/// How far C's `time` can lag behind the true clock: two ticks of a slow kernel.
const CLOCK_LAG: Duration = Duration::from_millis(20);

/// The search for a game that goes differently when it is played again.
#[derive(Default)]
pub struct Replays {
    /// The first such game that was found.
    pub differing: Option<Game>,
    /// Games that were repeated within the second in which they began. `srand(time(0))` gave them
    /// the same seed, so they are due once more.
    too_soon: Vec<(Game, Win)>,
}

impl Replays {
    /// Repeats the worst games of a board, unless its figures are only a bound anyway.
    pub fn check(&mut self, engine: &Engine, tally: &Tally) -> Result<()> {
        for &(knight, win) in tally.worst().iter().filter(|_| tally.is_complete()) {
            let game = Game::fixed(tally.arena, knight);
            let is_too_soon = !until_next_second(win).is_zero();
            self.repeat(engine, &game, win)?;
            if is_too_soon {
                self.too_soon.push((game, win));
            }
        }
        Ok(())
    }

    /// Repeats the games that were repeated too soon, which may take a wait of up to a second.
    pub fn finish(&mut self, engine: &Engine) -> Result<()> {
        for (game, win) in mem::take(&mut self.too_soon) {
            if self.differing.is_none() {
                thread::sleep(until_next_second(win));
            }
            self.repeat(engine, &game, win)?;
        }
        Ok(())
    }

    fn repeat(&mut self, engine: &Engine, game: &Game, before: Win) -> Result<()> {
        if self.differing.is_some() {
            return Ok(());
        }
        match engine.play_alone(game) {
            Ok(again) if again.fingerprint == before.fingerprint => return Ok(()),
            Ok(_) => {}
            Err(error) => engine.put_up_with(error.downcast::<Failure>()?)?,
        }
        self.differing = Some(game.clone());
        Ok(())
    }
}

/// How long it is until the clock shows a later second than when `win` began.
fn until_next_second(win: Win) -> Duration {
    let began = win.began.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let rest = Duration::from_nanos((1_000_000_000 - began.subsec_nanos()).into());
    (rest + CLOCK_LAG).saturating_sub(win.began.elapsed().unwrap_or_default())
}
