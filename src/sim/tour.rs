//! The demo's game, in which each level has something new for the bot to find out.

use std::time::Duration;

use super::look::Heading;
use super::{App, Costs, Deal, Flow, Habits, Level, Look, Page, Showing};
use crate::game::{Gravity, Matching, Rules};

/// A tour of this length shows one level of each sort.
pub const SHORT_TOUR: u32 = 4;
pub const LONGEST_TOUR: u32 = SHORT_TOUR + SLIDES.len() as u32;

/// The levels that a longer tour has between the stones and Color Tiles.
const SLIDES: [(Gravity, &str); 6] = [
    (Gravity::Left, "Tiles slide left"),
    (Gravity::Up, "Tiles rise"),
    (Gravity::InHorizontal, "Tiles close in"),
    (Gravity::Right, "Tiles slide right"),
    (Gravity::OutVertical, "Tiles drift apart"),
    (Gravity::In, "Tiles gather"),
];
/// Slow enough for a person to follow each link.
const COSTS: Costs = Costs { tap: Duration::from_millis(70), capture: Duration::from_millis(100) };
const ANIMATION: Duration = Duration::from_millis(140);

/// The game at its title screen, with up to [`LONGEST_TOUR`] levels.
pub fn tour(levels: u32) -> App {
    // With a lock, the bot would begin by finding its length, with moves that fail.
    let habits = Habits { lock: Duration::ZERO, animation: ANIMATION, ..Habits::default() };
    let after_wins = [Page::Cleared, Page::Offer, Page::Cleared, Page::Cleared].map(Showing::Page).into();
    // No level runs out while a person has paused the bot.
    let flow = Flow { after_wins, time_limit: Duration::from_secs(u32::MAX.into()), ..Flow::default() };
    let mut app = App::new((1..=levels).map(|number| level(number, levels)), habits, flow);
    app.phone.costs = COSTS;
    app
}

fn level(number: u32, of: u32) -> Level {
    let sliding = |gravity| Rules { gravity, ..Rules::default() };
    let (caption, deal, rules) = match number {
        1 => ("Link the pairs", Deal::full(6, 6, 9), Rules::default()),
        2 => ("Tiles fall", Deal::full(8, 6, 12), sliding(Gravity::Down)),
        3 => ("Mind the stones", Deal { obstacles: 7, ..Deal::full(9, 7, 14) }, Rules::default()),
        _ if number == of => {
            let deal = Deal { rows: 15, cols: 11, kinds: 6, obstacles: 0, holes: 75 };
            ("Color Tiles", deal, Rules { matching: Matching::Cross, ..Rules::default() })
        }
        _ => {
            let (gravity, caption) = SLIDES[(number - SHORT_TOUR) as usize];
            (caption, Deal::full(8, 7, 14), sliding(gravity))
        }
    };
    let board = deal.clearable(&rules, number.into()).expect("each deal leaves room for a clear");
    Level::new(board, rules, Look::orchard(Heading { level: number, caption }, rules.matching))
}
