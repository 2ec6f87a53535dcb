use crate::figure::{Color, Face};
use kurbo::Point;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::{DrawingArea, DrawingBackend, IntoFont, PathElement, Polygon, RGBAColor, ShapeStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The size of all text on a chart.
pub(super) const TEXT: f64 = 11.0;

/// The few things that a chart asks of plotters, so that the layout is compiled once for all backends.
pub(super) trait Surface {
    fn line(&mut self, points: &[Point], color: Color, width: f64, dash: Option<[f64; 2]>);
    fn polygon(&mut self, corners: &[Point], color: Color);
    fn text(&mut self, at: Point, text: &str, color: Color, align: HPos);
}

pub(super) struct Plotter<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    pub ratio: f64,
}

impl<B: DrawingBackend> Plotter<B> {
    fn pixels(&self, points: &[Point]) -> Vec<(i32, i32)> {
        let mut pixels: Vec<_> = points
            .iter()
            .map(|p| ((p.x * self.ratio).round() as i32, (p.y * self.ratio).round() as i32))
            .collect();
        pixels.dedup();
        pixels
    }

    fn style(&self, Color { rgb: (r, g, b), alpha }: Color, width: f64) -> ShapeStyle {
        let stroke_width = (width * self.ratio).round().max(1.0) as u32;
        ShapeStyle { color: RGBAColor(r, g, b, alpha), filled: false, stroke_width }
    }
}

// A backend fails only when its canvas is gone, and then there is nobody to tell.
impl<B: DrawingBackend> Surface for Plotter<B> {
    fn line(&mut self, points: &[Point], color: Color, width: f64, dash: Option<[f64; 2]>) {
        let (pixels, style) = (self.pixels(points), self.style(color, width));
        let _ = match dash.map(|lengths| lengths.map(|length| (length * self.ratio).round().max(1.0) as i32))
        {
            Some([on, off]) => self.area.draw(&DashedPathElement::new(pixels, on, off, style)),
            None => self.area.draw(&PathElement::new(pixels, style)),
        };
    }

    fn polygon(&mut self, corners: &[Point], color: Color) {
        let _ = self.area.draw(&Polygon::new(self.pixels(corners), self.style(color, 0.0)));
    }

    fn text(&mut self, at: Point, text: &str, color: Color, align: HPos) {
        let color = self.style(color, 0.0).color;
        let style =
            (Face::SANS, TEXT * self.ratio).into_font().color(&color).pos(Pos::new(align, VPos::Center));
        let _ = self.area.draw_text(text, &style, self.pixels(&[at])[0]);
    }
}
