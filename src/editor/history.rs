use crate::scenario::{Losses, Scenario};
use std::rc::Rc;

/// Undo reaches back as far as this many different list items can be kept, about 200 MB.
const MAX_KEPT_ITEMS: usize = 3_500_000;

/// The scenario, with its past and its undone future.
pub struct History {
    past: Vec<Scenario>,
    present: Scenario,
    future: Vec<Scenario>,
    /// While a drag is under way, the future as it was before: the drag is one step, and may yet be abandoned.
    before_drag: Option<Vec<Scenario>>,
}

impl History {
    pub fn new(present: Scenario) -> History {
        History { past: Vec::new(), present, future: Vec::new(), before_drag: None }
    }

    pub fn present(&self) -> &Scenario {
        &self.present
    }

    /// Makes `scenario` the present. Until [`History::seal`], further changes belong to the same step.
    /// Returns whether anything changed.
    pub fn change(&mut self, scenario: Scenario) -> bool {
        if scenario == self.present {
            return false;
        }
        let before = std::mem::replace(&mut self.present, scenario);
        if self.before_drag.is_none() {
            self.past.push(before);
            self.before_drag = Some(std::mem::take(&mut self.future));
            self.forget_oldest();
        }
        true
    }

    pub fn seal(&mut self) {
        if self.past.last() == Some(&self.present) {
            self.abandon();
        }
        self.before_drag = None;
    }

    /// Takes back an unsealed step, as if it had never been. Returns whether there was one.
    pub fn abandon(&mut self) -> bool {
        let Some(future) = self.before_drag.take() else { return false };
        self.undo();
        self.future = future;
        true
    }

    /// Whether a step has begun and is not yet sealed.
    pub fn is_mid_edit(&self) -> bool {
        self.before_drag.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) -> bool {
        self.before_drag = None;
        Self::shift(&mut self.past, &mut self.present, &mut self.future)
    }

    pub fn redo(&mut self) -> bool {
        Self::shift(&mut self.future, &mut self.present, &mut self.past)
    }

    fn shift(from: &mut Vec<Scenario>, present: &mut Scenario, to: &mut Vec<Scenario>) -> bool {
        from.pop().map(|next| to.push(std::mem::replace(present, next))).is_some()
    }

    fn forget_oldest(&mut self) {
        let mut kept = 0;
        let oldest = self.past.windows(2).rposition(|pair| {
            kept += match (&pair[0].losses, &pair[1].losses) {
                (Losses::List(a), Losses::List(b)) if Rc::ptr_eq(a, b) => 0,
                _ => pair[0].items().len(),
            };
            kept > MAX_KEPT_ITEMS
        });
        self.past.drain(..oldest.map_or(0, |index| index + 1));
    }
}
