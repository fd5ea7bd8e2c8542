//! The bot against the simulated phone, on a virtual clock.

mod between_boards;
mod claims;
mod habits;
mod learning;
mod mix;
mod phones;
mod recovery;
mod seeded;
mod special_tiles;
mod table;
mod whole_games;
