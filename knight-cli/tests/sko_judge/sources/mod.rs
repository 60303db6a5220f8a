//! Entries that the command builds from their source. These tests need g++, clang++, Python and gdb.

mod cpp;
mod package;
mod python;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::common::KNIGHT;
use crate::{Run, figures, finish, judge_entry, with_flaw};

/// Most flaws show only in this game.
const WEAK_GAME: &str = "6 at 4 6";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A user's folder: far from the repository, with a space in its path, and with another skolib in it.
struct Desk {
    folder: TempDir,
    /// The value of `CXX`, where an empty one means g++.
    compiler: PathBuf,
}

impl Desk {
    fn new() -> Self {
        let desk =
            Self { folder: TempDir::with_prefix("my entries").unwrap(), compiler: PathBuf::new() };
        for name in ["flawed.cpp", "flawed.py"] {
            fs::copy(in_repository("sko-lib-shim/testbed/entries").join(name), desk.path(name))
                .unwrap();
        }
        desk.write("skolib.h", "int daj_n();\nint pytanie(int, int);\nvoid odpowiedz(int, int);\n");
        desk.write("skolib.py", "raise SystemExit('the skolib.py beside the entry was used')");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// A command that runs in this folder, and finds the `knight` under test on its path.
    fn command(&self, program: impl AsRef<Path>, flaw: &str) -> Command {
        let mut command = with_flaw(program, flaw);
        let built = Path::new(KNIGHT).parent().unwrap().display();
        command.env("PATH", format!("{built}:{}", std::env::var("PATH").unwrap()));
        command.env("KNIGHT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("sko-cache"));
        command.env("CXX", &self.compiler).current_dir(&self.folder);
        command
    }

    fn shell(&self, flaw: &str, script: &str, stdin: &str) -> Run {
        let mut shell = self.command("bash", flaw);
        shell.args(["-ec", script]);
        finish(shell, stdin)
    }

    fn judge(&self, entry: &str, flaw: &str, options: &str, more: &[&str]) -> Run {
        judge_entry(self.command(KNIGHT, flaw), entry, options, more)
    }

    /// Both ways of playing give the `expected` figures, and every call was watched.
    #[track_caller]
    fn assert_exact(&self, entry: &str, flaw: &str, side: u32, expected: &str) {
        for way in ["", "--no-fork"] {
            let run = self.judge(entry, flaw, &format!("--sizes {side} --budget 600 {way}"), &[]);
            assert!(run.code == 0 && !run.stderr.contains("not watched"), "{run:?}");
            assert_eq!(figures(&run.stdout), expected, "{flaw} {way}");
        }
    }

    /// Each flaw loses the weak game of its board, with its verdict.
    #[track_caller]
    fn assert_verdicts(&self, entry: &str, options: &str, verdicts: &[(&str, &str)]) {
        for (flaw, verdict) in verdicts {
            let run = self.judge(entry, flaw, &format!("--sizes 6 {options}"), &[]);
            run.assert_says(1, verdict);
            assert!(run.stderr.ends_with(&format!("\n{WEAK_GAME}\n")), "{run:?}");
        }
    }

    /// The flaws that an entry can have in any language.
    fn assert_common_verdicts(&self, entry: &str) {
        let verdicts = [
            ("wrong", "wrong answer (1, 1): the knight is on (4, 6)"),
            ("outside", "is off the 6x6 board"),
            ("print", "wrote 'x = 3, y = 4' to stdout"),
            ("buffered", "wrote ' ' to stdout"),
            ("flood", "wrote 'yyyy"),
            ("exit", "ended without calling odpowiedz"),
            ("_exit", "ended without calling odpowiedz"),
            ("crash", "failed (exit status:"),
            ("late_crash", "failed after odpowiedz"),
            ("forever", "asks for ever"),
            ("mapped", "MB of address space. Szkopuł holds"),
        ];
        self.assert_verdicts(entry, "--time-limit 60", &verdicts);
        self.assert_verdicts(
            entry,
            "--max-questions 9",
            &[("needle", "10 is past the limit of 9")],
        );
        self.assert_verdicts(entry, "--time-limit 1", &[("hang", "ran past the time limit")]);
        self.assert_verdicts(entry, "--memory-limit 50", &[("eat", "50 MB")]);
        self.judge(entry, "read", "--sizes 6", &[]).assert_says(1, "read stdin");
    }

    /// What `knight sko build` made, which the shell's `command` runs, gives the shim's verdicts.
    fn assert_plays_alone(&self, command: &str) {
        let run = self.shell("", command, "6 at 4,6");
        assert_eq!((run.code, &run.stdout[..]), (0, "OK\nx = 4, y = 6\n"), "{run:?}");
        assert_eq!(run.stderr, finish(with_flaw(&*crate::FLAWED, ""), WEAK_GAME).stderr);
        let board = fs::read_to_string(in_repository("examples/sko-board.txt")).unwrap();
        assert_eq!(self.shell("", command, &board).stdout, "OK\nx = 6, y = 5\n");
        let shown = format!("SKO_GAME='20 adaptive' SKO_TRANSCRIPT=1 {command}");
        self.shell("", &shown, "").assert_says(0, "pytanie(1, 1) -> ");
        self.shell("wrong", command, WEAK_GAME).assert_says(1, "skolib: wrong answer (1, 1)");
        self.shell("outside", command, WEAK_GAME).assert_says(1, "is off the 6x6 board");
        self.shell("exit", command, WEAK_GAME).assert_says(1, "ended without calling odpowiedz");
        self.shell("", command, "3 adaptive").assert_says(2, "skolib: line 1: n = 3 is refused");
    }

    /// Runs the commands that the judge printed for the crash in `lost`, and gives their output.
    fn debug(&self, flaw: &str, lost: &Run) -> String {
        let advice =
            lost.stderr.lines().skip_while(|line| !line.starts_with("To see it in")).skip(1);
        let commands: Vec<_> = advice.map_while(|line| line.strip_prefix("  ")).collect();
        assert!(!commands.is_empty(), "{lost:?}");
        let run = self.shell(flaw, &commands.join("\n"), "");
        run.stdout + &run.stderr
    }
}
