//! What a screen is about, and what it would have the player do.

use std::time::Duration;

use serde::Serialize;

use super::label::Label;
use super::layout::Layout;
use super::meaning::{Aside, Danger, Meaning, Topic, Way};
use super::picture::layer::Layer;

/// No button has a longer label, in the letters of [`super::sense::Sense::length`].
const LONGEST_BUTTON: usize = 28;
/// The least share of a label that must name a topic for the label to announce it.
const TOPIC_IN_A_TITLE: f32 = 0.2;
const TOPIC_ELSEWHERE: f32 = 0.33;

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
        let mut scene = Self::default();
        for label in &layout.labels {
            let danger = match label.layer {
                Layer::Top => danger_of_the_screen(label, layout),
                // Small print is faint.
                Layer::Dimmed => danger_of_the_screen(label, layout).filter(|&danger| danger == Danger::Money),
                Layer::Banner | Layer::Board => None,
            };
            scene.danger = scene.danger.into_iter().chain(danger).min();
            scene.priced_ways.extend(label.sense.ways().filter(|_| danger.is_some()));
        }
        scene.topic = layout.on_top().filter_map(|label| announced(label, layout)).min();
        scene.asks_a_question = layout.worded().any(|label| label.sense.has(Aside::Question));
        let is_of_a_game = |meaning| matches!(meaning, Meaning::Aside(Aside::Game) | Meaning::Way(Way::Level));
        scene.speaks_of_a_game = layout.labels.iter().any(|label| label.sense.meanings().any(is_of_a_game))
            || matches!(scene.topic, Some(Topic::Won | Topic::Lost));
        let countdown = layout.on_top().find_map(|label| label.sense.countdown());
        Self { countdown: countdown.filter(|_| scene.topic == Some(Topic::NoLives)), ..scene }
    }
}

/// Rules and tips speak of winning and losing too, but in small type and among many other words.
fn announced(label: &Label, layout: &Layout) -> Option<Topic> {
    let is_title = layout.title() == Some(label);
    if label.sense.topic() == Some(Topic::Paused) && !is_title {
        // That is the button which pauses.
        return None;
    }
    let least_share = if is_title { TOPIC_IN_A_TITLE } else { TOPIC_ELSEWHERE };
    let is_about_it = label.sense.topic_length() as f32 >= least_share * label.sense.length() as f32;
    label.sense.topic().filter(|_| is_about_it && label.way.is_none())
}

/// The danger that `label` brings on the whole screen, and not just on a tap on itself.
fn danger_of_the_screen(label: &Label, layout: &Layout) -> Option<Danger> {
    let (sense, is_title) = (&label.sense, layout.title() == Some(label));
    // "Continue for 50 gems?" has no word for paying.
    let asks_for_coins = sense.has(Aside::Currency) && (sense.has(Aside::Question) || sense.ways().any(is_paid_for));
    let danger = sense.danger().into_iter().chain(asks_for_coins.then_some(Danger::Price)).min()?;
    let names_a_way = sense.ways().next().is_some();
    let is_button = label.plate.is_some() && sense.length() <= LONGEST_BUTTON;
    let is_caption = sense.unknown_length() == 0 && !names_a_way;
    let is_statement = is_title || !(is_button || is_caption);
    match danger {
        // A coin beside the player's balance may be spelt as a dollar sign.
        Danger::Money if sense.length() <= 2 && layout.is_at_an_end(label.area) => None,
        Danger::Money => Some(danger),
        // Rules say "allow" and "accept" as well, but not as a button, nor of terms.
        Danger::Consent => {
            let names_terms = sense.dangers().any(|danger| danger == Danger::Terms);
            (!is_statement || is_title || names_terms || sense.has(Aside::Question)).then_some(danger)
        }
        Danger::Terms => is_statement.then_some(Danger::Consent),
        Danger::Advert => {
            let is_a_badge = is_button && (names_a_way || sense.bare_numbers().next().is_some());
            let is_an_adverts_own = 3 * sense.unknown_length() <= sense.length() && !names_a_way && !is_a_badge;
            // Among other words, the game speaks of an advert, and is not one.
            if is_an_adverts_own { Some(danger) } else { is_statement.then_some(Danger::Video) }
        }
        _ => is_statement.then_some(danger),
    }
}

fn is_paid_for(way: Way) -> bool {
    !matches!(way, Way::Claim | Way::Level | Way::Difficulty) && !way.is_out()
}
