use crate::figure::{Label, Picture};
use kurbo::{Point, Rect, Vec2};
use std::f64::consts::TAU;

/// How far a label may stand from its point.
const GAPS: [f64; 2] = [8.0, 19.0];

/// Labels waiting for a place, and what they should keep clear of.
#[derive(Default)]
pub(super) struct Labels {
    waiting: Vec<(u8, Point, Vec2, Label)>,
    /// Each with the cost of covering a square pixel of it.
    taken: Vec<(Rect, f64)>,
}

impl Labels {
    pub fn add(&mut self, at: Point, away: Vec2, rank: u8, label: Label) {
        self.waiting.push((rank, at, away, label));
    }

    pub fn avoid_point(&mut self, center: Point, radius: f64) {
        self.taken.push((Rect::from_center_size(center, (2.0 * radius, 2.0 * radius)), 2.0));
    }

    pub fn avoid_line(&mut self, from: Point, to: Point) {
        let steps = (from.distance(to) / 7.0).min(60.0) as u32;
        let spot =
            |i| (Rect::from_center_size(from.lerp(to, f64::from(i) / f64::from(steps)), (6.0, 6.0)), 1.0);
        self.taken.extend((1..=steps).map(spot));
    }

    pub fn place(mut self, picture: &mut Picture) {
        // The left and bottom edges belong to the axes' numbers.
        let frame = Rect::new(26.0, 0.0, picture.size.width, picture.size.height - 16.0);
        // The page floats its buttons over the top corners.
        self.taken.push((Rect::new(frame.x1 - 130.0, 0.0, frame.x1, 38.0), 4.0));
        self.taken.push((Rect::new(36.0, 0.0, 100.0, 38.0), 4.0));
        for rank in 0..=3 {
            for (_, at, away, label) in self
                .waiting
                .iter()
                .filter(|(own, at, ..)| *own == rank && frame.inflate(26.0, 16.0).contains(*at))
            {
                let (extent, preferred) =
                    (label.extent(), if away.hypot() > 0.0 { away.angle() } else { -0.8 });
                let around = Rect::from_center_size(*at, 2.0 * extent).inflate(GAPS[1], GAPS[1]);
                let near: Vec<_> = self.taken.iter().filter(|(other, _)| other.overlaps(around)).collect();
                let mut best = (f64::INFINITY, frame);
                for (gap, turn) in
                    GAPS.into_iter().flat_map(|gap| (-5..=6).map(move |turn| (gap, f64::from(turn))))
                {
                    let side = Vec2::from_angle(preferred + turn * TAU / 12.0);
                    let reach = (1.6 * side.x).clamp(-1.0, 1.0) * 0.5 * extent.width;
                    let rise = (1.6 * side.y).clamp(-1.0, 1.0) * 0.5 * extent.height;
                    let place = Rect::from_center_size(*at + side * gap + Vec2::new(reach, rise), extent);
                    let covered: f64 =
                        near.iter().map(|(other, cost)| cost * other.intersect(place).area()).sum();
                    let cost = covered
                        + 6.0 * (place.area() - place.intersect(frame).area())
                        + 4.0 * turn.abs()
                        + 3.0 * gap;
                    if cost < best.0 {
                        best = (cost, place);
                    }
                }
                if rank < 2 || best.0 < 240.0 {
                    self.taken.push((best.1.inflate(2.0, 0.0), 4.0));
                    picture.text(best.1.center(), label.clone());
                }
            }
        }
    }
}
