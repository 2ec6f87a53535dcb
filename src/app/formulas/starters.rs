//! The first texts of typed things, and built-in things as text.

use crate::app::Lab;
use crate::scenario::{Fault, Json, MAX_LEARNERS, Scenario};
use crate::text;

/// The names and titles in the menus of domains and of learners.
pub const OWN_REGION: (&str, &str) = ("region", "Typed constraints");
pub const OWN_LEARNER: (&str, &str) = ("custom", "Your own learner");

pub const FIRST_LOSS: &str = "abs(x1 - sin t) + x2^2";
pub const FIRST_CONSTRAINT: &str = "norm(x, 3) <= 1";
const FIRST_UPDATE: &str = "x = proj(x - D g / (G sqrt(t)))";

pub fn with_learner(scenario: &Scenario, learner: Json) -> Result<Scenario, Fault> {
    if scenario.learners.len() == MAX_LEARNERS {
        return Err(Fault::new("Eight is the most that can race. Remove a learner first."));
    }
    scenario
        .with("learners", Json::list(scenario.learners.iter().map(|spec| spec.to_json()).chain([learner])))
}

pub fn add_first_learner(scenario: &Scenario) -> Result<Scenario, Fault> {
    with_learner(scenario, Json::object([("type", OWN_LEARNER.0.into()), ("update", FIRST_UPDATE.into())]))
}

/// The copy races beside its original.
pub fn copy_learner(lab: &mut Lab, learner: usize) {
    let copy = lab
        .run()
        .learner_as_text(learner)
        .ok_or_else(|| Fault::new("This learner cannot be written as text."));
    lab.commit_checked(copy.and_then(|copy| with_learner(lab.scenario(), copy)));
    if lab.fault.is_none() {
        lab.view.focus = lab.scenario().learners.len() - 1;
    }
}

pub fn copy_losses(lab: &mut Lab) {
    let copy =
        lab.run().losses_as_text().ok_or_else(|| Fault::new("These losses cannot be written as a formula."));
    lab.commit_checked(copy.and_then(|copy| lab.scenario().with("losses", copy)));
}

/// Begins with the step that the learner has, to four digits if it was tuned.
pub fn type_rate(lab: &mut Lab, learner: usize) {
    let run = lab.run();
    let Some(spec) = run.scenario.learners.get(learner).filter(|spec| spec.kind.name == "ogd") else {
        return;
    };
    let tuned = run.tracks[learner].parameters.first().map_or(1.0, |step| text::rounded(step.value, 4));
    let schedule = match spec.settings.choice("schedule") {
        "sqrt" => " / sqrt(t)",
        "linear" => " / t",
        _ => "",
    };
    let rate = text::exact(spec.settings.number("step").unwrap_or(tuned)) + schedule;
    lab.commit_checked(run.scenario.with_text(&format!("learners[{learner}].rate"), &rate));
}

pub fn remove_constraint(lab: &mut Lab, index: usize) {
    let others = lab.scenario().constraints().iter().enumerate().filter(|(place, _)| *place != index);
    lab.set("domain.constraints", Json::list(others.map(|(_, text)| text.as_str())), false);
}
