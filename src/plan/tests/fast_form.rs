use proptest::prelude::*;

use crate::game::arbitrary::{self, deal, seeded, sketch};
use crate::game::{Board, Cell, EMPTY, Matching, Move, Rules, link};
use crate::plan::blockers::Blockers;
use crate::plan::layout::Layout;
use crate::plan::lister::Lister;
use crate::plan::moves::{move_of, step_of};
use crate::plan::position::Position;
use crate::plan::space::Spot;

/// The board that `position` stands for, given the one that it began as.
fn board_of(position: &Position, start: &Board) -> Board {
    Board::from_fn(start.rows(), start.cols(), |cell| match position.tile_at(Spot::of(cell)) {
        Some(tile) => start[position.layout.origins[usize::from(tile)].cell()],
        None => start[cell].min(EMPTY),
    })
}

/// Plays at random in both forms, comparing them before each move.
fn play_both(start: &Board, rules: &Rules, seed: u64, most_moves: usize) {
    let layout = Layout::new(start, rules, &[]);
    let (mut board, mut position, mut reloaded) = (start.clone(), Position::start(&layout), Position::start(&layout));
    let (mut lister, mut rng) = (Lister::default(), fastrand::Rng::with_seed(seed));
    for _ in 0..most_moves {
        assert_eq!(board_of(&position, start), board);
        assert_eq!(position.remaining(), board.tile_count());
        reloaded.load(position.spots());
        assert_eq!((reloaded.hash(), reloaded.counts()), (position.hash(), position.counts()));

        let moves = rules.moves(&board);
        let complete = lister.list(&position);
        assert!(lister.steps.iter().all(|&step| moves.contains(&move_of(&position, step))));
        assert!(
            moves
                .iter()
                .all(|&legal| step_of(&position, legal).is_some_and(|step| !complete || lister.steps.contains(&step)))
        );

        let mut any_cell = || Cell::new(rng.usize(..=board.rows()), rng.usize(..=board.cols()));
        for any in [Move::Link(any_cell(), any_cell()), Move::Cross(any_cell())] {
            assert_eq!(step_of(&position, any).is_some(), rules.play(&board, any).is_some());
        }
        let Some(&step) = rng.choice(&lister.steps) else { return };
        board = rules.play(&board, move_of(&position, step)).unwrap();
        position.play(step);
    }
}

fn blockers<const N: usize>(board: &Board, edge_paths: bool) -> impl Fn(Cell, Cell) -> u8 + use<N> {
    let layout = Layout::new(board, &Rules { edge_paths, ..Rules::default() }, &[]);
    let mut blockers = Blockers::<N>::new(&layout);
    blockers.measure(&Position::start(&layout));
    move |a, b| blockers.end(Spot::of(a)).blockers_to(&blockers.end(Spot::of(b)))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn it_plays_as_the_plain_rules_do(board in arbitrary::board(7, 8), rules in arbitrary::rules(), seed: u64) {
        play_both(&board, &rules, seed, usize::MAX);
    }

    #[test]
    fn twins_link_exactly_if_nothing_blocks_them(board in arbitrary::board(5, 20), edge_paths: bool) {
        let between = blockers::<32>(&board, edge_paths);
        for (a, b) in board.tiles().zip(board.tiles().skip(3)).filter(|&(a, b)| board[a] == board[b]) {
            prop_assert_eq!(between(a, b) == 0, link::path(&board, a, b, edge_paths).is_some());
        }
    }
}

#[test]
fn it_reaches_the_last_line_of_the_largest_board() {
    for matching in [Matching::Link, Matching::Cross] {
        for (rows, cols) in [(Board::MAX_SIDE, 2), (2, Board::MAX_SIDE)] {
            play_both(&deal(rows, cols, 20, 4, 0), &Rules { matching, ..Rules::default() }, 0, 40);
        }
    }
}

#[test]
fn blockers_are_counted_on_the_lightest_path() {
    let board = sketch("22222/21222/22222/22212/22222");
    let (a, b) = (Cell::new(1, 1), Cell::new(3, 3));
    assert_eq!(blockers::<16>(&board, true)(a, b), 3);
    let row = sketch("122221");
    assert_eq!(blockers::<16>(&row, false)(Cell::new(0, 0), Cell::new(0, 5)), 4);
    assert_eq!(blockers::<16>(&row, true)(Cell::new(0, 0), Cell::new(0, 5)), 0);
}
