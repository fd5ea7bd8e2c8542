//! The page's offer to download the text models, and the download once it is accepted.

use std::sync::{Arc, Mutex};
use std::thread;

use serde::Serialize;

use super::live::{Live, POISONED};
use crate::words::{Phrase, Wording, phrase};

pub trait Offer: Send {
    fn question(&self) -> Phrase;
    fn decline(&self);
    /// Downloads the models, and hands them to the run. `progress` is given the bytes so far and in all.
    fn accept(&self, progress: &mut dyn FnMut(u64, u64)) -> Result<(), Phrase>;
}

/// How far the offer has come, as the page shows it.
#[derive(Clone, Serialize)]
#[serde(tag = "stage", rename_all = "kebab-case")]
pub enum Stage {
    Open { text: Wording },
    Fetching { text: Wording, share: f64 },
    Failed { text: Wording },
    Done { text: Wording },
}

pub struct Download {
    live: Arc<Live>,
    /// Empty while it is being fetched, so that a second click starts nothing.
    offer: Mutex<Option<Box<dyn Offer>>>,
}

impl Download {
    pub fn new(live: Arc<Live>) -> Self {
        Self { live, offer: Mutex::default() }
    }

    pub fn offer(&self, offer: Box<dyn Offer>) {
        self.keep(Stage::Open { text: offer.question().wording() }, offer);
    }

    pub fn decline(&self) {
        if let Some(offer) = self.take() {
            offer.decline();
            self.live.update(|view| view.models = None);
        }
    }

    /// Returns at once. After a failure the offer can be accepted again.
    pub fn start(self: &Arc<Self>) {
        let (Some(offer), download) = (self.take(), Arc::clone(self)) else { return };
        let text = phrase!("models-fetching").wording();
        self.show(Stage::Fetching { text: text.clone(), share: 0.0 });
        thread::spawn(move || {
            let mut progress = |received: u64, total: u64| {
                download.show(Stage::Fetching { text: text.clone(), share: received as f64 / total as f64 });
            };
            match offer.accept(&mut progress) {
                Ok(()) => download.show(Stage::Done { text: phrase!("models-ready").wording() }),
                Err(cause) => download.keep(Stage::Failed { text: cause.wording() }, offer),
            }
        });
    }

    fn keep(&self, stage: Stage, offer: Box<dyn Offer>) {
        *self.offer.lock().expect(POISONED) = Some(offer);
        self.show(stage);
    }

    fn take(&self) -> Option<Box<dyn Offer>> {
        self.offer.lock().expect(POISONED).take()
    }

    fn show(&self, stage: Stage) {
        self.live.update(|view| view.models = Some(stage));
    }
}
