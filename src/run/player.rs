use super::Game;
use crate::geometry::{Domain, Vec2, dot, is_finite};
use crate::learner::{Bound, Evidence, Learner, Played, Round, Step, Stop};
use crate::loss::{Loss, Tape};
use serde::Serialize;

const OVERFLOW: Stop = "its numbers overflowed: the run has diverged";

const UNDERFLOW: &str = "the gradients are so small that their squares are lost in rounding";

/// The first round that a learner could not play, and why.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stopped {
    pub round: u32,
    pub reason: Stop,
}

/// A learner, with its score so far.
pub struct Player {
    pub learner: Box<dyn Learner>,
    /// Rounds played.
    pub t: u32,
    pub total_loss: f64,
    /// The total of the [shifted](Loss::shifted) losses.
    shifted_loss: f64,
    /// Σ‖g‖², and its largest term, which is 0 only if every gradient was.
    squares: f64,
    largest_square: f64,
}

impl Clone for Player {
    fn clone(&self) -> Player {
        Player { learner: self.learner.duplicate(), ..*self }
    }
}

impl Player {
    pub(super) fn new(learner: Box<dyn Learner>) -> Player {
        Player { learner, t: 0, total_loss: 0.0, shifted_loss: 0.0, squares: 0.0, largest_square: 0.0 }
    }

    /// Plays the next round, and hands what happened to `watch`. After an error the player is spoilt.
    #[inline(always)]
    pub(super) fn play(
        &mut self,
        (domain, start, tape): (&Domain, Vec2, &Tape),
        loss: &Loss,
        watch: &mut Option<&mut dyn FnMut(&Played)>,
    ) -> Result<(), Stop> {
        self.t += 1;
        let x = self.learner.point();
        if !is_finite(x) {
            return Err(self.learner.why_lost());
        }
        let (value, gradient) = loss.at(x);
        self.total_loss += value;
        self.shifted_loss += loss.shifted(value, x, start);
        let square = dot(gradient, gradient);
        self.squares += square;
        if square >= self.largest_square && (gradient.x != 0.0 || gradient.y != 0.0) {
            self.largest_square = square.max(f64::MIN_POSITIVE);
        }
        if !(self.total_loss + self.shifted_loss + self.squares).is_finite() {
            return Err(OVERFLOW);
        }
        let learnt = self.learner.learn(&Round { t: self.t, domain, tape, loss, gradient });
        let step: &Step = learnt.as_ref().map_err(|reason| *reason)?;
        if !is_finite(step.free) || !is_finite(step.to) || !step.form().is_none_or(|form| form.is_finite()) {
            return Err(OVERFLOW);
        }
        if let Some(watch) = watch {
            watch(&Played { t: self.t, loss: *loss, x, value, gradient, step: *step });
        }
        Ok(())
    }

    /// Plays on until round `last` has been played.
    pub fn play_until(
        &mut self,
        game: &Game,
        last: u32,
        mut watch: Option<&mut dyn FnMut(&Played)>,
    ) -> Result<(), Stopped> {
        let mut cursor = game.tape.cursor(self.t + 1);
        let setting = (&game.arena.domain, game.arena.start, &game.tape);
        while self.t < last {
            self.play(setting, cursor.next_loss(), &mut watch)
                .map_err(|reason| Stopped { round: self.t, reason })?;
        }
        Ok(())
    }

    /// The last round of a slice of work that starts now and ends by `last`.
    pub(super) fn slice_end(&self, game: &Game, last: u32) -> u32 {
        last.min(self.t + (8192 / self.learner.effort(game.hard_entries())).max(1))
    }

    /// The regret against a comparator whose shifted total loss is `comparator_loss`.
    pub fn regret(&self, comparator_loss: f64) -> f64 {
        self.shifted_loss - comparator_loss
    }

    /// Needs one round played at least.
    pub fn evidence<'a>(&self, game: &'a Game) -> Evidence<'a> {
        Evidence {
            arena: &game.arena,
            t: f64::from(self.t),
            losses: game.totals(self.t).measures,
            squares: self.squares,
            largest: self.largest_square.sqrt(),
        }
    }

    /// Why nothing that rests on squared gradients can be trusted yet, if it cannot.
    pub(super) fn underflow(&self) -> Option<&'static str> {
        (self.largest_square > 0.0 && self.largest_square < 1e-290).then_some(UNDERFLOW)
    }

    pub fn bounds(&self, game: &Game) -> Vec<Bound> {
        let mut bounds = self.learner.bounds(&self.evidence(game));
        bounds.iter_mut().for_each(|bound| *bound = bound.unless(self.underflow()));
        bounds
    }
}
