//! The teaching figure that takes the place of the stage, and its points that can be dragged.

use super::{Lab, Urgency};
use crate::figure::Picture;
use crate::figure::teaching::{
    Bregman, Concavity, FigureKind, SparseRegret, SparseTable, TeachingFigure, frame,
};
use crate::run::Job;
use crate::scenario::{Fault, Json};
use crate::settings::Range;
use crate::sparse::{Experiment, Plan};
use kurbo::{Point, Size};

/// The share of the figure's width that an arrow key moves a knob by.
const KEY_STEP: f64 = 0.02;
/// A finger farther than this from every knob scrolls the page.
const FINGER_REACH: f64 = 32.0;

#[derive(Clone)]
pub struct Knobs {
    /// From 0 at the figure's left to 1 at its right.
    shares: [f64; 2],
    selected: usize,
    /// Where the selected knob was when the drag under way began.
    before_drag: Option<f64>,
}

impl Default for Knobs {
    fn default() -> Knobs {
        Knobs { shares: [0.2, 0.75], selected: 0, before_drag: None }
    }
}

impl Knobs {
    pub fn is_held(&self) -> bool {
        self.before_drag.is_some()
    }

    pub(super) fn release(&mut self) {
        self.before_drag = None;
    }

    /// Takes back the drag under way. Returns whether there was one.
    pub(super) fn cancel(&mut self) -> bool {
        self.before_drag.take().map(|share| self.put(share)).is_some()
    }

    fn put(&mut self, share: f64) {
        self.shares[self.selected] = share.clamp(0.0, 1.0);
    }
}

impl Lab {
    pub fn teaching_figure(&self) -> Option<Box<dyn TeachingFigure + '_>> {
        Some(match self.view.figure? {
            FigureKind::Bregman => Box::new(Bregman(self.knobs.shares)),
            FigureKind::ExpConcavity => {
                let results = self.work.results.as_ref()?;
                Box::new(Concavity::new(results.moment.loss, &results.run.game.arena, self.knobs.shares[0]))
            }
            FigureKind::SparseTable => {
                Box::new(SparseTable { round: self.playhead.round as usize, conceal: self.view.conceal })
            }
            FigureKind::SparseRegret => Box::new(SparseRegret(self.experiment.as_ref()?)),
        })
    }

    pub(super) fn teaching_picture(&self, size: Size, with_handles: bool) -> Picture {
        let mut picture = Picture::new(size, self.theme.paper);
        if let Some(figure) = self.teaching_figure() {
            figure.draw(&mut picture, self.theme, with_handles.then_some(self.knobs.selected));
        }
        picture
    }

    pub(super) fn advance_experiment(&mut self) -> Urgency {
        let is_done = self.view.figure != Some(FigureKind::SparseRegret)
            || self.experiment.get_or_insert_with(|| Experiment::new(Plan::LESSON)).advance();
        if is_done { Urgency::Idle } else { Urgency::Background }
    }

    /// Takes hold of the knob that is nearest across the figure, and brings it to the pointer.
    pub(super) fn press_knob(&mut self, figure: FigureKind, at: Point, is_finger: bool) {
        let frame = frame(self.camera().size);
        let distance = |knob: usize| (frame.x0 + self.knobs.shares[knob] * frame.width() - at.x).abs();
        let nearest = usize::from(figure.knobs() > 1 && distance(1) < distance(0));
        if figure.knobs() > 0 && (!is_finger || distance(nearest) <= FINGER_REACH) {
            (self.knobs.selected, self.knobs.before_drag) = (nearest, Some(self.knobs.shares[nearest]));
            self.drag_knob(at);
        }
    }

    pub(super) fn drag_knob(&mut self, at: Point) {
        let frame = frame(self.camera().size);
        if self.knobs.is_held() {
            self.knobs.put((at.x - frame.x0) / frame.width());
        }
    }

    /// `nudge` moves a knob left and right; `select-next`, or a nudge up or down, picks the other.
    pub(super) fn knob_command(&mut self, knobs: usize, name: &str, argument: &Json) -> Result<bool, Fault> {
        if knobs == 0 || self.knobs.is_held() {
            return Ok(false);
        }
        match if name == "nudge" { argument.pair(Range::ANY)?.x } else { 0.0 } {
            0.0 if knobs == 1 => return Ok(false),
            0.0 => self.knobs.selected = 1 - self.knobs.selected,
            steps => self.knobs.put(self.knobs.shares[self.knobs.selected] + steps * KEY_STEP),
        }
        Ok(true)
    }
}
