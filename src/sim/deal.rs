//! Deals boards that can be cleared.

use fastrand::Rng;

use crate::game::{Board, Cell, EMPTY, Matching, Move, Rules, WALL};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    pub rows: usize,
    pub cols: usize,
    pub kinds: usize,
    pub obstacles: usize,
    /// Cells left empty; one more is if the tiles would be odd.
    pub holes: usize,
}

impl Deal {
    pub const COLOR_TILES: Self = Self { rows: 15, cols: 23, kinds: 10, obstacles: 0, holes: 145 };

    pub fn full(rows: usize, cols: usize, kinds: usize) -> Self {
        Self { rows, cols, kinds, obstacles: 0, holes: 0 }
    }

    /// A board built around a hidden full clear under `rules`, or `None` if the deal leaves no room for one.
    pub fn clearable(&self, rules: &Rules, seed: u64) -> Option<Board> {
        let dice = &mut Rng::with_seed(seed);
        (0..200).find_map(|_| self.plant(rules, dice))
    }

    /// Plays a game in which any two tiles match, then gives each removed pair a kind.
    fn plant(&self, rules: &Rules, dice: &mut Rng) -> Option<Board> {
        let mut board = Board::empty(self.rows, self.cols);
        let mut cells: Vec<Cell> = board.cells().collect();
        dice.shuffle(&mut cells);
        let pairs = cells.len().checked_sub(self.obstacles + self.holes)? / 2;
        for (index, &cell) in cells.iter().enumerate().take(2 * pairs + self.obstacles) {
            board[cell] = if index < 2 * pairs { index as i32 + 1 } else { WALL };
        }
        // Each tile of `moving` is numbered by the place in `cells` where it was dealt.
        let mut moving = board.clone();
        let mut kinds: Vec<i32> = (0..pairs).map(|pair| (pair % self.kinds.max(1)) as i32 + 1).collect();
        dice.shuffle(&mut kinds);
        for kind in kinds {
            for cell in any_pair(&moving, rules, dice)? {
                board[cells[moving[cell] as usize - 1]] = kind;
                moving[cell] = EMPTY;
            }
            rules.gravity.settle(&mut moving, rules.middle);
        }
        Some(board)
    }
}

/// Two tiles that could be removed together if they were of a kind.
fn any_pair(board: &Board, rules: &Rules, dice: &mut Rng) -> Option<[Cell; 2]> {
    let alike = Board::from_fn(board.rows(), board.cols(), |cell| board[cell].min(1));
    let mut cells: Vec<Cell> = alike.cells().collect();
    dice.shuffle(&mut cells);
    let steps: Box<dyn Iterator<Item = Move>> = match rules.matching {
        Matching::Cross => Box::new(cells.iter().copied().map(Move::Cross)),
        Matching::Link => Box::new(cells.iter().flat_map(|&a| cells.iter().map(move |&b| Move::Link(a, b)))),
    };
    let mut removed = steps.map(|step| rules.removed_by(&alike, step)).find(|removed| !removed.is_empty())?;
    dice.shuffle(&mut removed);
    Some([removed[0], removed[1]])
}
