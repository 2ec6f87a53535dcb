//! The loss families, sequences of them, and the best point in hindsight for a sum.

mod family;
mod hindsight;
mod measures;
mod quadratic_sum;
mod recession;
mod region;
mod ridge;
mod survey;
mod tape;

pub use family::{Family, Loss};
pub use hindsight::{Best, Hindsight, Precision};
pub use measures::Measures;
pub use quadratic_sum::QuadraticSum;
pub(crate) use recession::falls_for_ever;
pub use ridge::{Profile, Ridge};
pub use survey::{Survey, Totals};
pub use tape::{Cursor, Tape};
