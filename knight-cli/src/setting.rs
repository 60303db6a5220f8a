//! What `knight tour`, `distance` and `count` all start from: a board, its holes and a piece.

use anyhow::{Context, Result, anyhow, bail, ensure};
use knight_core::distance::Distances;
use knight_core::tour::Problem;
use knight_core::{Board, Leaper, MoveSet, Square};

use crate::blocked;
use crate::values::{self, Goal, Notation, PieceArgs, Size, Written};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// N or WxH, with sides up to 1000000000. A drawn map for --blocked gives its own
    #[arg(value_parser = Size::parse, required_unless_present = "blocked")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub holes: blocked::Args,
    #[command(flatten)]
    pub piece: PieceArgs,
    /// How to write squares. A SQUARE is read in either: 5,7 or e2 [default: xy]
    #[arg(long)]
    notation: Option<Notation>,
    /// The number of the first column, row and step, in all that is given and written
    #[arg(long, value_name = "0|1", default_value_t = 1)]
    #[arg(value_parser = |text: &str| values::number(text, 0, 1))]
    count_from: u64,
}

pub struct Setting {
    pub board: Board,
    /// Each once.
    pub blocked: Vec<Square>,
    /// The `K` or `S` of a drawn map.
    pub marked_start: Option<Square>,
    pub piece: MoveSet,
    /// The number of the first column, row and step: 0 or 1.
    pub first: u64,
    /// How the answer writes squares.
    pub notation: Notation,
    /// How messages write squares: as the user wrote them, unless `--notation` is given.
    spoken: Notation,
}

impl Args {
    /// The number of the first column, row and step: 0 or 1.
    pub fn first(&self) -> u64 {
        self.count_from
    }

    /// Whether SIZE is `plane`. That fails with an option that only a board can have.
    pub fn is_plane(&self) -> Result<bool> {
        if self.size != Some(Size::Plane) {
            return Ok(false);
        }
        ensure!(self.holes.blocked.is_none(), "the plane has no --blocked squares; give N or WxH");
        let is_knight = self.piece.or_knight().leaper() == Some(Leaper::KNIGHT);
        ensure!(
            is_knight,
            "the plane is for the knight alone; with --piece or --move give N or WxH"
        );
        ensure!(self.notation != Some(Notation::Chess), "the plane has no chess squares");
        Ok(true)
    }

    /// Reads the board. `given` are the squares on the command line other than `goal`, and decide
    /// how messages write squares. The goal is returned too, with a mark turned into its square.
    pub fn read<'a>(
        &self,
        given: impl IntoIterator<Item = &'a Written>,
        goal: Option<&Goal>,
    ) -> Result<(Setting, Option<Written>)> {
        let (to, mark) = match goal {
            Some(Goal::Square(to)) => (Some(*to), None),
            Some(Goal::Mark(mark)) if self.holes.blocked.is_none() => {
                bail!(
                    "--to {mark} is no square such as 3,1 or e2, and a mark needs a --blocked map"
                )
            }
            Some(Goal::Mark(mark)) => (None, Some(mark.as_str())),
            None => (None, None),
        };
        let size = match self.size {
            Some(Size::Plane) => bail!("only `knight distance` takes the plane; give N or WxH"),
            Some(Size::Board(board)) => Some(board),
            None => None,
        };
        let terrain = self.holes.read(size, mark, self.first() as u32)?;
        let speaks_chess =
            matches!(given.into_iter().next().copied().or(to), Some(Written::Chess(_)));
        let counted = |notation| match (notation, self.first()) {
            (Some(Notation::Chess), _) => Notation::Chess,
            (_, 0) => Notation::XyFromZero,
            _ => Notation::Xy,
        };
        let setting = Setting {
            board: terrain.board,
            blocked: terrain.blocked,
            marked_start: terrain.start,
            piece: self.piece.or_knight(),
            first: self.first(),
            notation: counted(self.notation),
            spoken: counted(self.notation.or(speaks_chess.then_some(Notation::Chess))),
        };
        let marked = terrain.goal.map(|goal| setting.name(goal));
        Ok((setting, to.or(marked)))
    }
}

impl Setting {
    /// What a message calls `square`.
    pub fn name(&self, square: Square) -> Written {
        self.spoken.place(self.board, square)
    }

    /// The square at `place`, if it is on the board. The error blames the argument `name`.
    #[inline]
    pub fn square(&self, place: Written, name: &str) -> Result<Square> {
        place.square(self.board, self.first).ok_or_else(|| {
            let hint = match place {
                Written::Numbers(x, y) if x.min(y) < 0 => ": only the plane has negative squares",
                Written::Numbers(x, y) if x.min(y) < self.first as i64 => {
                    ": the top left square is 1,1, or 0,0 with --count-from 0"
                }
                Written::Numbers(..) if self.first == 0 => ", whose squares count from 0",
                _ => "",
            };
            anyhow!("{name} {place} is off the {} board{hint}", self.board)
        })
    }

    /// The same, if the piece may stand there.
    pub fn free_square(&self, place: Written, name: &str) -> Result<Square> {
        let square = self.square(place, name)?;
        ensure!(!self.blocked.contains(&square), "{name} {place} is a blocked square");
        Ok(square)
    }

    /// The squares of `--from`, or else the map's start.
    pub fn sources(&self, from: &[Written]) -> Result<Vec<Square>> {
        if from.is_empty() {
            let why = "--from is needed, since --blocked marks no start with K or S";
            return Ok(vec![self.marked_start.context(why)?]);
        }
        from.iter().map(|&from| self.free_square(from, "--from")).collect()
    }

    pub fn distances<'a>(&'a self, sources: &'a [Square]) -> Distances<'a, &'a MoveSet> {
        Distances::new(self.board, sources).blocked(&self.blocked).piece(&self.piece)
    }

    /// The number of squares that are not blocked.
    pub fn free_area(&self) -> u64 {
        self.board.area() - self.blocked.len() as u64
    }
}

/// `problem` with the ends that `--from`, `--to` and `--closed` ask for.
pub fn with_ends(
    problem: Problem,
    from: Option<Square>,
    to: Option<Square>,
    closed: bool,
) -> Problem {
    let problem = from.into_iter().fold(problem, Problem::from);
    match to {
        Some(last) => problem.to(last),
        None if closed => problem.closed(),
        None => problem,
    }
}
