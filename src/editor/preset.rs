//! Ready-made domains.

use crate::geometry::{ORIGIN, vec2};
use crate::scenario::Shape;

fn polygon(corners: &[[f64; 2]]) -> Shape {
    Shape::Polygon(corners.iter().map(|&[x, y]| vec2(x, y)).collect())
}

pub fn simplex() -> Shape {
    polygon(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])
}

/// Each preset's name, title and shape.
pub fn all() -> [(&'static str, &'static str, Shape); 8] {
    [
        ("box", "Box", polygon(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])),
        ("disc", "Disc", Shape::Ellipse { center: ORIGIN, radii: vec2(1.0, 1.0), angle: 0.0 }),
        ("ellipse", "Ellipse", Shape::Ellipse { center: ORIGIN, radii: vec2(1.2, 0.6), angle: 0.5 }),
        ("l1-ball", "ℓ₁ ball", polygon(&[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])),
        ("simplex", "Simplex", simplex()),
        ("sliver", "Thin sliver", polygon(&[[-1.0, -0.55], [1.0, 0.45], [1.0, 0.55], [-1.0, -0.45]])),
        ("segment", "Segment", polygon(&[[-1.0, 0.0], [1.0, 0.0]])),
        ("plane", "Whole plane", Shape::Plane),
    ]
}
