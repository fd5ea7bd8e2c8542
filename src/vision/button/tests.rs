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
fn a_button_behind_a_shade_is_not_it() {
    for seed in 0..LOOKS {
        let (mut scene, button) = taught(seed);
        for shade in [0, 255] {
            let mut frame = scene.draw_screen(Screen::Won);
            frame.iter_mut().for_each(|level| *level = ((4 * u16::from(*level) + shade) / 5) as u8);
            assert_eq!(button.find(&frame), None, "look {seed} under {shade}");
        }
    }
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
