//! What a view that conceals the future may show.

use super::{ChartKind, Lab, Playhead, View};
use crate::learner::Phase;

/// The last round whose loss may be known, as far as the playhead has come.
pub(super) fn known_round(view: &View, playhead: &Playhead) -> u32 {
    playhead.round - u32::from(conceals(view, playhead, Phase::Loss))
}

fn conceals(view: &View, playhead: &Playhead, phase: Phase) -> bool {
    let is_gliding = playhead.is_playing && view.speed > super::GLIDING_SPEED;
    view.conceal && !is_gliding && playhead.phase() < phase as usize
}

impl Lab {
    /// Whether a phase of the present round is still a secret.
    pub fn conceals(&self, phase: Phase) -> bool {
        conceals(&self.view, &self.playhead, phase)
    }

    /// The last round that a chart may draw on; `Err` with a note if it may not be shown at all.
    pub(super) fn last_charted(&self, kind: ChartKind) -> Result<u32, &'static str> {
        let known = known_round(&self.view, &self.playhead);
        match kind {
            _ if !self.view.conceal => Ok(u32::MAX),
            ChartKind::Tuning | ChartKind::Horizon if known < self.scenario().rounds => {
                Err("Concealed until the last round: this chart is made of whole runs.")
            }
            ChartKind::Gap if self.conceals(Phase::Project) => {
                Err("Concealed until the round is over: the proof uses the next point.")
            }
            ChartKind::Position => Ok(self.playhead.round),
            _ => Ok(known),
        }
    }
}
