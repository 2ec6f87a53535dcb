//! Where a guide's name goes: against its own line, and clear of the others, so that it cannot be taken for theirs.

use kurbo::{Point, Rect};

/// Half the height of a name, and the clearance beyond which more is no better.
const HALF_HEIGHT: f64 = 7.0;
const ENOUGH: f64 = 30.0;

/// The height at `x` of a line that runs from left to right.
fn height(line: &[Point], x: f64) -> Option<f64> {
    let next = line.partition_point(|point| point.x < x);
    let (a, b) = (line.get(next.checked_sub(1)?)?, line.get(next)?);
    Some(a.lerp(*b, (x - a.x) / (b.x - a.x)).y).filter(|y| y.is_finite())
}

/// The right end of a name `width` wide for `lines[own]`, as far right as there is room; `None` if nowhere in the frame.
pub(super) fn place_name(lines: &[Vec<Point>], own: usize, width: f64, frame: Rect) -> Option<Point> {
    let mut best = (f64::NEG_INFINITY, None);
    for tenth in 0..=10 {
        let right = frame.x1 - 4.0 - (frame.width() - width - 8.0) * f64::from(tenth) / 10.0;
        let span = |line: &[Point]| {
            let (a, b) = (height(line, right - width)?, height(line, right)?);
            Some((a.min(b), a.max(b)))
        };
        let Some((top, bottom)) = span(&lines[own]).filter(|_| right - width > frame.x0) else { continue };
        for y in [top - HALF_HEIGHT, bottom + HALF_HEIGHT] {
            let others = lines.iter().enumerate().filter(|&(index, _)| index != own);
            let gaps =
                others.filter_map(|(_, line)| span(line)).map(|(top, bottom)| (top - y).max(y - bottom));
            let clearance = gaps.fold(HALF_HEIGHT + ENOUGH, f64::min);
            if clearance > best.0 && (frame.y0..frame.y1 - HALF_HEIGHT).contains(&y) {
                best = (clearance, Some(Point::new(right, y)));
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_on_the_side_away_from_a_close_neighbour() {
        let lines = [50.0, 58.0].map(|y| vec![Point::new(0.0, y), Point::new(200.0, y)]);
        let [upper, lower] =
            [0, 1].map(|own| place_name(&lines, own, 30.0, Rect::new(0.0, 0.0, 200.0, 100.0)));
        assert_eq!((upper, lower), (Some(Point::new(196.0, 43.0)), Some(Point::new(196.0, 65.0))));
    }
}
