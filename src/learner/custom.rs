//! A typed learner: `init` runs once, and `update` after each round leaves the next point in x.

use super::surroundings::Surroundings;
use super::*;
use crate::expr::{self, Outcome, Part, Routine};
use crate::geometry::{Landing, ORIGIN, is_finite, length};
use crate::scenario::{SEED, SeededRng};
use crate::text;
use std::cell::RefCell;
use std::rc::Rc;

pub(crate) const KIND: Method = Method {
    name: "custom",
    title: "Your own learner",
    fields: &[SEED],
    label: |_| "Your learner",
    dual_norm: |_, _| None,
    build,
};

/// The most operations in a whole run: about a minute. It also keeps seeking quick.
const MAX_WORK: f64 = 2e10;
/// The operations in an ordinary round.
const ROUND: u64 = 8;
/// Added to the seed, so that a learner cannot foresee losses that have the same one.
const OWN_STREAM: u64 = 1 << 32;

#[derive(Clone)]
struct Custom {
    shared: Rc<Shared>,
    /// The routine's record, which begins with x.
    record: Vec<f64>,
    rng: SeededRng,
    /// The most operations in a round so far; `None` before the first.
    work: Option<u64>,
    lost: Option<Stop>,
}

/// What every checkpoint has in common.
struct Shared {
    routine: Routine,
    registers: RefCell<Vec<f64>>,
    /// start, T, D and G.
    given: [f64; 5],
}

fn build(tuner: &mut Tuner) -> Built {
    let (settings, Problem { domain, start, .. }) = (tuner.settings, tuner.arena);
    let routine = Routine::new(settings.routine_texts(), settings.sliders())
        .map_err(|(_, mistake)| intern(mistake.message))?;
    let given = [start.x, start.y, tuner.rounds, tuner.diameter(), tuner.losses.gradient];
    let (mut record, mut rng) =
        (vec![start.x, start.y], SeededRng::new(settings.fixed("seed") as u64 + OWN_STREAM));
    let surroundings = Surroundings { domain, loss: None, size: tuner.diameter() };
    let outcome =
        routine.init.run(&mut routine.init.registers(), &given, &mut record, &mut rng, &surroundings);
    let registers = RefCell::new(routine.update.registers());
    let mut custom =
        Custom { shared: Rc::new(Shared { routine, registers, given }), record, rng, work: None, lost: None };
    custom.settle(&outcome, domain);
    custom.lost.map_or(Ok(Box::new(custom)), Err)
}

impl Custom {
    fn x(&self) -> Vec2 {
        Vec2::new(self.record[0], self.record[1])
    }

    /// Takes x if it is in the domain up to rounding. Otherwise the learner is lost.
    #[inline]
    fn settle(&mut self, outcome: &Outcome, domain: &Domain) {
        if outcome.is_placed && is_finite(outcome.x) {
            return;
        }
        if !is_finite(outcome.x) {
            self.lost = Some(outcome.trouble.unwrap_or_else(|| self.first_undefined()));
            return;
        }
        let admitted = domain.admit(outcome.x);
        let size = if domain.is_bounded() {
            self.shared.given[3]
        } else {
            length(outcome.x) + length(domain.center())
        };
        if length(admitted - outcome.x) <= 1e-9 * size + 16.0 * domain.resolution() {
            self.record[..2].copy_from_slice(admitted.as_slice());
        } else {
            self.lost = Some(intern(format!(
                "x = {} is outside the domain. Bring it back with proj",
                text::point(outcome.x)
            )));
        }
    }

    fn first_undefined(&self) -> Stop {
        let routine = &self.shared.routine;
        let is_undefined =
            |place: &expr::Place| place.read(&self.record).numbers().any(|number| !number.is_finite());
        let Some(line) = self.work.and_then(|_| routine.lines.iter().position(is_undefined)) else {
            return "x is not finite: something overflowed, or was divided by zero";
        };
        let typed = routine.readings[Part::Update as usize].text.lines().nth(line).unwrap_or_default();
        intern(format!("x is not finite. The trouble starts at “{}”", text::shorten(typed, 60)))
    }
}

impl Learner for Custom {
    fn point(&self) -> Vec2 {
        if self.lost.is_some() { Vec2::repeat(f64::NAN) } else { self.x() }
    }

    fn why_lost(&self) -> Stop {
        self.lost.unwrap_or(tally::OVERFLOW)
    }

    #[inline]
    fn learn(&mut self, round: &Round) -> Result<Step, Stop> {
        let (Shared { routine, registers, given }, from) = (&*self.shared, self.x());
        let (loss, g) = (round.tape.round_of(round.loss, round.t), round.gradient);
        let [start_x, start_y, rounds, diameter, largest] = *given;
        let value = if routine.reads_loss { loss.value(from) } else { 0.0 };
        let given = [start_x, start_y, rounds, diameter, largest, round.t.into(), g.x, g.y, value];
        let surroundings =
            Surroundings { domain: round.domain, loss: Some((loss, round.tape.effort())), size: diameter };
        let outcome = routine.update.run(
            &mut registers.borrow_mut(),
            &given,
            &mut self.record,
            &mut self.rng,
            &surroundings,
        );
        if outcome.work as f64 * f64::from(round.t) > MAX_WORK {
            return Err("its rounds have taken too much work. Play fewer, or use fewer argmins");
        }
        self.work = self.work.max(Some(outcome.work));
        self.settle(&outcome, round.domain);
        Ok(match outcome.projected {
            Some((free, metric)) => Step {
                rule: Rule::Jump,
                ..Step::landed(from, ORIGIN, metric, Landing { free, to: outcome.x })
            },
            None => Step::jump(from, if is_finite(outcome.x) { self.x() } else { from }),
        })
    }

    fn bounds(&self, _: &Evidence) -> Vec<Bound> {
        vec![Bound::none("nothing has been proved of a typed learner")]
    }

    fn explain(&self, played: &Played) -> Vec<Line> {
        let routine = &self.shared.routine;
        let line = |(tex, place): (&String, &expr::Place)| {
            let value = match place.read(&self.record) {
                expr::Value::Truth(truth) => {
                    return Line::with_text(Phase::Step, format!("${tex}$, which is {truth}"), &[]);
                }
                value if value.numbers().any(f64::is_nan) => {
                    return Line::with_text(Phase::Step, format!("${tex}$, which has no value"), &[]);
                }
                expr::Value::Number(number) => number.into(),
                expr::Value::Vector(vector) => vector.into(),
                expr::Value::Matrix(matrix) => matrix.into(),
            };
            Line::with_text(Phase::Step, format!(r"${tex}$ $= \square$"), &[value])
        };
        let mut lines: Vec<Line> =
            routine.readings[Part::Update as usize].tex.iter().zip(&routine.lines).map(line).collect();
        if played.step.free != played.step.to {
            let text = r"$y_{t+1} = \square$ is outside, and is projected to $x_{t+1} = \square$";
            lines.push(Line::new(Phase::Project, text, &[played.step.free.into(), played.step.to.into()]));
        }
        lines
    }

    fn round_steps(&self, terms: &ProofTerms, _: &Evidence) -> Vec<ProofStep> {
        vec![proof::convexity(terms)]
    }

    fn effort(&self, _: usize) -> u32 {
        // A search that has ended early so far may be long in the next round.
        let (unknown, least) = if self.shared.routine.update.searches() {
            (expr::MAX_WORK, 1024)
        } else {
            (self.shared.registers.borrow().len() as u64, 0)
        };
        (4 + self.work.unwrap_or(unknown) / ROUND).max(least) as u32
    }

    fn claimed_bound(&self) -> Option<f64> {
        self.work.and(self.shared.routine.claim)?.read(&self.record).numbers().next()
    }

    fn variables(&self) -> Vec<(String, expr::Value)> {
        let variables = self.shared.routine.variables.iter().filter(|_| self.work.is_some());
        variables.map(|(name, place)| (name.clone(), place.read(&self.record))).collect()
    }
}
