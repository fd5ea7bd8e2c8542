//! Pictures and grids that are no board.

use super::*;

#[test]
fn the_digits_of_a_score_are_no_board() {
    for seed in (0..12).chain([94_000_293]) {
        let picture = Table::new(Look::random(seed), (5, 6), 1, 0).draw();
        assert!(see(&picture, Matching::Link).is_err(), "seed {seed}");
    }
}

#[test]
fn other_games_on_a_grid_are_refused_by_name() {
    let officers = [1, 2, 3, 4, 4, 3, 2, 1];
    let chess =
        Board::from_fn(6, 8, |cell| if cell.row % 5 == 0 { officers[cell.col] + cell.row as i32 } else { EMPTY });
    let mut memory = Table::new(sweets(1), (6, 6), 7, 7).board;
    memory.cells().for_each(|cell| memory[cell] += 1);
    for (board, game) in [(chess, OtherGame::Chess), (memory, OtherGame::Memory)] {
        let picture = Scene::new(sweets(1), board.rows(), board.cols()).draw(&board, &Overlay::default());
        let refusal = locate(&picture, Matching::Link, &GridHint::default(), None).unwrap_err();
        assert!(matches!(refusal, NoBoard::OtherGame { game: seen, .. } if seen == game), "{refusal}");
    }
}

#[test]
fn refuses_screens_without_a_board() {
    for seed in 0..6 {
        let mut table = Table::random(seed);
        for screen in [Screen::Menu, Screen::LevelSelect, Screen::Advert, Screen::Won] {
            let picture = table.scene.draw_screen(screen);
            assert!(see(&picture, Matching::Link).is_err(), "found a board in {screen:?} of seed {seed}");
            assert!(read(&picture, Matching::Link, &table.lattice).is_err(), "read {screen:?} of seed {seed}");
        }
    }
}

#[test]
fn reads_a_grid_that_is_a_little_off_and_refuses_one_that_is_wrong() {
    let mut table = Table::new(sweets(7), (8, 12), 12, 40);
    let (picture, right) = (table.draw(), table.lattice);
    let rough = Lattice { left: right.left + 2.0, top: right.top - 2.0, right: right.right - 2.0, ..right };
    assert!(table.is_read_by(&read(&picture, Matching::Link, &rough).unwrap()));
    let wrong = [
        right.moved(0.5, 0.0),
        right.moved(0.4, 0.4),
        right.section(0..6, 2..12),
        Lattice { cols: 11, ..right },
        Lattice { rows: 16, cols: 24, ..right },
        Lattice { rows: 4, cols: 6, ..right },
    ];
    for lattice in wrong {
        assert!(read(&picture, Matching::Link, &lattice).is_err(), "{lattice:?}");
    }
}

#[test]
fn absurd_pictures_and_grids_are_refused_without_a_panic() {
    let dice = &mut Rng::with_seed(9);
    for (width, height) in [(0, 0), (1, 1), (24, 24), (25, 3000), (400, 300)] {
        let noise = RgbImage::from_fn(width, height, |_, _| Rgb([dice.u8(..), dice.u8(..), dice.u8(..)]));
        let squares = RgbImage::from_fn(width, height, |x, y| Rgb([((x / 20 + y / 20) % 2 * 255) as u8; 3]));
        for picture in [RgbImage::new(width, height), noise, squares] {
            for matching in [Matching::Link, Matching::Cross] {
                assert!(see(&picture, matching).is_err());
                for (right, rows) in
                    [(f64::NAN, 4), (1e12, 4), (-50.0, 4), (200.0, 0), (200.0, usize::MAX), (200.0, 10), (24.0, 1)]
                {
                    let lattice = Lattice { left: 0.0, top: 0.0, right, bottom: right, rows, cols: rows };
                    assert!(read(&picture, matching, &lattice).is_err());
                }
            }
        }
    }
}
