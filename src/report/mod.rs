//! What the user is shown.

pub mod annotate;
