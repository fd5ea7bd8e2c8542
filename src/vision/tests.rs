//! Finding, reading and recognising, on pictures from the simulator.

use std::collections::HashMap;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};

use super::{Content, GridHint, Label, Lattice, NoBoard, OtherGame, Reading, find, locate, read};
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::sim::{Art, Campaign, Face, Highlight, Look, Overlay, Scene, Screen, Wallpaper};

/// A scene with a shuffled deal on it.
struct Table {
    scene: Scene,
    board: Board,
    lattice: Lattice,
}

impl Table {
    fn new(look: Look, (rows, cols): (usize, usize), kinds: usize, pairs: usize) -> Self {
        let scene = Scene::new(look, rows, cols);
        let [left, top, right, bottom] = scene.bounds();
        let mut values: Vec<i32> = (0..2 * pairs).map(|tile| (tile / 2 % kinds) as i32 + 1).collect();
        values.resize(rows * cols, EMPTY);
        Rng::with_seed(look.seed).shuffle(&mut values);
        let board = Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col]);
        Self { scene, board, lattice: Lattice { left, top, right, bottom, rows, cols } }
    }

    /// A full or half-played board whose size and look follow from `seed`.
    fn random(seed: u64) -> Self {
        let (look, dice) = (Look::random(seed), &mut Rng::with_seed(!seed));
        let (short, long) = (dice.usize(5..9), dice.usize(8..13));
        let size = if look.screen.0 < look.screen.1 { (long, short) } else { (short, long) };
        Self::new(look, size, dice.usize(8..20), short * long / dice.usize(2..5))
    }

    fn draw(&mut self) -> RgbImage {
        self.draw_with(Overlay::default())
    }

    fn draw_with(&mut self, overlay: Overlay) -> RgbImage {
        self.scene.draw(&self.board, &overlay)
    }

    /// Whether `reading` has this board's tiles in their places, grouped alike, and no others.
    fn is_read_by(&self, reading: &Reading) -> bool {
        let (mut labels, mut kinds) = (HashMap::new(), HashMap::new());
        let is_right = |cell: Cell| {
            let (x, y) = self.lattice.centre(cell);
            reading.lattice.cell_at(x, y).is_some_and(|at| {
                let (kind, label, centre) = (self.board[cell], reading.board[at], reading.lattice.centre(at));
                let is_centred = (centre.0 - x).hypot(centre.1 - y) < 0.25 * self.lattice.pitch().0;
                let is_consistent =
                    *labels.entry(kind).or_insert(label) == label && *kinds.entry(label).or_insert(kind) == kind;
                is_centred && label > EMPTY && is_consistent
            })
        };
        let filled = reading.board.cells().filter(|&cell| reading.board[cell] != EMPTY).count();
        filled == self.board.tile_count() && self.board.tiles().all(is_right)
    }

    fn is_found_in(&self, picture: &RgbImage) -> bool {
        see(picture, Matching::Link).is_ok_and(|reading| self.is_read_by(&reading))
    }
}

fn see(picture: &RgbImage, matching: Matching) -> Result<Reading, NoBoard> {
    read(picture, matching, &find(picture, matching, &GridHint::default())?)
}

/// Framed sweets on a busy wallpaper, with decoys.
fn sweets(seed: u64) -> Look {
    let look = Look { screen: (800, 600), aspect: 1.0, gap: 0.06, decoys: true, noise: 0, ..Look::random(seed) };
    Look { art: Art::Sweets, face: Face::Outlined, wallpaper: Wallpaper::Busy, ..look }
}

fn compressed(picture: &RgbImage, quality: u8) -> RgbImage {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(picture).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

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
fn buttons_beside_a_field_of_color_tiles_are_no_tiles() {
    for seed in 0..21 {
        let level = Campaign { seed, matching: Matching::Cross, ..Campaign::default() }.level(0).unwrap();
        let picture = Scene::new(level.look, 15, 23).draw(&level.board, &Overlay::default());
        let board = see(&picture, Matching::Cross).unwrap().board;
        assert_eq!((board.rows(), board.cols(), board.tile_count()), (15, 23, 200), "seed {seed}");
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
fn the_digits_of_a_score_are_no_board() {
    for seed in (0..12).chain([94_000_293]) {
        let picture = Table::new(Look::random(seed), (5, 6), 1, 0).draw();
        assert!(see(&picture, Matching::Link).is_err(), "seed {seed}");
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
fn a_tinted_tile_under_a_line_is_not_bare() {
    let faces = [Face::Flat, Face::Raised, Face::Frameless];
    for (art, face) in [Art::Sweets, Art::Glyphs].into_iter().flat_map(|art| faces.map(|face| (art, face))) {
        let look = Look { art, face, gap: 0.0, wallpaper: Wallpaper::Plain, highlight: Highlight::Tint, ..sweets(12) };
        let mut table = Table::new(look, (6, 8), 12, 24);
        let reading = read(&table.draw(), Matching::Link, &table.lattice).unwrap();
        let selected: Vec<Cell> = (0..8).map(|col| Cell::new(2, col)).collect();
        let later =
            table.draw_with(Overlay { selected: selected.clone(), link: vec![(2, -1), (2, 8)], ..Overlay::default() });
        for cell in selected {
            assert_ne!(
                reading.kinds.recognise(&later, &reading.lattice, cell),
                Label::Bare,
                "{art:?} {face:?} {cell:?}"
            );
        }
    }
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

/// Fills each cell that `colour_of` has a colour for, from edge to edge.
fn paint_cells(picture: &mut RgbImage, lattice: &Lattice, colour_of: impl Fn(Cell) -> Option<[u8; 3]>) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        pixel.0 = lattice.cell_at(x.into(), y.into()).and_then(&colour_of).unwrap_or(pixel.0);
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
fn a_sketch_knows_its_tile_on_a_lattice_that_lies_a_little_aside() {
    for seed in 0..4 {
        let mut table = Table::new(Look { art: Art::Pips, ..sweets(seed) }, (8, 12), 24, 48);
        let (picture, aside) = (table.draw(), table.lattice.moved(0.03, -0.03));
        let sketch = |lattice: &Lattice, cell| super::Thumbnail::of_cell(&picture, lattice, cell).sketch();
        let is_known = |&cell: &Cell| sketch(&table.lattice, cell).sameness(&sketch(&aside, cell)) > 0.0;
        let known = table.board.tiles().filter(is_known).count();
        assert!(2 * known > table.board.tile_count(), "seed {seed}: {known}");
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
fn half_a_hint_is_completed_from_the_picture() {
    let mut table = Table::new(Look { screen: (600, 1300), ..sweets(8) }, (9, 8), 10, 30);
    let (picture, Lattice { left, top, right, bottom, .. }) = (table.draw(), table.lattice);
    let size = |hint| find(&picture, Matching::Link, &hint).map(|found| (found.rows, found.cols)).ok();
    assert_eq!(size(GridHint { bounds: Some([left - 5.0, top + 3.0, right + 4.0, bottom]), size: None }), Some((9, 8)));
    assert_eq!(size(GridHint { size: Some((11, 8)), bounds: None }), Some((11, 8)));
    assert_eq!(size(GridHint { size: Some((5, 5)), bounds: None }), None);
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

/// How often each cell of later frames was seen for what it is.
#[derive(Debug, Default)]
struct Labels {
    tiles: usize,
    named: usize,
    selected: usize,
    named_and_marked: usize,
    empty: usize,
    bare: usize,
    wrong: Vec<(u64, Cell)>,
}

impl Labels {
    /// Reads a board, then moves its tiles, removes half of them, selects two and draws a banner.
    fn add(&mut self, seed: u64) {
        let mut table = Table::random(seed);
        let reading = read(&table.draw(), Matching::Link, &table.lattice).ok();
        let Some(reading) = reading.filter(|reading| table.is_read_by(reading)) else { return };
        let labels: HashMap<i32, i32> =
            table.board.cells().map(|cell| (table.board[cell], reading.board[cell])).collect();
        let mut values: Vec<i32> = table.board.tiles().step_by(2).map(|cell| table.board[cell]).collect();
        values.resize(table.lattice.rows * table.lattice.cols, EMPTY);
        Rng::with_seed(seed).shuffle(&mut values);
        table.board = Board::from_fn(table.lattice.rows, table.lattice.cols, |_| values.pop().unwrap());
        let selected: Vec<Cell> = table.board.tiles().take(2).collect();
        let clear = table.draw_with(Overlay { selected: selected.clone(), ..Overlay::default() });
        let covered = table.draw_with(Overlay { banner: true, ..Overlay::default() });

        for cell in table.board.cells() {
            let label = labels.get(&table.board[cell]).copied().unwrap_or(EMPTY);
            let seen = [&clear, &covered].map(|picture| reading.kinds.recognise(picture, &reading.lattice, cell));
            if seen.iter().any(|seen| matches!(*seen, Label::Tile { kind, .. } if kind != label)) {
                self.wrong.push((seed, cell));
            }
            let (total, right, wanted) = match label {
                EMPTY => (&mut self.empty, &mut self.bare, Label::Bare),
                kind if selected.contains(&cell) => {
                    (&mut self.selected, &mut self.named_and_marked, Label::Tile { kind, marked: true })
                }
                kind => (&mut self.tiles, &mut self.named, Label::Tile { kind, marked: false }),
            };
            *total += 1;
            *right += usize::from(seen[0] == wanted);
        }
    }
}

#[test]
fn later_frames_are_recognised_and_no_kind_is_ever_mistaken() {
    let mut seen = Labels::default();
    (0..30).for_each(|seed| seen.add(seed));

    assert_eq!(seen.wrong, []);
    assert!(seen.tiles > 300 && 100 * seen.named >= 98 * seen.tiles, "{seen:?}");
    assert!(100 * seen.bare >= 97 * seen.empty, "{seen:?}");
    assert!(100 * seen.named_and_marked >= 75 * seen.selected, "{seen:?}");
}
