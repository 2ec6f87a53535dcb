//! A chart's picture leaves points out. What it draws must still be the data.

use crate::random::Random;
use crate::support::for_seeds;
use kurbo::{PathEl, Point, Size};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use regret_lab::figure::chart::{Axis, Chart, Layout, PRECISION, Role, Series};
use regret_lab::figure::{Color, Marker, Shape, Stroke, Theme};
use std::convert::Infallible;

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

/// One series of `values` between 0 and 1.
fn chart_of(role: Role, values: &[f64]) -> Chart {
    let share = |index: usize| index as f64 / (values.len() - 1) as f64;
    let points = values.iter().enumerate().map(|(index, &value)| (share(index), value)).collect();
    let unit = Axis { low: 0.0, high: 1.0, is_log: false };
    let series = vec![Series { name: String::new(), role, color: RED, points }];
    Chart { x: unit, y: unit, series, ..Chart::default() }
}

/// Where the values belong, and the unbroken lines that are drawn.
fn plot(role: Role, values: &[f64]) -> (Vec<Point>, Vec<(Vec<Point>, Stroke)>) {
    let chart = chart_of(role, values);
    let frame = chart.frame(&LAYOUT);
    let place =
        |&(x, y): &(f64, f64)| Point::new(frame.x0 + x * frame.width(), frame.y1 - y * frame.height());
    let lines = chart.picture(&LAYOUT).shapes.into_iter().filter_map(|shape| match shape {
        Shape::Stroke(path, stroke) if stroke.color.rgb == RED.rgb => {
            Some((path.elements().iter().filter_map(PathEl::end_point).collect(), stroke))
        }
        _ => None,
    });
    (chart.series[0].points.iter().map(place).collect(), lines.collect())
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

/// A backend without dashes, which keeps the width of each red path.
struct Widths<'a>(&'a mut Vec<f64>);

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

impl DrawingBackend for Widths<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let size = LAYOUT.size * PRECISION;
        (size.width as u32, size.height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> Drawn {
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, _: &str, _: &S, _: BackendCoord) -> Drawn {
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let across: Vec<i32> = path.into_iter().map(|(x, _)| x).collect();
        if style.color().rgb == RED.rgb {
            self.0.push(f64::from(across[across.len() - 1] - across[0]) / PRECISION);
        }
        Ok(())
    }
}

#[test]
fn any_plotters_backend_gets_a_bound_in_dashes_and_a_curve_whole() {
    let (bound, curve) = (chart_of(Role::Bound, &[0.5; 2]), chart_of(CURVE, &[0.5; 2]));
    let (mut dashes, mut whole) = (Vec::new(), Vec::new());
    bound.draw(Widths(&mut dashes), &LAYOUT);
    curve.draw(Widths(&mut whole), &LAYOUT);
    let width = bound.frame(&LAYOUT).width();
    assert_eq!(dashes.len(), (width / 9.0).ceil() as usize);
    assert!(dashes[..dashes.len() - 1].iter().all(|dash| (dash - 5.0).abs() < 0.2), "{dashes:?}");
    assert!(whole.len() == 1 && (whole[0] - width).abs() < 0.2, "{whole:?}");
}
