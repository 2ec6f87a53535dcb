use super::naming::place_name;
use super::plotter::{Dashed, Plotter, SetDash, Surface, TEXT};
use super::recorder::Recorder;
use super::thinning::{straighten, thin};
use super::{Chart, Role, Series};
use crate::figure::picture::clip_line;
use crate::figure::{Color, Label, Marker, Picture, Theme};
use crate::text;
use kurbo::{Point, Rect, Size};
use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;
use std::cell::Cell;

/// How to show a chart.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout<'a> {
    /// In logical pixels.
    pub size: Size,
    pub theme: &'a Theme,
    /// The present round, on a timeline.
    pub cursor: Option<f64>,
    /// Whether what comes after the cursor is left out, and not merely pale.
    pub conceal: bool,
    /// Whether to name the curves, for a figure that leaves the page and its scoreboard.
    pub legend: bool,
    /// Whether to write the title, which the page may have written already.
    pub titled: bool,
}

impl Chart {
    /// The chart as a picture, for SVG.
    pub fn picture(&self, layout: &Layout) -> Picture {
        let mut picture = Picture::new(layout.size, layout.theme.paper);
        let dash = Cell::new(None);
        self.draw_with_dashes(
            Recorder { picture: &mut picture, dash: &dash },
            &|wanted| dash.set(wanted),
            layout,
        );
        picture
    }

    /// Draws with [`PRECISION`](super::PRECISION) of the backend's units to a logical pixel.
    pub fn draw<B: DrawingBackend>(&self, backend: B, layout: &Layout) {
        let mut plotter = Dashed(Plotter::new(backend, &|_| (), layout.size));
        Painter { chart: self, layout, frame: self.frame(layout), surface: &mut plotter }.paint();
    }

    /// The same, more quickly, on a backend that can dash a line itself.
    pub fn draw_with_dashes<B: DrawingBackend>(&self, backend: B, set_dash: SetDash, layout: &Layout) {
        let mut plotter = Plotter::new(backend, set_dash, layout.size);
        Painter { chart: self, layout, frame: self.frame(layout), surface: &mut plotter }.paint();
    }

    fn y_ticks(&self, size: Size) -> Vec<(f64, String)> {
        self.y.ticks(((size.height - 36.0) / 28.0).max(2.5), 0.0)
    }

    /// Each legend entry's place, counted from the top left, and the height of them all.
    fn legend(&self, layout: &Layout) -> (Vec<(Point, &Series)>, f64) {
        let (mut entries, mut at) = (Vec::new(), Point::new(14.0, 10.0));
        let named = self.series.iter().filter(|series| matches!(series.role, Role::Curve(_) | Role::Band));
        let a_bound = self.series.iter().find(|series| series.role == Role::Bound);
        for series in named.chain(a_bound).filter(|_| layout.legend) {
            let width = width_of(&legend_name(series)) + 28.0;
            if at.x + width > layout.size.width && at.x > 14.0 {
                at = Point::new(14.0, at.y + 17.0);
            }
            entries.push((at, series));
            at.x += width;
        }
        let height = if entries.is_empty() { 0.0 } else { at.y + 10.0 };
        (entries, height)
    }

    /// The plotting area.
    pub fn frame(&self, layout: &Layout) -> Rect {
        let widest =
            self.y_ticks(layout.size).iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
        let (left, top) = (
            12.0 + 6.4 * widest.max(3) as f64,
            if layout.titled { 26.0 } else { 8.0 } + self.legend(layout).1,
        );
        Rect::new(
            left,
            top,
            (layout.size.width - 16.0).max(left + 1.0),
            (layout.size.height - 22.0).max(top + 1.0),
        )
    }
}

struct Painter<'a> {
    chart: &'a Chart,
    layout: &'a Layout<'a>,
    frame: Rect,
    surface: &'a mut dyn Surface,
}

impl Painter<'_> {
    fn place(&self, (x, y): (f64, f64)) -> Point {
        let (across, up) = (self.chart.x.share(x), self.chart.y.share(y));
        Point::new(self.frame.x0 + across * self.frame.width(), self.frame.y1 - up * self.frame.height())
    }

    fn cursor(&self) -> Option<f64> {
        self.layout.cursor.filter(|_| self.chart.is_timeline).map(|round| self.place((round, 1.0)).x)
    }

    fn paint(mut self) {
        if self.chart.series.is_empty() {
            return;
        }
        self.axes();
        self.bands();
        self.spreads();
        let mut named = Vec::new();
        for (index, series) in self
            .chart
            .series
            .iter()
            .enumerate()
            .filter(|(_, series)| series.role != Role::Band && !series.is_edge())
        {
            self.series(index, series, &mut named);
        }
        self.sunken();
        self.rules();
        for (at, series) in self.chart.legend(self.layout).0 {
            let ink = self.layout.theme.ink;
            match series.role {
                Role::Curve(marker) => self.marker(at, marker, 4.0, series.color),
                Role::Bound => {
                    self.surface.line(&[at - (7.0, 0.0), at + (7.0, 0.0)], ink, 1.2, Some([5.0, 4.0]))
                }
                _ => self.marker(at, Marker::SQUARE, 4.0, series.color),
            }
            self.surface.text(at + (10.0, 0.0), &legend_name(series), ink, HPos::Left);
        }
    }

    fn axes(&mut self) {
        let (chart, theme, frame) = (self.chart, self.layout.theme, self.frame);
        let name_end = frame.x1 + 12.0;
        for (value, label) in chart.y_ticks(self.layout.size) {
            let y = crisp(self.place((1.0, value)).y);
            let color = if value == 0.0 { theme.muted.faded(0.7) } else { theme.grid };
            self.surface.line(&[Point::new(frame.x0, y), Point::new(frame.x1, y)], color, 1.0, None);
            self.surface.text(Point::new(frame.x0 - 6.0, y), &label, theme.muted, HPos::Right);
        }
        for (value, label) in
            chart.x.ticks((frame.width() / 52.0).max(2.0), if chart.is_timeline { 1.0 } else { 0.0 })
        {
            let foot = Point::new(crisp(self.place((value, 1.0)).x), frame.y1);
            self.surface.line(&[foot, foot + (0.0, 4.0)], theme.muted.faded(0.7), 1.0, None);
            if foot.x + 0.5 * width_of(&label) + 6.0 < name_end - width_of(&chart.across) {
                self.surface.text(foot + (0.0, 13.0), &label, theme.muted, HPos::Center);
            }
        }
        if self.layout.titled {
            self.surface.text(Point::new(4.0, frame.y0 - 16.0), &chart.title, theme.ink, HPos::Left);
        }
        self.surface.text(Point::new(name_end, frame.y1 + 13.0), &chart.across, theme.ink, HPos::Right);
    }

    fn bands(&mut self) {
        let mut floor = self.chart.series[0].points.clone();
        for band in self.chart.series.iter().filter(|series| series.role == Role::Band) {
            let roof: Vec<_> =
                floor.iter().zip(&band.points).map(|(&(x, y), &(_, part))| (x, y + part)).collect();
            let outline = floor
                .iter()
                .chain(roof.iter().rev())
                .map(|&point| self.place(point))
                .filter(|point| point.is_finite());
            let outline: Vec<_> =
                outline.map(|p| Point::new(p.x, p.y.clamp(self.frame.y0, self.frame.y1))).collect();
            self.surface.polygon(&outline, band.color);
            floor = roof;
        }
    }

    /// The band about each mean. On a logarithmic axis, an edge that is not positive runs along the foot.
    fn spreads(&mut self) {
        for [curve, low, high] in self.chart.spreads() {
            let edge = |edge: &Series| -> Vec<Point> {
                let places = edge
                    .points
                    .iter()
                    .map(|&(x, y)| self.place((x, y.clamp(self.chart.y.low, self.chart.y.high))));
                straighten(&places.filter(|point| point.is_finite()).collect::<Vec<_>>())
            };
            let outline: Vec<_> = edge(low).into_iter().chain(edge(high).into_iter().rev()).collect();
            self.surface.polygon(&outline, curve.color.faded(0.14));
        }
    }

    /// `named` holds the places of the names written so far.
    fn series(&mut self, index: usize, series: &Series, named: &mut Vec<Point>) {
        let points = thin(series.points.iter().map(|&point| self.place(point)));
        let (width, dash, strength) = match series.role {
            Role::Bound => (1.2, Some([5.0, 4.0]), 0.85),
            Role::Guide => (1.0, Some([1.5, 3.5]), 1.0),
            Role::Reference => (1.3, None, 1.0),
            _ => (1.9, None, 1.0),
        };
        let (frame, color) = (self.frame.inflate(0.0, 1.0), series.color.faded(strength));
        let split = self
            .cursor()
            .filter(|_| matches!(series.role, Role::Curve(_)) || self.layout.conceal)
            .unwrap_or(frame.x1);
        let line = straighten(&points);
        let past = clip_line(&line, Rect { x1: split, ..frame });
        past.iter().for_each(|run| self.surface.line(run, color, width, dash));
        if !self.layout.conceal && split < frame.x1 {
            clip_line(&line, Rect { x0: split, ..frame })
                .iter()
                .for_each(|run| self.surface.line(run, color.faded(0.42), width, dash));
        }
        let inside = points.iter().filter(|point| frame.inflate(0.5, 0.0).contains(**point));
        let end = past
            .last()
            .and_then(|run| run.last())
            .or(inside.clone().next().filter(|point| point.x <= split + 0.5));
        match (series.role, end.copied()) {
            (Role::Curve(marker), end) => {
                // Small markers along the way, staggered from curve to curve, tell them apart without colour.
                let mut next = frame.x0 + 24.0 + 13.0 * (index % 7) as f64;
                for point in inside.filter(|point| !self.layout.conceal || point.x <= split) {
                    if point.x >= next {
                        self.marker(
                            *point,
                            marker,
                            2.8,
                            color.faded(if point.x > split { 0.5 } else { 1.0 }),
                        );
                        next = point.x + 90.0;
                    }
                }
                end.filter(|end| end.x > split - 1.0)
                    .into_iter()
                    .for_each(|end| self.marker(end, marker, 4.2, color));
            }
            (Role::Guide | Role::Reference, Some(end)) => {
                let width = 0.85 * width_of(&series.name);
                let right = end.x.max(frame.x0 + (width + 12.0).max(60.0)) - 6.0;
                let mut at = Point::new(right, (end.y - 9.0).max(frame.y0 + 4.0));
                if series.role == Role::Guide {
                    let line =
                        |series: &Series| series.points.iter().map(|&point| self.place(point)).collect();
                    let lines: Vec<_> = self.chart.series.iter().map(line).collect();
                    at = place_name(&lines, index, width, Rect { x1: split, ..frame }).unwrap_or(at);
                }
                while named.iter().any(|other| (other.y - at.y).abs() < 12.0 && (other.x - at.x).abs() < 70.0)
                {
                    at.y += 6.0;
                }
                named.push(at);
                self.tag(at, &series.name, color, HPos::Right);
            }
            _ => {}
        }
    }

    /// A bar along the foot wherever a curve is too low for a logarithmic axis, so that it does not just vanish.
    fn sunken(&mut self) {
        let (frame, mut y, mut left) = (self.frame, self.frame.y1, f64::INFINITY);
        for (series, stretches) in self.chart.sunken() {
            y -= 4.0;
            for stretch in stretches {
                let [from, to] = stretch.map(|x| self.place((x, 1.0)).x);
                let ends = [(from - 2.0).max(frame.x0), (to + 2.0).min(frame.x1)];
                self.surface.line(&ends.map(|x| Point::new(x, y)), series.color, 3.0, None);
                left = left.min(ends[0]);
            }
        }
        if left.is_finite() {
            let words = "zero or negative";
            let at = Point::new(left.min(frame.x1 - width_of(words)).max(frame.x0), y - 10.0);
            self.tag(at, words, self.layout.theme.ink, HPos::Left);
        }
    }

    fn rules(&mut self) {
        let (frame, theme) = (self.frame, self.layout.theme);
        let upright = |x: f64| [frame.y0, frame.y1].map(|y| Point::new(crisp(x), y));
        if let Some(x) = self.cursor() {
            self.surface.line(&upright(x), theme.ink.faded(0.45), 1.0, None);
        }
        for (row, (value, name)) in self.chart.rules.iter().enumerate() {
            let x = self.place((*value, 1.0)).x;
            if (frame.x0..=frame.x1).contains(&x) {
                self.surface.line(&upright(x), theme.ink.faded(0.7), 1.0, (row > 0).then_some([2.0, 3.0]));
                let (gap, align) = if x > frame.x1 - 130.0 { (-5.0, HPos::Right) } else { (5.0, HPos::Left) };
                self.tag(Point::new(x + gap, frame.y0 + 7.0 + 14.0 * row as f64), name, theme.ink, align);
            }
        }
    }

    /// Text on a patch of paper, so that curves do not run through it.
    fn tag(&mut self, at: Point, text: &str, color: Color, align: HPos) {
        let reach = if matches!(align, HPos::Left) { 0.9 } else { -0.9 } * width_of(text);
        let patch = [(0.0, -6.0), (reach, -6.0), (reach, 6.0), (0.0, 6.0)].map(|corner| at + corner);
        self.surface.polygon(&patch, self.layout.theme.paper.faded(0.8));
        self.surface.text(at, text, color, align);
    }

    fn marker(&mut self, at: Point, marker: Marker, size: f64, color: Color) {
        self.surface.polygon(&marker.corners(at, size).collect::<Vec<_>>(), color);
    }
}

/// One entry stands for all the bounds.
fn legend_name(series: &Series) -> String {
    if series.role == Role::Bound { "bound".into() } else { text::shorten(&series.name, 32) }
}

/// The middle of a pixel, where a hairline does not blur into two.
fn crisp(coordinate: f64) -> f64 {
    coordinate.floor() + 0.5
}

fn width_of(text: &str) -> f64 {
    Label::new(text, TEXT, Color::hex(0)).extent().width
}
