//! A screen as labels and icons, each in its layer.

use image::RgbImage;

use super::label::{Label, Piece};
use super::meaning::{Danger, Way};
use super::picture::icon::{self, Icon};
use super::picture::layer::{self, Clarity, Layer};
use super::vocabulary::Vocabulary;
use crate::raster::Area;
use crate::text::Line;

/// The share of the screen's width at which its rim is sampled, to see whether a dialog shades it.
const RIM: u32 = 40;
/// A title is at least this share of the height of the screen's highest words.
const TITLE_HEIGHT: f32 = 0.75;
/// The length of the name or the slogan that a banner has and a row of tools lacks.
const SHORTEST_SLOGAN: usize = 8;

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
        let (screen, lines) = (Area::of(picture), lines.iter().flat_map(Line::parts).collect::<Vec<_>>());
        let clearest = lines.iter().map(|line| Clarity::of(picture, line.area)).fold(Clarity::default(), Clarity::best);
        let layer_of = |area: Area| match area {
            _ if in_play.is_some_and(|in_play| layer::is_unchanged(picture, in_play, area)) => Layer::Board,
            _ if Clarity::of(picture, area).is_dimmed_beside(clearest) => Layer::Dimmed,
            _ => Layer::Top,
        };
        let mut pieces: Vec<Piece> =
            lines.iter().filter_map(|line| Piece::of(line, layer_of(line.area), picture, vocabulary)).collect();
        let banners: Vec<Area> =
            layer::strips(picture).into_iter().filter(|&strip| is_a_banner(strip, &pieces)).collect();
        let is_in_a_banner = |area: Area| banners.iter().any(|banner| banner.contains(area.centre()));
        pieces.iter_mut().filter(|piece| is_in_a_banner(piece.area)).for_each(|piece| piece.layer = Layer::Banner);
        let labels = Label::all_of(&pieces, picture, vocabulary);

        let stands_alone = |&(_, area): &(Icon, Area)| !labels.iter().any(|label| label.takes_in(area));
        let with_layer = |(icon, area): (Icon, Area)| {
            (icon, area, if is_in_a_banner(area) { Layer::Banner } else { layer_of(area.grown(2, 2)) })
        };
        let icons = icon::find(picture).into_iter().filter(stands_alone).map(with_layer).collect();

        let left_rim = Area { right: screen.right / RIM + 1, top: screen.bottom / 8, ..screen };
        let is_shaded = Clarity::of(picture, left_rim).is_darker_than(clearest);
        let has_dialog = is_shaded || labels.iter().any(|label| label.layer == Layer::Dimmed);
        Self { screen, labels, icons, has_dialog }
    }

    pub fn on_top(&self) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(|label| label.layer == Layer::Top)
    }

    /// The labels on top that are more than a number, or an icon that was spelt.
    pub fn worded(&self) -> impl Iterator<Item = &Label> {
        self.on_top().filter(|label| label.sense.length() > 2)
    }

    /// The first large words about the screen's middle. A ribbon may make them look like a button.
    pub fn title(&self) -> Option<&Label> {
        let highest = self.worded().map(|label| label.line_height).max()?;
        let is_large = |label: &&Label| label.line_height as f32 >= TITLE_HEIGHT * highest as f32;
        let is_central =
            |label: &&Label| 5 * label.area.centre().0.abs_diff(self.screen.right / 2) <= self.screen.right;
        self.worded().filter(is_large).filter(is_central).min_by_key(|label| label.area.top)
    }

    /// Whether `area` lies where a status bar, the player's balance or a banner would.
    pub fn is_at_an_end(&self, area: Area) -> bool {
        let y = area.centre().1;
        9 * y.min(self.screen.bottom.saturating_sub(y)) < self.screen.bottom
    }
}

/// A banner names what it sells, and says that it is an advert or has a button at its side. A strip that only says
/// "Ad" is the frame of one that fills the screen.
fn is_a_banner(strip: Area, pieces: &[Piece]) -> bool {
    let inside: Vec<&Piece> = pieces.iter().filter(|piece| strip.contains(piece.area.centre())).collect();
    let is_tag = |piece: &Piece| piece.sense.dangers().any(|danger| danger == Danger::Advert);
    let is_bait = |piece: &Piece| {
        let is_at_the_side = 4 * piece.area.centre().0.abs_diff(strip.centre().0) > strip.width();
        is_at_the_side && matches!(piece.sense.way(), Some(Way::Start | Way::Claim))
    };
    let slogan: usize = inside.iter().filter(|piece| !is_tag(piece)).map(|piece| piece.sense.unknown_length()).sum();
    let has_tag = inside.iter().any(|piece| is_tag(piece));
    (has_tag && slogan >= SHORTEST_SLOGAN / 2)
        || (inside.iter().any(|piece| is_bait(piece)) && slogan >= SHORTEST_SLOGAN)
}
