use super::TeachingFigure;
use crate::figure::picture::polygon;
use crate::figure::{Color, Face, Label, Picture, Stroke, Theme};
use crate::sparse::{TableRow, table};
use crate::text;
use kurbo::{Point, Rect};
use std::ops::Range;

/// Each group's two lines of heading, its columns, and the learner whose colour it has.
const GROUPS: [([&str; 2], Range<usize>, Option<usize>); 5] = [
    (["Example", "label and features"], 0..4, None),
    (["Diagonal", "step sizes"], 4..7, Some(1)),
    (["Isotropic", "step size"], 7..8, Some(0)),
    (["Diagonal", "weights after"], 8..11, Some(1)),
    (["Isotropic", "weights after"], 11..14, Some(0)),
];
const SYMBOLS: [&str; 14] = ["b", "a", "a", "a", "η", "η", "η", "η", "x", "x", "x", "x", "x", "x"];
const FEATURES: [&str; 14] = ["", "1", "2", "3", "1", "2", "3", "", "1", "2", "3", "1", "2", "3"];
/// The space before a group, in columns.
const GUTTER: f64 = 0.35;

/// The eight examples, worked as far as `round`.
pub struct SparseTable {
    pub round: usize,
    /// Whether the working of later rows is left out, and not merely pale.
    pub conceal: bool,
}

/// A feature that has had no gradient has no step size: NaN, which reads as a dash.
fn cells(row: &TableRow) -> Vec<f64> {
    let steps = row.diagonal_steps.map(|step| step.unwrap_or(f64::NAN));
    [
        &[row.label][..],
        &row.features,
        &steps,
        &[row.isotropic_step],
        &row.diagonal_weights,
        &row.isotropic_weights,
    ]
    .concat()
}

fn short(value: f64) -> String {
    text::number((100.0 * value).round() / 100.0)
}

fn paint(picture: &mut Picture, Rect { x0, y0, x1, y1 }: Rect, color: Color) {
    picture.fill(polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)), color);
}

impl SparseTable {
    fn draw_groups(&self, picture: &mut Picture, theme: &Theme, groups: Range<usize>, area: Rect) {
        let (groups, rows) = (&GROUPS[groups], table());
        let columns: f64 = groups.iter().map(|group| group.1.len() as f64 + GUTTER).sum();
        let (width, height) = (area.width() / (columns + 0.7), area.height() / 10.6);
        let size = (0.34 * width).min(0.58 * height).min(17.0);
        let middle = |line: f64| area.y0 + (line + 0.5) * height;
        let rule = |picture: &mut Picture, [from, to]: [f64; 2], line: f64, stroke| {
            picture.line(&[Point::new(from, middle(line)), Point::new(to, middle(line))], stroke)
        };
        let write = |picture: &mut Picture, x: f64, line: f64, label: Label| {
            picture.text(Point::new(x, middle(line)), Label { halo: false, ..label })
        };
        let symbol = |name, feature| Label { size: 1.2 * size, ..Label::math(name, feature, theme.ink) };
        let line_of = |row: usize| 2.6 + row as f64;
        if self.round <= rows.len() {
            let y = middle(line_of(self.round - 1));
            let band = Rect { y0: y - 0.5 * height, y1: y + 0.5 * height, ..area };
            paint(picture, band, theme.highlight.faded(0.2));
        }
        for line in [2.1, 10.1] {
            rule(picture, [area.x0, area.x1], line, Stroke::solid(theme.ink, 1.0));
        }
        write(picture, area.x0 + 0.4 * width, 1.55, symbol("t", ""));
        for row in 0..rows.len() {
            let number = Label::new((row + 1).to_string(), size, theme.muted);
            write(picture, area.x0 + 0.4 * width, line_of(row), number);
        }
        let mut left = area.x0 + 0.7 * width;
        for ([name, content], columns, learner) in groups {
            left += GUTTER * width;
            let (right, color) =
                (left + columns.len() as f64 * width, learner.map(|index| theme.learner(index)));
            let heading =
                Label { face: Face::Bold, ..Label::new(*name, 0.92 * size, color.unwrap_or(theme.ink)) };
            write(picture, 0.5 * (left + right), -0.1, heading);
            write(picture, 0.5 * (left + right), 0.52, Label::new(*content, 0.85 * size, theme.muted));
            rule(picture, [left, right], 1.0, Stroke::solid(color.unwrap_or(theme.muted), 1.2));
            for column in columns.clone() {
                let x = left + 0.5 * width;
                write(picture, x, 1.55, symbol(SYMBOLS[column], FEATURES[column]));
                for (index, row) in rows.iter().enumerate() {
                    let (value, is_to_come) = (cells(row)[column], index >= self.round && color.is_some());
                    if is_to_come && self.conceal {
                        break;
                    }
                    let strength = if is_to_come { 0.4 } else { 1.0 };
                    if let Some(color) = color.filter(|_| SYMBOLS[column] == "η" && value > 0.0) {
                        let corner = (left + 0.04 * width, middle(line_of(index)) - 0.36 * height);
                        let bar =
                            Rect::from_origin_size(corner, (0.92 * width * value.min(1.0), 0.72 * height));
                        paint(picture, bar, color.faded(0.22 * strength));
                    }
                    let ink = if value.abs() > 0.0 { theme.ink } else { theme.muted };
                    write(picture, x, line_of(index), Label::new(short(value), size, ink.faded(strength)));
                }
                left += width;
            }
        }
    }
}

impl TeachingFigure for SparseTable {
    fn draw(&self, picture: &mut Picture, theme: &Theme, _: Option<usize>) {
        let (size, center) = (picture.size, picture.size.to_rect().center());
        if size.width >= 620.0 || size.width > 1.3 * size.height {
            let area = ((size.width - 32.0).min(1040.0), (size.height - 32.0).min(420.0));
            return self.draw_groups(picture, theme, 0..5, Rect::from_center_size(center, area));
        }
        for (groups, top) in [(0..3, 12.0), (3..5, center.y + 10.0)] {
            let area = Rect::new(8.0, top, size.width - 14.0, top + center.y - 18.0);
            self.draw_groups(picture, theme, groups, area);
        }
    }

    fn describe(&self) -> String {
        let rows = table();
        let number = self.round.min(rows.len());
        let mut words = format!("Row {number} of {}.", rows.len());
        for ([name, content], columns, _) in GROUPS {
            let value = |&value: &f64| if value.is_nan() { "none yet".into() } else { short(value) };
            let values: Vec<_> = cells(&rows[number - 1])[columns].iter().map(value).collect();
            words += &format!(" {name} {content}: {}.", values.join(", "));
        }
        words
    }
}
