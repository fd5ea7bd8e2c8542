//! Draws screens of the simulator in the form of the corpus, so that the reader is fitted on its art too.
//!
//!     simulated FOLDER COUNT

use std::fs;
use std::path::Path;

use anyhow::bail;
use fastrand::Rng;
use llk::game::{Board, Cell, EMPTY};
use llk::sim::{Art, Look, Overlay, Scene, Screen};
use llk::vision::Lattice;
use serde_json::{Value, json};

/// Far from the seeds of the tests, which must stay unseen.
const FIRST_SEED: u64 = 1 << 40;
/// As in `tools/corpus/deal.py`.
const UNPAIRED: i32 = -1;
const STONE: i32 = -3;

/// A shuffled deal, full or partly played, now and then with stones or with tiles that have no twin.
fn deal(dice: &mut Rng, (rows, cols): (usize, usize), kinds: usize, pairs: usize) -> Board {
    let first_kind = dice.usize(..12);
    let mut values: Vec<i32> = (0..2 * pairs).map(|tile| (first_kind + tile / 2 % kinds) as i32 + 1).collect();
    if pairs > 7 && dice.u8(..4) == 0 {
        let extras = 2 * dice.usize(1..=4);
        let are_stones = dice.bool();
        let specials = (first_kind + kinds + 1..).map(|kind| if are_stones { STONE } else { kind as i32 });
        values.splice(2 * pairs - extras.., specials.take(extras));
    }
    values.resize(rows * cols, EMPTY);
    dice.shuffle(&mut values);
    Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col])
}

/// Saves the picture of one seed as `file`, and returns its truth.
fn draw(seed: u64, file: &Path) -> anyhow::Result<Value> {
    let dice = &mut Rng::with_seed(seed);
    let is_cross = dice.u8(..20) == 0;
    let look = if is_cross { Look::color_tiles(seed) } else { Look::random(seed) };
    let has_few_kinds = dice.u8(..6) == 0;
    let more = if has_few_kinds { 3 } else { 0 };
    let (short, long) = if is_cross { (15, 23) } else { (dice.usize(2..=8) + more, dice.usize(3..=12) + more) };
    let (rows, cols) = if look.screen.0 > look.screen.1 { (short, long) } else { (long, short) };
    let mut scene = Scene::new(look, rows, cols);
    let (name, rules) = (file.file_name().map(|name| name.to_string_lossy()), if is_cross { "cross" } else { "link" });
    let [left, top, right, bottom] = scene.bounds();
    let grid = Lattice { left, top, right, bottom, rows, cols };
    let mut truth =
        json!({ "picture": name, "rules": rules, "traits": ["simulated"], "board": [], "marked": [], "grid": grid });
    if dice.u8(..10) == 0 {
        let screens = [Screen::Menu, Screen::LevelSelect, Screen::Advert, Screen::Won];
        scene.draw_screen(screens[dice.usize(..screens.len())]).save(file)?;
        return Ok(truth);
    }
    let most = rows * cols / 2;
    let pairs = if is_cross {
        dice.usize(30..=100)
    } else if dice.bool() {
        most
    } else {
        dice.usize(2..=most)
    };
    let kinds = if look.art == Art::Colours {
        10
    } else if has_few_kinds {
        dice.usize(3..=5)
    } else {
        (most / dice.usize(1..=3)).clamp(2, 24)
    };
    let board = deal(dice, (rows, cols), kinds, pairs);
    if pairs > most / 2 && dice.u8(..10) == 0 {
        scene.draw(&board, &Overlay { paused: true, ..Overlay::default() }).save(file)?;
        return Ok(truth);
    }
    let tiles: Vec<Cell> = board.tiles().collect();
    let mut some = |odds: u8, most: usize| {
        let count = if !is_cross && dice.u8(..odds) == 0 { dice.usize(1..=most.max(1)) } else { 0 };
        dice.choose_multiple(tiles.iter().copied(), count)
    };
    let (selected, iced, badged) = (some(5, 1), some(12, tiles.len() / 6), some(10, tiles.len() / 6));
    truth["marked"] =
        [&selected, &iced, &badged].into_iter().flatten().map(|cell| json!([cell.row, cell.col])).collect();
    scene.draw(&board, &Overlay { selected, iced, badged, ..Overlay::default() }).save(file)?;

    let is_alone =
        |cell: Cell| board[cell] > EMPTY && tiles.iter().all(|&other| other == cell || board[other] != board[cell]);
    truth["board"] =
        json!(Board::from_fn(rows, cols, |cell| if is_alone(cell) { UNPAIRED } else { board[cell] }).to_rows());
    Ok(truth)
}

fn main() -> anyhow::Result<()> {
    let [folder, count] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: simulated FOLDER COUNT")
    };
    fs::create_dir_all(folder)?;
    for number in 0..count.parse()? {
        let file = Path::new(folder).join(format!("{number:05}.json"));
        fs::write(&file, draw(FIRST_SEED + number, &file.with_extension("bmp"))?.to_string())?;
    }
    Ok(())
}
