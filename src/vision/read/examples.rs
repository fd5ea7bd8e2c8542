//! From a board that was read to what is kept of it, to know its kinds again in later frames.

use std::collections::HashMap;

use super::grid::some_twins;
use super::labelling::{Labelling, Section};
use crate::game::{Cell, Matching};
use crate::vision::compare::{FARTHEST, Metric, Overlay, loosened};
use crate::vision::contrast::GRAIN;
use crate::vision::face::{Face, corners};
use crate::vision::kinds::{Kind, Kinds};
use crate::vision::numbers::{Colour, byte_gap, highest_first, median, quantile, some_of};
use crate::vision::orientations::Orientations;
use crate::vision::reading::Content;

/// Faces kept of each kind, and of the background.
const EXAMPLES: usize = 4;

pub fn kinds(labelling: &Labelling, section: &Section) -> Kinds {
    /// The art of one game's tiles is not so many times fainter than is usual among them.
    const RANGE_OF_ART: f32 = 6.0;
    let grid = &labelling.survey.grid;
    let faces = &grid.faces;
    let obscured = section.cells_where(|content| matches!(content, Content::Tile { obscured: true, .. }));
    let in_plain_view = |cells: &Vec<usize>| cells.iter().copied().filter(|cell| !obscured.contains(cell)).collect();
    let plain: Vec<Vec<usize>> = section.kinds.iter().map(in_plain_view).collect();
    let (metric, cut) = yardstick(labelling, &plain);
    let firsts: Vec<&Face> = plain.iter().map(|cells| &faces[cells[0]]).collect();
    let kinds = plain.iter().zip(&firsts).map(|(cells, first)| Kind {
        faces: some_of(cells, EXAMPLES).map(|&cell| faces[cell].clone()).collect(),
        strokes: Orientations::of(first),
        clearance: clearance(first, &firsts, metric),
    });
    let empty = section.cells_where(|content| content == Content::Empty);
    let outside = grid.cells().filter(|&cell| grid.is_in_sight(cell) && section.block.depth_of(grid.place(cell)) == -1);
    let unpaired = section.cells_where(|content| content == Content::Unpaired);
    let kindless = section.obstacles.iter().map(|cells| cells[0]).chain(unpaired);
    let usual_art = median(firsts.iter().map(|face| face.detail).filter(|&detail| detail > GRAIN));
    let (fitted, asked) = (grid.lattice.pitch(), section.lattice.pitch());
    Kinds {
        kinds: kinds.collect(),
        kindless: kindless.map(|cell| faces[cell].clone()).collect(),
        background: background(labelling, &empty, cut),
        backdrop: empty.iter().copied().chain(outside).map(|cell| faces[cell].centre).collect(),
        wallpaper: if grid.wallpaper_metric.is_some() { wallpaper(labelling, section) } else { HashMap::new() },
        frame: Box::new(labelling.usual.frame.clone()),
        metric,
        cut,
        least_art: GRAIN.max(usual_art / RANGE_OF_ART),
        stretch: (fitted.0 / asked.0, fitted.1 / asked.1),
    }
}

/// The strictest metric by which the twins of this picture are alike, and a distance that they stay below.
fn yardstick(labelling: &Labelling, kinds: &[Vec<usize>]) -> (Metric, f32) {
    /// Grey levels: the cut of a clean picture, the highest that noise alone calls for, and the highest of all.
    const CUTS: (f32, f32, f32) = (8.5, 12.0, 22.0);
    let grid = &labelling.survey.grid;
    let pairs = kinds.iter().flat_map(|cells| some_twins(cells).take(2));
    let overlays: Vec<Overlay> = pairs.map(|pair| Overlay::new(&grid.faces[pair[0]], &grid.faces[pair[1]])).collect();
    let cut = |metric: Metric| {
        let distances: Vec<f32> = overlays.iter().map(|overlay| overlay.distance_on_wallpaper(metric)).collect();
        let [most, nearly_all] = [0.7, 0.9].map(|share| quantile(distances.iter().copied(), share));
        (CUTS.0 + most).min(CUTS.1).max(nearly_all).min(CUTS.2)
    };
    let strictest = grid.wallpaper_metric.unwrap_or(Metric::Whole);
    let strict_cut = cut(strictest);
    if strictest == Metric::Whole && strict_cut > CUTS.1 && cut(Metric::Core) <= CUTS.1 {
        (Metric::Core, cut(Metric::Core))
    } else {
        (strictest, strict_cut)
    }
}

/// The distance from `face` to the most similar other one of `firsts`.
fn clearance(face: &Face, firsts: &[&Face], metric: Metric) -> f32 {
    /// Thumbnails rank the others only roughly, so several are measured.
    const RIVALS: usize = 3;
    let others = firsts.iter().filter(|&&other| !std::ptr::eq(other, face));
    let nearest = highest_first(others, |other| -(byte_gap(&face.thumb, &other.thumb) as f32));
    nearest
        .iter()
        .take(RIVALS)
        .map(|other| Overlay::new(face, other).distance_on_wallpaper(metric))
        .fold(FARTHEST, f32::min)
}

/// The commonest looks of the `empty` cells that have a shape of their own, such as slots.
fn background(labelling: &Labelling, empty: &[usize], cut: f32) -> Vec<Face> {
    /// Cells enough to show every common look.
    const SAMPLE_SIZE: usize = 48;
    let survey = &labelling.survey;
    let has_a_shape = |cell: &&usize| survey.matching == Matching::Cross || !survey.grid.is_open(**cell);
    let mut looks: Vec<(&Face, usize)> = Vec::new();
    for face in some_of(empty, SAMPLE_SIZE).filter(has_a_shape).map(|&cell| &survey.grid.faces[cell]) {
        let nearest = looks.iter_mut().min_by_key(|(known, _)| byte_gap(&face.thumb, &known.thumb));
        match nearest.filter(|(known, _)| loosened(Overlay::new(face, known).distance(Metric::Inner)) < cut) {
            Some((_, count)) => *count += 1,
            None => looks.push((face, 1)),
        }
    }
    let repeated = highest_first(looks.into_iter().filter(|&(_, count)| count > 1), |&(_, count)| count as f32);
    repeated.into_iter().take(EXAMPLES).map(|(face, _)| face.clone()).collect()
}

/// The colours in the corners of each cell that shows the wallpaper as it lies behind a tile.
fn wallpaper(labelling: &Labelling, section: &Section) -> HashMap<Cell, [Colour; 4]> {
    let shows_it = |content: Content| match content {
        Content::Tile { obscured, .. } => !obscured,
        // A translucent face changes the wallpaper, so an empty cell does not tell how a tile would look there.
        Content::Empty => !labelling.usual.frame.is_visible(),
        _ => false,
    };
    let colours = |cell: usize| corners(1).map(|at| labelling.survey.grid.faces[cell].colour(at));
    let cells = section.board.cells().zip(&section.cells).zip(&section.contents);
    cells.filter(|&(_, &content)| shows_it(content)).map(|((place, &cell), _)| (place, colours(cell))).collect()
}
