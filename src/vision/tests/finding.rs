//! Finding the lattice, with and without hints.

use super::*;

#[test]
fn reads_nearly_every_random_look_exactly() {
    let is_missed = |&seed: &u64| {
        let mut table = Table::random(seed);
        let picture = table.draw();
        !table.is_found_in(&picture)
    };
    let missed: Vec<u64> = (0..40).filter(is_missed).collect();
    assert!(missed.len() <= 1, "missed seeds {missed:?}");
}

#[test]
fn reads_from_two_by_two_to_sixty_a_side_and_from_tiny_tiles_to_a_tablet() {
    for (screen, size, kinds) in [
        ((800, 600), (2, 2), 2),
        ((720, 1280), (32, 32), 40),
        ((1400, 1800), (60, 60), 40),
        ((2560, 1600), (6, 10), 15),
    ] {
        let mut table = Table::new(Look { screen, zoom: 0.95, ..sweets(1) }, size, kinds, size.0 * size.1 / 2);
        let picture = table.draw();
        let reading = see(&picture, Matching::Link).unwrap();
        assert!(table.is_read_by(&reading), "{size:?}");
        assert_eq!((reading.lattice.rows, reading.lattice.cols), size);
    }
}

#[test]
fn finds_the_last_few_pairs() {
    for seed in 0..4 {
        let mut table = Table::new(sweets(seed), (6, 9), 4, 4);
        let picture = table.draw();
        assert!(table.is_found_in(&picture), "seed {seed}");
    }
}

#[test]
fn empty_rows_do_not_double_the_pitch() {
    let mut table = Table::new(sweets(2), (7, 8), 1, 0);
    let deal = Table::new(sweets(2), (4, 8), 8, 16).board;
    table.board =
        Board::from_fn(7, 8, |cell| if cell.row % 2 == 0 { deal[Cell::new(cell.row / 2, cell.col)] } else { EMPTY });
    assert_eq!(see(&table.draw(), Matching::Link).unwrap().lattice.rows, 7);
}

#[test]
fn buttons_beside_a_field_of_color_tiles_are_no_tiles() {
    for seed in 0..21 {
        let level = Campaign { seed, matching: Matching::Cross, ..Campaign::default() }.level(0).unwrap();
        let picture = Scene::new(level.look, 15, 23).draw(&level.board, &Overlay::default());
        let board = see(&picture, Matching::Cross).unwrap().board;
        assert_eq!((board.rows(), board.cols(), board.tile_count()), (15, 23, 200), "seed {seed}");
    }
}

#[test]
fn a_grid_given_by_hand_is_read_despite_odd_kinds_but_not_without_tiles() {
    let mut table = Table::new(sweets(11), (5, 8), 8, 20);
    for kind in 1..=3 {
        let tile = table.board.tiles().find(|&cell| table.board[cell] == kind).unwrap();
        table.board[tile] = EMPTY;
    }
    let (picture, Lattice { left, top, right, bottom, rows, cols }) = (table.draw(), table.lattice);
    let hint = GridHint { size: Some((rows, cols)), bounds: Some([left, top, right, bottom]) };
    assert!(read(&picture, Matching::Link, &table.lattice).is_err());
    assert!(table.is_read_by(&locate(&picture, Matching::Link, &hint, None).unwrap()));
    for screen in [Screen::Menu, Screen::LevelSelect, Screen::Advert, Screen::Won] {
        assert!(locate(&table.scene.draw_screen(screen), Matching::Link, &hint, None).is_err(), "{screen:?}");
    }
}

#[test]
fn flat_colours_without_gaps_are_a_board() {
    let colours = [[230, 40, 40], [250, 160, 0], [180, 250, 60], [30, 130, 30], [0, 170, 240], [130, 40, 220]];
    for seed in 0..4 {
        let table = Table::new(sweets(seed), (5, 6), colours.len(), 15);
        let mut picture = RgbImage::from_pixel(800, 600, Rgb([50; 3]));
        paint_cells(&mut picture, &table.lattice, |cell| Some(colours[table.board[cell] as usize - 1]));
        assert!(table.is_found_in(&picture), "seed {seed}");
    }
}

#[test]
fn the_last_two_pairs_are_read_right_or_refused() {
    for seed in 0..20 {
        let mut table = Table::new(Look::random(seed), (2, 2), 2, 2);
        let reading = see(&table.draw(), Matching::Link).ok();
        assert!(reading.is_none_or(|reading| table.is_read_by(&reading)), "seed {seed}");
    }
}

#[test]
fn a_bar_within_a_generous_grid_is_no_row_of_tiles() {
    for seed in 0..4 {
        let mut table = Table::new(Look { zoom: 0.7, wallpaper: Wallpaper::Plain, ..sweets(seed) }, (8, 12), 24, 48);
        let (mut picture, generous) = (table.draw(), table.lattice.section(-2..8, -1..13));
        let bar = table.lattice.section(-2..-1, 3..11).stretched(1.0, 0.4);
        paint_cells(&mut picture, &bar, |_| Some([120, 220, 60]));
        assert!(table.is_read_by(&read(&picture, Matching::Link, &generous).unwrap()), "seed {seed}");
    }
}

#[test]
fn reads_color_tiles_and_tells_them_from_a_link_game() {
    for seed in 0..4 {
        let mut table = Table::new(Look::color_tiles(seed), (15, 23), 10, [100, 30][seed as usize % 2]);
        (0..23).for_each(|col| table.board[Cell::new(0, col)] = EMPTY);
        let reading = see(&table.draw(), Matching::Cross).unwrap();
        assert!(table.is_read_by(&reading) && reading.looks_like_color_tiles(), "seed {seed}");
        assert_eq!((reading.lattice.rows, reading.lattice.cols), (15, 23));
    }
    let picture = Table::new(sweets(6), (10, 14), 10, 40).draw();
    assert!(!see(&picture, Matching::Link).unwrap().looks_like_color_tiles());
}

#[test]
fn half_a_hint_is_completed_from_the_picture() {
    let mut table = Table::new(Look { screen: (600, 1300), ..sweets(8) }, (9, 8), 10, 30);
    let (picture, Lattice { left, top, right, bottom, .. }) = (table.draw(), table.lattice);
    let size = |hint| find(&picture, Matching::Link, &hint).map(|found| (found.rows, found.cols)).ok();
    assert_eq!(size(GridHint { bounds: Some([left - 5.0, top + 3.0, right + 4.0, bottom]), size: None }), Some((9, 8)));
    assert_eq!(size(GridHint { size: Some((11, 8)), bounds: None }), Some((11, 8)));
    assert_eq!(size(GridHint { size: Some((5, 5)), bounds: None }), None);
}
