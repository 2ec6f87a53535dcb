//! What the page's panels show, as plain data. The page lays it out and holds no mathematics.
//!
//! A string that comes from the program may hold TeX between dollar signs. One that comes from a
//! person (a `name`, `label` or `title` of theirs) never does.

mod catalogue;
mod control;
mod describe;
mod game;
mod now;
mod proof;
mod quantities;
mod setup;
mod share;
mod strip;
mod table;

pub use catalogue::{Catalogue, catalogue};
pub use game::{GameBar, game_bar};
pub use now::{Now, now};
pub use proof::{ProofPanel, proof, spot_named};
pub use setup::{Setup, setup};
pub use share::{SharePanel, file_stem, page_start, share_panel};
pub use table::{TablePanel, table_panel};
