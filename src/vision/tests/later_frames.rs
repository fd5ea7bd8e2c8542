//! Knowing the tiles of a reading again.

use super::*;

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
fn a_sketch_knows_its_tile_on_a_lattice_that_lies_a_little_aside() {
    for seed in 0..4 {
        let mut table = Table::new(Look { art: Art::Pips, ..sweets(seed) }, (8, 12), 24, 48);
        let (picture, aside) = (table.draw(), table.lattice.moved(0.03, -0.03));
        let sketch = |lattice: &Lattice, cell| Thumbnail::of_cell(&picture, lattice, cell).sketch();
        let is_known = |&cell: &Cell| sketch(&table.lattice, cell).sameness(&sketch(&aside, cell)) > 0.0;
        let known = table.board.tiles().filter(is_known).count();
        assert!(2 * known > table.board.tile_count(), "seed {seed}: {known}");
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
