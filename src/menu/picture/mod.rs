//! What only the pixels tell of a screen: plates, icons, and which layer something lies in.

pub mod emblem;
pub mod icon;
pub mod layer;
pub mod plate;
mod shape;
