//! Reads the board in a box that a person has drawn, and keeps its grid.

use std::sync::{Arc, Mutex};

use image::{RgbImage, imageops};
use serde_json::{Value, json};

use super::keeper::Keeper;
use super::live::{Live, POISONED};
use super::refusal::Refusal;
use super::view;
use crate::bot::{BelievedBoard, Command};
use crate::config::value;
use crate::game::{Board, Matching, Rules};
use crate::vision::{self, GridHint, Lattice, NoBoard, Reading, SavedGrid};
use crate::words::phrase;

/// How far outside the box the board may reach, as a share of the box's size.
const SLOPPINESS: f64 = 0.06;
/// The share of a cell that may stick out of the box.
const SHORTFALL: f64 = 0.15;

pub struct Marking {
    live: Arc<Live>,
    keeper: Arc<dyn Keeper>,
    /// The grid of each reading so far, on any page. Its index is its id.
    grids: Mutex<Vec<SavedGrid>>,
}

impl Marking {
    pub fn new(live: Arc<Live>, keeper: Arc<dyn Keeper>) -> Self {
        Self { live, keeper, grids: Mutex::default() }
    }

    /// `size` is the rows and the columns as they were typed.
    pub fn read(&self, picture: &RgbImage, bounds: [u32; 4], size: [&str; 2]) -> Result<Value, Refusal> {
        let [left, top, right, bottom] = bounds;
        if left >= right || top >= bottom || right > picture.width() || bottom > picture.height() {
            return Err(Refusal::Malformed("the box does not lie on the screen".into()));
        }
        let reading =
            read_in(picture, self.live.view().matching, bounds, grid_size(size)?).map_err(Refusal::NoBoard)?;
        let (lattice, doubtful, board) = (reading.lattice, reading.doubtful(), reading.board);
        let notice = phrase!("board-read", rows = lattice.rows, cols = lattice.cols, tiles = board.tile_count());
        let reading =
            view::reading(&BelievedBoard { lattice, doubtful, board, rules: Rules::default(), moves: Vec::new() });
        let mut grids = self.grids.lock().expect(POISONED);
        grids.push(SavedGrid { lattice, screen: picture.dimensions() });
        Ok(json!({ "grid": grids.len() - 1, "reading": reading, "notice": notice.wording() }))
    }

    pub fn save(&self, id: usize) -> Result<(), Refusal> {
        let grid = self.grids.lock().expect(POISONED).get(id).copied();
        let grid = grid.ok_or(Refusal::Malformed("no such grid was read".into()))?;
        self.keeper.save_grid(&grid).map_err(Refusal::NotSaved)?;
        self.live.update(|view| view.has_grid = true);
        self.live.send(Command::Grid(grid));
        Ok(())
    }

    pub fn forget(&self) -> Result<(), Refusal> {
        self.keeper.forget_grid().map_err(Refusal::NotSaved)?;
        self.live.update(|view| view.has_grid = false);
        self.live.send(Command::ForgetGrid);
        Ok(())
    }
}

fn grid_size(typed: [&str; 2]) -> Result<Option<(usize, usize)>, Refusal> {
    let side = |text: &str| (!text.trim().is_empty()).then(|| value::side(text)).transpose();
    match typed.map(side) {
        [Ok(Some(rows)), Ok(Some(cols))] => Ok(Some((rows, cols))),
        [Ok(None), Ok(None)] => Ok(None),
        [Ok(_), Ok(_)] => Err(Refusal::HalfGridSize),
        _ => Err(Refusal::BadGridSize),
    }
}

/// A hand is not exact, so the board is first looked for in and just round the box. Failing that, the box is
/// taken at its word, as `--bounds` is. `size` is rows and columns.
fn read_in(
    picture: &RgbImage,
    matching: Matching,
    bounds: [u32; 4],
    size: Option<(usize, usize)>,
) -> Result<Reading, NoBoard> {
    let read = |size, bounds| vision::locate(picture, matching, &GridHint { size, bounds: Some(bounds) }, None);
    let read_on =
        |Lattice { left, top, right, bottom, rows, cols }| read(Some((rows, cols)), [left, top, right, bottom]);
    let found = find_near(picture, matching, bounds, size).ok();
    // Further rows and columns count only if they hold tiles: empty ones would give tiles room to slide into.
    let filled = found.filter(|_| size.is_none()).map(|lattice| filling(lattice, bounds));
    let readings = [filled, found].into_iter().flatten().filter_map(|lattice| read_on(lattice).ok());
    readings.max_by_key(|reading| reading.board.tile_count()).map_or_else(|| read(size, bounds.map(f64::from)), Ok)
}

/// The lattice with each further row and column that fits in the box. The person may have seen llk miss those.
fn filling(lattice: Lattice, bounds: [u32; 4]) -> Lattice {
    let ([left, top, right, bottom], (width, height)) = (bounds.map(f64::from), lattice.pitch());
    let cells = |gap: f64, pitch: f64, count: usize| ((gap / pitch + SHORTFALL) as usize).min(Board::MAX_SIDE - count);
    let before = cells(lattice.left - left, width, lattice.cols);
    let after = cells(right - lattice.right, width, lattice.cols + before);
    let above = cells(lattice.top - top, height, lattice.rows);
    let below = cells(bottom - lattice.bottom, height, lattice.rows + above);
    Lattice {
        left: lattice.left - before as f64 * width,
        top: lattice.top - above as f64 * height,
        right: lattice.right + after as f64 * width,
        bottom: lattice.bottom + below as f64 * height,
        rows: above + lattice.rows + below,
        cols: before + lattice.cols + after,
    }
}

fn find_near(
    picture: &RgbImage,
    matching: Matching,
    [left, top, right, bottom]: [u32; 4],
    size: Option<(usize, usize)>,
) -> Result<Lattice, NoBoard> {
    let [across, down] = [right - left, bottom - top].map(|length| (SLOPPINESS * f64::from(length)) as u32);
    let (x, y) = (left.saturating_sub(across), top.saturating_sub(down));
    let part = imageops::crop_imm(picture, x, y, right + across - x, bottom + down - y).to_image();
    let found = vision::locate(&part, matching, &GridHint { size, bounds: None }, None)?.lattice;
    let (x, y) = (f64::from(x), f64::from(y));
    Ok(Lattice { left: found.left + x, top: found.top + y, right: found.right + x, bottom: found.bottom + y, ..found })
}
