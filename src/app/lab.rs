//! The state that every feature shares: the scenario with its history, the view, the playhead and the run.

use super::{Extras, Urgency, View, Work, board, extras, is_concealed};
use crate::app::charts::ChartCache;
use crate::app::games::{BeforeGame, Game};
use crate::app::lessons::{Aside, Lock};
use crate::app::stage::{Framing, Knobs};
use crate::app::tables::{self, TableForm};
use crate::app::timeline::Playhead;
use crate::app::{formulas, games, lessons, search, stage, symbols, welcome};
use crate::editor::{Editor, History, Piece};
use crate::figure::{Palette, Theme};
use crate::learner::{Phase, Problem, Spot};
use crate::run::Run;
use crate::scenario::{Fault, Json, Scenario};
use crate::sparse::Experiment;
use crate::viewport::Camera;
use std::cell::RefCell;
use std::rc::Rc;

/// Above this many rounds a second, play is too fast for the phases of a round.
pub const GLIDING_SPEED: f64 = 1.25;

pub struct Lab {
    pub editor: Editor,
    pub view: View,
    pub playhead: Playhead,
    pub theme: &'static Theme,
    /// The shape that the pointer is on in the proof.
    pub spot: Option<Spot>,
    /// Whether pointer and keys may edit the scenario. Panning and playing are always allowed.
    pub is_editable: bool,
    /// Why the last edit was refused.
    pub fault: Option<Fault>,
    pub work: Work,
    pub table: TableForm,
    pub(super) table_loan: Option<tables::Loan>,
    pub knobs: Knobs,
    /// It depends on no scenario, so it is measured once.
    pub(super) experiment: Option<Experiment>,
    pub(super) aside: Option<Aside>,
    pub(super) lock: Lock,
    pub(super) extras: Extras,
    pub(super) board: board::State,
    pub(super) search: search::State,
    /// What [`Lab::follow`] last returned.
    pub is_moving: bool,
    pub(super) history: History,
    pub(super) problem: Problem,
    pub(super) framing: Framing,
    pub(super) charts: RefCell<ChartCache>,
    pub(super) edits: u32,
    pub(super) game: Option<(Game, BeforeGame)>,
    pub(super) welcome: Option<welcome::Visit>,
    pub(super) pointing: Option<symbols::Pointing>,
}

impl Lab {
    pub fn new(scenario: Scenario) -> Lab {
        Lab {
            editor: Editor::default(),
            view: View::default(),
            playhead: Playhead::default(),
            theme: &Theme::LIGHT,
            spot: None,
            is_editable: true,
            fault: None,
            work: Work::new(&scenario),
            table: TableForm::default(),
            table_loan: None,
            knobs: Knobs::default(),
            experiment: None,
            is_moving: false,
            aside: None,
            lock: Lock::default(),
            extras: Extras::default(),
            board: board::State::default(),
            search: search::State::default(),
            problem: scenario.problem(),
            history: History::new(scenario),
            framing: Framing::default(),
            charts: RefCell::default(),
            edits: 0,
            game: None,
            welcome: None,
            pointing: None,
        }
    }

    pub fn scenario(&self) -> &Scenario {
        self.history.present()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn arena(&self) -> &Problem {
        &self.problem
    }

    /// Counts the changes of the scenario.
    pub fn edits(&self) -> u32 {
        self.edits
    }

    /// Replaces the scenario, as one step that can be undone, and frames it afresh.
    pub fn open(&mut self, scenario: Scenario) {
        lessons::come_back(self);
        self.editor.forget();
        self.history.seal();
        let has_others = scenario.learners != self.scenario().learners;
        self.propose(Ok(scenario));
        if has_others {
            self.history.recolor(Palette::IN_ORDER);
        }
        self.history.seal();
        self.history.turn_to(Piece::new());
        self.framing.reset();
    }

    /// Puts a value at a path of the scenario. While `is_live`, as when a slider moves, the edits make one step.
    pub fn set(&mut self, path: &str, value: Json, is_live: bool) {
        // The other fields of one type mean nothing to another.
        let edited = match path.strip_suffix(".type") {
            Some(parent) => self.scenario().with(parent, Json::object([("type", value)])),
            None => self.scenario().with(path, value),
        };
        // A lesson that asks for more rounds is asking about the last one.
        let keeps_to_end = self.aside.is_some() && self.playhead.round == self.scenario().rounds;
        self.propose(edited);
        if keeps_to_end && path == "rounds" {
            self.playhead.seek(self.scenario().rounds);
        }
        self.framing.rescale_arrows();
        if !is_live {
            self.history.seal();
        }
    }

    /// Takes an edit if it is sound. If not, the last good scenario stays, and the fault is kept to be shown.
    pub(super) fn propose(&mut self, edited: Result<Scenario, Fault>) {
        let edited =
            if self.game.is_some() { Err(Fault::new("Finish the game to edit it.")) } else { edited };
        let edited = edited.and_then(|edited| self.lock.check(self.scenario(), edited));
        self.fault = edited.as_ref().err().cloned();
        if edited.is_ok_and(|scenario| self.history.change(scenario)) {
            self.scenario_changed();
        }
    }

    pub(super) fn scenario_changed(&mut self) {
        let scenario = self.history.present();
        self.problem = scenario.problem();
        self.work.restart(scenario);
        self.view.focus = self.view.focus.min(scenario.learners.len() - 1);
        self.playhead.round = self.playhead.round.min(scenario.rounds);
        self.edits += 1;
    }

    /// Changes the parts of the view that `json` names.
    pub fn set_view(&mut self, json: &Json) -> Result<(), Fault> {
        let (mut view, mut playhead) = (self.view.clone(), self.playhead);
        view.read(&mut playhead, json, self.scenario()).map_err(|fault| fault.within("view"))?;
        let (extras, palette) = extras::read(self, json).map_err(|fault| fault.within("view"))?;
        self.extras = extras;
        self.history.recolor(palette);
        if view.figure != self.view.figure {
            stage::cancel(self);
            self.knobs = Knobs::default();
        }
        (self.view, self.playhead) = (view, playhead);
        Ok(())
    }

    /// Takes an edited scenario as one step, if it is sound.
    pub(crate) fn commit(&mut self, scenario: Scenario) {
        self.commit_checked(scenario.checked());
    }

    /// The same, for what [`Scenario::checked`] or [`Scenario::with`] has returned. To check a million losses takes most of a frame.
    pub(crate) fn commit_checked(&mut self, checked: Result<Scenario, Fault>) {
        self.history.seal();
        self.propose(checked);
        self.history.seal();
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref().map(|(game, _)| game)
    }

    /// Whether pointer and keys edit the scenario just now.
    pub fn can_edit(&self) -> bool {
        self.is_editable && self.game.is_none()
    }

    /// Whether anything on the stage may be dragged.
    pub(super) fn can_drag(&self) -> bool {
        self.can_edit() && self.lock.allows_dragging()
    }

    pub fn camera(&self) -> Camera {
        self.framing.camera
    }

    pub fn arrow_scale(&self) -> f64 {
        self.framing.arrow_scale
    }

    /// Whether a phase of the present round is still a secret.
    pub fn conceals(&self, phase: Phase) -> bool {
        is_concealed(&self.view, &self.playhead, phase)
    }

    /// The theme, with each learner in its own colour.
    pub(crate) fn colors(&self) -> Theme {
        self.theme.with_palette(self.history.palette())
    }

    /// The view with its [`Extras`].
    pub(crate) fn whole_view(&self) -> Json {
        match self.view.to_json(&self.playhead) {
            Json::Object(entries) => Json::Object(entries.into_iter().chain(extras::entries(self)).collect()),
            other => other,
        }
    }

    /// The view without what is at its default, to keep links and snippets short.
    pub fn brief_view(&self) -> Json {
        let usual = View::default().to_json(&Playhead::default());
        let Json::Object(entries) = self.whole_view() else { return usual };
        Json::Object(entries.into_iter().filter(|(key, value)| usual.get(key) != Some(value)).collect())
    }

    /// What a link to this scenario and view holds.
    pub fn linked(&self) -> Json {
        Json::object([("scenario", self.scenario().to_json()), ("view", self.brief_view())])
    }

    /// The number of the piece of work on show. Opening, bringing data and playing a game each begin another.
    pub fn piece(&self) -> u32 {
        self.history.piece().0
    }

    /// Makes the present scenario the first, with nothing to undo.
    pub fn forget_history(&mut self) {
        self.history = self.history.begun_with(self.scenario().clone());
    }

    /// The game under way, as [`games::Command::Resume`] takes it.
    pub fn saved_game(&self) -> Option<Json> {
        games::saved(self)
    }

    /// Whether its work is sure to take many frames, or begins on a long list, for which the page has much to redraw.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn has_long_work(&self) -> bool {
        let is_on_new_list = self.scenario().items().len() > 2000 && self.work.progress() == Some(0.0);
        self.scenario().rounds > 100_000
            || is_on_new_list
            || self.table_loan.is_some()
            || search::is_under_way(self)
    }

    /// Does one slice of whatever the view is waiting for, and says how pressing it was.
    pub fn advance(&mut self) -> Urgency {
        match self.advance_view() {
            Urgency::Urgent => Urgency::Urgent,
            urgency => search::advance(self).unwrap_or(urgency),
        }
    }

    /// The same, but for a search that runs beside the view.
    fn advance_view(&mut self) -> Urgency {
        if !tables::advance(self) || !board::advance(self) {
            return Urgency::Urgent;
        }
        self.work.sweep_slider(formulas::swept_slider(self));
        self.work.want_seeds(super::charts::wants_seeds(self));
        match self.work.advance(&self.view, &self.playhead, self.history.is_mid_edit()) {
            Urgency::Idle if search::advance_horizon(self) => stage::advance_experiment(self),
            Urgency::Idle => Urgency::Background,
            urgency => urgency,
        }
    }

    /// Does all that the view needs, and brings the camera to rest.
    pub fn settle(&mut self) {
        while self.advance_view() != Urgency::Idle {}
        stage::frame_scene(self, 1.0);
    }

    /// The run of the present scenario, played to its end if it is not yet.
    pub fn run(&mut self) -> Rc<Run> {
        self.work.finish_run(self.history.is_mid_edit())
    }

    /// Lets `seconds` pass for the playhead, and for the arrows of a search.
    pub fn tick(&mut self, seconds: f64) {
        search::tick(self, seconds);
        self.playhead.tick(seconds, self.view.speed, self.scenario().rounds);
    }

    /// Lets `seconds` pass for the camera. Returns whether it, the playhead or a search is still moving.
    pub fn follow(&mut self, seconds: f64) -> bool {
        let share = if self.playhead.is_calm { 1.0 } else { 1.0 - (-7.0 * seconds).exp() };
        self.is_moving = stage::frame_scene(self, share) | self.playhead.is_moving();
        self.is_moving || search::is_under_way(self)
    }

    /// Whether play is too fast for the phases of a round.
    pub fn is_gliding(&self) -> bool {
        self.playhead.is_playing && self.view.speed > GLIDING_SPEED
    }
}
