//! How unlikely it is that tiles have gone or come, wherever they lie. Empty needs evidence.

use crate::bot::tiles::Census;
use crate::bot::view::{FEW_CELLS, View};
use crate::game::{Board, Matching, WALL};

/// For each tile that went with its twins, as in a combo or a person's move.
const TAKEN: f32 = 0.15;
/// For a tile that went without them: for no known reason, and for each reason that it may have.
const LOST: f32 = 5.0;
const SEEN_EMPTY: f32 = 0.3;
const TURNED_OVER: f32 = 0.5;
const NEVER_THERE: f32 = 0.5;
const BROKEN: f32 = 1.0;
/// For a tile that comes from nowhere, as when it was only covered. One that its kind lacked costs nothing.
const RETURNED: f32 = 1.0;
/// For the second new tile of a kind while something lies on the board: parts of a dialog can pass for tiles.
const INVENTED: f32 = 6.0;

/// What may explain a tile that goes by itself.
#[derive(Clone, Debug, Default)]
pub struct Excuses {
    pub matching: Matching,
    /// The looks beside the latest matches that have never cleared, and so may break or turn over.
    pub fragile: Census,
    /// The looks that have cleared. Such a tile turns into no other, but may be misread as one.
    pub proven: Vec<i32>,
    /// Whether no tap could be sent for so long that a banner would have passed, so the belief may be wrong.
    pub is_play_held_up: bool,
}

/// The cost of `board` in place of `expected`. `seen_empty` are the tiles whose cells look as they do when empty.
pub fn cost(expected: &Board, board: &Board, seen_empty: &Census, excuses: &Excuses, view: &View) -> f32 {
    let (had, has) = (Census::of(expected), Census::of(board));
    let (lost, gained) = (had.beyond(&has), has.beyond(&had));
    let walls = |board: &Board| board.cells().filter(|&cell| board[cell] == WALL).count();
    let mut unreadable = walls(board).saturating_sub(walls(expected));
    let mut newcomers = gained.total().saturating_sub(walls(expected).saturating_sub(walls(board)));
    let mut mistakes = if excuses.is_play_held_up { FEW_CELLS } else { 0 };

    let mut cost = TAKEN * lost.total().saturating_sub(unreadable) as f32;
    for look in lost.looks().filter(|&look| went_alone(had.count(look), has.count(look), excuses.matching)) {
        cost += match () {
            _ if spend(&mut unreadable) => 0.0,
            _ if !excuses.proven.contains(&look) && spend(&mut newcomers) => TURNED_OVER,
            _ if seen_empty.count(look) > 0 => SEEN_EMPTY,
            // The last of a kind that clears in pairs.
            _ if had.count(look) == 1 && excuses.proven.contains(&look) => NEVER_THERE,
            _ if spend(&mut mistakes) => NEVER_THERE,
            _ if excuses.fragile.count(look) > 0 => BROKEN,
            _ => LOST,
        };
    }
    let lacking = had.odd_looks().filter(|&look| gained.count(look) > 0).count();
    let returned = newcomers.min(gained.total().saturating_sub(lost.total()));
    cost += RETURNED * returned.saturating_sub(lacking) as f32;
    if view.is_disturbed() {
        cost += INVENTED * gained.iter().map(|(_, count)| count - 1).sum::<usize>() as f32;
    }
    cost
}

/// Whether moves cannot have turned `had` tiles of a kind into `has`.
fn went_alone(had: usize, has: usize, matching: Matching) -> bool {
    match matching {
        // A kind that becomes even has only lost a tile that was misread, unless that was its only one.
        Matching::Link => (had - has) % 2 == 1 && (has % 2 == 1 || had == 1),
        Matching::Cross => had - has == 1,
    }
}

/// Takes one from `stock`, if it has one.
fn spend(stock: &mut usize) -> bool {
    let has_one = *stock > 0;
    *stock = stock.saturating_sub(1);
    has_one
}
