//! The source of the losses, or the selected one of a list.

use super::edit::Edit;
use super::strip::{Strip, strip};
use super::{Command, adder, matrix_game, picker};
use crate::app::fields::{Control, controls, field_list};
use crate::app::widgets::{button, icon_button, menu, note};
use crate::app::{Context, Lab, formulas, stage};
use crate::editor::list;
use crate::scenario::{CLASSIC_GAMES, ClassicGame, FORMULA, Losses, MATRIX_GAME, SOURCES};
use crate::settings::Range;
use maud::{Markup, html};

pub fn losses_form(cx: &Context) -> Markup {
    let (lab, (source, about)) = (cx.lab, present_source(cx.lab));
    let chosen = ClassicGame::of(lab.scenario()).map_or(source, |game| game.name);
    let is_listable =
        source != FORMULA.name || lab.work.results.as_ref().is_some_and(|results| results.run.is_listable());
    let mut sources = source_titles();
    sources.retain(|&(name, _)| name != "list" || is_listable);
    sources.extend(CLASSIC_GAMES.iter().map(|game| (game.name, game.title)));
    // A game of one's own is made by changing one of those.
    sources.extend((chosen == MATRIX_GAME.name).then_some((chosen, MATRIX_GAME.title)));
    sources.push((FORMULA.name, FORMULA.title));
    html! {
        .row { (menu("Source of losses", cx.bind(Edit::Source), chosen, &sources)) }
        @if source == "list" {
            @let strip = strip(lab);
            .row {
                (adder("Add a loss", cx.bind(Edit::AddLoss), &family_titles()))
                (button("", "Clear", Edit::ClearLosses))
            }
            @match (strip.selected, strip.count) {
                (Some(index), _) => (selected_loss(cx, &strip, index)),
                (None, 0) => (note(&"No losses yet: pick a tool above the stage and draw.")),
                (None, _) => (note(&"Select a loss, on the stage or the strip, to type its numbers.")),
            }
        } @else {
            @if source == FORMULA.name { (formulas::loss_box(cx)) } @else { (note(&about)) }
            (field_list(cx, &source_controls(lab)))
            @if is_listable {
                (button("", "Turn into an editable list", Edit::Source("list".into())))
            }
            (formulas::losses_copy_button(cx))
        }
    }
}

fn selected_loss(cx: &Context, strip: &Strip, index: usize) -> Markup {
    let move_to = |place: usize| Edit::MoveLoss([index, place]);
    html! {
        .card {
            .row { (picker("Loss", cx.bind(|typed| Command::PickLoss(strip.count, typed)), Some(index), strip.count)) }
            (note(&cx.prose(strip.formula)))
            (field_list(cx, &strip.controls))
            .row {
                (icon_button("back", "Move earlier", move_to(index.saturating_sub(1)), index > 0))
                (icon_button("forward", "Move later", move_to(index + 1), index + 1 < strip.count))
                (icon_button("copy", "Duplicate", Edit::DuplicateLoss(index), true))
                (button("", "Delete", stage::Command::Delete))
            }
        }
    }
}

/// Each source's name and title.
pub fn source_titles() -> Vec<(&'static str, &'static str)> {
    [("list", "Editable list")]
        .into_iter()
        .chain(SOURCES.iter().map(|source| (source.name, source.title)))
        .collect()
}

pub fn family_titles() -> Vec<(&'static str, &'static str)> {
    list::SAMPLES.iter().map(|sample| (sample.0, sample.1)).collect()
}

/// Its name, and a sentence about it.
pub fn present_source(lab: &Lab) -> (&'static str, &'static str) {
    match &lab.scenario().losses {
        Losses::List(_) => ("list", ""),
        Losses::Generated(source, _) => (source.name, source.about),
    }
}

pub fn source_controls(lab: &Lab) -> Vec<Control> {
    let Losses::Generated(_, settings) = &lab.scenario().losses else { return Vec::new() };
    let mut controls = controls("losses", settings, &[], &lab.problem);
    if let Some(text) = settings.text("f") {
        controls
            .retain(|control| text.contains(if control.path == "losses.seed" { "rand" } else { "played" }));
    }
    let named = controls.into_iter().map(|control| with_learner_names(control, lab));
    matrix_game::matrix_control(lab)
        .into_iter()
        .chain(named)
        .chain(matrix_game::opponent_controls(lab))
        .collect()
}

pub fn rounds_control(lab: &Lab) -> Control {
    Control {
        slider: Some((0.0, 6.0)),
        ..Control::number("rounds", r"rounds $T$", f64::from(lab.scenario().rounds))
    }
}

pub fn scale_control(lab: &Lab) -> Control {
    let scale = lab.scenario().loss_scale;
    Control {
        note: "Steps stay tuned for ×1. A learner whose path does not change is scale-free.".into(),
        ..Control::number("lossScale", "multiply all losses by", scale)
            .sliding(1.0, Range::POSITIVE)
            .resettable(scale != 1.0)
    }
}

/// An adversary's victim is chosen by name.
fn with_learner_names(control: Control, lab: &Lab) -> Control {
    if control.path != "losses.against" {
        return control;
    }
    let options =
        lab.scenario().learner_names().into_iter().enumerate().map(|(index, name)| (index.to_string(), name));
    Control { kind: "index", options: options.collect(), can_reset: false, ..control }
}
