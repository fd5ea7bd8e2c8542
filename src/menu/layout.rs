//! Puts lines of text and the picture together: which lines make one label, what it is written on, and its layer.

use image::RgbImage;

use super::meaning::Danger;
use super::picture::icon::{self, Emblem, Icon};
use super::picture::layer::{self, Clarity, Layer};
use super::picture::plate;
use super::sense::Sense;
use super::vocabulary::Vocabulary;
use crate::raster::Area;
use crate::text::Line;

/// A line of at least this length that is not all known phrases may go on in the next.
const WRAPPED_LENGTH: usize = 14;
/// The share of the screen's side at which its rim is sampled, to see whether a dialog shades it.
const RIM: u32 = 40;

/// The lines on one plate, or those of one sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub sense: Sense,
    pub area: Area,
    /// Of its highest line.
    pub line_height: u32,
    pub plate: Option<Area>,
    pub emblems: Vec<Emblem>,
    /// The colour that it is written on.
    pub ground: [u8; 3],
    pub layer: Layer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub screen: Area,
    pub labels: Vec<Label>,
    /// Those that belong to no label.
    pub icons: Vec<(Icon, Area, Layer)>,
    /// Whether a dialog shades the rest of the screen.
    pub has_dialog: bool,
}

impl Layout {
    /// `in_play` is the screen as it was while the latest board was played.
    pub fn of(lines: &[Line], picture: &RgbImage, in_play: Option<&RgbImage>, vocabulary: &Vocabulary) -> Self {
        let screen = Area::of(picture);
        let pieces: Vec<Piece> = lines.iter().filter_map(|line| Piece::of(line, picture, vocabulary)).collect();
        let clearest =
            pieces.iter().map(|piece| Clarity::of(picture, piece.area)).fold(Clarity::default(), Clarity::best);
        let banners = banners(picture, &pieces);
        let layer_of = |area: Area| match area {
            _ if banners.iter().any(|banner| banner.contains(area.centre())) => Layer::Banner,
            _ if in_play.is_some_and(|in_play| layer::is_unchanged(picture, in_play, area)) => Layer::Board,
            _ if Clarity::of(picture, area).is_dimmed_beside(clearest) => Layer::Dimmed,
            _ => Layer::Top,
        };

        let label_of = |group: &Vec<&Piece>| label(group, picture, vocabulary, layer_of(group[0].area));
        let labels: Vec<Label> = groups(&pieces).iter().map(label_of).collect();
        let stands_alone = |&(_, area): &(Icon, Area)| !labels.iter().any(|label| label.takes_in(area));
        let with_layer = |(icon, area): (Icon, Area)| (icon, area, layer_of(area.grown(2, 2)));
        let icons = icon::find(picture).into_iter().filter(stands_alone).map(with_layer).collect();

        let left_rim = Area { right: screen.right / RIM + 1, top: screen.bottom / 8, ..screen };
        let is_shaded = Clarity::of(picture, left_rim).is_darker_than(clearest);
        let has_dialog = is_shaded || labels.iter().any(|label| label.layer == Layer::Dimmed);
        Self { screen, labels, icons, has_dialog }
    }

    pub fn on_top(&self) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(|label| label.layer == Layer::Top)
    }
}

impl Label {
    /// What a tap on it hits.
    pub fn target(&self) -> Area {
        self.plate.unwrap_or(self.area)
    }

    /// Whether an icon at `area` is one of its letters, or stands with it as in "× 50".
    fn takes_in(&self, area: Area) -> bool {
        let is_beside = self.area.grown(area.width(), 0).overlaps(area) && self.area.is_level_with(area);
        self.sense.length() > 1 && (is_beside || self.target().contains(area.centre()))
    }
}

/// One line, and what is known of it alone.
struct Piece<'a> {
    line: &'a Line,
    area: Area,
    sense: Sense,
    plate: Option<Area>,
}

impl<'a> Piece<'a> {
    fn of(line: &'a Line, picture: &RgbImage, vocabulary: &Vocabulary) -> Option<Self> {
        let (area, sense) = (line.area.within(Area::of(picture)), vocabulary.parse(&line.text));
        (sense.length() > 0 && !area.is_empty()).then(|| Self {
            line,
            area,
            sense,
            plate: plate::around(picture, area),
        })
    }

    /// Whether `later`, which starts no higher, is part of the same label.
    fn is_joined_by(&self, later: &Self) -> bool {
        let (own, other) = (self.area, later.area);
        if self.plate.is_some() || later.plate.is_some() {
            let lies_on = |plate: Option<Area>, line: Area| plate.is_some_and(|plate| plate.contains(line.centre()));
            let is_nested = self
                .plate
                .zip(later.plate)
                .is_some_and(|(a, b)| a.height() > 2 * b.height() || b.height() > 2 * a.height());
            return !is_nested && (lies_on(self.plate, other) || lies_on(later.plate, own));
        }
        // There may be a gem between a word and its price.
        let has_number = [self, later].iter().any(|piece| piece.sense.skeleton() == "#");
        let reach = own.height().min(other.height()) * if has_number { 3 } else { 1 } / 2;
        let is_beside = own.is_level_with(other) && own.grown(reach, 0).overlaps(other);
        let is_sentence = self.sense.length() >= WRAPPED_LENGTH && self.sense.unknown_length() > 0;
        let has_same_type = 4 * own.height().abs_diff(other.height()) <= own.height();
        let is_wrapped = is_sentence && has_same_type && own.grown(0, own.height() / 4).overlaps(other);
        let are_numbers = self.sense.skeleton() == "#" && later.sense.skeleton() == "#";
        (is_beside && !are_numbers) || is_wrapped
    }
}

fn groups<'a>(pieces: &'a [Piece<'a>]) -> Vec<Vec<&'a Piece<'a>>> {
    let mut groups: Vec<Vec<&Piece>> = Vec::new();
    for piece in pieces {
        match groups.iter_mut().find(|group| group.iter().any(|earlier| earlier.is_joined_by(piece))) {
            Some(group) => group.push(piece),
            None => groups.push(vec![piece]),
        }
    }
    for group in &mut groups {
        let first = group[0].area;
        group.sort_by_key(|piece| (if piece.area.is_level_with(first) { 0 } else { piece.area.top }, piece.area.left));
    }
    groups
}

fn label(group: &[&Piece], picture: &RgbImage, vocabulary: &Vocabulary, layer: Layer) -> Label {
    let text = group.iter().map(|piece| piece.line.text.trim()).collect::<Vec<_>>().join(" ");
    let area = group.iter().map(|piece| piece.area).fold(group[0].area, Area::joined);
    let line_height = group.iter().map(|piece| piece.area.height()).max().unwrap_or_default();
    let plate = group.iter().filter_map(|piece| piece.plate).reduce(Area::joined);
    let words: Vec<Area> = group.iter().map(|piece| piece.line.area_of(piece.sense.characters())).collect();
    let room = plate.map_or(area.grown(2 * line_height, line_height / 4), |plate| plate.joined(area));
    let emblems = icon::emblems_beside(picture, &words, room);
    let ground = layer::median_colour(picture, plate.unwrap_or(area));
    Label { sense: vocabulary.parse(&text), text, area, line_height, plate, emblems, ground, layer }
}

/// The strips at the screen's edges that say that they are adverts.
fn banners(picture: &RgbImage, pieces: &[Piece]) -> Vec<Area> {
    let holds_advert = |strip: &Area| {
        let mut inside = pieces.iter().filter(|piece| strip.contains(piece.area.centre()));
        inside.any(|piece| piece.sense.dangers().any(|danger| danger == Danger::Advert))
    };
    layer::strips(picture).into_iter().filter(holds_advert).collect()
}
