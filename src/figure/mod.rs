//! The stage and the charts as pictures, for the screen and for export alike.

mod camera;
pub mod chart;
mod marker;
mod picture;
pub mod stage;
mod svg;
pub mod teaching;
mod theme;
mod ticks;

pub use camera::Camera;
pub use marker::Marker;
pub use picture::{Anchor, Face, Label, Picture, Shape, Stroke};
pub use svg::{path_data, to_svg};
pub use theme::{Color, Theme};
pub use ticks::{round_step, tick_label, ticks};
