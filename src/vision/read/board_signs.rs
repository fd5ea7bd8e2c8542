//! The signs that tell a deal of tiles from other things that repeat. Those of one name make one cause of refusal.

use std::collections::HashSet;

use super::Source;
use super::grid::{CellGrid, some_twins};
use super::labelling::{Labelling, Section};
use crate::game::{Board, Cell, EMPTY, Matching};
use crate::vision::block::Block;
use crate::vision::compare::{Metric, Overlay};
use crate::vision::contrast::{GRAIN, SAME_COLOUR};
use crate::vision::face::{RINGS, SIDES};
use crate::vision::numbers::{Sets, ascending, colour_gap, mean, median, quantile, share, some_of};
use crate::vision::score::{Signs, log_odds};
use crate::vision::{Content, other_games};

/// Kinds whose tiles are measured, which tell as much as all would.
const SAMPLE_SIZE: usize = 12;
const AXES: [fn(Cell) -> usize; 2] = [|cell| cell.row, |cell| cell.col];

pub fn measure(labelling: &Labelling, section: &Section, source: Source) -> Signs {
    let (mut signs, is_searched) = (Signs::default(), source == Source::Search);
    signs.flag("searched", is_searched);
    signs.flag("color tiles", labelling.survey.matching == Matching::Cross);
    add_counts(section, &mut signs);
    add_certainty(labelling, section, &mut signs);
    add_fit(labelling, section, &mut signs);
    add_surroundings(labelling, section, &mut signs);
    add_cover(labelling, section, &mut signs);
    add_likeness_of_twins(labelling, section, &mut signs);
    add_order(&section.board, &mut signs);
    signs.flag("other game", is_searched && other_games::recognise(&section.board, &section.contents).is_some());
    signs
}

pub fn is_unclear(content: Content) -> bool {
    matches!(content, Content::Unknown | Content::Unpaired | Content::Tile { obscured: true, .. })
}

pub fn odd_kinds(section: &Section) -> usize {
    section.kinds.iter().filter(|kind| !kind.len().is_multiple_of(2)).count()
}

/// A deal has several kinds in even and similar numbers, and little else.
fn add_counts(section: &Section, signs: &mut Signs) {
    let (tiles, kinds, odd) = (section.board.tile_count(), section.kinds.len(), odd_kinds(section));
    signs.count("tiles", tiles);
    signs.count("kinds", kinds);
    signs.amounts("size", ascending([section.lattice.rows as f32, section.lattice.cols as f32]));
    signs.add("fullness", share(section.cells_where(|content| content != Content::Empty).len(), section.cells.len()));
    // A title or a dialog leaves only a ring of tiles.
    let [rows, cols] = [section.lattice.rows, section.lattice.cols].map(|lines| 2..lines.saturating_sub(2));
    let middle = section.board.cells().filter(|cell| rows.contains(&cell.row) && cols.contains(&cell.col));
    signs.add("fullness", mean(middle.map(|cell| if section.board[cell] > EMPTY { 1.0 } else { -1.0 })));
    signs.count("odd kinds", odd);
    signs.add("odd kinds", share(odd, kinds));
    let sizes = || section.kinds.iter().map(|kind| kind.len() as f32);
    signs.amounts("kind sizes", [0.0, 0.5, 1.0].map(|part| quantile(sizes(), part)));
    signs.add("kind sizes", quantile(sizes(), 1.0) / tiles.max(1) as f32);
    let counts = [
        section.cells_where(|content| content == Content::Unknown).len(),
        section.cells_where(|content| content == Content::Unpaired).len(),
        section.cells_where(is_unclear).len(),
        section.obstacles.concat().len(),
    ];
    signs.amounts("unclear", counts.map(|count| count as f32));
    signs.series("unclear", counts.map(|count| share(count, count + tiles)));
}

/// How sure the other scores were.
fn add_certainty(Labelling { survey, chances, grouping, .. }: &Labelling, section: &Section, signs: &mut Signs) {
    let tiles = section.kinds.concat();
    let of_tiles = |chance: &dyn Fn(usize) -> f32| {
        [0.0, 0.2, 0.5].map(|part| quantile(tiles.iter().map(|&cell| chance(cell)), part))
    };
    signs.series("doubt", of_tiles(&|cell| survey.occupied[cell]).map(log_odds));
    signs.series("doubt", of_tiles(&|cell| chances[cell].tile()).map(log_odds));
    signs.series("doubt", of_tiles(&|cell| grouping.certainty[cell]).map(log_odds));
    let empty = section.cells_where(|content| content == Content::Empty);
    let doubts = [empty.iter().map(|&cell| 1.0 - chances[cell].empty).sum::<f32>(), section.doubts().sum()];
    signs.amounts("doubt", doubts.map(|doubt| 10.0 * doubt));
    signs.add("unclear", mean(section.cells.iter().map(|&cell| chances[cell].hidden)));

    // A banner is one patch of unread cells; letters without a twin make many.
    signs.count("unclear", patches(&survey.grid, &section.unread()).len());
}

/// The sets of `cells`, which are in reading order, that hang together.
fn patches(grid: &CellGrid, cells: &[usize]) -> Vec<Vec<usize>> {
    let mut sets = Sets::new(cells.len());
    for (at, &cell) in cells.iter().enumerate() {
        for next in SIDES.into_iter().filter_map(|side| cells.binary_search(&grid.step(cell, side)?).ok()) {
            sets.join(at, next);
        }
    }
    sets.all().into_iter().map(|set| set.into_iter().map(|at| cells[at]).collect()).collect()
}

/// A dialog is one large patch that is neither tiles nor ground, and outshines the board that it dims.
fn add_cover(Labelling { survey, ground, .. }: &Labelling, section: &Section, signs: &mut Signs) {
    /// The share of the samples, kinds or cells that the brighter and the busier ones lie above.
    const MOST: f32 = 0.9;
    let (grid, faces) = (&survey.grid, &survey.grid.faces);
    let lights = |cell: usize| quantile(faces[cell].planes[0], MOST) / f32::from(u8::MAX);
    let of_tiles = quantile(some_of(&section.kinds, SAMPLE_SIZE).map(|kind| lights(kind[0])), MOST);
    let mut others = section.cells_where(|content| !matches!(content, Content::Tile { obscured: false, .. }));
    others.retain(|&cell| ground.gap_to_the_margin(faces[cell].centre) > SAME_COLOUR);
    let cover = patches(grid, &others).into_iter().max_by_key(Vec::len).unwrap_or_default();
    let span = grid.span(&cover);
    signs.add("lights of the tiles", of_tiles);
    signs.count("cover", cover.len());
    signs.add("cover", share(cover.len(), section.cells.len()));
    signs.add("cover", share(cover.len(), span.as_ref().map_or(0, Block::cells)));
    signs.count("cover", span.map_or(0, |span| span.rows.len().min(span.cols.len())));
    signs.add("cover", median(some_of(&cover, SAMPLE_SIZE).map(|&cell| lights(cell) - of_tiles)));
    signs.amount("cover", quantile(cover.iter().map(|&cell| faces[cell].detail), MOST));
}

/// A tile lies in the middle of its cell and ends there. A piece of a word or of a larger tile does not.
fn add_fit(Labelling { survey, usual, .. }: &Labelling, section: &Section, signs: &mut Signs) {
    let grid = &survey.grid;
    let (width, height) = grid.lattice.pitch();
    signs.series("shape", [(height / width).ln() as f32, (height / width).ln().abs() as f32]);
    signs.amount("pixels", grid.cell_pixels());
    usual.describe(signs);
    let kinds: Vec<&Vec<usize>> = some_of(&section.kinds, SAMPLE_SIZE).collect();
    let firsts: Vec<usize> = kinds.iter().map(|kind| kind[0]).collect();
    let overflows: Vec<f32> = kinds.iter().map(|kind| grid.overflow(kind)).collect();
    signs.series("runs on", [0.5, 0.8].map(|part| quantile(overflows.iter().copied(), part)));
    signs.add("runs on", grid.overflow(&firsts));
    let usually = |measure: &dyn Fn(usize) -> f32| median(firsts.iter().map(|&cell| measure(cell)));
    signs.amounts("runs on", [0, 1].map(|rank| usually(&|cell| grid.crossings(cell)[rank])));
    signs.amounts("seams", [0, 3].map(|rank| usually(&|cell| grid.seams[cell][rank])));
    signs.amounts("lopsided", [0, 1].map(|axis| usually(&|cell| grid.faces[cell].lopsidedness()[axis])));
    let tiles = section.kinds.concat();
    signs.series("lopsided", [(0, 1), (1, 0)].map(|side| grid.axis_of_symmetry(&tiles, side).abs() as f32));
    let slopes: Vec<_> = firsts.iter().map(|&cell| grid.faces[cell].slope_by_depth()).collect();
    signs.amounts("gaps", (0..RINGS).map(|depth| median(slopes.iter().map(|own| own[depth]))));
    let lines: [HashSet<usize>; 2] = AXES.map(|axis| section.board.tiles().map(axis).collect());
    signs.add("gaps", share(lines[0].len() * lines[1].len(), section.cells.len()));
    let is_even = |cell: &Cell| [cell.row, cell.col].map(|line| line.is_multiple_of(2));
    let in_even_lines =
        [0, 1].map(|axis| share(section.board.tiles().filter(|cell| is_even(cell)[axis]).count(), tiles.len()));
    signs.series("gaps", ascending(in_even_lines.map(|part| (part - 0.5).abs())));
}

/// The likely tiles in the cells that touch the section.
pub fn tiles_outside(labelling: &Labelling, section: &Section) -> Vec<usize> {
    let grid = &labelling.survey.grid;
    grid.cells().filter(|&cell| section.block.depth_of(grid.place(cell)) < 0 && labelling.is_occupied(cell)).collect()
}

/// Round a board and in its holes there is less to see than on its tiles, and nothing like them.
fn add_surroundings(labelling: &Labelling, section: &Section, signs: &mut Signs) {
    /// The share of the tiles' detail from which a cell is busy.
    const BUSY: f32 = 0.6;
    let Labelling { survey, usual, chances, grouping, .. } = labelling;
    let grid = &survey.grid;
    let beside = labelling.cells_round(&section.block);
    let outside = tiles_outside(labelling, section);
    signs.count("tiles outside", outside.len());
    signs.count(
        "tiles outside",
        outside.iter().filter(|&&cell| grouping.best_link[cell] > 0.0 || survey.copies.of(cell).len() > 1).count(),
    );
    let lies_across = |cells: &&Vec<usize>| {
        cells.iter().any(|cell| outside.contains(cell))
            && cells.iter().any(|&cell| section.block.holds(grid.place(cell)))
    };
    signs.count("tiles outside", grouping.groups.iter().map(|group| &group.cells).filter(lies_across).count());
    signs.amount("tiles outside", 10.0 * beside.iter().map(|&cell| 1.0 - chances[cell].empty).sum::<f32>());
    signs.add("in sight round it", share(beside.len(), section.block.grown(1).cells() - section.cells.len()));
    signs.add("share of the picture", (section.cells.len() as f32 * grid.cell_share).ln());
    for cells in [section.cells_where(|content| content == Content::Empty), beside] {
        let busy = cells.iter().filter(|&&cell| grid.faces[cell].detail > BUSY * usual.detail).count();
        signs.series("clutter", [share(busy, cells.len()), share(busy, busy + section.board.tile_count())]);
        signs.add("clutter", mean(cells.iter().map(|&cell| survey.occupied[cell])));
        let has_the_border = cells.iter().map(|&cell| usual.frame.border(&grid.faces[cell]));
        signs.add("clutter", mean(has_the_border));
    }
}

/// Twins differ all over, as noise makes them; the plates of a shop differ in one place. Kinds differ much more.
fn add_likeness_of_twins(Labelling { survey, grouping, .. }: &Labelling, section: &Section, signs: &mut Signs) {
    let faces = &survey.grid.faces;
    let kinds: Vec<&Vec<usize>> = some_of(&section.kinds, SAMPLE_SIZE).collect();
    let measure = |pair: &[usize]| {
        let (a, b) = (&faces[pair[0]], &faces[pair[1]]);
        let overlay = Overlay::new(a, b);
        [
            overlay.distance(Metric::Whole),
            overlay.distance(Metric::Inner),
            overlay.distance(Metric::Trimmed),
            colour_gap(a.ground, b.ground),
        ]
    };
    let twins: Vec<[f32; 4]> = kinds.iter().flat_map(|kind| some_twins(kind).take(2)).map(measure).collect();
    for part in [0.3, 0.8] {
        signs.amounts("twins differ", (0..4).map(|metric| quantile(twins.iter().map(|own| own[metric]), part)));
    }
    let in_one_place =
        twins.iter().map(|&[_, inner, trimmed, ground]| ((inner + GRAIN) / (trimmed + ground + GRAIN)).ln());
    signs.add("twins differ", median(in_one_place));
    let strangers: Vec<f32> = kinds.windows(2).map(|pair| faces[pair[0][0]].thumb_gap(&faces[pair[1][0]])).collect();
    signs.amounts("kinds differ", [0.1, 0.5].map(|part| quantile(strangers.iter().copied(), part)));
    let rivals = || grouping.groups.iter().filter(|group| group.cells.len() > 1).map(|group| group.rival);
    signs.series("kinds differ", [0.5, 1.0].map(|part| quantile(rivals(), part)));
}

/// A deal is shuffled. Wallpaper, locked levels, walls and the halves of tiles are not.
fn add_order(board: &Board, signs: &mut Signs) {
    /// Twins that each tile is paired with, which keeps the work linear in the tiles.
    const SEVERAL_TWINS: usize = 8;
    let mut tiles: Vec<(i32, Cell)> = board.tiles().map(|cell| (board[cell], cell)).collect();
    tiles.sort_by_key(|&(kind, _)| kind);
    let kinds = || tiles.chunk_by(|a, b| a.0 == b.0);
    signs.add("twins by chance", kinds().map(|kind| share(kind.len(), tiles.len()).powi(2)).sum());
    let at = |cell: Cell, (down, right): (i32, i32)| {
        board.with_border(cell.row as i32 + down, cell.col as i32 + right).filter(|&kind| kind > EMPTY)
    };
    let alike = |pairs: Vec<(i32, i32)>| pairs.iter().filter(|(a, b)| a == b).count() as f32 / (pairs.len() + 2) as f32;
    let steps = [(0, 1), (1, 0)];
    let beside_a_twin = |step| alike(tiles.iter().filter_map(|&(kind, cell)| Some((kind, at(cell, step)?))).collect());
    signs.series("order", ascending(steps.map(beside_a_twin)));
    let same_neighbours = |step| {
        let twins = kinds().flat_map(|kind| kind.windows(2));
        alike(twins.filter_map(|pair| at(pair[0].1, step).zip(at(pair[1].1, step))).collect())
    };
    signs.series("order", ascending(steps.map(same_neighbours)));
    let in_one_line = |axis: fn(Cell) -> usize| {
        share(
            kinds().filter(|kind| kind.iter().all(|&(_, cell)| axis(cell) == axis(kind[0].1))).count(),
            kinds().count(),
        )
    };
    signs.series("order", ascending(AXES.map(in_one_line)));
    let image = |cell: Cell| board[Cell::new(cell.row, board.cols() - 1 - cell.col)];
    signs.add(
        "order",
        alike(
            tiles
                .iter()
                .filter(|(_, cell)| 2 * cell.col + 1 != board.cols())
                .map(|&(kind, cell)| (kind, image(cell)))
                .collect(),
        ),
    );
    let pairs = || {
        kinds().flat_map(|kind| {
            (1..kind.len())
                .flat_map(move |at| kind[..at].iter().rev().take(SEVERAL_TWINS).map(move |a| (a.1, kind[at].1)))
        })
    };
    signs.add("order", share(pairs().filter(|(a, b)| a.row == b.row || a.col == b.col).count(), pairs().count()));
    let is_third = |&&(kind, cell): &&(i32, Cell)| {
        steps
            .into_iter()
            .any(|(down, right)| at(cell, (down, right)) == Some(kind) && at(cell, (2 * down, 2 * right)) == Some(kind))
    };
    let by_chance: f32 = kinds().map(|kind| share(kind.len(), tiles.len()).powi(3)).sum();
    signs.count("three in a line", tiles.iter().filter(is_third).count());
    signs.amount("three in a line by chance", by_chance * (steps.len() * tiles.len()) as f32);
}
