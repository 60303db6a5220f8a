//! The guessing game from both sides, its proof, and the reading of words.

use knight_core::locate::{self, Adversary, Arena, Proof};
use knight_core::text::Words;
use knight_core::{Board, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for word in Words::new("\u{feff}4\r\n30".bytes()) {
        let arena = Arena::judged(word.integer()?)?;
        let hidden = Square::new(3, 1);
        println!("{}", locate::locate(arena.side(), &mut |at| arena.distance(hidden, at))?);
        println!("{}", locate::locate(arena.side(), &mut Adversary::new(arena))?);

        let proof = Proof::new(arena.side())?;
        let parts = proof.parts().map(|part| proof.check(part)).collect::<Result<Vec<_>, _>>()?;
        println!("{:?}", proof.merge(parts)?);
    }
    let board = Board::square(4)?;
    println!("{}", locate::fewest_questions(board, &Vec::from_iter(board.squares()))?);
    Ok(())
}
