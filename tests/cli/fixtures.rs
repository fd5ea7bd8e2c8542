//! The screenshots in fixtures/screens, which llk's simulator drew, and the true board of each.

use std::fs;
use std::path::Path;

use image::RgbImage;
use llk::game::{Board, EMPTY, Matching, Rules, text};
use llk::sim::{Art, Deal, Face, Look, Overlay, Scene, Screen, Wallpaper};

/// A full 8x6 board on a 360x640 screen.
pub const FULL: &str = "full.png";
pub const HALF_PLAYED: &str = "half-played.jpg";
pub const COLOR_TILES: &str = "color-tiles.png";
pub const MENU: &str = "menu.png";

pub fn path(name: &str) -> String {
    format!("{}/fixtures/screens/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn picture(name: &str) -> RgbImage {
    image::open(path(name)).unwrap().into_rgb8()
}

/// The kinds are numbered in reading order, as llk numbers them.
pub fn board(name: &str) -> Board {
    text::parse(&fs::read_to_string(Path::new(&path(name)).with_extension("txt")).unwrap()).unwrap()
}

#[test]
#[ignore = "rewrites fixtures/screens"]
fn redraw() {
    let plain = Look { screen: (360, 640), wallpaper: Wallpaper::Gradient, noise: 0, ..Look::random(1) };
    let (sweets, gems) = (Look { art: Art::Sweets, face: Face::Raised, ..plain }, Look { art: Art::Gems, ..plain });
    let busy = Look { screen: (640, 400), face: Face::Outlined, wallpaper: Wallpaper::Busy, ..gems };
    let colours = Look { screen: (640, 420), noise: 0, ..Look::color_tiles(1) };
    fs::create_dir_all(path("")).unwrap();
    for (name, look, deal, matching) in [
        (FULL, sweets, Deal::full(8, 6, 12), Matching::Link),
        (HALF_PLAYED, busy, Deal { holes: 24, ..Deal::full(6, 10, 9) }, Matching::Link),
        (COLOR_TILES, colours, Deal::COLOR_TILES, Matching::Cross),
    ] {
        let board = deal.clearable(&Rules { matching, ..Rules::default() }, 1).unwrap();
        Scene::new(look, deal.rows, deal.cols).draw(&board, &Overlay::default()).save(path(name)).unwrap();
        fs::write(Path::new(&path(name)).with_extension("txt"), text::format(&in_reading_order(&board))).unwrap();
    }
    Scene::new(sweets, 8, 6).draw_screen(Screen::Menu).save(path(MENU)).unwrap();
}

pub fn in_reading_order(board: &Board) -> Board {
    let mut kinds = vec![EMPTY];
    Board::from_fn(board.rows(), board.cols(), |cell| {
        if !kinds.contains(&board[cell]) {
            kinds.push(board[cell]);
        }
        kinds.iter().position(|&kind| kind == board[cell]).unwrap() as i32
    })
}
