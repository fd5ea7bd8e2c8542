//! The bot against the simulated phone, on a virtual clock.

mod between_boards;
mod learning;
mod recovery;
mod seeded;
mod table;
