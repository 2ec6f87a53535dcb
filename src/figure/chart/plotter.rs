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

pub(super) struct Plotter<B: DrawingBackend>(DrawingArea<B, Shift>);

impl<B: DrawingBackend> Plotter<B> {
    pub fn new(backend: B, size: Size) -> Plotter<B> {
        Plotter(backend.into_drawing_area().shrink((0, 0), (fine(size.width), fine(size.height))))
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
impl<B: DrawingBackend> Surface for Plotter<B> {
    fn line(&mut self, points: &[Point], color: Color, width: f64, dash: Option<[f64; 2]>) {
        let (pixels, style) = (pixels(points), style(color, width));
        let _ = match dash {
            Some([on, off]) => self.0.draw(&DashedPathElement::new(pixels, fine(on), fine(off), style)),
            None => self.0.draw(&PathElement::new(pixels, style)),
        };
    }

    fn polygon(&mut self, corners: &[Point], color: Color) {
        let _ = self.0.draw(&Polygon::new(pixels(corners), style(color, 0.0)));
    }

    fn text(&mut self, at: Point, text: &str, color: Color, align: HPos) {
        let color = style(color, 0.0).color;
        let font = (FontFamily::Name(Face::SANS), TEXT * PRECISION)
            .into_font()
            .color(&color)
            .pos(Pos::new(align, VPos::Center));
        let _ = self.0.draw_text(text, &font, (fine(at.x), fine(at.y)));
    }
}
