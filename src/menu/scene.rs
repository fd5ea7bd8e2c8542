//! What a screen is about, and what it would have the player do.

use std::time::Duration;

use serde::Serialize;

use super::layout::{Label, Layout};
use super::meaning::{Aside, Danger, Meaning, Topic, Way};

/// No button has a longer label, in the letters of [`super::sense::Sense::length`].
const LONGEST_BUTTON: usize = 28;
/// A heading is at least this share of the height of the screen's highest words.
const HEADING_HEIGHT: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scene {
    pub topic: Option<Topic>,
    /// The worst that the screen as a whole asks for. A button among others that pays or shares is not the screen.
    pub danger: Option<Danger>,
    /// The ways on that it puts a price or a condition on, as in "Watch a video to retry".
    #[serde(skip)]
    pub priced_ways: Vec<Way>,
    #[serde(skip)]
    pub asks_a_question: bool,
    #[serde(skip)]
    pub speaks_of_a_game: bool,
    /// Until the next life.
    #[serde(skip)]
    pub countdown: Option<Duration>,
}

impl Scene {
    pub fn of(layout: &Layout) -> Self {
        let has_words = |label: &&Label| label.sense.length() > 2;
        let highest = layout.on_top().filter(has_words).map(|label| label.line_height).max().unwrap_or_default();
        let is_heading = |label: &Label| label.line_height as f32 >= HEADING_HEIGHT * highest as f32;
        let mut scene = Self::default();
        for label in layout.on_top() {
            let danger = danger_of_the_screen(label, is_heading(label));
            scene.danger = scene.danger.into_iter().chain(danger).min();
            scene.priced_ways.extend(label.sense.ways().filter(|_| danger.is_some()));
            scene.topic = scene.topic.into_iter().chain(announced(label, is_heading(label))).min();
            scene.asks_a_question |= label.sense.has(Aside::Question) && label.sense.length() > 1;
        }
        let is_of_a_game = |meaning| matches!(meaning, Meaning::Aside(Aside::Game) | Meaning::Way(Way::Level));
        scene.speaks_of_a_game = layout.labels.iter().any(|label| label.sense.meanings().any(is_of_a_game))
            || matches!(scene.topic, Some(Topic::Won | Topic::Lost));
        let countdown = layout.on_top().find_map(|label| label.sense.countdown());
        Self { countdown: countdown.filter(|_| scene.topic == Some(Topic::NoLives)), ..scene }
    }
}

/// Rules and tips speak of winning and losing too, but in small type and among many other words.
fn announced(label: &Label, is_heading: bool) -> Option<Topic> {
    let sense = &label.sense;
    let is_most_of_it = 3 * sense.topic_length() >= sense.length();
    sense.topic().filter(|_| (is_heading || is_most_of_it) && sense.way().is_none())
}

/// The danger that `label` brings on the whole screen, and not just on a tap on itself.
fn danger_of_the_screen(label: &Label, is_heading: bool) -> Option<Danger> {
    let sense = &label.sense;
    // "Continue for 50 gems?" has no word for paying.
    let asks_for_coins = sense.has(Aside::Currency) && (sense.has(Aside::Question) || sense.ways().any(is_paid_for));
    let danger = sense.danger().into_iter().chain(asks_for_coins.then_some(Danger::Price)).min()?;
    let is_button = label.plate.is_some() && sense.length() <= LONGEST_BUTTON;
    let is_caption = !is_heading && sense.unknown_length() == 0 && sense.ways().next().is_none();
    let is_statement = !is_button && !is_caption;
    match danger {
        Danger::Money => Some(danger),
        // Rules say "allow" and "accept" as well, but not as a button, nor of terms.
        Danger::Consent => {
            let names_terms = sense.dangers().any(|danger| danger == Danger::Terms);
            (!is_statement || names_terms || sense.has(Aside::Question)).then_some(danger)
        }
        Danger::Terms => is_statement.then_some(Danger::Consent),
        Danger::Advert if sense.unknown_length() == 0 && sense.ways().next().is_none() => Some(danger),
        // Among other words, the game speaks of an advert, and is not one.
        Danger::Advert => is_statement.then_some(Danger::Video),
        _ => is_statement.then_some(danger),
    }
}

fn is_paid_for(way: Way) -> bool {
    !matches!(way, Way::Claim | Way::Level | Way::Difficulty) && !way.is_out()
}
