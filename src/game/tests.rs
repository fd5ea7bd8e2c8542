use proptest::prelude::*;

use super::arbitrary::{self, seeded, sketch};
use super::link::{self, Waypoint};
use super::{Board, Cell, EMPTY, Gravity, Matching, Middle, Move, Rules, WALL, cross};

/// The fewest corners, then the least length, of any path: found by walking one cell at a time.
fn walk(board: &Board, from: Cell, to: Cell, edge_paths: bool) -> Option<(usize, usize)> {
    const HEADINGS: [Waypoint; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let mut walkers: Vec<_> = (0..4).map(|heading| ((from.row as i32, from.col as i32), heading, 0, 1)).collect();
    let mut arrivals = Vec::new();
    while let Some(((row, col), heading, corners, length)) = walkers.pop() {
        let (row, col) = (row + HEADINGS[heading].0, col + HEADINGS[heading].1);
        let on_border = (-1..=board.rows() as i32).contains(&row) && (-1..=board.cols() as i32).contains(&col);
        match board.cell_at(row, col) {
            Some(cell) if cell == to => arrivals.push((corners, length)),
            Some(cell) if board[cell] != EMPTY => {}
            None if !(edge_paths && on_border) => {}
            _ => {
                walkers.push(((row, col), heading, corners, length + 1));
                if corners < 2 {
                    walkers.extend([1, 3].map(|turn| ((row, col), (heading + turn) % 4, corners + 1, length + 1)));
                }
            }
        }
    }
    arrivals.into_iter().min().filter(|_| from != to && board[from] > EMPTY && board[from] == board[to])
}

fn settled(rows: &str, gravity: Gravity, middle: Middle) -> Board {
    let mut board = sketch(rows);
    gravity.settle(&mut board, middle);
    board
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_path_is_the_best_that_walking_finds(board in arbitrary::board(6, 7), edge_paths: bool) {
        for (from, to) in board.cells().flat_map(|from| board.cells().map(move |to| (from, to))) {
            let Some(path) = link::path(&board, from, to, edge_paths) else {
                prop_assert_eq!(walk(&board, from, to, edge_paths), None);
                continue;
            };
            prop_assert!(path.windows(2).all(|leg| leg[0].0 == leg[1].0 || leg[0].1 == leg[1].1));
            let mut points: Vec<_> = path.windows(2).flat_map(|leg| link::leg_points(leg[0], leg[1])).collect();
            points.dedup();
            let [first, between @ .., last] = &points[..] else { panic!("a path has two ends") };
            prop_assert_eq!([first, last].map(|&(row, col)| board.cell_at(row, col)), [Some(from), Some(to)]);
            for &(row, col) in between {
                prop_assert_eq!(board.with_border(row, col), Some(EMPTY));
                prop_assert!(edge_paths || board.cell_at(row, col).is_some());
            }
            prop_assert_eq!(Some((path.len() - 2, points.len() - 1)), walk(&board, from, to, edge_paths));
        }
    }

    #[test]
    fn sliding_keeps_every_tile_and_moves_no_wall(board in arbitrary::board(7, 7), rules in arbitrary::rules()) {
        let mut after = board.clone();
        rules.gravity.settle(&mut after, rules.middle);
        let values = |board: &Board| {
            let mut values = board.to_rows().concat();
            values.sort_unstable();
            values
        };
        prop_assert_eq!(values(&after), values(&board));
        prop_assert!(board.cells().all(|cell| (board[cell] == WALL) == (after[cell] == WALL)));
    }
}

#[test]
fn a_path_goes_around_the_outside_only_where_allowed() {
    let (board, from, to) = (sketch("1#1"), Cell::new(0, 0), Cell::new(0, 2));
    assert_eq!(link::path(&board, from, to, true), Some(vec![(0, 0), (-1, 0), (-1, 2), (0, 2)]));
    assert_eq!(link::path(&board, from, to, false), None);
}

#[test]
fn walls_and_cells_off_the_board_link_to_nothing() {
    assert_eq!(link::path(&sketch("##"), Cell::new(0, 0), Cell::new(0, 1), true), None);
    assert_eq!(link::path(&sketch("11"), Cell::new(0, 0), Cell::new(0, 2), true), None);
}

#[test]
fn each_gravity_slides_its_own_way() {
    let expected = [
        (Gravity::None, "1..2/.3../..4./5.6."),
        (Gravity::Down, "..../..../1.4./5362"),
        (Gravity::Up, "1342/5.6./..../...."),
        (Gravity::Left, "12../3.../4.../56.."),
        (Gravity::Right, "..12/...3/...4/..56"),
        (Gravity::InVertical, "..../13.2/5.4./..6."),
        (Gravity::OutVertical, "13.2/..../..4./5.6."),
        (Gravity::InHorizontal, ".12./.3../..4./.56."),
        (Gravity::OutHorizontal, "1..2/3.../...4/5..6"),
        (Gravity::In, "..../132./.54./..6."),
        (Gravity::Out, "13.2/..../...4/5..6"),
        (Gravity::ShearHorizontal, "12../3.../...4/..56"),
        (Gravity::ShearVertical, "..42/..6./1.../53.."),
    ];
    assert_eq!(expected.map(|(gravity, _)| gravity), Gravity::ALL);
    for (gravity, rows) in expected {
        for middle in [Middle::First, Middle::Second] {
            assert_eq!(settled("1..2/.3../..4./5.6.", gravity, middle), sketch(rows), "{gravity}");
        }
    }
}

#[test]
fn the_middle_line_goes_with_either_half() {
    for (gravity, before, with_first, with_second) in [
        (Gravity::InVertical, "1../..2/.3.", ".../1.2/.3.", "1../.32/..."),
        (Gravity::OutVertical, ".../.1./...", ".1./.../...", ".../.../.1."),
        (Gravity::InHorizontal, "1../.2./..3", ".1./.2./..3", "1../.2./.3."),
        (Gravity::OutHorizontal, ".../.1./...", ".../1../...", ".../..1/..."),
        (Gravity::In, "1../.../..2", ".../.1./..2", "1../.2./..."),
        (Gravity::Out, ".../.1./...", "1../.../...", ".../.../..1"),
        (Gravity::ShearHorizontal, ".../.1./...", ".../1../...", ".../..1/..."),
        (Gravity::ShearVertical, ".../.1./...", ".../.../.1.", ".1./.../..."),
    ] {
        assert_eq!(settled(before, gravity, Middle::First), sketch(with_first), "{gravity}");
        assert_eq!(settled(before, gravity, Middle::Second), sketch(with_second), "{gravity}");
    }
}

#[test]
fn a_wall_stops_a_slide() {
    assert_eq!(settled(".1.#.2.3", Gravity::Left, Middle::Second), sketch("1..#23.."));
}

#[test]
fn a_gravity_is_known_by_its_name() {
    for gravity in Gravity::ALL {
        assert_eq!(clap::ValueEnum::from_str(&gravity.to_string(), false), Ok(gravity));
        assert_eq!(serde_json::to_value(gravity).unwrap(), gravity.to_string());
    }
    assert_eq!(<Gravity as clap::ValueEnum>::value_variants(), Gravity::ALL);
}

#[test]
fn a_tap_takes_pairs_triples_and_double_pairs() {
    for (before, after) in [
        (".1./1.2/.3.", ".../..2/.3."),
        (".1./1.1/.3.", ".../.../.3."),
        (".1./2.1/.2.", ".../.../..."),
        (".1./1.1/.1.", ".../.../..."),
        (".#../1..1/.#..", ".#../..../.#.."),
    ] {
        let rules = Rules { matching: Matching::Cross, ..Rules::default() };
        assert_eq!(rules.play(&sketch(before), Move::Cross(Cell::new(1, 1))), Some(sketch(after)));
    }
}

#[test]
fn a_tap_on_a_tile_or_past_a_wall_takes_nothing() {
    for rows in ["121", "1.#1", "1.21"] {
        assert_eq!(cross::crossed(&sketch(rows), Cell::new(0, 1)), [], "{rows}");
    }
}

/// The counts agree with those of a separate implementation of the rules.
#[test]
fn move_sequences_per_depth_are_pinned() {
    fn count(board: &Board, rules: &Rules, counts: &mut [usize]) {
        let [here, deeper @ ..] = counts else { return };
        for step in rules.moves(board) {
            *here += 1;
            count(&rules.play(board, step).unwrap(), rules, deeper);
        }
    }
    use Matching::{Cross, Link};
    for (matching, gravity, edge_paths, expected) in [
        (Link, Gravity::None, true, [10, 72, 446, 2659]),
        (Link, Gravity::Down, true, [10, 65, 381, 2323]),
        (Link, Gravity::Up, true, [10, 71, 429, 2544]),
        (Link, Gravity::Left, true, [10, 69, 411, 2462]),
        (Link, Gravity::Right, true, [10, 72, 510, 3466]),
        (Link, Gravity::InVertical, true, [10, 71, 429, 2545]),
        (Link, Gravity::OutVertical, true, [10, 69, 409, 2462]),
        (Link, Gravity::InHorizontal, true, [10, 73, 483, 3150]),
        (Link, Gravity::OutHorizontal, true, [10, 73, 472, 2946]),
        (Link, Gravity::In, true, [10, 68, 425, 2739]),
        (Link, Gravity::Out, true, [10, 69, 416, 2749]),
        (Link, Gravity::ShearHorizontal, true, [10, 72, 511, 3511]),
        (Link, Gravity::ShearVertical, true, [10, 68, 402, 2434]),
        (Link, Gravity::None, false, [5, 18, 46, 93]),
        (Link, Gravity::Down, false, [5, 14, 25, 64]),
        (Cross, Gravity::None, true, [6, 49, 374, 2065]),
        (Cross, Gravity::Down, true, [6, 16, 68, 265]),
    ] {
        let board = sketch(match matching {
            Link => "123415/3#5264/6411#2/256335/467777",
            Cross => "1.2.13/.3.1../2.#.32/.1.2../3.1.32",
        });
        let (rules, mut counts) = (Rules { matching, gravity, edge_paths, middle: Middle::Second }, [0; 4]);
        count(&board, &rules, &mut counts);
        assert_eq!(counts, expected, "{rules:?}");
    }
}
