//! The figures that a lesson can put in the place of the stage.

mod bregman;
mod concavity;
mod graph;
mod sparse_regret;
mod sparse_table;

pub use bregman::Bregman;
pub use concavity::Concavity;
pub use graph::frame;
pub use sparse_regret::SparseRegret;
pub use sparse_table::SparseTable;

use super::{Picture, Theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FigureKind {
    Bregman,
    ExpConcavity,
    SparseTable,
    SparseRegret,
}

impl FigureKind {
    pub const NAMED: [(&str, FigureKind); 4] = [
        ("bregman", FigureKind::Bregman),
        ("exp-concavity", FigureKind::ExpConcavity),
        ("sparse-table", FigureKind::SparseTable),
        ("sparse-regret", FigureKind::SparseRegret),
    ];

    /// How many points can be dragged.
    pub fn knobs(self) -> usize {
        match self {
            FigureKind::Bregman => 2,
            FigureKind::ExpConcavity => 1,
            _ => 0,
        }
    }
}

pub trait TeachingFigure {
    /// `selected` is the knob that keys move; a figure that leaves the page has none.
    fn draw(&self, picture: &mut Picture, theme: &Theme, selected: Option<usize>);

    /// The figure, for those who cannot see it.
    fn describe(&self) -> String;
}
