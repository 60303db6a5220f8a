//! A tour as a numbered grid, for printing.

use super::Tour;

impl Tour {
    /// Every [`Tour::row`], from the top.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::tour::{Kind, Tour};
    /// use knight_core::{Board, Square};
    ///
    /// let tour = Tour::divide(Board::new(4, 3)?, Square::new(0, 1), Kind::Open)?;
    /// let grid: Vec<Vec<u64>> = tour.rows().map(Iterator::collect).collect();
    /// assert_eq!((grid.len(), grid[0].len(), grid[1][0]), (3, 4, 0));
    /// # Ok::<(), knight_core::tour::TourError>(())
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = u64> + '_> + '_ {
        (0..).map_while(|y| self.row(y))
    }
}
