//! What the charts show of typed things: a learner's variables and claim, and the slider that is swept.

use super::{Action, swept_slider};
use crate::app::widgets::{borrowed, menu};
use crate::app::{ChartKind, Context, Lab, ViewCommand, charts, known_round};
use crate::scenario::{Fault, Json};
use crate::text;
use maud::{Markup, html};

const VARIABLE: &str = "variable ";

/// Those of the learner in focus.
fn variables(lab: &Lab) -> Vec<String> {
    let track = lab.work.results.as_ref().and_then(|results| results.run.tracks.get(lab.view.focus));
    let player = track.and_then(|track| track.checkpoints.get(1));
    player.iter().flat_map(|player| player.learner.variables()).map(|(name, _)| name).collect()
}

/// The variable that takes the place of the first coordinate on its chart.
pub fn charted_variable(lab: &Lab) -> Option<&'static str> {
    lab.extras.variable.filter(|wanted| variables(lab).iter().any(|name| name == wanted))
}

/// The menu of charts with a line for each variable; `None` if there are none.
pub fn chart_menu(cx: &Context) -> Option<Markup> {
    let (names, kind) = (Some(variables(cx.lab)).filter(|names| !names.is_empty())?, cx.lab.view.chart);
    let own: Vec<_> =
        names.iter().map(|name| (format!("{VARIABLE}{name}"), format!("Variable {name}"))).collect();
    let chosen = match charted_variable(cx.lab) {
        Some(name) if kind == ChartKind::Position => format!("{VARIABLE}{name}"),
        _ => charts::CHARTS[kind as usize].0.into(),
    };
    Some(menu(
        "Chart",
        cx.bind(Action::Chart),
        &chosen,
        &[&*cx.lab.lock.charts(kind, &charts::CHARTS), &borrowed(&own)].concat(),
    ))
}

pub fn choose_chart(lab: &mut Lab, name: &str) -> Result<(), Fault> {
    lab.set_view(&match name.strip_prefix(VARIABLE) {
        Some(variable) => Json::object([("chart", "position".into()), ("variable", variable.into())]),
        None => Json::object([("chart", name.into()), ("variable", Json::Flag(false))]),
    })
}

/// What the tuning chart sweeps, if there are sliders to choose from.
pub fn sweep_menu(cx: &Context) -> Markup {
    let Some(run) = cx.lab.work.results.as_ref().map(|results| &results.run) else {
        return Markup::default();
    };
    let sliders = run.scenario.sliders();
    let has_step = run.tracks.get(cx.lab.view.focus).is_some_and(|track| !track.parameters.is_empty());
    // No slider can have this name.
    let step = has_step.then(|| ("-".to_string(), "Sweep the step".to_string()));
    let own = sliders.iter().map(|slider| (slider.name.clone(), format!("Sweep the slider {}", slider.name)));
    let options: Vec<_> = step.into_iter().chain(own).collect();
    let chosen = swept_slider(cx.lab).map_or("-", |index| &sliders[index].name);
    html! {
        @if options.len() > 1 {
            .sweep { (menu("What to sweep", cx.bind(|name| ViewCommand::Choose("slider".into(), name)), chosen, &borrowed(&options))) }
        }
    }
}

/// How a learner's claim has fared, as far as that may be told.
pub fn claim_in_words(lab: &Lab, learner: usize) -> Option<String> {
    let results = lab.work.results.as_ref()?;
    let (check, is_done) = results.claim_check(learner)?;
    let played = results.run.tracks[learner].last_round(&results.run.game);
    let last = if lab.view.conceal { played.min(known_round(&lab.view, &lab.playhead)) } else { played };
    let is_undefined = || results.run.claims(learner).iter().any(|&(t, claim)| t <= last && claim.is_nan());
    Some(match check.failure.filter(|&round| round <= last) {
        Some(round) => format!("Its claim first fails in round {}.", text::count(round as usize)),
        None if !is_done => "Checking its claim…".into(),
        None if is_undefined() => "Its claim has no value in some rounds.".into(),
        None => {
            let rounds = if check.checks_every_round { "" } else { " in a sample of rounds" };
            format!(
                "Its claim holds{rounds} up to round {} of this run, which is no proof.",
                text::count(last as usize)
            )
        }
    })
}
