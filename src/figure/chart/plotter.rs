use crate::figure::{Color, Face};
use kurbo::{Point, Size};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{
    DrawingArea, DrawingBackend, IntoDrawingArea, IntoFont, PathElement, Polygon, RGBAColor, ShapeStyle,
};
use plotters::style::FontFamily;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The size of all text on a chart.
pub(super) const TEXT: f64 = 11.0;

/// plotters counts in whole pixels, so it is given this many to each of the figure's.
pub const PRECISION: f64 = 10.0;

/// The few things that a chart asks of plotters, so that the layout is compiled once for all backends.
pub(super) trait Surface {
    fn line(&mut self, points: &[Point], color: Color, width: f64, dash: Option<[f64; 2]>);
    fn polygon(&mut self, corners: &[Point], color: Color);
    fn text(&mut self, at: Point, text: &str, color: Color, align: HPos);
}

/// Makes a backend dash its next lines, by the lengths of a dash and a gap in logical pixels.
/// plotters' own dashes are a path each, which takes longer than the rest of a chart.
pub type SetDash<'a> = &'a dyn Fn(Option<[f64; 2]>);

pub(super) struct Plotter<'a, B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    set_dash: SetDash<'a>,
    dash: Option<[f64; 2]>,
}

impl<B: DrawingBackend> Plotter<'_, B> {
    pub fn new(backend: B, set_dash: SetDash<'_>, size: Size) -> Plotter<'_, B> {
        let area = backend.into_drawing_area().shrink((0, 0), (fine(size.width), fine(size.height)));
        Plotter { area, set_dash, dash: None }
    }
}

fn fine(length: f64) -> i32 {
    (length * PRECISION).round_ties_even() as i32
}

fn pixels(points: &[Point]) -> Vec<(i32, i32)> {
    let mut pixels: Vec<_> = points.iter().map(|point| (fine(point.x), fine(point.y))).collect();
    pixels.dedup();
    pixels
}

fn style(Color { rgb: (r, g, b), alpha }: Color, width: f64) -> ShapeStyle {
    ShapeStyle { color: RGBAColor(r, g, b, alpha), filled: false, stroke_width: fine(width) as u32 }
}

// A backend fails only when its canvas is gone, and then there is nobody to tell.
impl<B: DrawingBackend> Surface for Plotter<'_, B> {
    fn line(&mut self, points: &[Point], color: Color, width: f64, dash: Option<[f64; 2]>) {
        if std::mem::replace(&mut self.dash, dash) != dash {
            (self.set_dash)(dash);
        }
        let _ = self.area.draw(&PathElement::new(pixels(points), style(color, width)));
    }

    fn polygon(&mut self, corners: &[Point], color: Color) {
        let _ = self.area.draw(&Polygon::new(pixels(corners), style(color, 0.0)));
    }

    fn text(&mut self, at: Point, text: &str, color: Color, align: HPos) {
        let color = style(color, 0.0).color;
        let font = (FontFamily::Name(Face::SANS), TEXT * PRECISION)
            .into_font()
            .color(&color)
            .pos(Pos::new(align, VPos::Center));
        let _ = self.area.draw_text(text, &font, (fine(at.x), fine(at.y)));
    }
}

/// For a backend that cannot dash a line itself.
pub(super) struct Dashed<'a, B: DrawingBackend>(pub Plotter<'a, B>);

impl<B: DrawingBackend> Surface for Dashed<'_, B> {
    fn line(&mut self, points: &[Point], color: Color, width: f64, dash: Option<[f64; 2]>) {
        let Some([on, off]) = dash else { return self.0.line(points, color, width, None) };
        let dashes = DashedPathElement::new(pixels(points), fine(on), fine(off), style(color, width));
        let _ = self.0.area.draw(&dashes);
    }

    fn polygon(&mut self, corners: &[Point], color: Color) {
        self.0.polygon(corners, color);
    }

    fn text(&mut self, at: Point, text: &str, color: Color, align: HPos) {
        self.0.text(at, text, color, align);
    }
}
