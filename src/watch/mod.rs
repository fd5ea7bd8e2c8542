//! The local page: the bot's events in, a person's commands out. `docs/watching.md` describes it.
//!
//! The bot's thread only ever swaps a few values under a lock. Pictures are encoded, buttons cut and boards
//! read on the thread of the request that wants them, so a slow or closed page costs the bot nothing.

mod action;
mod activity;
mod buttons;
mod controller;
mod gallery;
mod gate;
mod http;
mod keeper;
mod live;
mod marking;
mod offer;
mod refusal;
mod server;
mod site;
mod teaching;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

pub use keeper::{Forgetful, Keeper};
pub use offer::Offer;
pub use server::Server;
