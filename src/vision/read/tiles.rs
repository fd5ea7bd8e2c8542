//! Decides which groups of look-alike cells are kinds of tile, for backgrounds repeat too.

use super::survey::Survey;
use crate::game::Matching;
use crate::vision::face::Face;
use crate::vision::frame::Frame;
use crate::vision::numbers::{colour_gap, median};

/// The cells of one group or kind.
pub type Group = Vec<usize>;

/// Less detail than this is noise, gloss or texture.
const LEAST_ART: f32 = 4.0;
/// Grey levels by which a shape must stand out from its surroundings.
const LEAST_OUTLINE: f32 = 12.0;

pub struct Tiles {
    pub kinds: Vec<Group>,
    pub frame: Frame,
    /// The detail from which a cell counts as having art in it.
    pub least_art: f32,
    /// Cells that were shown to be background although they have a shape.
    pub slots: Vec<usize>,
}

pub fn pick(survey: &Survey, groups: Vec<Group>, matching: Matching) -> Tiles {
    let faces = &survey.faces;
    let detail = |group: &Group| typical(faces, group, |face| face.detail);
    let usual_art = median(groups.iter().map(detail).filter(|&detail| detail > LEAST_ART));
    let least_art = LEAST_ART.max(usual_art / 4.0);
    let (figured, mut plain): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| detail(group) >= least_art);
    plain.retain(|group| is_shape(survey, group));
    let slots = take_slots(survey, &figured, &mut plain, matching);

    let cells = |groups: &[Group]| groups.iter().map(Vec::len).sum::<usize>();
    let is_enclosed = |group: &Group| typical(faces, group, |face| face.outline(1)[0]) >= LEAST_OUTLINE;
    let has_art = figured.len() >= plain.len() || cells(&figured) >= cells(&plain);
    let frame = frame_of(faces, if has_art { &figured } else { &plain });
    if has_art {
        let usual_outline = median(figured.iter().map(|group| typical(faces, group, |face| face.outline(1)[0])));
        plain.retain(|group| {
            let stands_out = typical(faces, group, |face| face.outline(1)[0]) >= usual_outline / 3.0;
            is_enclosed(group) && (stands_out || frame.surrounds(&faces[group[0]]))
        });
    }
    let mut tiles = Tiles { kinds: figured.into_iter().chain(plain).collect(), frame, least_art, slots };
    if has_art {
        tiles.add_blanks(faces);
    }
    tiles
}

impl Tiles {
    /// A blank tile has too little on it to be grouped by its looks, but it has the frame.
    fn add_blanks(&mut self, faces: &[Face]) {
        let mut taken = vec![false; faces.len()];
        self.kinds.iter().flatten().for_each(|&index| taken[index] = true);
        let is_blank = |face: &Face| {
            face.detail < self.least_art
                && colour_gap(face.centre, self.frame.ground) < 25.0
                && self.frame.agreement(face) > 0.7
                && self.frame.border(face) > 0.6
        };
        let blanks: Group = (0..faces.len()).filter(|&index| !taken[index] && is_blank(&faces[index])).collect();
        // Where every cell has a frame, with or without art, the bare ones soon outnumber any kind.
        let commonest = self.kinds.iter().map(Vec::len).max().unwrap_or(0);
        if blanks.len() > commonest + 2 {
            self.slots.extend(blanks);
        } else if blanks.len() > 1 {
            self.slots.retain(|index| !blanks.contains(index));
            self.kinds.push(blanks);
        }
    }
}

pub fn typical(faces: &[Face], group: &[usize], measure: impl Fn(&Face) -> f32) -> f32 {
    median(group.iter().map(|&index| measure(&faces[index])))
}

pub fn frame_of(faces: &[Face], kinds: &[Group]) -> Frame {
    let each = 24usize.div_ceil(kinds.len().max(1));
    let examples: Vec<&Face> =
        kinds.iter().flat_map(|kind| kind.iter().take(each)).map(|&index| &faces[index]).collect();
    Frame::shared_by(&examples)
}

/// Whether a group without art is something in its cells, not background between its neighbours.
fn is_shape(survey: &Survey, group: &Group) -> bool {
    let faces = &survey.faces;
    let colour = faces[group[0]].centre;
    let runs_on =
        || faces.iter().chain(&survey.ring).any(|face| colour_gap(face.centre, colour) < 8.0 && face.is_open());
    typical(faces, group, |face| face.outline(0)[1]) >= LEAST_OUTLINE
        && (typical(faces, group, |face| face.outline(1)[0]) >= LEAST_OUTLINE || !runs_on())
}

/// Some games draw a slot in each empty cell. If no other background shows between the tiles, the
/// slots are the plain group that outnumbers the kinds, and those of much the same colour.
fn take_slots(survey: &Survey, figured: &[Group], plain: &mut Vec<Group>, matching: Matching) -> Vec<usize> {
    let faces = &survey.faces;
    let grouped = || figured.iter().chain(plain.iter());
    let cells: Vec<_> = grouped().flatten().map(|&index| survey.cell(index)).collect();
    let span = |axis: fn(&crate::game::Cell) -> usize| {
        cells.iter().map(axis).min().unwrap_or(0)..=cells.iter().map(axis).max().unwrap_or(0)
    };
    let (rows, cols) = (span(|cell| cell.row), span(|cell| cell.col));
    let among = |index: &usize| rows.contains(&survey.cell(*index).row) && cols.contains(&survey.cell(*index).col);
    let Some(largest) = plain.iter().max_by_key(|group| group.len()) else { return Vec::new() };
    if (0..faces.len()).filter(among).filter(|&index| faces[index].is_open()).count() > largest.len() / 2 {
        return Vec::new();
    }
    let usual_size = median(grouped().filter(|&group| group != largest).map(|group| group.len() as f32));
    let outline = |group: &&Group| typical(faces, group, |face| face.outline(0)[1]);
    let slot = if largest.len() as f32 > 2.0 * usual_size {
        largest
    } else if matching == Matching::Cross && figured.is_empty() {
        // Color Tiles cannot be played without empty cells.
        plain.iter().min_by(|a, b| outline(a).total_cmp(&outline(b))).unwrap_or(largest)
    } else {
        return Vec::new();
    };
    let colour = faces[slot[0]].centre;
    plain.extract_if(.., |group| colour_gap(faces[group[0]].centre, colour) < 18.0).flatten().collect()
}
