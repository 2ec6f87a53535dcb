//! A chart's picture leaves points out. What it draws must still be the data.

use crate::random::Random;
use crate::support::for_seeds;
use kurbo::{PathEl, Point, Size};
use regret_lab::figure::chart::{Axis, Chart, Layout, Role, Series};
use regret_lab::figure::{Color, Marker, Shape, Stroke, Theme};

const LAYOUT: Layout = Layout {
    size: Size::new(640.0, 400.0),
    theme: &Theme::LIGHT,
    cursor: None,
    conceal: false,
    legend: false,
    titled: false,
};
const RED: Color = Color::hex(0xff0000);
const CURVE: Role = Role::Curve(Marker::DISC);

/// One series of `values` between 0 and 1: where they belong, and the unbroken lines that are drawn.
fn plot(role: Role, values: &[f64]) -> (Vec<Point>, Vec<(Vec<Point>, Stroke)>) {
    let share = |index: usize| index as f64 / (values.len() - 1) as f64;
    let points: Vec<_> = values.iter().enumerate().map(|(index, &value)| (share(index), value)).collect();
    let unit = Axis { low: 0.0, high: 1.0, is_log: false };
    let series = vec![Series { name: String::new(), role, color: RED, points: points.clone() }];
    let chart = Chart { x: unit, y: unit, series, ..Chart::default() };
    let frame = chart.frame(&LAYOUT);
    let place =
        |&(x, y): &(f64, f64)| Point::new(frame.x0 + x * frame.width(), frame.y1 - y * frame.height());
    let lines = chart.picture(&LAYOUT).shapes.into_iter().filter_map(|shape| match shape {
        Shape::Stroke(path, stroke) if stroke.color.rgb == RED.rgb => {
            Some((path.elements().iter().filter_map(PathEl::end_point).collect(), stroke))
        }
        _ => None,
    });
    (points.iter().map(place).collect(), lines.collect())
}

fn distance(point: Point, line: &[Point]) -> f64 {
    let to_segment = |ends: &[Point]| {
        let along = ends[1] - ends[0];
        point.distance(ends[0] + along * ((point - ends[0]).dot(along) / along.hypot2()).clamp(0.0, 1.0))
    };
    line.windows(2).map(to_segment).fold(f64::INFINITY, f64::min)
}

/// A wave with noise of any size, and now and then a spike.
fn wave(random: &mut Random) -> Vec<f64> {
    let (count, pace, noise) = (3 + random.below(500), random.decades(-3.0, 0.0), random.decades(-5.0, -1.0));
    let value = |index: usize| {
        let spike = if random.chance(0.01) { 0.05 } else { 0.0 };
        0.5 + 0.3 * (pace * index as f64).sin() + noise * random.between(-1.0, 1.0) + spike
    };
    (0..count).map(value).collect()
}

#[test]
fn a_drawn_curve_passes_within_a_fifth_of_a_pixel_of_every_value() {
    for_seeds(200, |random| {
        let (places, lines) = plot(CURVE, &wave(random));
        assert_eq!(lines.len(), 1);
        assert!(places.iter().all(|&place| distance(place, &lines[0].0) < 0.2));
    });
}

#[test]
fn a_missing_value_breaks_even_a_straight_line() {
    for missing in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let mut values = [0.5; 9];
        values[4] = missing;
        let (places, lines) = plot(CURVE, &values);
        assert_eq!(lines.len(), 2, "around {missing}: {lines:?}");
        for ((line, _), ends) in lines.iter().zip([[0, 3], [5, 8]]) {
            assert_eq!(line.len(), 2);
            assert!(line.iter().zip(ends).all(|(point, end)| point.distance(places[end]) < 0.1));
        }
    }
}

#[test]
fn a_bound_is_one_dashed_line_of_few_corners() {
    let root: Vec<f64> = (0..500).map(|t| (f64::from(t) / 500.0).sqrt()).collect();
    let (bound, curve) = (plot(Role::Bound, &root).1, plot(CURVE, &root).1);
    assert_eq!((bound.len(), bound[0].1.dash, curve[0].1.dash), (1, Some([5.0, 4.0]), None));
    assert!(bound[0].0.len() < 50);
}
