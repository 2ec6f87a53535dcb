//! The numbers that every formula knows.

use super::Action;
use crate::app::fields::{self, Control, field_in};
use crate::app::widgets::icon_button;
use crate::app::{Context, Lab, Word};
use crate::expr::Slider;
use crate::scenario::{Fault, Json, Scenario};
use crate::text;
use crate::viewport::round_step;
use maud::{Markup, html};

/// About so many notches span a slider that has no step of its own.
const NOTCHES: f64 = 300.0;

/// Its value and its track. In the set-up, `place` is `field`, and it also has its ends and a way to remove it.
pub fn slider(cx: &Context, index: usize, place: &str) -> Markup {
    let (slider, is_editable) = (&cx.lab.scenario().sliders()[index], place == "field");
    let path = |key: &str| format!("sliders[{index}].{key}");
    let number = |key: &str, title: &str, value: f64, extra: Markup| {
        field_in(cx, &Control::number(path(key), title, value), place, extra)
    };
    let end = |key: &str, title: &str, value: f64| {
        html! { @if is_editable { (number(key, &format!("{title} {}", slider.name), value, Markup::default())) } }
    };
    let remove = html! {
        @if is_editable { (icon_button("close", &format!("Remove the slider {}", slider.name), Action::RemoveSlider(index), true)) }
    };
    let changes = [fields::Action::Slide, fields::Action::LetGo]
        .map(|action| cx.bind(|value| action(Word(path("value")), value)).changes);
    html! {
        .slider {
            (number("value", &format!("slider ${}$", slider.tex()), slider.value, remove))
            .track {
                (end("min", "least", slider.min))
                input type="range" aria-label=(slider.name) min=(text::exact(slider.min)) max=(text::exact(slider.max))
                    step=(text::exact(slider.step.unwrap_or_else(|| round_step((slider.max - slider.min) / NOTCHES))))
                    value=(text::exact(slider.value)) aria-valuetext=(text::exact(slider.value))
                    data-is="slider" data-sets=(path("value")) data-changes=(changes.iter().flatten().sum::<u32>());
                (end("max", "greatest", slider.max))
            }
        }
    }
}

pub fn sliders_section(cx: &Context) -> Markup {
    let count = cx.lab.scenario().sliders().len();
    html! {
        @if count > 0 { section.sliders { h2 { "Sliders" } @for index in 0..count { (slider(cx, index, "field")) } } }
    }
}

/// For a figure in someone else's page, which has no set-up to hold them.
pub fn sliders_strip(cx: &Context) -> Markup {
    let (count, host) = (cx.lab.scenario().sliders().len(), cx.host);
    html! {
        @if count > 0 && cx.page.formulas.shows_sliders && !(host.has_editor && host.can_edit) {
            .slider-strip role="group" aria-label="Sliders" { @for index in 0..count { (slider(cx, index, "strip")) } }
        }
    }
}

/// The edit to make for a number typed at `path`. A slider's value pushes its ends out, and an end pushes its value in.
pub fn within_range(scenario: &Scenario, path: &str, value: Json) -> (String, Json) {
    let pushed = || {
        let ((index, key), &Json::Number(number)) =
            (path.strip_prefix("sliders[")?.split_once("].")?, &value)
        else {
            return None;
        };
        let old =
            scenario.sliders().get(index.parse::<usize>().ok()?).filter(|_| number.abs() < 1e15)?.clone();
        let new = match key {
            "value" => Slider { value: number, min: old.min.min(number), max: old.max.max(number), ..old },
            "min" if number < old.max => Slider { min: number, value: old.value.max(number), ..old },
            "min" => Slider { min: number, value: number, max: number + (old.max - old.min), ..old },
            "max" if number > old.min => Slider { max: number, value: old.value.min(number), ..old },
            _ => return None,
        };
        (scenario.with(path, value.clone()).is_err()).then(|| (format!("sliders[{index}]"), Json::from(&new)))
    };
    pushed().unwrap_or((path.into(), value))
}

pub fn remove(lab: &mut Lab, index: usize) {
    let others = lab.scenario().sliders().iter().enumerate().filter(|(place, _)| *place != index);
    let edited =
        lab.scenario().with("sliders", Json::list(others.map(|(_, slider)| slider))).map_err(|fault| {
            let user = match fault.path.split(['.', '[']).next() {
                Some("losses") => "the loss",
                Some("domain") => "the domain",
                _ => "a learner",
            };
            Fault::new(format!("{user} still uses it. Take it out there first"))
                .within(&format!("sliders[{index}].value"))
        });
    lab.commit_checked(edited);
}

/// The slider on the tuning chart: the one that was chosen, or else one for a learner that has no step of its own.
pub fn swept_slider(lab: &Lab) -> Option<usize> {
    let run = &lab.work.results.as_ref()?.run;
    let (sliders, settings) = (run.scenario.sliders(), &run.scenario.learners.get(lab.view.focus)?.settings);
    let chosen = sliders.iter().position(|slider| Some(&*slider.name) == lab.extras.slider);
    let is_needed = !sliders.is_empty() && run.tracks[lab.view.focus].parameters.is_empty();
    chosen.or_else(|| {
        is_needed.then(|| sliders.iter().position(|slider| settings.mentions(&slider.name)).unwrap_or(0))
    })
}
