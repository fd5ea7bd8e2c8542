//! What the cells hold: kinds, marks, covers and obstacles.

use super::*;

#[test]
fn scaling_and_compression_split_no_kind() {
    for art in [Art::Sweets, Art::Pips, Art::Gems, Art::Glyphs] {
        let mut table = Table::new(Look { art, ..sweets(3) }, (7, 12), 18, 36);
        let picture = compressed(&resize(&table.draw(), 560, 420, FilterType::CatmullRom), 80);
        table.lattice = table.lattice.rescaled((800, 600), (560, 420));
        assert!(table.is_found_in(&picture), "{art:?}");
    }
}

#[test]
fn many_copies_of_a_few_look_alikes_stay_in_their_kinds() {
    for (art, kinds) in [(Art::Pips, 3), (Art::Glyphs, 4)] {
        let mut table = Table::new(Look { art, snapped: true, ..sweets(10) }, (10, 15), kinds, 72);
        let picture = table.draw();
        assert!(table.is_found_in(&picture), "{art:?}");
    }
}

#[test]
fn blank_tiles_are_tiles_even_without_seams() {
    for (seed, face) in (0..8).zip([Face::Flat, Face::Raised].into_iter().cycle()) {
        let mut table = Table::new(Look { art: Art::Pips, face, gap: 0.0, ..sweets(seed) }, (6, 7), 10, 21);
        let picture = table.draw();
        assert!(table.is_read_by(&read(&picture, Matching::Link, &table.lattice).unwrap()), "seed {seed}");
    }
}

#[test]
fn wallpaper_behind_sprites_neither_splits_nor_joins_kinds() {
    for (art, wallpaper) in [(Art::Glyphs, Wallpaper::Gradient), (Art::Sweets, Wallpaper::Busy)] {
        for seed in 0..6 {
            let look = Look { art, wallpaper, face: Face::Frameless, ..sweets(seed) };
            let mut table = Table::new(look, (6, 8), 12, 24);
            let picture = table.draw();
            assert!(table.is_found_in(&picture), "{art:?} of seed {seed}");
        }
    }
}

#[test]
fn the_squares_of_a_chequered_floor_are_no_colour() {
    let look = Look { screen: (640, 480), face: Face::Flat, gap: 0.0, ..Look::color_tiles(7119) };
    let mut table = Table::new(look, (10, 14), 8, 40);
    let picture = table.draw();
    assert!(table.is_read_by(&see(&picture, Matching::Cross).unwrap()));
}

#[test]
fn a_selected_tile_keeps_its_kind() {
    for (highlight, kinds) in [(Highlight::Tint, 6), (Highlight::Frame, 6), (Highlight::Tint, 24)] {
        let mut table = Table::new(Look { highlight, ..sweets(4) }, (6, 8), kinds, 24);
        let picture = table.draw_with(Overlay { selected: vec![Cell::new(2, 3)], ..Overlay::default() });
        assert!(table.is_found_in(&picture), "{highlight:?} with {kinds} kinds");
    }
}

#[test]
fn cells_under_a_banner_are_doubtful_walls() {
    let mut table = Table::new(sweets(5), (8, 10), 12, 40);
    let picture = table.draw_with(Overlay { banner: true, ..Overlay::default() });
    let reading = see(&picture, Matching::Link).unwrap();
    for col in 2..8 {
        assert_eq!(reading.board[Cell::new(3, col)], WALL);
        assert!(reading.doubtful().contains(&Cell::new(3, col)));
    }
    assert!(reading.board.cells().all(|cell| reading.board[cell] != EMPTY));
    assert_eq!(reading.kinds.count(), 12);
}

/// Paints a disc on each of `cells`, `at` that many rows and columns from its centre.
fn paint_discs(picture: &mut RgbImage, lattice: &Lattice, cells: &[Cell], at: (f64, f64), radius: f64) {
    for cell in cells {
        let (x, y) = lattice.point(cell.row as f64 + at.0, cell.col as f64 + at.1);
        let is_inside = |u: u32, v: u32| (f64::from(u) - x).hypot(f64::from(v) - y) < radius * lattice.pitch().0;
        picture
            .enumerate_pixels_mut()
            .filter(|(u, v, _)| is_inside(*u, *v))
            .for_each(|(.., pixel)| *pixel = Rgb([200, 20, 140]));
    }
}

#[test]
fn a_partly_covered_tile_is_named_also_if_it_has_but_one_twin() {
    for (seed, kinds) in (0..6).zip([12, 24].into_iter().cycle()) {
        let mut table = Table::new(sweets(seed), (6, 8), kinds, 24);
        let mut picture = table.draw();
        paint_discs(&mut picture, &table.lattice, &[Cell::new(seed as usize, 3)], (0.0, 0.4), 0.4);
        assert!(table.is_found_in(&picture), "seed {seed}");
    }
}

#[test]
fn a_badge_leaves_the_kind_unchanged_even_on_two_twins() {
    for seed in 0..4 {
        let mut table = Table::new(sweets(seed), (6, 8), 12, 24);
        let of_kind = |kind: i32, count: usize| {
            table.board.tiles().filter(|&cell| table.board[cell] == kind).take(count).collect::<Vec<_>>()
        };
        let badged = [of_kind(1, 2), of_kind(2, 1), of_kind(3, 1)].concat();
        let mut picture = table.draw();
        paint_discs(&mut picture, &table.lattice, &badged, (-0.27, 0.27), 0.2);
        assert!(table.is_found_in(&picture), "seed {seed}");
    }
}

#[test]
fn a_badge_on_three_tiles_of_a_kind_leaves_it_one_kind() {
    for seed in 0..4 {
        let mut table = Table::new(sweets(seed), (6, 4), 3, 12);
        let badged = table.board.tiles().filter(|&cell| table.board[cell] == 1).take(3).collect();
        let picture = table.draw_with(Overlay { badged, ..Overlay::default() });
        assert!(table.is_found_in(&picture), "seed {seed}");
    }
}

#[test]
fn a_tile_under_ice_is_never_empty() {
    for seed in 0..6 {
        let mut table = Table::random(seed);
        let iced: Vec<Cell> = table.board.tiles().step_by(7).collect();
        let picture = table.draw_with(Overlay { iced: iced.clone(), ..Overlay::default() });
        let reading = read(&picture, Matching::Link, &table.lattice).unwrap();
        assert!(iced.iter().all(|&cell| reading.board[cell] != EMPTY), "seed {seed}");
    }
}

#[test]
fn a_tile_that_is_wholly_covered_is_unknown() {
    for seed in 0..4 {
        let (mut table, cell) = (Table::new(sweets(seed), (6, 8), 12, 24), Cell::new(2, 5));
        let mut picture = table.draw();
        paint_discs(&mut picture, &table.lattice, &[cell], (0.0, 0.0), 0.62);
        assert_eq!(see(&picture, Matching::Link).unwrap().cells_with(Content::Unknown), [cell], "seed {seed}");
    }
}

#[test]
fn tiles_without_a_twin_are_unpaired_and_never_bare() {
    for (seed, face) in (0..4).zip([Face::Outlined, Face::Frameless].into_iter().cycle()) {
        let mut table = Table::new(Look { face, wallpaper: Wallpaper::Plain, ..sweets(seed) }, (6, 8), 10, 20);
        let flowers: Vec<Cell> = table.board.cells().filter(|&cell| table.board[cell] == EMPTY).collect();
        flowers.iter().zip(11..).for_each(|(&cell, kind)| table.board[cell] = kind);
        let picture = table.draw();
        let reading = see(&picture, Matching::Link).unwrap();
        assert_eq!(
            (reading.cells_with(Content::Unpaired), reading.board.tile_count()),
            (flowers.clone(), 40),
            "seed {seed}"
        );
        assert!(
            flowers.iter().all(|&cell| reading.kinds.recognise(&picture, &reading.lattice, cell) == Label::Unknown)
        );
    }
}

#[test]
fn plain_stones_that_fill_their_cells_are_not_empty_where_the_background_shows() {
    for (seed, face) in (0..4).zip([Face::Outlined, Face::Frameless].into_iter().cycle()) {
        let mut table = Table::new(Look { face, wallpaper: Wallpaper::Plain, ..sweets(seed) }, (7, 10), 10, 20);
        let stones: Vec<Cell> = table.board.cells().filter(|&cell| table.board[cell] == EMPTY).step_by(6).collect();
        let mut picture = table.draw();
        paint_cells(&mut picture, &table.lattice, |cell| stones.contains(&cell).then_some([200, 20, 140]));
        let reading = read(&picture, Matching::Link, &table.lattice).unwrap();
        assert!(stones.iter().all(|&cell| reading.board[cell] != EMPTY), "seed {seed}");
    }
}

#[test]
fn stones_side_by_side_on_a_full_board_are_no_link_line() {
    let stones = [(2, 4), (2, 5), (5, 4), (5, 5)].map(|(row, col)| Cell::new(row, col));
    for seed in 0..4 {
        let mut table = Table::new(Look { wallpaper: Wallpaper::Plain, ..sweets(seed) }, (8, 10), 14, 38);
        let mut tiles = table.board.tiles().map(|cell| table.board[cell]).collect::<Vec<_>>().into_iter();
        table.board = Board::from_fn(8, 10, |cell| if stones.contains(&cell) { WALL } else { tiles.next().unwrap() });
        let picture = table.draw();
        let reading = read(&picture, Matching::Link, &table.lattice).unwrap();
        assert!(stones.iter().all(|&cell| reading.board[cell] != EMPTY), "seed {seed}");
    }
}

#[test]
fn face_down_tiles_are_neither_empty_nor_a_reason_to_refuse() {
    for seed in 0..4 {
        let mut table = Table::new(sweets(seed), (6, 10), 15, 30);
        let backs: Vec<Cell> = table.board.cells().step_by(7).collect();
        let mut picture = table.draw();
        paint_discs(&mut picture, &table.lattice, &backs, (0.0, 0.0), 0.46);
        let reading = see(&picture, Matching::Link).unwrap();
        assert!(backs.iter().all(|&cell| reading.board[cell] == WALL), "seed {seed}");
        assert!(reading.board.cells().all(|cell| reading.board[cell] != EMPTY), "seed {seed}");
    }
}
