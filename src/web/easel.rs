//! Painting is the dearest part of a frame, so a canvas is given only what has changed.

use super::{Js, Stopwatch, canvas};
use crate::figure::chart::{Chart, Layout};
use crate::figure::{Picture, Shape};
use kurbo::Size;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

/// Milliseconds for which an unused canvas is trusted to hold its pixels. A browser may drop them, or load a font.
const TRUSTED_FOR: f64 = 1000.0;

/// A canvas, and what it shows.
pub(super) struct Easel {
    canvas: HtmlCanvasElement,
    size: Size,
    /// Device pixels to a logical one.
    ratio: f64,
    unused_for: Stopwatch,
    picture: Option<Picture>,
    chart: Option<(Rc<Chart>, Layout<'static>)>,
    /// A hidden canvas with the first so many shapes of the picture.
    underlay: Option<(HtmlCanvasElement, usize)>,
}

impl Easel {
    /// Takes the easel for a canvas out of `easels`, or else makes a blank one.
    pub fn take(easels: &mut Vec<Easel>, canvas: HtmlCanvasElement, size: Size, ratio: f64) -> Easel {
        easels.retain(|easel| easel.unused_for.elapsed() < TRUSTED_FOR);
        let known = easels.iter().position(|easel| easel.canvas == canvas).map(|at| easels.swap_remove(at));
        let unused_for = Stopwatch::start();
        match known.filter(|easel| (easel.size, easel.ratio) == (size, ratio)) {
            Some(easel) => Easel { unused_for, ..easel },
            None => Easel { canvas, size, ratio, unused_for, picture: None, chart: None, underlay: None },
        }
    }

    pub fn plot(&mut self, chart: Rc<Chart>, layout: Layout<'static>) -> Js<()> {
        if !self.chart.as_ref().is_some_and(|shown| Rc::ptr_eq(&shown.0, &chart) && shown.1 == layout) {
            canvas::plot(self.canvas.clone(), &chart, &layout, self.ratio)?;
            (self.chart, self.picture) = (Some((chart, layout)), None);
        }
        Ok(())
    }

    /// The shapes at the back, such as the level bands, are the largest and change least. Those that this
    /// picture shares with the last are painted once on the underlay, and copied from there.
    pub fn paint(&mut self, picture: Picture) -> Js<()> {
        let last = self.picture.take().filter(|last| last.paper == picture.paper);
        let before: &[Shape] = last.as_ref().map_or(&[], |last| &last.shapes);
        let shared = before.iter().zip(&picture.shapes).take_while(|(old, new)| old == new).count();
        if last.is_none() || shared < before.len().max(picture.shapes.len()) {
            self.lay_under(&picture, shared)?;
            let underlay = self.underlay.as_ref().map(|(underlay, _)| underlay);
            canvas::paint(&self.canvas, underlay, &picture, &picture.shapes[shared..], self.ratio)?;
        }
        (self.chart, self.picture) = (None, Some(picture));
        Ok(())
    }

    fn lay_under(&mut self, picture: &Picture, count: usize) -> Js<()> {
        let (underlay, held) = match self.underlay.take() {
            _ if count == 0 => return Ok(()),
            Some(kept) => kept,
            None => (self.canvas.clone_node()?.unchecked_into(), 0),
        };
        if held != count {
            canvas::paint(&underlay, None, picture, &picture.shapes[..count], self.ratio)?;
        }
        self.underlay = Some((underlay, count));
        Ok(())
    }
}
