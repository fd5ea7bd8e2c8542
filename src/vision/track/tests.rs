use image::{Rgb, imageops};

use super::*;
use crate::game::{Matching, Rules};
use crate::sim::{Art, Deal, Face, Look, Overlay, Scene, Wallpaper};

struct Followed {
    scene: Scene,
    board: Board,
    tracker: Tracker,
    now: Duration,
}

impl Followed {
    fn new() -> Self {
        let (art, face, wallpaper) = (Art::Sweets, Face::Outlined, Wallpaper::Gradient);
        let look = Look { screen: (640, 480), art, face, wallpaper, noise: 0, ..Look::random(1) };
        let (mut scene, board) = (Scene::new(look, 4, 6), Deal::full(4, 6, 6).clearable(&Rules::default(), 1).unwrap());
        let [left, top, right, bottom] = scene.bounds();
        let picture = scene.draw(&board, &Overlay::default());
        let lattice = Lattice { left, top, right, bottom, rows: 4, cols: 6 };
        let tracker = Tracker::new(&picture, &crate::vision::read(&picture, Matching::Link, &lattice).unwrap());
        let mut followed = Self { scene, board, tracker, now: Duration::ZERO };
        followed.follow(&picture);
        followed
    }

    fn picture(&mut self) -> RgbImage {
        self.scene.draw(&self.board, &Overlay::default())
    }

    fn follow(&mut self, picture: &RgbImage) -> Vec<Sighting> {
        self.now += Duration::from_millis(200);
        self.tracker.follow(picture, self.now)
    }

    fn dealt_kinds(&self) -> Vec<Option<i32>> {
        self.tracker.dealt().to_rows().concat().into_iter().map(Some).collect()
    }
}

#[test]
fn tiles_are_known_again_when_they_are_selected_or_have_moved() {
    let mut followed = Followed::new();
    let dealt = followed.dealt_kinds();
    (followed.board[Cell::new(0, 0)], followed.board[Cell::new(0, 1)]) = (EMPTY, followed.board[Cell::new(0, 0)]);
    let selected = Overlay { selected: vec![Cell::new(0, 2)], ..Overlay::default() };
    let picture = followed.scene.draw(&followed.board, &selected);
    let seen = followed.follow(&picture);
    assert_eq!((seen[0].label, seen[1].plain_kind()), (Label::Bare, dealt[0]));
    assert_eq!((seen[2].kind(), seen[2].mark, seen[3].mark), (dealt[2], Mark::Appeared, Mark::Unchanged));
}

#[test]
fn a_cell_that_was_only_seen_empty_under_a_banner_is_not_strange_without_it() {
    let mut followed = Followed::new();
    let cell = Cell::new(1, 1);
    (followed.board[cell], followed.board[Cell::new(1, 2)]) = (EMPTY, EMPTY);
    let (ground, (x, y)) = (followed.picture(), followed.tracker.lattice().centre(cell));
    let under_a_banner = |colour| {
        let mut picture = ground.clone();
        imageops::replace(&mut picture, &RgbImage::from_pixel(40, 40, Rgb(colour)), x as i64 - 20, y as i64 - 20);
        picture
    };
    for _ in 0..2 {
        followed.follow(&under_a_banner([255, 0, 255]));
        followed.tracker.confirm(&followed.board);
    }
    let mut is_strange = |picture| followed.follow(picture)[6 + 1].is_strange();
    assert_eq!([is_strange(&ground), is_strange(&under_a_banner([0, 255, 255]))], [false, true]);
}

#[test]
fn the_tiles_under_a_notification_are_unknown_until_it_must_have_passed() {
    let mut followed = Followed::new();
    let mut picture = followed.picture();
    imageops::replace(&mut picture, &RgbImage::from_pixel(640, 160, Rgb([240; 3])), 0, 0);
    let seen = followed.follow(&picture);
    assert!(followed.tracker.has_a_notification() && seen[0].label == Label::Unknown);
    followed.tracker.confirm(&followed.board);
    let is_there_after = [5000, 600].map(|millis| {
        followed.now += Duration::from_millis(millis);
        followed.follow(&picture);
        followed.tracker.has_a_notification()
    });
    assert_eq!(is_there_after, [true, false]);
}

#[test]
fn tiles_that_go_are_no_notification_and_no_push() {
    let mut followed = Followed::new();
    followed.board.cells().take(12).for_each(|cell| followed.board[cell] = EMPTY);
    let picture = followed.picture();
    followed.follow(&picture);
    assert!(!followed.tracker.has_a_notification() && followed.tracker.pushed_lattice(&picture).is_none());
}

#[test]
fn what_the_dimming_spares_is_a_dialog_even_beside_the_tiles() {
    let mut followed = Followed::new();
    let mut picture = followed.picture();
    picture.iter_mut().for_each(|channel| *channel /= 2);
    imageops::replace(&mut picture, &RgbImage::from_pixel(200, 60, Rgb([230; 3])), 0, 0);
    followed.follow(&picture);
    assert_eq!(followed.tracker.lighting(), Lighting::RoundADialog);
}

#[test]
fn dimming_is_measured_and_taken_out() {
    let mut followed = Followed::new();
    let (bright, mut dim) = (followed.picture(), followed.picture());
    dim.iter_mut().for_each(|channel| *channel /= 2);
    let kinds: Vec<_> = followed.follow(&dim).iter().map(Sighting::plain_kind).collect();
    assert!(kinds == followed.dealt_kinds() && followed.tracker.light().is_dark());
    followed.follow(&bright);
    assert_eq!(followed.tracker.light(), Light::AS_READ);
}

#[test]
fn what_is_unlike_any_tile_becomes_no_kind() {
    let (mut followed, cell) = (Followed::new(), Cell::new(1, 1));
    let (mut picture, lattice) = (followed.picture(), *followed.tracker.lattice());
    let ((left, top), (width, height)) = (lattice.point(0.4, 0.4), lattice.pitch());
    let stripes =
        RgbImage::from_fn((1.2 * width) as u32, (1.2 * height) as u32, |x, _| Rgb([(x / 9 % 2 * 200) as u8; 3]));
    imageops::replace(&mut picture, &stripes, left as i64, top as i64);
    followed.follow(&picture);
    followed.tracker.learn_kinds(&picture, &[cell]);
    assert_eq!(followed.follow(&picture)[7].kind(), None);
}

#[test]
fn a_picture_of_another_size_shows_nothing() {
    assert!(Followed::new().follow(&RgbImage::new(10, 10)).iter().all(|seen| seen.label == Label::Unknown));
}

#[test]
fn a_marked_tile_that_was_confirmed_empty_is_found_again() {
    let (mut followed, cell) = (Followed::new(), Cell::new(1, 1));
    let mut believed = followed.tracker.dealt();
    (believed[cell], believed[Cell::new(0, 0)], followed.board[Cell::new(0, 0)]) = (EMPTY, EMPTY, EMPTY);
    let picture = followed.scene.draw(&followed.board, &Overlay { selected: vec![cell], ..Overlay::default() });
    for _ in 0..2 {
        followed.follow(&picture);
        followed.tracker.confirm(&believed);
    }
    assert_eq!(followed.follow(&picture)[7].label, Label::Tile { kind: followed.tracker.dealt()[cell], marked: true });
}

#[test]
fn a_tapped_tile_that_is_changed_beyond_recognition_is_taken_back_if_one_is_lacking_or_it_has_a_twin() {
    let cells = [Cell::new(1, 1), Cell::new(2, 3)];
    let taken_back = |changed: &[Cell], tapped: &[Cell], lacking: usize| {
        let mut followed = Followed::new();
        let mut believed = followed.tracker.dealt();
        let mut picture = followed.scene.draw(&followed.board, &Overlay::default());
        for &cell in changed {
            believed[cell] = EMPTY;
            let ((x, y), (width, height)) =
                (followed.tracker.lattice().centre(cell), followed.tracker.lattice().pitch());
            for (col, row, pixel) in picture.enumerate_pixels_mut() {
                let off = ((f64::from(col) - x) / width).abs().max(((f64::from(row) - y) / height).abs());
                if off < 0.4 {
                    pixel.0 = if off < 0.2 { [250, 250, 250] } else { [10, 10, 90] };
                }
            }
        }
        for _ in 0..2 {
            followed.follow(&picture);
            followed.tracker.confirm(&believed);
        }
        followed.tracker.take_back(&picture, tapped, lacking);
        followed.follow(&picture)[7].plain_kind().is_some()
    };
    assert!(taken_back(&cells[..1], &cells, 1) && taken_back(&cells, &cells, 0));
    assert!(!taken_back(&cells[..1], &cells, 0) && !taken_back(&cells[..1], &[], 1));
}
