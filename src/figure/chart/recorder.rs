use super::PRECISION;
use crate::figure::picture::polygon;
use crate::figure::{Anchor, Color, Label, Picture, Stroke};
use kurbo::Point;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use std::cell::Cell;
use std::convert::Infallible;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// A plotters backend that adds to a [`Picture`].
pub(super) struct Recorder<'a> {
    pub picture: &'a mut Picture,
    pub dash: &'a Cell<Option<[f64; 2]>>,
}

fn point((x, y): BackendCoord) -> Point {
    Point::new(f64::from(x) / PRECISION, f64::from(y) / PRECISION)
}

fn color(BackendColor { rgb, alpha }: BackendColor) -> Color {
    Color { rgb, alpha }
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let size = self.picture.size * PRECISION;
        (size.width as u32, size.height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    /// A tenth of a pixel cannot be seen.
    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> Drawn {
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let width = f64::from(style.stroke_width()) / PRECISION;
        let stroke = Stroke { color: color(style.color()), width, dash: self.dash.get() };
        self.picture.line(&path.into_iter().map(point).collect::<Vec<_>>(), stroke);
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.picture.fill(polygon(corners.into_iter().map(point)), color(style.color()));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => Anchor::Start,
            HPos::Center => Anchor::Middle,
            HPos::Right => Anchor::End,
        };
        let label = Label::new(text, style.size() / PRECISION, color(style.color()));
        self.picture.text(point(at), Label { halo: false, anchor, ..label });
        Ok(())
    }
}
