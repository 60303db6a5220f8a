//! Grids with some steps numbered.

use knight_core::{Leaper, Square};
use knight_read::tours::puzzle;

#[test]
fn a_puzzle_is_read_in_the_layouts_of_a_tour() {
    let read = |text: &str| puzzle::read(text.as_bytes(), 1, &Leaper::KNIGHT.into());
    let clues = vec![(0, Square::new(0, 0)), (7, Square::new(1, 2))];
    for text in [
        "1 0 0\n0 # 0\n0 8 0\n",
        "Fill it in\n3 3\n\n1 . .\n\n. # .\n\n. 8 .\n",
        "  a b c\n3 1 - -\n2 - # -\n1 - 8 -\n",
        "| 1 |   |   |\n|   | # |   |\n|   | 8 |   |\n",
        r#"{"width": 3, "height": 3, "grid": [[1,0,0],[0,null,0],[0,8,0]]}"#,
    ] {
        let puzzle = read(text).unwrap();
        let found = (puzzle.grid.board.area(), puzzle.grid.holes(), puzzle.grid.numbered());
        assert_eq!(found, (9, vec![Square::new(1, 1)], clues.clone()), "{text}");
    }
    assert_eq!(read(". . .\n. . .\n. . .\n").unwrap().grid.numbered(), []);
    for (text, why) in [
        ("1 0 0\n0 . 0\n0 8 0\n", "shown in two ways"),
        ("1 0 0\n0 0 0\n0 8 0\nor\n0 0 1\n0 0 0\n0 8 0\n", "or of a second one"),
        ("K 0 5\n0 0 0\n0 0 0\n0 8 0\n", "shown in two ways"),
        ("a1 b3 c1", "shown in two ways"),
        ("1...\n....\n...2\n", "spaces between its squares"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
}
