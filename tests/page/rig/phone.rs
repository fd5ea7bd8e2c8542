//! A phone behind an adb server, which shows what it is told to.

use std::time::Duration;

use llk::game::{Matching, Rules};
use llk::sim::{self, Art, Deal, Face, Game, Habits, Interlude, Level, Look, Phone, Scene, Wallpaper};
use serde_json::json;

use crate::cli::adb_server::{AdbServer, Screen};

const SIZE: (u32, u32) = (540, 1080);

fn look() -> Look {
    let (art, face, wallpaper) = (Art::Sweets, Face::Outlined, Wallpaper::Gradient);
    Look { screen: SIZE, art, face, wallpaper, aspect: 1.0, gap: 0.06, noise: 0, ..Look::random(1) }
}

/// Level after level, with a dialog between.
fn game(deal: Deal, rules: Rules, look: Look) -> Screen {
    let level = move |seed| Some(Level::new(deal.clearable(&rules, seed)?, rules, look));
    let habits = Habits { interlude: Interlude::Dialog, ..Habits::default() };
    Phone::new(Game::new((0..).filter_map(level), habits), 0).into()
}

fn screen(name: &str) -> Screen {
    let still = |screen| Scene::new(look(), 4, 6).draw_screen(screen).into();
    let cross = Rules { matching: Matching::Cross, ..Rules::default() };
    match name {
        "won" => still(sim::Screen::Won),
        "advert" => still(sim::Screen::Advert),
        "short-levels" => game(Deal::full(4, 6, 6), Rules::default(), look()),
        "long-levels" => game(Deal::full(12, 10, 20), Rules::default(), look()),
        "color-tiles" => game(Deal::COLOR_TILES, cross, Look { screen: (1280, 960), ..Look::color_tiles(1) }),
        _ => panic!("there is no screen {name}"),
    }
}

/// Places are given in shares of the screen's width and height.
pub fn serve(commands: impl Iterator<Item = String>) {
    let server = AdbServer::start(screen("won"));
    let shares = |[left, top, right, bottom]: sim::Region| {
        [[left, top], [right, bottom]].map(|[x, y]| [x / f64::from(SIZE.0), y / f64::from(SIZE.1)])
    };
    let (next, long_board) = (Scene::new(look(), 4, 6).next_button(), Scene::new(look(), 12, 10).bounds());
    println!("{}", json!({ "adb": server.address(), "next": shares(next), "longBoard": shares(long_board) }));
    for command in commands {
        match command.as_str() {
            "taps" => {}
            "unplug" => server.unplug(Duration::from_secs(4)),
            name => server.android().screen = screen(name),
        }
        println!("{}", server.android().taps.len());
    }
}
