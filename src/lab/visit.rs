//! Lessons are visited: the person's own work waits, with its undo history, until they come back.

use super::{Knobs, Lab, Playhead, View};
use crate::editor::{History, Tool};
use crate::scenario::Scenario;

pub(super) struct Aside {
    history: History,
    view: View,
    playhead: Playhead,
}

impl Lab {
    /// Shows a scenario with an undo history of its own.
    pub fn visit(&mut self, scenario: Scenario) {
        self.finish_game();
        self.cancel();
        let history = std::mem::replace(&mut self.history, History::new(scenario));
        self.playhead.is_playing = false;
        self.aside.get_or_insert(Aside { history, view: self.view.clone(), playhead: self.playhead });
        self.start_afresh();
    }

    /// Ends the game and the visit, if there are any.
    pub fn come_back(&mut self) {
        self.finish_game();
        let Some(Aside { history, view, mut playhead }) = self.aside.take() else { return };
        self.cancel();
        playhead.is_calm = self.playhead.is_calm;
        (self.history, self.view, self.playhead) = (history, view, playhead);
        self.start_afresh();
    }

    /// The person's own scenario, whether or not it is the one on show.
    pub fn own_scenario(&self) -> &Scenario {
        self.aside.as_ref().map_or(&self.history, |aside| &aside.history).present()
    }

    fn start_afresh(&mut self) {
        self.editor.forget();
        self.editor.choose(Tool::Move);
        (self.fault, self.spot, self.knobs) = (None, None, Knobs::default());
        self.framing.reset();
        self.scenario_changed();
    }
}
