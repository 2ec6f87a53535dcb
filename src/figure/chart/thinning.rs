//! A curve has more points than its picture needs, and painting them is slow.

use kurbo::Point;

/// How far above or below its points a line may pass, in pixels.
const TOLERANCE: f64 = 0.125;

/// Keeps the lowest and highest point of each pixel column, the last point, and every gap.
pub(super) fn thin(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let points: Vec<Point> = points.collect();
    let mut kept = Vec::new();
    for column in points.chunk_by(|a, b| a.x.floor() == b.x.floor() && a.is_finite() == b.is_finite()) {
        let extreme = |sign: f64| {
            (0..column.len())
                .fold(0, |best, i| if sign * column[i].y > sign * column[best].y { i } else { best })
        };
        let (lowest, highest) = (extreme(1.0), extreme(-1.0));
        kept.extend([column[lowest.min(highest)], column[lowest.max(highest)]]);
    }
    kept.extend(points.last());
    kept.dedup();
    kept
}

/// Leaves out the points that the line passes anyway. Gaps stay.
pub(super) fn straighten(points: &[Point]) -> Vec<Point> {
    const ANY_SLOPE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
    let &[mut corner, .., last] = points else { return Vec::new() };
    // The slopes from the last corner that pass near every point since.
    let (mut kept, (mut least, mut most)) = (vec![corner], ANY_SLOPE);
    for index in 1..points.len() - 1 {
        let (point, next) = (points[index], points[index + 1]);
        least = least.max((point.y - TOLERANCE - corner.y) / (point.x - corner.x));
        most = most.min((point.y + TOLERANCE - corner.y) / (point.x - corner.x));
        let slope = (next.y - corner.y) / (next.x - corner.x);
        let is_between = corner.is_finite() && point.is_finite() && corner.x < point.x && point.x < next.x;
        if !(is_between && least <= slope && slope <= most) {
            kept.push(point);
            (corner, (least, most)) = (point, ANY_SLOPE);
        }
    }
    kept.push(last);
    kept
}
