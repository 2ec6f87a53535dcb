//! The listed losses, to select, to type and to drag into another order.

use super::Command;
use crate::app::fields::Control;
use crate::app::widgets::{button, truth, turned_icon};
use crate::app::{Context, Lab};
use crate::editor::{Handle, list, visible_items};
use crate::geometry::{Mat2, ORIGIN, Vec2, left_of};
use crate::loss::Family;
use crate::scenario::Item;
use crate::text;
use maud::{Markup, html};
use serde::Serialize;

/// At most this many items are on the strip at once.
const WINDOW: usize = 48;

/// The list of losses.
#[derive(Serialize)]
pub struct Strip {
    /// How many items there are; 0 if the losses are generated or blank.
    pub count: usize,
    pub chips: Vec<Chip>,
    pub selected: Option<usize>,
    /// The selected item's formula and numbers.
    pub formula: &'static str,
    pub controls: Vec<Control>,
}

#[derive(Serialize)]
pub struct Chip {
    pub index: usize,
    /// The name of an icon, and by how many degrees it is turned clockwise.
    pub icon: &'static str,
    pub turn: f64,
    pub repeat: u32,
    pub description: String,
}

pub fn strip(lab: &Lab) -> Strip {
    let items = Some(lab.scenario().items()).filter(|&items| items != [list::BLANK]).unwrap_or_default();
    let selected = lab.editor.selected.and_then(Handle::item).filter(|&index| index < items.len());
    let first = selected.unwrap_or(0).saturating_sub(WINDOW / 2).min(items.len().saturating_sub(WINDOW));
    Strip {
        count: items.len(),
        chips: items.iter().enumerate().skip(first).take(WINDOW).map(chip).collect(),
        selected,
        formula: selected.map_or("", |index| formula(&items[index].family)),
        controls: selected.map(|index| item_controls(index, &items[index])).unwrap_or_default(),
    }
}

fn chip((index, item): (usize, &Item)) -> Chip {
    let (icon, heading) = match item.family {
        Family::Linear { g } => ("arrow", g),
        Family::Square { a, .. } | Family::Absolute { a, .. } => ("line", left_of(a)),
        Family::Quadratic { .. } => ("target", Vec2::x()),
        Family::Hinge { b, .. } | Family::Logistic { b, .. } => {
            (if b > 0.0 { "plus" } else { "minus" }, Vec2::x())
        }
        Family::Portfolio { .. } => ("market", Vec2::x()),
    };
    let icon = if heading == ORIGIN { "dot" } else { icon };
    let times = if item.repeat > 1 { format!(" ×{}", item.repeat) } else { String::new() };
    let description = format!("Loss {}{times}: {}", index + 1, loss_in_words(&item.family));
    Chip { index, icon, turn: -heading.y.atan2(heading.x).to_degrees(), repeat: item.repeat, description }
}

pub fn loss_in_words(family: &Family) -> String {
    let with = |name: &str, a, b| format!("{name}, a = {}, b = {}", text::point(a), text::number(b));
    match *family {
        Family::Linear { g } => format!("linear, gradient {}", text::point(g)),
        Family::Quadratic { center, .. } => format!("quadratic, centre {}", text::point(center)),
        Family::Square { a, b } => with("square", a, b),
        Family::Absolute { a, b } => with("absolute", a, b),
        Family::Hinge { a, b } => with("hinge", a, b),
        Family::Logistic { a, b } => with("logistic", a, b),
        Family::Portfolio { relatives } => {
            format!("portfolio, relatives {}", relatives.map(text::number).join(", "))
        }
    }
}

fn formula(family: &Family) -> &'static str {
    match family {
        Family::Linear { .. } => r"$g\cdot x$",
        Family::Quadratic { .. } => r"$\frac12(x-c)^\top A(x-c)$",
        Family::Square { .. } => r"$(a\cdot x - b)^2$",
        Family::Absolute { .. } => r"$\lvert a\cdot x - b\rvert$",
        Family::Hinge { .. } => r"$\max(0, 1 - b\,a\cdot x)$",
        Family::Logistic { .. } => r"$\ln(1 + e^{-b\,a\cdot x})$",
        Family::Portfolio { .. } => r"$-\ln(r_1p + r_2q + r_3(1 - p - q))$, $x = (p, q)$",
    }
}

fn item_controls(index: usize, item: &Item) -> Vec<Control> {
    let path = |key: &str| format!("losses.items[{index}].{key}");
    let mut controls = match item.family {
        Family::Linear { g } => vec![Control::point(path("g"), r"gradient $g$", g)],
        Family::Quadratic { center, curvature: [a11, a12, a22] } => vec![
            Control::point(path("center"), r"centre $c$", center),
            Control::matrix(path("curvature"), r"curvature $A$", Mat2::new(a11, a12, a12, a22)),
        ],
        Family::Square { a, b } | Family::Absolute { a, b } => {
            vec![Control::point(path("a"), r"features $a$", a), Control::number(path("b"), r"target $b$", b)]
        }
        Family::Hinge { a, b } | Family::Logistic { a, b } => {
            let label =
                Control::choice(path("b"), r"label $b$", &text::exact(b), &[("1", "+1"), ("-1", "−1")]);
            vec![Control::point(path("a"), r"features $a$", a), Control { kind: "index", ..label }]
        }
        Family::Portfolio { relatives } => {
            vec![Control::new(path("relatives"), r"relatives $r$", "row", &[&relatives])]
        }
    };
    controls.push(Control::number(path("repeat"), "repeat", f64::from(item.repeat)));
    controls
}

pub fn loss_strip(cx: &Context) -> Markup {
    let (strip, playing) = (strip(cx.lab), playing_item(cx.lab));
    let Some(first) = strip.chips.first().map(|chip| chip.index) else { return Markup::default() };
    let (after, select) = (first + strip.chips.len(), Command::SelectLoss);
    html! {
        .strip role="group" aria-label="The sequence of losses" {
            span.caption { "Sequence" }
            @if first > 0 { (button("chip", "earlier…", select(first - 1))) }
            @for chip in &strip.chips {
                @let markup = html! {
                    button.chip.playing[playing == Some(chip.index)] title=(chip.description)
                        aria-label=(chip.description) aria-pressed=(truth(strip.selected == Some(chip.index)))
                        draggable="true" data-is="chip" data-index=(chip.index) data-do=(select(chip.index))
                    {
                        small { (chip.index + 1) }
                        (turned_icon(chip.icon, chip.turn))
                        @if chip.repeat > 1 { small { " ×" (chip.repeat) } }
                    }
                };
                (cx.part(&format!("chip-{}", chip.index), markup))
            }
            @if after < strip.count { (button("chip", "later…", select(after))) }
        }
    }
}

/// The item of the list that is being played.
pub fn playing_item(lab: &Lab) -> Option<usize> {
    list::item_at(visible_items(lab.scenario()), lab.playhead.round)
}
