//! The page's icons.

use maud::{Markup, html};

/// Outlines on a grid of 20 by 20.
const OUTLINES: [(&str, &str); 32] = [
    ("move", "M5 3v13l3.5-3.2 2.3 4.7 2-1-2.2-4.6H15z"),
    ("corners", "M4 14 6 5l9-1 2 9-7 4zM4 14h0M6 5h0M15 4h0"),
    ("sketch", "M9 4C3 4 2 12 6 15s12 1 11-5-5-6-10-3"),
    ("arrow", "M3 10h14m-5-5 5 5-5 5"),
    ("dot", "M10 9a1 1 0 1 0 0 2 1 1 0 0 0 0-2z"),
    ("target", "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0 5.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z"),
    ("plus", "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM6.5 10h7M10 6.5v7"),
    ("minus", "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM6.5 10h7"),
    ("line", "M2 10h6m4 0h6M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z"),
    ("market", "m3 15 4-6 4 3 6-8"),
    ("undo", "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9"),
    ("redo", "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h3"),
    ("fit", "M3 7V3h4m6 0h4v4m0 6v4h-4m-6 0H3v-4"),
    ("add", "M4 10h12M10 4v12"),
    ("less", "M4 10h12"),
    ("close", "m5 5 10 10M15 5 5 15"),
    ("reset", "M4 4v4h4M4.3 8A6 6 0 1 1 4.5 13"),
    ("copy", "M7 7h10v10H7zM3 13V3h10"),
    ("layers", "m10 3 8 4.5-8 4.5-8-4.5zM2 12l8 4.5 8-4.5"),
    ("table", "M3 4h14v12H3zm0 4h14M3 12h14M8 4v12"),
    ("sliders", "M3 6h14M3 14h14M7 3.5v5M13 11.5v5"),
    (
        "book",
        "M10 5.5C8 4 5.5 3.7 2.5 4v11c3-.3 5.5 0 7.5 1.5 2-1.5 4.5-1.8 7.5-1.5V4c-3-.3-5.5 0-7.5 1.5v11",
    ),
    ("screen", "M3 4h14v9.5H3zm4 13h6m-3-3.5V17"),
    (
        "sun",
        "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm0-4.5V4m0 12v1.5M2.5 10H4m12 0h1.5M4.7 4.7l1 1m8.6 8.6 1 1m0-10.6-1 1m-8.6 8.6-1 1",
    ),
    ("moon", "M16.5 12A7 7 0 1 1 8 3.5a6.3 6.3 0 0 0 8.5 8.5z"),
    ("question", "M6.8 7a3.2 3.2 0 1 1 4.7 2.8c-1 .6-1.5 1.2-1.5 2.5m0 3.5v.1"),
    ("first", "M5 4v12M15 4l-7 6 7 6"),
    ("last", "M15 4v12M5 4l7 6-7 6"),
    ("back", "m13 4-7 6 7 6"),
    ("forward", "m7 4 7 6-7 6"),
    ("play", "M6.5 4v12L16 10z"),
    ("pause", "M5.5 4h2.5v12H5.5zM12 4h2.5v12H12z"),
];

pub fn icon(name: &str) -> Markup {
    turned_icon(name, 0.0)
}

/// Turned clockwise by so many degrees.
pub fn turned_icon(name: &str, degrees: f64) -> Markup {
    let outline = OUTLINES.iter().find(|(other, _)| *other == name).map(|(_, outline)| outline);
    html! {
        svg.icon viewBox="0 0 20 20" aria-hidden="true" {
            path d=[outline] transform={ "rotate(" (degrees) " 10 10)" } {}
        }
    }
}
