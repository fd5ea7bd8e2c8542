//! All that the bot is told, in the form in which a recording keeps it.

use std::io::Cursor;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::bot::{BoardResult, Settings, TaughtButton};
use crate::files::picture;
use crate::vision::button::Button;

pub struct Setup {
    pub settings: Settings,
    pub buttons: Vec<TaughtButton>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    bot: Settings,
    buttons: Vec<StoredButton>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredButton {
    name: String,
    dead_end: bool,
    budget: Option<u32>,
    #[serde(default)]
    fixed: bool,
    app: Option<String>,
    order: Option<u32>,
    after: Option<BoardResult>,
    region: [u32; 4],
    screen: (u32, u32),
    /// In base 64.
    png: String,
}

impl Setup {
    pub fn to_json(&self) -> anyhow::Result<Value> {
        let buttons = self.buttons.iter().map(StoredButton::of).collect();
        Ok(serde_json::to_value(Stored { bot: self.settings.clone(), buttons })?)
    }

    pub fn from_json(json: &Value) -> anyhow::Result<Self> {
        let Stored { bot, buttons } = Stored::deserialize(json)?;
        anyhow::ensure!(bot.is_within_limits(), "a value is out of range");
        Ok(Self { settings: bot, buttons: StoredButton::load_all(buttons)? })
    }
}

impl StoredButton {
    pub fn of(&TaughtButton { ref name, dead_end, budget, ref button, ref app, order, after }: &TaughtButton) -> Self {
        let mut png = Cursor::new(Vec::new());
        button
            .picture()
            .write_to(&mut png, image::ImageFormat::Png)
            .expect("a button has pixels, and memory takes them");
        let (region, screen, png) = (button.region(), button.screen(), BASE64_STANDARD.encode(png.into_inner()));
        Self {
            name: name.clone(),
            dead_end,
            budget,
            fixed: button.is_fixed(),
            app: app.clone(),
            order,
            after,
            region,
            screen,
            png,
        }
    }

    pub fn load_all(stored: Vec<Self>) -> anyhow::Result<Vec<TaughtButton>> {
        let load = |Self { name, dead_end, budget, fixed, app, order, after, region, screen, png }| {
            let button = Button::new(picture::decode(&BASE64_STANDARD.decode(png)?)?, region, screen)?;
            anyhow::Ok(TaughtButton { name, dead_end, budget, app, order, after, button: button.with_fixed(fixed) })
        };
        stored.into_iter().map(load).collect::<Result<_, _>>().context("a taught button is broken")
    }
}
