//! All that the bot is told, in the form in which a recording keeps it.

use std::io::Cursor;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::bot::{Settings, TaughtButton};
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
struct StoredButton {
    name: String,
    dead_end: bool,
    budget: Option<u32>,
    #[serde(default)]
    fixed: bool,
    region: [u32; 4],
    screen: (u32, u32),
    /// In base 64.
    png: String,
}

impl Setup {
    pub fn to_json(&self) -> anyhow::Result<Value> {
        let store = |TaughtButton { name, dead_end, budget, button }: &TaughtButton| {
            let mut png = Cursor::new(Vec::new());
            button.picture().write_to(&mut png, image::ImageFormat::Png)?;
            let (region, screen, png) = (button.region(), button.screen(), BASE64_STANDARD.encode(png.into_inner()));
            anyhow::Ok(StoredButton {
                name: name.clone(),
                dead_end: *dead_end,
                budget: *budget,
                fixed: button.is_fixed(),
                region,
                screen,
                png,
            })
        };
        let buttons = self.buttons.iter().map(store).collect::<Result<_, _>>()?;
        Ok(serde_json::to_value(Stored { bot: self.settings.clone(), buttons })?)
    }

    pub fn from_json(json: &Value) -> anyhow::Result<Self> {
        let load = |StoredButton { name, dead_end, budget, fixed, region, screen, png }| {
            let button =
                Button::new(picture::decode(&BASE64_STANDARD.decode(png)?)?, region, screen)?.with_fixed(fixed);
            anyhow::Ok(TaughtButton { name, dead_end, budget, button })
        };
        let Stored { bot, buttons } = Stored::deserialize(json)?;
        anyhow::ensure!(bot.is_within_limits(), "a value is out of range");
        let buttons = buttons.into_iter().map(load).collect::<Result<_, _>>().context("a taught button is broken")?;
        Ok(Self { settings: bot, buttons })
    }
}
