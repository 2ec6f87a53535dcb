use super::{Vec2, bounding_box, cross, dot};
use std::cmp::Ordering;

/// Left to right, then bottom to top.
pub(super) fn reading_order(a: &Vec2, b: &Vec2) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

/// The corners of the convex hull, anticlockwise from the leftmost: two for a segment, one for a
/// point. Points that lie on an edge, up to rounding, are not corners.
pub fn convex_hull(points: &[Vec2]) -> Vec<Vec2> {
    let mut sorted = points.to_vec();
    sorted.sort_unstable_by(reading_order);
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut hull = half_hull(&sorted);
    sorted.reverse();
    hull.extend(half_hull(&sorted));
    drop_flat_corners(&mut hull);
    let leftmost = (0..hull.len()).min_by(|&i, &j| reading_order(&hull[i], &hull[j]));
    hull.rotate_left(leftmost.unwrap_or(0));
    hull
}

/// One chain of Andrew's algorithm, without its last point.
fn half_hull(points: &[Vec2]) -> Vec<Vec2> {
    let mut chain: Vec<Vec2> = Vec::new();
    for &point in points {
        while let [.., a, b] = chain[..]
            && cross(b - a, point - b) <= 0.0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}

fn drop_flat_corners(hull: &mut Vec<Vec2>) {
    let [low, high] = bounding_box(hull.iter().copied());
    let rounding = low.abs().sup(&high.abs()) * (8.0 * f64::EPSILON);
    let (mut index, mut unchanged) = (0, 0);
    while hull.len() > 2 && unchanged < hull.len() {
        let count = hull.len();
        index %= count;
        let (before, corner) = (hull[(index + count - 1) % count], hull[index]);
        let chord = hull[(index + 1) % count] - before;
        let between = (0.0..=dot(chord, chord)).contains(&dot(corner - before, chord));
        let tolerance = chord.x.abs() * rounding.y + chord.y.abs() * rounding.x;
        if between && cross(corner - before, chord) <= tolerance {
            hull.remove(index);
            unchanged = 0;
        } else {
            (index, unchanged) = (index + 1, unchanged + 1);
        }
    }
}
