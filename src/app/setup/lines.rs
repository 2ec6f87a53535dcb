//! The set-up in short lines, each of which opens its form when asked.

use super::{Action, present_preset, preset_titles, vertices};
use crate::app::message::arguments;
use crate::app::widgets::{icon, truth};
use crate::app::{Context, Lab, Page, formulas, name_of, named, search};
use crate::editor::Handle;
use crate::scenario::{DomainSpec, Losses};
use crate::text;
use maud::{Markup, html};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Domain,
    Losses,
    /// The one in focus.
    Learner,
}

const NAMED: [(&str, Line); 3] =
    [("domain", Line::Domain), ("losses", Line::Losses), ("learner", Line::Learner)];

arguments! {
    Line: |from| named(&from.scalar(), &NAMED), |line| name_of(*line, &NAMED).into();
}

/// A host that asks for the set-up in a figure gets it open. A selected loss shows its numbers.
pub fn is_unfolded(page: &Page, line: Line) -> bool {
    page.setup.unfolded[line as usize].unwrap_or(!page.host.is_app)
        || line == Line::Losses && page.lab.editor.selected.and_then(Handle::item).is_some()
}

pub fn set_unfolded(page: &mut Page, line: Line, is_unfolded: bool) {
    page.setup.unfolded[line as usize] = Some(is_unfolded);
    if line == Line::Losses && !is_unfolded {
        page.lab.editor.selected.take_if(|handle| handle.item().is_some());
    }
}

pub fn section(cx: &Context, line: Line, title: &str, gist: &str, form: Markup) -> Markup {
    let is_unfolded = is_unfolded(cx.page, line);
    html! {
        h2 {
            button.line aria-expanded=(truth(is_unfolded)) data-do=(Action::Fold(line)) {
                span.caption { (title) } " " span.gist { (gist) } (icon("forward"))
            }
        }
        @if !is_unfolded { (formulas::broken_mark(cx, typed_paths(cx.lab, line))) }
        .form hidden[!is_unfolded] { (form) }
    }
}

fn typed_paths(lab: &Lab, line: Line) -> Vec<String> {
    let constraints = 0..lab.scenario().constraints().len();
    match line {
        Line::Domain => constraints.map(|index| format!("domain.constraints[{index}]")).collect(),
        _ => vec!["losses.f".into()],
    }
}

pub fn domain_gist(lab: &Lab) -> String {
    let preset = preset_titles().into_iter().find(|(name, _)| *name == present_preset(lab));
    match (preset, &lab.scenario().domain, vertices(lab).len()) {
        (Some((_, title)), ..) => title.into(),
        _ if !lab.scenario().constraints().is_empty() => lab.scenario().constraints().join(", "),
        (_, DomainSpec::Polygon(_), 1) => "A point".into(),
        (_, DomainSpec::Polygon(_), 2) => "A segment".into(),
        (_, DomainSpec::Polygon(_), count) => format!("{} corners", text::count(count)),
        (_, DomainSpec::Ellipse { .. }, _) => "An ellipse".into(),
        _ => "The plane".into(),
    }
}

pub fn losses_gist(lab: &Lab) -> String {
    match (&lab.scenario().losses, lab.scenario().items().len()) {
        _ if search::is_under_way(lab) => "Searching…".into(),
        (Losses::Generated(source, _), _) => source.title.into(),
        (_, 0) => "None yet".into(),
        (_, count) => format!("A list of {}", text::count(count)),
    }
}
