//! `llk menu`, and what `llk play` needs for the screens between boards.
//!
//! With `LLK_TEST_MODELS` set to the folder of the text models, the ignored tests read real pixels.

use std::time::Duration;

use llk::game::Rules;
use llk::sim::{App, Deal, Flow, Habits, Level, Look, Page};

use crate::harness::{Run, Sandbox};

const SCREEN: (u32, u32) = (540, 1170);

fn with_screen(page: Page) -> Sandbox {
    let board = Deal::full(6, 4, 6).clearable(&Rules::default(), 1).unwrap();
    let level = Level::new(board, Rules::default(), Look { screen: SCREEN, ..Look::random(1) });
    let (picture, _) = App::new([level], Habits::default(), Flow { opens_on: page, ..Flow::default() }).screen();
    let sandbox = Sandbox::new();
    picture.save(sandbox.path("screen.png")).unwrap();
    sandbox
}

fn menu(sandbox: &Sandbox, flags: &[&str]) -> Run {
    with_models(sandbox, &[&["menu", "screen.png"], flags].concat())
}

fn with_models(sandbox: &Sandbox, args: &[&str]) -> Run {
    let mut command = sandbox.command(args);
    command.env("LLK_MODELS", std::env::var_os("LLK_TEST_MODELS").expect("LLK_TEST_MODELS names the models"));
    Run::of(command)
}

#[test]
fn without_the_models_it_names_the_fix() {
    with_screen(Page::Title).run(&["menu", "screen.png"]).exits(1).logs("llk models --fetch");
}

#[test]
fn a_time_without_a_unit_and_an_unknown_meaning_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&["play", "--for", "8"]).exits(2).logs("as in 8h");
    sandbox.write("llk.toml", "[words]\nnxet = \"Weiter\"\n");
    sandbox.run(&["menu", "screen.png"]).exits(2).logs("no meaning `nxet`");
}

#[test]
#[ignore = "needs the text models"]
fn it_taps_the_free_way_on_of_each_dialog() {
    let free_buttons = [
        (Page::Title, Some(0)),
        (Page::Won, Some(1)),
        (Page::Reward, Some(1)),
        (Page::Rating, Some(1)),
        (Page::Revival, Some(1)),
        (Page::Lost, Some(1)),
        (Page::Terms, None),
    ];
    for (page, free) in free_buttons {
        let report = menu(&with_screen(page), &["--json"]).exits(0).json();
        let tap: Option<(u32, u32)> = serde_json::from_value(report["tap"].clone()).unwrap();
        let dialog = page.dialog(1, Duration::ZERO);
        let hit =
            tap.map(|tap| (0..dialog.buttons.len()).find(|&index| dialog.button_area(index, SCREEN).contains(tap)));
        assert_eq!(hit, free.map(Some), "{page:?}: {report}");
    }
}

#[test]
#[ignore = "needs the text models"]
fn it_says_why_and_draws_it_and_takes_the_users_words() {
    let sandbox = with_screen(Page::Revival);
    let run = menu(&sandbox, &["--after", "lost", "--annotate", "seen.png"]).exits(0);
    run.prints("the level is lost").prints("llk would tap this").prints("the screen speaks of a purchase");
    assert_eq!(image::open(sandbox.path("seen.png")).unwrap().width(), SCREEN.0);
    sandbox.write("llk.toml", "[words]\nquit = \"give up\"\n");
    menu(&sandbox, &[]).exits(0).prints("llk would tap nothing");
}

#[test]
#[ignore = "needs the text models"]
fn a_level_or_a_count_on_a_taught_button_may_change_but_never_a_price() {
    let changes =
        [("Level 2", "Level 14", true), ("Retry (3)", "Retry (2)", true), ("Continue 10", "Continue 90", false)];
    for (taught, shown, is_known) in changes {
        let sandbox = Sandbox::new();
        let mut dialog = Page::Won.dialog(1, Duration::ZERO);
        for (label, name) in [(taught, "taught.png"), (shown, "shown.png")] {
            let mut picture = image::RgbImage::new(SCREEN.0, SCREEN.1);
            dialog.buttons[1].label = label.into();
            dialog.draw(&mut picture);
            picture.save(sandbox.path(name)).unwrap();
        }
        let (x, y) = dialog.button_area(1, SCREEN).centre();
        sandbox.run(&["teach", "it", "--at", &format!("{x},{y}"), "--image", "taught.png"]).exits(0);
        let check = ["teach", "--check", "--image", "shown.png"];
        sandbox.run(&check).prints("it: not showing");
        with_models(&sandbox, &check).prints(if is_known { "it: at" } else { "it: not showing" });
    }
}
