//! `sko.cpp`, against sub-sko.
//!
//! The judge's own build is linked with the local judge, and compared with sub-sko. That library is
//! for x86-64 only, so all four builds are then linked with a plain one, and compared with the
//! first.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::{SANITIZER, Verifier, against_target, capture};
use crate::workspace::say;

/// The slowest game may take at most this share of one plain BFS.
const TIME_TARGET: f64 = 0.2;

/// The fastest of this many runs counts, which is the one that other work disturbed least.
const TIMED_RUNS: usize = 5;

/// A knight on the far edge, about half-way along. That makes the slowest games; see
/// `docs/skoczek.md`.
fn far_edge_game(side: u32, past_middle: u32) -> String {
    format!("{side} at {} {side}", (side / 2 + past_middle).min(side))
}

fn sides() -> impl Iterator<Item = u32> {
    (4..=64).chain(988..=1000)
}

impl Verifier<'_> {
    pub(super) fn skoczek(&self) -> Result<()> {
        self.against_sub_sko()?;
        self.in_every_build()?;
        self.time_slowest_game()
    }

    fn against_sub_sko(&self) -> Result<()> {
        let Self { shell, compilers, release, knight } = self;
        let build = compilers[0].command(shell).args(["-O3", "-static", "-std=c++17"]);
        let build = build.args(["skolib.cpp", "sko.cpp"]).arg(release.join("libsko_lib_shim.a"));
        // The shim's standard library needs the last three from a glibc before 2.34.
        capture(build.args(["-o", "sko", "-lpthread", "-ldl", "-lrt"]))?;

        let mut games = Vec::new();
        for (side, square) in
            [("1", "1,1"), ("8", "8,2"), ("10", "3,7"), ("100", "3,7"), ("1000", "504,1000")]
        {
            games.push(cmd!(shell, "{knight} sko board {side} {square}").read()?);
        }
        games.extend(sides().flat_map(|side| [format!("{side} adaptive"), far_edge_game(side, 2)]));
        for game in &games {
            let play = |entry: &Path| {
                capture(cmd!(shell, "{entry}").env("SKO_TRANSCRIPT", "1").stdin(game))
            };
            let (ours, theirs) = (play(Path::new("./sko"))?, play(&release.join("sub-sko"))?);
            let name = game.lines().next().unwrap_or_default();
            ensure!(ours == theirs, "on `{name}` it plays\n{}but sub-sko\n{}", ours.1, theirs.1);
        }
        capture(cmd!(shell, "{knight} sko judge --sizes 4..16 ./sko"))?;
        say(&format!("sko.cpp: ok, and the same questions as sub-sko in {} games", games.len()));
        Ok(())
    }

    fn in_every_build(&self) -> Result<()> {
        let Self { shell, compilers, .. } = self;
        shell.write_file("plain_skolib.cpp", include_str!("plain_skolib.cpp"))?;
        let games: Vec<_> = sides()
            .flat_map(|side| [far_edge_game(side, 2), format!("{side} at {} 2", side / 3)])
            .collect();
        let mut first_questions = Vec::new();
        for (index, compiler) in compilers.iter().enumerate() {
            let program = format!("./sko{index}");
            let linking = (!compiler.0.contains(SANITIZER)).then_some("-static");
            let build = compiler.command(shell).args(["-O3", "-std=c++17"]).args(linking);
            capture(build.args(["plain_skolib.cpp", "sko.cpp", "-o", &program]))?;
            for (number, game) in games.iter().enumerate() {
                let (questions, _) = capture(cmd!(shell, "{program}").stdin(game))?;
                if index == 0 {
                    first_questions.push(questions);
                } else {
                    let is_same = questions == first_questions[number];
                    ensure!(is_same, "with {}, it asks other questions on `{game}`", compiler.0);
                }
            }
        }
        say(&format!(
            "sko.cpp: ok in all four builds, with the same questions in {} games",
            games.len()
        ));
        Ok(())
    }

    fn time_slowest_game(&self) -> Result<()> {
        let (mut bfs, mut slowest) = (f64::INFINITY, (0.0, String::new()));
        let games = [990, 1000].map(|side| (0..8).map(move |past| far_edge_game(side, past)));
        for game in games.into_iter().flatten() {
            let mut fastest = f64::INFINITY;
            for _ in 0..TIMED_RUNS {
                let (_, times) = capture(cmd!(self.shell, "./sko0").stdin(&game))?;
                let (bfs_time, game_time) = times.trim().split_once(' ').context("no times")?;
                (bfs, fastest) = (bfs.min(bfs_time.parse()?), fastest.min(game_time.parse()?));
            }
            if fastest > slowest.0 {
                slowest = (fastest, game);
            }
        }
        let ((time, game), ratio) = (&slowest, against_target(slowest.0 / bfs, TIME_TARGET));
        say(&format!(
            "sko.cpp: {time:.0} µs on `{game}` against a plain BFS's {bfs:.0} µs, {ratio}"
        ));
        Ok(())
    }
}
