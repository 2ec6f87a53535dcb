//! The best point in hindsight for any mix of losses.
//!
//! Each pass over the losses gives a subgradient, which cuts a [`Region`] through its centre of
//! gravity. Where the sum is flat the cut is made towards the start instead, so the region closes
//! on the best point nearest to it. Two things make this quick. A hinge or absolute loss whose kink
//! has left the region is linear there, and joins the running totals. Once no kink is left,
//! Newton's method proposes the points.

use super::region::Region;
use super::{QuadraticSum, Tape};
use crate::geometry::{
    Domain, Form, ORIGIN, Vec2, dot, left_of, length, nearest_on_segment, plus_times, unit,
};

const MAX_PASSES: u32 = 600;
/// A slope below this share of the terms summed into it is rounding.
const FLAT: f64 = 1e-13;

/// A best point, with a certificate.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub point: Vec2,
    /// Its [shifted](super::Loss::shifted) total loss.
    pub loss: f64,
    /// No point of the domain does better by more than this.
    pub gap: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// The value and the point to rounding, with ties broken towards the start.
    Exact,
    /// The value to a part in 10¹⁰ of its range: enough for a chart.
    Value,
}

/// What one pass has summed so far, at the query point.
#[derive(Clone, Debug, Default)]
struct Pass {
    read: usize,
    kept: usize,
    value: f64,
    gradient: Vec2,
    hessian: Form,
    mass: f64,
    /// The distance to the nearest kink, and that kink's normal.
    nearest_kink: Option<(f64, Vec2)>,
}

/// A resumable solve for rounds 1 to t, on a bounded domain.
#[derive(Clone, Debug)]
pub struct Hindsight {
    start: Vec2,
    t: u32,
    precision: Precision,
    /// The polynomial losses, and the kinked ones that are linear throughout the region.
    totals: QuadraticSum,
    /// The tape entries that are not in `totals`.
    live: Vec<u32>,
    /// The centre and half widths of a box in which `totals` is right about its kinked losses.
    trusted: (Vec2, Vec2),
    region: Region,
    size: f64,
    query: Vec2,
    pass: Pass,
    passes: u32,
    lower_bound: f64,
    /// The best point seen, which is the answer if the passes run out.
    record: Option<Best>,
    /// The length of the Newton step that led to the query, if one did.
    newton_step: Option<f64>,
    /// Once the region is a segment: its direction, and how uncertain that is.
    line: Option<(Vec2, f64)>,
}

impl Hindsight {
    /// `polynomial` is the sum of the polynomial losses of those rounds, about `start`, and `guess`
    /// is the first point tried. `None` on the plane.
    pub fn new(
        tape: &Tape,
        t: u32,
        polynomial: QuadraticSum,
        domain: &Domain,
        [start, guess]: [Vec2; 2],
        precision: Precision,
    ) -> Option<Hindsight> {
        let bounds = domain.bounds()?;
        Some(Hindsight {
            start,
            t,
            precision,
            totals: polynomial,
            live: (0..tape.entries_by(t) as u32).collect(),
            trusted: (start, Vec2::repeat(f64::INFINITY)),
            region: Region::around(domain, bounds),
            size: length(bounds[1] - bounds[0]),
            query: guess,
            pass: Pass::default(),
            passes: 0,
            lower_bound: f64::NEG_INFINITY,
            record: None,
            newton_step: None,
            line: None,
        })
    }

    pub fn finish(mut self, tape: &Tape, domain: &Domain) -> Best {
        loop {
            if let Some(best) = self.advance(tape, domain) {
                return best;
            }
        }
    }

    /// Does a bounded slice of the work, and gives the answer once there is one.
    pub fn advance(&mut self, tape: &Tape, domain: &Domain) -> Option<Best> {
        self.read_entries(tape, 8192);
        if self.pass.read < self.live.len() {
            return None;
        }
        let pass = std::mem::take(&mut self.pass);
        self.live.truncate(pass.kept);
        self.passes += 1;
        if self.live.is_empty() {
            let point = self.totals.minimizer(domain, self.start).unwrap_or(self.start);
            if self.trusts(point) {
                return Some(Best { point, loss: self.totals.at(point - self.start), gap: 0.0 });
            }
        }
        self.conclude(pass, tape, domain)
    }

    fn trusts(&self, point: Vec2) -> bool {
        let (middle, half) = self.trusted;
        (point.x - middle.x).abs() <= half.x && (point.y - middle.y).abs() <= half.y
    }

    fn read_entries(&mut self, tape: &Tape, count: usize) {
        let (passes, rest) = (self.t / tape.period(), self.t % tape.period());
        let (middle, half) = self.region.safe_box();
        let pass = &mut self.pass;
        let end = (pass.read + count).min(self.live.len());
        for slot in pass.read..end {
            let entry = self.live[slot];
            let loss = &tape.entries()[entry as usize];
            let Some(ridge) = loss.family.ridge().filter(|_| !loss.family.is_polynomial()) else {
                continue;
            };
            let weight = loss.scale * f64::from(tape.plays(entry as usize, passes, rest));
            let (a, size) = (ridge.a, ridge.a.x.abs() + ridge.a.y.abs());
            let (centered, spread) = (ridge.argument(middle), a.x.abs() * half.x + a.y.abs() * half.y);
            if ridge.profile.has_kink() && (centered.abs() > spread || size == 0.0) {
                let slope = weight * ridge.profile.at(centered).1;
                self.totals.value += slope * ridge.argument(self.start);
                self.totals.slope = plus_times(self.totals.slope, a, slope);
                self.totals.mass += size * slope.abs();
                if size > 0.0 {
                    self.trusted = (middle, half);
                }
                continue;
            }
            let argument = ridge.argument(self.query);
            let (value, slope) = ridge.profile.at(argument);
            pass.value += weight * value;
            pass.gradient = plus_times(pass.gradient, a, weight * slope);
            pass.mass += weight * size * slope.abs();
            if ridge.profile.has_kink() {
                if pass.nearest_kink.is_none_or(|(distance, _)| argument.abs() < distance * size) {
                    pass.nearest_kink = Some((argument.abs() / size, a));
                }
            } else {
                pass.hessian = pass.hessian.plus_outer(a, weight * ridge.profile.bend(slope));
            }
            self.live[pass.kept] = entry;
            pass.kept += 1;
        }
        pass.read = end;
    }

    /// Uses a finished pass to stop, or to cut and choose the next query.
    fn conclude(&mut self, pass: Pass, tape: &Tape, domain: &Domain) -> Option<Best> {
        let (point, offset) = (self.query, self.query - self.start);
        let pull = self.totals.form.apply(offset);
        let gradient = pass.gradient + self.totals.slope + pull;
        let mass = pass.mass + self.totals.mass + length(pull);
        let loss = pass.value + self.totals.at(offset);
        let descent = self.region.descent(point, gradient).min(domain.support(-gradient, point));
        self.lower_bound = self.lower_bound.max(loss - descent);
        let best = Best { point, loss, gap: (loss - self.lower_bound).max(0.0) };
        let certified = best.gap <= 1e-10 * mass * self.size;
        if certified && self.precision == Precision::Value {
            return Some(best);
        }
        let earlier = self.record.filter(|record| record.loss < loss - FLAT * mass * self.size);
        let record = *self.record.insert(earlier.unwrap_or(best));
        if self.passes == MAX_PASSES {
            return Some(Best { gap: (record.loss - self.lower_bound).max(0.0), ..record });
        }

        let hessian = pass.hessian.plus(self.totals.form);
        // Without mass every slope has underflowed, and Newton's model knows nothing.
        let newton = (pass.nearest_kink.is_none() && mass > 0.0).then(|| {
            let back = hessian.apply(offset);
            domain.minimize(self.start, gradient - back, hessian, mass + length(back))
        });
        let newton = newton.flatten().filter(|&target| self.trusts(target));
        let newton = newton.map(|target| (target, length(target - point)));
        if certified && newton.is_some_and(|(_, step)| step <= 1e-10 * self.size) {
            return Some(best);
        }
        let is_bisecting = self.is_at_center() && self.region.segment().is_some();
        // Along a flat valley the gradient is rounding, which would tilt the cut and lose tied points.
        let valleys = [
            Some(hessian.eigen().axis).filter(|_| hessian.trace() > 0.0),
            pass.nearest_kink.and_then(|(_, normal)| unit(normal)),
        ];
        let is_flat = |across: &Vec2| dot(gradient, left_of(*across)).abs() <= FLAT * mass;
        let across = valleys.into_iter().flatten().find(is_flat);
        self.cut(across.map_or(gradient, |across| across * dot(gradient, across)), mass, tape);
        match newton {
            // A Newton step that has stopped shrinking yields to a cut through the centre.
            Some((target, step)) if step < 0.7 * self.newton_step.unwrap_or(f64::INFINITY) => {
                (self.query, self.newton_step) = (target, Some(step));
            }
            _ => (self.query, self.newton_step) = (self.region.center_in(domain), None),
        }
        let settled = self.newton_step.is_none() && length(self.query - point) <= self.region.resolution;
        let closed =
            self.region.segment().is_some_and(|[a, b]| length(b - a) <= 32.0 * self.region.resolution);
        // Where a segment leaves the domain, its centre can keep projecting to the same end.
        let stuck = is_bisecting && self.query == point;
        (settled && (closed || stuck)).then_some(best)
    }

    fn is_at_center(&self) -> bool {
        self.passes > 1 && self.newton_step.is_none()
    }

    fn cut(&mut self, gradient: Vec2, mass: f64, tape: &Tape) {
        let (point, away) = (self.query, self.query - self.start);
        let Some(ends) = self.region.segment() else {
            let (normal, tilt) = match length(gradient) {
                slope if slope > FLAT * mass => (gradient, FLAT * mass / slope),
                _ => (away, 0.0),
            };
            // A guess or a Newton point may lie on the region's edge, where a cut that is off by
            // rounding would take the whole edge with it. Those cuts leave a margin.
            let margin =
                if self.is_at_center() { 0.0 } else { 64.0 * self.region.resolution + tilt * self.size };
            match unit(normal) {
                Some(normal) => self.region.cut(point + normal * margin, normal),
                None => self.region.set_segment([point, point]),
            }
            return;
        };
        let (direction, noise) = self.line.unwrap_or_else(|| self.find_line(ends, tape));
        self.line = Some((direction, noise));
        let slope = dot(gradient, direction);
        let uphill = if slope.abs() > noise * mass { slope } else { dot(away, direction) };
        let foot = nearest_on_segment(ends[0], ends[1], point);
        if length(foot - point) > 32.0 * self.region.resolution {
            // A Newton point off the segment says nothing about slopes on it.
            return;
        }
        let keeps_first = uphill * dot(ends[1] - ends[0], direction) > 0.0;
        self.region.set_segment(if uphill == 0.0 {
            [foot, foot]
        } else if keeps_first {
            [ends[0], foot]
        } else {
            [foot, ends[1]]
        });
    }

    /// A sliver's own direction is blurred by its width. One that lies along a kink takes the kink's.
    fn find_line(&self, [a, b]: [Vec2; 2], tape: &Tape) -> (Vec2, f64) {
        let blur = 16.0 * self.region.resolution;
        let ridges = self.live.iter().filter_map(|&entry| tape.entries()[entry as usize].family.ridge());
        let mut kinks = ridges.filter(|ridge| {
            let near = |end: Vec2| ridge.argument(end).abs() <= blur * length(ridge.a);
            ridge.profile.has_kink() && near(a) && near(b)
        });
        match kinks.next().and_then(|ridge| unit(left_of(ridge.a))) {
            Some(direction) if length(b - a) > 100.0 * blur => (direction, FLAT),
            _ => (unit(b - a).unwrap_or(ORIGIN), FLAT + (blur / length(b - a)).min(1e-7)),
        }
    }
}
