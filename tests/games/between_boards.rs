//! Level after level, and the screens between them.

use llk::bot::{Ending, Event, TaughtButton};
use llk::game::{Board, Gravity};
use llk::sim::{Campaign, DeadEnd, Habits, Interlude, Level, Mishap, Overlay, Region, Scene, Screen};
use llk::vision::button::Button;

use crate::table::{Table, level, millis};

pub fn taught(picture: &image::RgbImage, region: Region, dead_end: bool, budget: Option<u32>) -> TaughtButton {
    let button = Button::cut(picture, region.map(|edge| edge as u32)).unwrap();
    TaughtButton { dead_end, budget, ..TaughtButton::new("it".into(), button) }
}

/// Three levels with a dialog after each, whose "Next" button is taught.
fn with_dialogs(budget: Option<u32>) -> Table {
    let levels = [1, 2, 3].map(|seed| level(Gravity::None, seed));
    let mut scene = Scene::new(levels[0].look, 1, 1);
    let next = taught(&scene.draw_screen(Screen::Won), scene.next_button(), false, budget);
    Table { buttons: vec![next], ..Table::new(levels, Habits { interlude: Interlude::Dialog, ..Habits::default() }) }
}

fn button_taps(events: &[(std::time::Duration, Event)]) -> usize {
    events.iter().filter(|(_, event)| matches!(event, Event::Button { .. })).count()
}

#[test]
fn a_hundred_changing_levels_are_won_in_a_row() {
    let campaign = Campaign { seed: 5, ..Campaign::default() };
    let levels: Vec<Level> = (0..100).map(|index| campaign.level(index).unwrap()).collect();
    assert_eq!(Table::new(levels, Habits::default()).play().won().tally.wins, 100);
}

#[test]
fn a_taught_button_leads_to_the_next_level() {
    assert_eq!(button_taps(&with_dialogs(None).play().won().events), 2);
}

#[test]
fn with_nothing_taught_it_waits_and_stops() {
    let played = Table { buttons: Vec::new(), ..with_dialogs(None) }.play();
    assert!(matches!(played.outcome.ending, Ending::NoBoard { .. }), "{}", played.story());
    assert_eq!((played.outcome.cleared, played.tally.strays), (1, 0));
    assert!((millis(45_000)..millis(60_000)).contains(&played.time));
}

#[test]
fn a_button_is_tapped_no_more_often_than_its_budget() {
    let played = with_dialogs(Some(1)).play();
    assert_eq!((played.outcome.cleared, button_taps(&played.events)), (2, 1), "{}", played.story());
}

#[test]
fn a_button_that_changes_nothing_is_left_alone() {
    let mut table = with_dialogs(None);
    table.settings.boards = None;
    let played = table.play();
    assert_eq!((played.outcome.cleared, button_taps(&played.events)), (3, 2 + 3), "{}", played.story());
}

#[test]
fn no_button_is_tapped_while_another_app_has_the_focus() {
    let first_win = with_dialogs(None).play().events.into_iter().find(|(_, event)| matches!(event, Event::BoardEnd(_)));
    let won_at = first_win.unwrap().0.as_millis() as u64;
    let played = with_dialogs(None).suffering(Mishap::FocusLost, won_at, won_at + 20_000).play().won();
    assert_eq!(played.blind_taps, 0, "{}", played.story());
}

#[test]
fn a_dead_end_button_is_tapped_only_at_a_dead_end() {
    let board = Board::from_rows(&[[3, 3, 4, 4], [5, 1, 2, 6], [5, 2, 1, 6], [7, 7, 8, 8]]);
    let level = Level { board, ..level(Gravity::None, 1) };
    let mut scene = Scene::new(level.look, 4, 4);
    let picture = scene.draw(&level.board, &Overlay { shuffle_button: true, ..Overlay::default() });
    let buttons = vec![taught(&picture, scene.shuffle_button(), true, None)];
    let played =
        Table { buttons, ..Table::new([level], Habits { dead_end: DeadEnd::OffersButton, ..Habits::default() }) }
            .play()
            .won();
    assert_eq!((played.tally.reshuffles, button_taps(&played.events)), (1, 1));
}

#[test]
fn a_dry_run_taps_nothing() {
    let mut table = with_dialogs(None);
    table.settings.dry_run = true;
    let played = table.play();
    assert_eq!((played.outcome.ending, played.tally.taps), (Ending::Planned(llk::plan::Outcome::Cleared), 0));
}
