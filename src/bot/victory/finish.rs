//! How the last tiles of a board may have gone, and how likely it is that none is left to be matched.

use std::time::Duration;

use super::{Player, Position, Sign};
use crate::bot::belief::Selection;
use crate::bot::round::Sight;
use crate::bot::tiles::{Census, Slide, Tile, Tiles};
use crate::game::{Board, EMPTY, Matching};
use crate::vision::Sighting;

// The chance that tiles have gone, though no two frames have confirmed it.
/// Those that the bot or a person has tapped.
const TAPPED: f32 = 0.99;
/// Those that one frame has shown gone.
const SEEN_GONE: f32 = 0.96;
// The chance that what is left need not go.
/// Obstacles that have shown themselves such.
const OBSTACLES: f32 = 0.98;
/// One tile without a twin. Some games fail to wipe a tile that has gone, but its twin may also have been misread.
const LEFTOVER: f32 = 0.93;
/// The chances below which no sign could make up for the doubt, and from which any sign in good time does.
const HOPELESS: f32 = 0.3;
const LIKELY: f32 = 0.9;

#[derive(Clone)]
pub struct Finish {
    /// The tiles that must have gone, though no frame has confirmed it.
    pub last_tiles: Vec<Tile>,
    /// The obstacles that they leave.
    pub left: Board,
    /// When the bot made the last match; `None` if a person did.
    pub matched_at: Option<Duration>,
    /// Whether a move could be made if the board is not finished after all.
    pub would_leave_a_move: bool,
    chance: f32,
}

impl Finish {
    /// `None` if tiles are left to be matched, whatever the screen may show.
    pub fn likeliest(position: &Position) -> Option<Self> {
        let &Position { belief, rules, player, last_tap, missing, .. } = position;
        if position.sight == Sight::Failing || (last_tap.is_none() && player != Player::Person) {
            return None;
        }
        let hoped = belief.hoped(Slide::of(&rules));
        let tiles = hoped.tiles();
        let mut finish = Self {
            last_tiles: belief.moves().flat_map(|(attempt, _)| attempt.intent.tiles.clone()).collect(),
            left: tiles.appearance(),
            matched_at: hoped.last_match().or(last_tap).filter(|_| player != Player::Person),
            would_leave_a_move: false,
            chance: TAPPED,
        };
        let left = Census::of(&finish.left);
        for (look, _) in missing.iter().filter(|&(look, count)| count == left.count(look)) {
            finish = finish.without(look, tiles, SEEN_GONE);
        }
        let others = [finish.by_one_tap(position, tiles), finish.by_a_person(position, tiles)];
        let finishes = others.into_iter().flatten().chain([finish]).map(|it| it.with_what_is_left(position));
        let best = finishes.max_by(|a, b| a.chance.total_cmp(&b.chance)).filter(|it| it.chance > HOPELESS)?;
        Some(Self { would_leave_a_move: has_a_move(position, tiles), ..best })
    }

    /// The chance that a tile is left to be matched.
    pub fn doubt(&self) -> f32 {
        1.0 - self.chance
    }

    pub fn is_likely(&self) -> bool {
        self.chance > LIKELY
    }

    pub fn leaves_nothing(&self) -> bool {
        self.left.occupied() == 0
    }

    /// The same finish, in which the `tiles` of `look` have gone too, with this `chance`.
    fn without(&self, look: i32, tiles: &Tiles, chance: f32) -> Self {
        let mut finish = Self { chance: self.chance * chance, ..self.clone() };
        for cell in self.left.tiles().filter(|&cell| self.left[cell] == look) {
            finish.last_tiles.extend(tiles.at(cell));
            finish.left[cell] = EMPTY;
        }
        finish
    }

    /// The first tap of a move has made the last match, because its twin was selected after all.
    fn by_one_tap(&self, &Position { belief, experience, .. }: &Position, tiles: &Tiles) -> Option<Self> {
        let may_be_selected = matches!(belief.selection(), Selection::Unsure(_)) || experience.failures > 0;
        let tap = belief.taps().last().filter(|tap| may_be_selected && tap.completes().is_none())?;
        let look = self.left[tap.cell];
        (Census::of(&self.left).count(look) == 2)
            .then(|| Self { matched_at: Some(tap.at), ..self.without(look, tiles, 1.0) })
    }

    /// A person has taken the last pair while the bot was paused.
    fn by_a_person(&self, &Position { experience, player, .. }: &Position, tiles: &Tiles) -> Option<Self> {
        if player != Player::Person {
            return None;
        }
        Some(self.without(experience.traits.last_pair(&self.left)?, tiles, 1.0))
    }

    fn with_what_is_left(self, position: &Position) -> Self {
        let &Position { experience, rules, .. } = position;
        // If the last tiles have gone, their like are no obstacles, whatever they seemed.
        let last_looks = self.last_looks(position);
        let has_their_like = self.left.tiles().any(|cell| last_looks.count(self.left[cell]) > 0);
        let as_obstacles =
            if has_their_like { 0.0 } else { OBSTACLES * experience.traits.chance_of_being_cleared(&self.left) };
        let chance = match (self.left.occupied(), rules.matching) {
            (0, _) => 1.0,
            (_, Matching::Cross) => 0.0,
            (1, Matching::Link) => as_obstacles.max(LEFTOVER),
            (_, Matching::Link) => as_obstacles,
        };
        Self { chance: self.chance * chance, ..self }
    }

    /// Whether the last tiles show: one of them in its place, or just these wherever that is.
    pub fn still_shows(&self, position: &Position, sign: Sign) -> bool {
        // A part of a new scene can pass for a tile that is nothing but a colour.
        let by_chance = usize::from(sign == Sign::NewScreen && position.rules.matching == Matching::Cross);
        let shown: Census = position.view.sightings().iter().filter_map(Sighting::kind).collect();
        let are_all_shown = shown.beyond(&Census::of(&self.left)) == self.last_looks(position);
        self.count_in_place(position) > by_chance || (are_all_shown && !self.last_tiles.is_empty())
    }

    /// How many of the last tiles show where they lay, or where the moves before their own would have slid them.
    fn count_in_place(&self, &Position { belief, view, rules, .. }: &Position) -> usize {
        let mut stages = vec![belief.tiles().clone()];
        for (attempt, _) in belief.moves() {
            stages.push(stages[stages.len() - 1].after_match(&attempt.intent, Slide::of(&rules)));
        }
        let shows = |&&tile: &&Tile| {
            let mut cells = stages.iter().filter_map(|tiles| tiles.cell_of(tile));
            cells.any(|cell| view.at(cell).kind() == Some(belief.tiles().look(tile)))
        };
        self.last_tiles.iter().filter(shows).count()
    }

    /// Whether a tile shows where the belief has none, and its twin shows too. The last tiles are no such pair.
    pub fn has_missed_a_pair(&self, position: &Position) -> bool {
        let kind_at = |cell| position.view.at(cell).kind();
        let shown = self.left.cells().filter_map(kind_at).collect::<Census>().beyond(&self.last_looks(position));
        let unexpected = self.left.cells().filter(|&cell| self.left[cell] == EMPTY);
        unexpected.filter_map(kind_at).any(|look| shown.count(look) >= 2)
    }

    fn last_looks(&self, position: &Position) -> Census {
        self.last_tiles.iter().map(|&tile| position.belief.tiles().look(tile)).collect()
    }
}

/// Whether two of the `tiles` look alike and can be linked, and the game has never refused them.
fn has_a_move(&Position { experience, rules, .. }: &Position, tiles: &Tiles) -> bool {
    let tiles = tiles.played_as(|_, look| look);
    let mut intents = rules.moves(&tiles.board()).into_iter().filter_map(|step| tiles.intent(step, &rules));
    intents.any(|intent| !experience.traits.refusals.was_ever_refused(&intent))
}
