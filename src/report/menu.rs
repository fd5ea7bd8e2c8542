//! What was read on a screen without a board: in words, and drawn on the screen.

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_9X18_BOLD;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Drawable, Point, Primitive, RgbColor, Size};
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use image::RgbImage;

use super::canvas::Target;
use super::narrate::json_name;
use crate::menu::{Control, Danger, Layout, Menu, Objection, Topic, Way};
use crate::raster::Area;
use crate::words::{Phrase, Worded, phrase};

/// The scene, and then each control with what llk would do about it.
pub fn lines(menu: &Menu) -> Vec<String> {
    let news = menu.scene.topic.map(|topic| topic.phrase());
    let danger = menu.scene.danger.map(|danger| Objection::ScreenAsks(danger).phrase());
    let scene = Phrase::list(news.into_iter().chain(danger)).unwrap_or(phrase!("menu-no-news"));
    let control_line = |(control, number): (&Control, usize)| {
        let verdict = match control.objection {
            Some(objection) => phrase!("menu-held-back", why = objection.phrase()),
            None if number == 1 => phrase!("menu-chosen"),
            None => phrase!("menu-in-reserve"),
        };
        let (label, (x, y)) = (format!("{:?}", control.label), control.area.centre());
        let way = control.way.map_or(phrase!("way-unknown"), |way| way.phrase());
        phrase!("menu-control", number = number, label = label, x = x, y = y, way = way, verdict = verdict)
    };
    let controls = menu.controls.iter().zip(1..).map(control_line);
    [phrase!("menu-scene", scene = scene)].into_iter().chain(controls).map(|line| line.to_string()).collect()
}

/// Each label in grey, and each control with its number: the choice in green, others that may be tapped in yellow,
/// and the rest in red.
pub fn annotate(picture: &RgbImage, layout: &Layout, menu: &Menu) -> RgbImage {
    let (mut drawn, thin) = (picture.clone(), layout.screen.short_side().div_ceil(500));
    let target = &mut Target(&mut drawn);
    let rectangle = |area: Area| {
        Rectangle::new(Point::new(area.left as i32, area.top as i32), Size::new(area.width(), area.height()))
    };
    for label in &layout.labels {
        let Ok(()) = rectangle(label.area).into_styled(PrimitiveStyle::with_stroke(GREY, thin)).draw(target);
        for emblem in &label.emblems {
            let Ok(()) =
                rectangle(emblem.area).into_styled(PrimitiveStyle::with_stroke(Rgb888::MAGENTA, thin)).draw(target);
        }
    }
    for (control, number) in menu.controls.iter().zip(1..) {
        let colour = match control.objection {
            Some(_) => Rgb888::RED,
            None if number == 1 => Rgb888::GREEN,
            None => Rgb888::YELLOW,
        };
        let frame = rectangle(control.area);
        let Ok(()) = frame.into_styled(PrimitiveStyle::with_stroke(colour, 2 * thin)).draw(target);
        let mut style = MonoTextStyle::new(&FONT_9X18_BOLD, Rgb888::BLACK);
        style.background_color = Some(colour);
        let Ok(_) = Text::with_baseline(&number.to_string(), frame.top_left, style, Baseline::Bottom).draw(target);
    }
    drawn
}

const GREY: Rgb888 = Rgb888::new(140, 140, 140);

impl Worded for Way {
    fn phrase(&self) -> Phrase {
        phrase!("way", way = json_name(self))
    }
}

impl Worded for Topic {
    fn phrase(&self) -> Phrase {
        phrase!("topic", topic = json_name(self))
    }
}

impl Worded for Danger {
    fn phrase(&self) -> Phrase {
        phrase!("danger", danger = json_name(self))
    }
}

impl Worded for Objection {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Says(danger) => phrase!("objection-says", danger = danger.phrase()),
            Self::ScreenAsks(Danger::Consent | Danger::Login) => phrase!("objection-for-a-person"),
            Self::ScreenAsks(danger) => phrase!("objection-screen-asks", danger = danger.phrase()),
            Self::Price => phrase!("objection-price"),
            Self::Token => phrase!("objection-token"),
            Self::NoneLeft => phrase!("objection-none-left"),
            Self::UnknownWords => phrase!("objection-unknown-words"),
            Self::NotOnTop => phrase!("objection-not-on-top"),
            Self::MayBeAnOffer => phrase!("objection-may-be-an-offer"),
            Self::LevelGoesOn => phrase!("objection-level-goes-on"),
            Self::NoLeaveToShuffle => phrase!("objection-no-leave-to-shuffle"),
            Self::NotAGame => phrase!("objection-not-a-game"),
            Self::OutOfPlace => phrase!("objection-out-of-place"),
        }
    }
}
