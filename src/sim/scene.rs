//! Draws whole screens: a board in play, or what a game shows between boards.

use std::collections::HashMap;

use fastrand::Rng;
use image::{RgbImage, RgbaImage};

use super::art::paint_tile;
use super::backdrop::{CHROME, backdrop, wallpaper};
use super::look::{Look, Wallpaper};
use super::orchard;
use super::paint::{BLACK, Canvas, Shape, WHITE, Xy, between, mix, stamp, vivid};
use crate::game::link::Waypoint;
use crate::game::{Board, Cell, EMPTY};

/// Left, top, right and bottom in pixels.
pub type Region = [f64; 4];

/// What is drawn on top of the tiles, or moves them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub selected: Vec<Cell>,
    pub iced: Vec<Cell>,
    pub badged: Vec<Cell>,
    pub link: Vec<Waypoint>,
    /// Tiles on their way, each with how many rows and columns it has moved from its cell.
    pub sliding: Vec<(Cell, (f32, f32))>,
    /// "Perfect" art across the middle of the board.
    pub banner: bool,
    pub shuffle_button: bool,
    /// A dialog in front of the dimmed board.
    pub paused: bool,
}

/// A screen without a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Menu,
    LevelSelect,
    Advert,
    /// A dialog with a "Next" button above a "Buy" button.
    Won,
}

#[derive(PartialEq)]
enum Shown {
    Board(Board, Overlay),
    Screen(Screen),
}

/// The kind, whether it is selected, and the position within a pixel in quarters.
type SpriteKey = (i32, bool, (i32, i32));

pub struct Scene {
    look: Look,
    corner: Xy,
    pitch: Xy,
    size: (usize, usize),
    backdrop: RgbImage,
    sprites: HashMap<SpriteKey, RgbaImage>,
    /// The latest picture before its noise. Most frames show the same again.
    latest: Option<(Shown, RgbImage)>,
    grain: Rng,
}

impl Scene {
    pub fn new(look: Look, rows: usize, cols: usize) -> Self {
        let dice = &mut look.dice(20);
        let (width, height) = (look.screen.0 as f32, look.screen.1 as f32);
        let room = (0.95 * width, (1.0 - 2.0 * CHROME) * height);
        let across =
            look.zoom * (room.0 / cols as f32).min(room.1 / rows as f32 / look.aspect).min(0.17 * width.min(height));
        let pitch = (across, across * look.aspect);
        let spare = (width - pitch.0 * cols as f32, height - pitch.1 * rows as f32);
        let drift = between(dice, -0.3, 0.3) * (room.1 - pitch.1 * rows as f32);
        let corner = (spare.0 / 2.0, spare.1 / 2.0 + drift);
        let half = (pitch.0 * cols as f32 / 2.0, pitch.1 * rows as f32 / 2.0);
        let (backdrop, grain) = (backdrop(&look, (corner.0 + half.0, corner.1 + half.1), half), dice.fork());
        let mut scene =
            Self { look, corner, pitch, size: (rows, cols), backdrop, sprites: HashMap::new(), latest: None, grain };
        if look.wallpaper == Wallpaper::Chequered {
            for cell in Board::empty(rows, cols).cells() {
                let square =
                    Shape::Slab { centre: scene.centre_xy(cell), half: (pitch.0 / 2.0, pitch.1 / 2.0), corner: 0.0 };
                scene.backdrop.fill(square, if (cell.row + cell.col) % 2 == 0 { [252; 3] } else { [236; 3] });
            }
        }
        scene
    }

    /// Width and height in pixels.
    pub fn screen(&self) -> (u32, u32) {
        self.look.screen
    }

    /// Whether this is the demo's game.
    pub fn is_orchard(&self) -> bool {
        self.look.orchard.is_some()
    }

    /// The screen without tiles.
    pub fn backdrop(&self) -> &RgbImage {
        &self.backdrop
    }

    /// The outer edges of the lattice.
    pub fn bounds(&self) -> Region {
        let far = self.point(self.size.0 as f32 - 0.5, self.size.1 as f32 - 0.5);
        [self.corner.0, self.corner.1, far.0, far.1].map(f64::from)
    }

    pub fn cell_at(&self, x: u32, y: u32) -> Option<Cell> {
        let (col, row) = ((x as f32 - self.corner.0) / self.pitch.0, (y as f32 - self.corner.1) / self.pitch.1);
        let inside = (0.0..self.size.0 as f32).contains(&row) && (0.0..self.size.1 as f32).contains(&col);
        inside.then(|| Cell::new(row as usize, col as usize))
    }

    pub fn next_button(&self) -> Region {
        self.button_region((0.5, 0.5))
    }

    pub fn shuffle_button(&self) -> Region {
        self.button_region((0.16, 1.0 - CHROME / 2.4))
    }

    pub fn draw(&mut self, board: &Board, overlay: &Overlay) -> RgbImage {
        self.show(Shown::Board(board.clone(), overlay.clone()))
    }

    pub fn draw_screen(&mut self, screen: Screen) -> RgbImage {
        self.show(Shown::Screen(screen))
    }

    fn show(&mut self, shown: Shown) -> RgbImage {
        let picture = match (self.latest.take(), &shown) {
            (Some((latest, picture)), _) if latest == shown => picture,
            (_, Shown::Board(board, overlay)) => self.paint_board(board, overlay),
            (_, Shown::Screen(screen)) => self.paint_screen(*screen),
        };
        self.latest = Some((shown, picture.clone()));
        self.with_noise(picture)
    }

    fn paint_board(&mut self, board: &Board, overlay: &Overlay) -> RgbImage {
        let mut picture = self.backdrop.clone();
        for cell in board.cells().filter(|&cell| board[cell] != EMPTY) {
            let slid = overlay.sliding.iter().find(|(from, _)| *from == cell).map_or((0.0, 0.0), |&(_, by)| by);
            let centre = self.point(cell.row as f32 + slid.0, cell.col as f32 + slid.1);
            self.stamp_tile(&mut picture, board[cell], overlay.selected.contains(&cell), centre);
            let (width, height) = self.pitch;
            if overlay.iced.contains(&cell) {
                picture.wash(
                    Shape::Slab { centre, half: (0.46 * width, 0.46 * height), corner: 2.0 },
                    [150, 215, 255],
                    0.5,
                );
            }
            if overlay.badged.contains(&cell) {
                let corner = (centre.0 + 0.27 * width, centre.1 - 0.27 * height);
                picture.fill(Shape::Disc { centre: corner, radius: 0.17 * width }, [255, 200, 20]);
            }
        }
        self.paint_link(&mut picture, &overlay.link);
        if overlay.banner {
            let centre = self.point(self.size.0 as f32 / 2.0 - 0.7, self.size.1 as f32 / 2.0 - 0.5);
            let half = (0.3 * self.pitch.0 * self.size.1 as f32, 0.8 * self.pitch.1);
            picture.fill(Shape::Slab { centre, half, corner: 0.4 * self.pitch.0 }, [250, 170, 30]);
            picture.write("Perfect", centre, half.1.min(half.0 / 3.2), WHITE);
        }
        if overlay.shuffle_button {
            self.paint_button(&mut picture, self.shuffle_button(), "Mix");
        }
        if overlay.paused {
            self.paint_dialog(&mut picture, "Paused", ["Go on", "Quit"]);
        }
        picture
    }

    fn paint_screen(&self, screen: Screen) -> RgbImage {
        let mut picture = self.backdrop.clone();
        let (width, height) = (self.look.screen.0 as f32, self.look.screen.1 as f32);
        let side = width.min(height);
        match screen {
            Screen::Won => self.paint_dialog(&mut picture, "Cleared", ["Next", "Buy"]),
            Screen::Menu => {
                picture.write("Tile Link", (width / 2.0, 0.22 * height), 0.09 * side, WHITE);
                for (index, label) in ["Play", "Shop", "Help", "Quit"].into_iter().enumerate() {
                    self.paint_button(&mut picture, self.button_region((0.5, 0.38 + 0.13 * index as f32)), label);
                }
            }
            Screen::LevelSelect => {
                let colour = vivid(&mut self.look.dice(21));
                for level in 0..20 {
                    let place = ((level % 5) as f32 - 2.0, (level / 5) as f32 - 1.5);
                    let centre = (width / 2.0 + 0.17 * side * place.0, height / 2.0 + 0.17 * side * place.1);
                    let plate = Shape::Slab { centre, half: (0.07 * side, 0.07 * side), corner: 0.02 * side };
                    picture.fill(plate, if level < 8 { colour } else { [130; 3] });
                    let label = if level < 8 { (level + 1).to_string() } else { "#".to_owned() };
                    picture.write(&label, centre, 0.07 * side, WHITE);
                }
            }
            Screen::Advert => {
                picture = wallpaper(&Look { seed: !self.look.seed, wallpaper: Wallpaper::Busy, ..self.look });
                picture.write("Win big now", (width / 2.0, 0.3 * height), 0.08 * side, WHITE);
                self.paint_button(&mut picture, self.next_button(), "Buy");
            }
        }
        picture
    }

    fn point(&self, row: f32, col: f32) -> Xy {
        (self.corner.0 + (col + 0.5) * self.pitch.0, self.corner.1 + (row + 0.5) * self.pitch.1)
    }

    fn centre_xy(&self, cell: Cell) -> Xy {
        self.point(cell.row as f32, cell.col as f32)
    }

    fn paint_link(&self, picture: &mut RgbImage, link: &[Waypoint]) {
        let path: Vec<Xy> = link.iter().map(|&(row, col)| self.point(row as f32, col as f32)).collect();
        if self.is_orchard() {
            return orchard::paint_link(picture, &path, self.pitch.0);
        }
        for leg in path.windows(2) {
            picture.fill(Shape::Bar { from: leg[0], to: leg[1], radius: 0.05 * self.pitch.0 }, [255, 60, 40]);
        }
    }

    fn stamp_tile(&mut self, picture: &mut RgbImage, kind: i32, selected: bool, centre: Xy) {
        let (look, pitch) = (self.look, self.pitch);
        let quarters = |at: f32| if look.snapped { 4 * at.round() as i32 } else { (4.0 * at).round() as i32 };
        let (x, y) = (quarters(centre.0), quarters(centre.1));
        let reach = ((0.65 * pitch.0) as i32 + 2, (0.65 * pitch.1) as i32 + 2);
        let sprite = self.sprites.entry((kind, selected, (x & 3, y & 3))).or_insert_with(|| {
            let mut sprite = RgbaImage::new(2 * reach.0 as u32, 2 * reach.1 as u32);
            let centre = (reach.0 as f32 + (x & 3) as f32 / 4.0, reach.1 as f32 + (y & 3) as f32 / 4.0);
            paint_tile(&mut sprite, &look, kind, selected, centre, pitch);
            sprite
        });
        stamp(picture, sprite, ((x >> 2) - reach.0, (y >> 2) - reach.1));
    }

    /// `at` is the centre in shares of the screen.
    fn button_region(&self, at: Xy) -> Region {
        let (width, height) = (self.look.screen.0 as f32, self.look.screen.1 as f32);
        let (x, y, side) = (at.0 * width, at.1 * height, width.min(height));
        [x - 0.12 * side, y - 0.04 * side, x + 0.12 * side, y + 0.04 * side].map(f64::from)
    }

    fn paint_button(&self, picture: &mut RgbImage, region: Region, label: &str) {
        let [left, top, right, bottom] = region.map(|edge| edge as f32);
        let (centre, half) =
            (((left + right) / 2.0, (top + bottom) / 2.0), ((right - left) / 2.0, (bottom - top) / 2.0));
        picture.fill(Shape::Slab { centre, half, corner: 0.6 * half.1 }, [40, 140, 70]);
        picture.write(label, centre, 1.2 * half.1, WHITE);
    }

    fn paint_dialog(&self, picture: &mut RgbImage, title: &str, buttons: [&str; 2]) {
        picture.pixels_mut().for_each(|pixel| pixel.0 = mix(pixel.0, BLACK, 0.5));
        let (width, height) = (self.look.screen.0 as f32, self.look.screen.1 as f32);
        let (centre, side) = ((width / 2.0, height / 2.0), width.min(height));
        picture.fill(Shape::Slab { centre, half: (0.24 * side, 0.2 * side), corner: 0.03 * side }, [245, 236, 214]);
        picture.write(title, (centre.0, centre.1 - 0.12 * side), 0.06 * side, [90, 60, 30]);
        self.paint_button(picture, self.next_button(), buttons[0]);
        self.paint_button(picture, self.button_region((0.5, 0.5 + 0.11 * side / height)), buttons[1]);
    }

    fn with_noise(&mut self, mut picture: RgbImage) -> RgbImage {
        let noise = i16::from(self.look.noise);
        if noise > 0 {
            let mut rolls = vec![0; picture.len()];
            rolls.chunks_exact_mut(8).for_each(|eight| eight.copy_from_slice(&self.grain.u64(..).to_le_bytes()));
            for (channel, roll) in picture.iter_mut().zip(rolls) {
                let offset = (i16::from(roll).wrapping_mul(2 * noise + 1) >> 8).wrapping_sub(noise);
                *channel = i16::from(*channel).wrapping_add(offset).clamp(0, 255) as u8;
            }
        }
        picture
    }
}
