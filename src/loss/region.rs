use crate::geometry::{Domain, ORIGIN, Vec2, bounding_box, clip, cross, dot, length, unit, vec2};

/// A convex set that is known to hold the best point, and shrinks as cuts are made.
/// Once it is thinner than `resolution` it is treated as a segment, and bisected.
#[derive(Clone, Debug)]
pub(super) struct Region {
    corners: Vec<Vec2>,
    pub resolution: f64,
    /// Whether a sliver was replaced by a segment, which may miss the best point by a little.
    has_collapsed: bool,
}

impl Region {
    pub fn around(domain: &Domain, [low, high]: [Vec2; 2]) -> Region {
        let corners = match domain {
            Domain::Polygon(polygon) if polygon.corners().len() <= 8 => polygon.corners().to_vec(),
            _ => vec![low, vec2(high.x, low.y), high, vec2(low.x, high.y)],
        };
        Region {
            corners,
            resolution: 1e-13 * length(high - low) + 2.0 * domain.resolution(),
            has_collapsed: false,
        }
    }

    /// The ends, if the region has become a segment or a point.
    pub fn segment(&self) -> Option<[Vec2; 2]> {
        match self.corners[..] {
            [point] => Some([point, point]),
            [a, b] => Some([a, b]),
            _ => None,
        }
    }

    pub fn set_segment(&mut self, ends: [Vec2; 2]) {
        self.corners = ends.to_vec();
    }

    /// The centre and half widths of a box that has the best point well inside it.
    pub fn safe_box(&self) -> (Vec2, Vec2) {
        let [low, high] = bounding_box(self.corners.iter().copied());
        let margin = if self.has_collapsed { f64::INFINITY } else { 64.0 * self.resolution };
        ((low + high) * 0.5, (high - low) * 0.5 + Vec2::repeat(margin))
    }

    /// How far below its value at `point` a function with that `gradient` can fall in the region.
    pub fn descent(&self, point: Vec2, gradient: Vec2) -> f64 {
        let deepest = self.corners.iter().fold(0.0, |most, &v| dot(gradient, point - v).max(most));
        deepest + length(gradient) * self.resolution
    }

    /// Keeps the side of `point` that `normal` points away from.
    pub fn cut(&mut self, point: Vec2, normal: Vec2) {
        let Some(normal) = unit(normal) else { return };
        let kept = clip(&self.corners, point, normal);
        if kept.is_empty() {
            // Rounding has left nothing: the corner nearest to the kept side is as good as any.
            let height = |v: Vec2| dot(normal, v - point);
            let lower = |a: Vec2, b: Vec2| if height(b) < height(a) { b } else { a };
            self.corners = vec![self.corners.iter().copied().fold(self.corners[0], lower)];
            self.has_collapsed = true;
        } else {
            self.has_collapsed |= kept.len() < 3;
            self.corners = kept;
        }
    }

    /// The centre of gravity, where any cut removes four ninths of the area or more.
    /// First cuts away whatever keeps that centre outside the domain.
    pub fn center_in(&mut self, domain: &Domain) -> Vec2 {
        for _ in 0..200 {
            let center = self.center();
            match (domain.separate(center), self.segment()) {
                (Some((point, normal)), None) => self.cut(point, normal),
                (Some((_, normal)), Some([a, b]))
                    if length(domain.project(center) - center) > 8.0 * self.resolution =>
                {
                    self.set_segment([center, if dot(normal, b - a) > 0.0 { a } else { b }]);
                }
                _ => return domain.project(center),
            }
        }
        domain.project(self.center())
    }

    fn center(&mut self) -> Vec2 {
        let apex = self.corners[0];
        let (mut area, mut moment) = (0.0, ORIGIN);
        for pair in self.corners[1..].windows(2) {
            let (a, b) = (pair[0] - apex, pair[1] - apex);
            area += cross(a, b).max(0.0);
            moment += (a + b) * cross(a, b).max(0.0);
        }
        let [low, high] = bounding_box(self.corners.iter().copied());
        if area > 2.0 * self.resolution * length(high - low) {
            return apex + moment / (3.0 * area);
        }
        self.has_collapsed |= self.corners.len() > 2;
        let first = self.farthest_from(apex);
        let second = self.farthest_from(first);
        self.set_segment([first, second]);
        (first + second) * 0.5
    }

    fn farthest_from(&self, point: Vec2) -> Vec2 {
        let farther = |a: Vec2, b: Vec2| if length(b - point) > length(a - point) { b } else { a };
        self.corners.iter().copied().fold(point, farther)
    }
}
