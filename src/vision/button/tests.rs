use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::*;
use crate::sim::{Look, Scene, Screen};

const LOOKS: u64 = 6;

/// The "Next" button of a seeded look, cut out with a few pixels to spare as a person would.
fn taught(seed: u64) -> (Scene, Button) {
    let mut scene = Scene::new(Look::random(seed), 4, 4);
    let [left, top, right, bottom] = scene.next_button().map(|edge| edge as u32);
    let button = Button::cut(&scene.draw_screen(Screen::Won), [left - 2, top - 3, right + 3, bottom + 2]).unwrap();
    (scene, button)
}

#[track_caller]
fn assert_near(found: Option<(u32, u32)>, [left, top, right, bottom]: [f64; 4], seed: u64) {
    let (x, y) = found.unwrap_or_else(|| panic!("not found in look {seed}"));
    let off = (f64::from(x) - (left + right) / 2.0).hypot(f64::from(y) - (top + bottom) / 2.0);
    assert!(off < 4.0, "{off} pixels off in look {seed}");
}

#[test]
fn finds_a_button_where_it_was_and_when_moved() {
    for seed in 0..LOOKS {
        let (mut scene, button) = taught(seed);
        let (frame, [left, top, right, bottom]) = (scene.draw_screen(Screen::Won), scene.next_button());
        assert_near(button.find(&frame), scene.next_button(), seed);
        let mut moved = scene.draw_screen(Screen::Menu);
        imageops::replace(&mut moved, &frame, 83, -131);
        assert_near(button.find(&moved), [left + 83.0, top - 131.0, right + 83.0, bottom - 131.0], seed);
    }
}

#[test]
fn finds_a_button_at_other_resolutions_and_turned() {
    for seed in 0..LOOKS {
        let (_, button) = taught(seed);
        for screen in [(480, 800), (1080, 2400), (1024, 768)] {
            let mut scene = Scene::new(Look { screen, ..Look::random(seed) }, 4, 4);
            assert_near(button.find(&scene.draw_screen(Screen::Won)), scene.next_button(), seed);
        }
    }
}

#[test]
fn a_button_of_the_same_shape_with_other_text_is_not_it() {
    for seed in 0..LOOKS {
        let (mut scene, button) = taught(seed);
        for screen in [Screen::Advert, Screen::Menu, Screen::LevelSelect] {
            assert_eq!(button.find(&scene.draw_screen(screen)), None, "{screen:?} of look {seed}");
        }
    }
}

#[test]
fn a_button_behind_a_dialogs_shade_is_a_near_miss() {
    for seed in 0..LOOKS {
        let (mut scene, button) = taught(seed);
        for shade in [0, 255] {
            let mut frame = scene.draw_screen(Screen::Won);
            frame.iter_mut().for_each(|level| *level = ((4 * u16::from(*level) + shade) / 5) as u8);
            let dialog = RgbImage::from_fn(200, 60, |x, _| Rgb([if x % 10 < 2 { 20 } else { 250 }; 3]));
            imageops::replace(&mut frame, &dialog, 100, 20);
            assert_eq!(button.find(&frame), None, "look {seed} under {shade}");
            assert!(button.nearly_shows(&frame), "look {seed} under {shade}");
        }
        assert!(!button.nearly_shows(&scene.draw_screen(Screen::Won)));
        assert!(!button.nearly_shows(&scene.draw_screen(Screen::LevelSelect)));
    }
}

#[test]
fn a_tint_over_the_whole_screen_hides_no_button() {
    let tints = [([1.0, 0.85, 0.6], [0.0; 3]), ([0.55; 3], [0.0; 3]), ([0.75; 3], [63.0, 35.0, 0.0])];
    for seed in 0..LOOKS {
        let (mut scene, button) = taught(seed);
        let [left, top, right, bottom] = scene.next_button();
        for (gain, lift) in tints {
            let mut frame = scene.draw_screen(Screen::Menu);
            imageops::replace(&mut frame, &scene.draw_screen(Screen::Won), 0, 70);
            for pixel in frame.pixels_mut() {
                pixel.0 = std::array::from_fn(|c| (f32::from(pixel[c]) * gain[c] + lift[c]) as u8);
            }
            assert_near(button.find(&frame), [left, top + 70.0, right, bottom + 70.0], seed);
        }
    }
}

#[test]
fn a_click_anywhere_on_a_plate_cuts_the_plate_out() {
    for seed in 0..LOOKS {
        let (mut scene, _) = taught(seed);
        let (frame, edges) = (scene.draw_screen(Screen::Won), scene.next_button());
        for share in [0.1, 0.4, 0.5, 0.8] {
            let point = ((edges[0] + share * (edges[2] - edges[0])) as u32, edges[1].midpoint(edges[3]) as u32);
            let cut = Button::cut_around(&frame, point).unwrap().region();
            assert!(cut.iter().zip(edges).all(|(&cut, edge)| (f64::from(cut) - edge).abs() < 3.0), "{cut:?} {edges:?}");
        }
    }
}

#[test]
fn a_click_on_bare_lettering_takes_the_whole_line_and_one_on_nothing_is_refused() {
    let frame = lettered("Level 147", 1, None, 0);
    let [left, _, right, _] = Button::cut_around(&frame, (262, 400)).unwrap().region();
    assert!((190..210).contains(&left) && (330..350).contains(&right), "{left} to {right}");
    assert_eq!(Button::cut_around(&frame, (100, 100)).err(), Some(ButtonError::NothingThere));
    assert_eq!(Button::cut_around(&frame, (540, 100)).err(), Some(ButtonError::PointOffScreen(540, 800)));
}

/// The rows of `fixtures/labels.png`, whose three columns are Noto Sans, Sans Bold and Serif Bold.
const LABELS: &str = "Level 2,Level 3,Level 9,Level 10,Level 147,Level B,Stage 3,Shop,Stop,Play,Pay,Next,2,3,\
                      第 2 关,第 6 关,第 15 关,第 3 页,下一关,上一关";
const GREEN: Option<[u8; 3]> = Some([40, 140, 70]);

/// A screen with one white label, `down` pixels below its middle.
fn lettered(text: &str, font: u32, plate: Option<[u8; 3]>, down: i64) -> RgbImage {
    const GROUND: [u8; 3] = [50, 45, 60];
    let sheet = image::load_from_memory(include_bytes!("../../../fixtures/labels.png")).unwrap().to_luma8();
    let row = LABELS.split(',').position(|label| label == text).unwrap() as u32;
    let button = RgbImage::from_fn(160, 48, |x, y| {
        let ink = u16::from(sheet.get_pixel(160 * font + x, 48 * row + y)[0]);
        Rgb(plate.unwrap_or(GROUND).map(|level| level + (u16::from(255 - level) * ink / 255) as u8))
    });
    let mut frame = RgbImage::from_pixel(540, 800, Rgb(GROUND));
    imageops::replace(&mut frame, &button, 190, 376 + down);
    frame
}

fn is_found(taught: &str, shown: &str, font: u32, down: i64) -> bool {
    let button = Button::cut_around(&lettered(taught, font, GREEN, 0), (270, 400)).unwrap();
    assert!(!button.is_fixed(), "{taught:?} is no cross");
    let found = button.find(&lettered(shown, font, GREEN, down));
    found.is_some_and(|(x, y)| x.abs_diff(270) < 40 && i64::from(y).abs_diff(400 + down) < 10)
}

#[test]
fn another_number_makes_another_picture() {
    let changes = [
        ("Level 2", "Level 3"),
        ("Level 9", "Level 10"),
        ("Level 147", "Level 2"),
        ("第 2 关", "第 6 关"),
        ("第 6 关", "第 15 关"),
    ];
    for (font, down) in [(0, 0), (1, 0), (2, 0), (0, 57), (1, -90), (2, 33)] {
        for (taught, shown) in changes {
            assert!(is_found(taught, taught, font, down), "{taught:?} in font {font}, {down} down");
            assert!(!is_found(taught, shown, font, down), "{taught:?} as {shown:?} in font {font}, {down} down");
        }
    }
}

#[test]
fn any_other_change_makes_another_button() {
    let changes = [
        ("Shop", "Stop"),
        ("Play", "Pay"),
        ("Next", "Stop"),
        ("Level 2", "Level B"),
        ("Level 2", "Stage 3"),
        ("2", "3"),
        ("第 2 关", "第 3 页"),
        ("下一关", "上一关"),
    ];
    for font in 0..3 {
        for (one, other) in changes {
            assert!(
                !is_found(one, other, font, 0) && !is_found(other, one, font, 0),
                "{one:?}, {other:?} in font {font}"
            );
        }
    }
}

#[test]
fn the_same_word_on_a_plate_of_another_colour_is_another_button() {
    let button = Button::cut_around(&lettered("Next", 1, GREEN, 0), (270, 400)).unwrap();
    for plate in [[200, 40, 40], [120; 3], [20, 70, 35], [40, 90, 200]] {
        assert_eq!(button.find(&lettered("Next", 1, Some(plate), 0)), None, "{plate:?}");
    }
}

/// A seeded, busy advert with a cross on it.
fn advert(seed: u64, centre: (i32, i32), arm: i32, ink: u8) -> RgbImage {
    let mut random = fastrand::Rng::with_seed(seed);
    let art = RgbImage::from_fn(45, 80, |_, _| Rgb([random.u8(..), random.u8(..), random.u8(..)]));
    let mut frame = imageops::resize(&art, 540, 960, FilterType::Triangle);
    imageops::replace(&mut frame, &RgbImage::from_pixel(200, 30, Rgb([255; 3])), 170, 700);
    for (x, y, pixel) in frame.enumerate_pixels_mut() {
        let (right, down) = ((x as i32 - centre.0).abs(), (y as i32 - centre.1).abs());
        if right.max(down) <= arm && (right - down).abs() <= 2 {
            *pixel = Rgb([ink; 3]);
        }
    }
    frame
}

#[test]
fn an_adverts_cross_is_found_on_any_background_but_only_in_its_place() {
    for seed in 0..LOOKS {
        let frame = advert(seed, (500, 50), 11, 255);
        for button in [Button::cut_around(&frame, (496, 54)), Button::cut(&frame, [480, 32, 518, 70])] {
            let button = button.unwrap();
            assert_near(button.find(&advert(seed + 100, (500, 50), 11, 255)), [500.0, 50.0, 500.0, 50.0], seed);
            assert_near(button.find(&advert(seed + 200, (492, 68), 11, 255)), [492.0, 68.0, 492.0, 68.0], seed);
            for (centre, arm, ink) in
                [((400, 400), 11, 255), ((500, 50), 18, 255), ((500, 50), 11, 150), ((0, 0), 0, 0)]
            {
                assert_eq!(button.find(&advert(seed + 300, centre, arm, ink)), None, "{centre:?} in advert {seed}");
            }
        }
    }
}

#[test]
fn a_cross_that_is_not_fixed_is_found_when_moved() {
    let frame = advert(1, (500, 50), 11, 255);
    let mut moved = advert(2, (0, 0), 0, 0);
    imageops::replace(&mut moved, &frame, -200, 300);
    let button = Button::cut_around(&frame, (500, 50)).unwrap();
    assert_eq!((button.find(&moved), button.nearly_shows(&moved)), (None, true));
    assert_near(button.with_fixed(false).find(&moved), [300.0, 350.0, 300.0, 350.0], 1);
}

#[test]
fn plain_and_misplaced_regions_are_refused() {
    let cut = |frame: &RgbImage, region| Button::cut(frame, region).err();
    let gradient = RgbImage::from_fn(200, 200, |x, y| Rgb([x as u8, y as u8, 90]));
    let one_edge = RgbImage::from_fn(200, 200, |_, y| Rgb([if y < 60 { 20 } else { 220 }; 3]));
    assert_eq!(cut(&gradient, [20, 20, 180, 100]), Some(ButtonError::Featureless));
    assert_eq!(cut(&one_edge, [20, 20, 180, 100]), Some(ButtonError::Featureless));
    assert_eq!(cut(&gradient, [20, 20, 201, 100]), Some(ButtonError::OffScreen(200, 200)));
    assert_eq!(cut(&gradient, [20, 20, 25, 100]), Some(ButtonError::TooSmall));
    assert_eq!(cut(&RgbImage::new(2600, 2000), [0, 0, 2600, 2000]), Some(ButtonError::TooLarge));
}

#[test]
fn any_region_is_found_in_its_own_picture_and_no_frame_is_too_odd() {
    let mut random = fastrand::Rng::with_seed(1);
    let blobs = RgbImage::from_fn(24, 18, |_, _| Rgb([random.u8(..), random.u8(..), random.u8(..)]));
    let screen = imageops::resize(&blobs, 120, 90, FilterType::Nearest);
    let mut regions = vec![[0, 0, 120, 90], [0, 0, 12, 12], [108, 78, 120, 90], [0, 38, 120, 48], [53, 0, 63, 90]];
    regions.extend((0..10).map(|_| [random.u32(..50), random.u32(..35), random.u32(70..=120), random.u32(55..=90)]));
    for region in regions {
        let button = Button::cut(&screen, region).unwrap();
        assert_near(button.find(&screen), region.map(f64::from), 0);
        for (width, height) in [(0, 0), (1, 1), (3, 500), (500, 3), (121, 15), (400, 400)] {
            assert_eq!(button.find(&RgbImage::new(width, height)), None);
        }
    }
}
