//! What `knight tour` and `knight distance` both start from: a board, its holes and a piece.

use anyhow::{Result, ensure};
use knight_core::{Board, Leaper, Square};

use crate::blocked;
use crate::values::{self, Notation, Place};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// N or WxH, with sides up to 1000000000. A drawn map for --blocked gives its own
    #[arg(value_parser = values::size, required_unless_present = "blocked")]
    size: Option<Board>,
    #[command(flatten)]
    holes: blocked::Args,
    /// Leap A squares one way and B the other, in place of the knight's 1,2
    #[arg(long, value_name = "A,B", value_parser = values::piece, allow_hyphen_values = true)]
    piece: Option<Leaper>,
    /// How to write squares. A SQUARE is read in either: 5,7 or e2 [default: xy]
    #[arg(long)]
    notation: Option<Notation>,
}

pub struct Setting {
    pub board: Board,
    /// Each once.
    pub blocked: Vec<Square>,
    /// The `K` or `S` of a drawn map.
    pub marked_start: Option<Square>,
    pub piece: Leaper,
    /// How the answer writes squares.
    pub notation: Notation,
    /// How messages do. Unless told otherwise, they write them as the user did.
    spoken: Notation,
}

impl Args {
    /// `given` are the squares on the command line.
    pub fn read<'a>(&self, given: impl IntoIterator<Item = &'a Place>) -> Result<Setting> {
        let terrain = self.holes.read(self.size)?;
        let users_own = given.into_iter().next().map(|place| place.notation());
        Ok(Setting {
            board: terrain.board,
            blocked: terrain.blocked,
            marked_start: terrain.start,
            piece: self.piece.unwrap_or(Leaper::KNIGHT),
            notation: self.notation.unwrap_or_default(),
            spoken: self.notation.or(users_own).unwrap_or_default(),
        })
    }
}

impl Setting {
    /// What a message calls `square`.
    pub fn name(&self, square: Square) -> Place {
        self.spoken.place(self.board, square)
    }

    /// The square at `place`, if the piece may stand there. The error blames the argument `name`.
    pub fn free_square(&self, place: Place, name: &str) -> Result<Square> {
        let square = place.on(self.board, name)?;
        ensure!(!self.blocked.contains(&square), "{name} {place} is a blocked square");
        Ok(square)
    }

    /// The number of squares that are not blocked.
    pub fn free_area(&self) -> u64 {
        self.board.area() - self.blocked.len() as u64
    }
}
