//! The transport, the phases of a round, and the strip of losses.

use super::Context;
use super::icons::{icon, turned_icon};
use super::widgets::{button, icon_button, switch, truth};
use crate::text;
use maud::{Markup, html};

pub const PHASES: [&str; 5] = ["play", "loss", "gradient", "step", "project"];

pub fn timeline(cx: &Context) -> Markup {
    let (playhead, rounds, host) = (cx.lab.playhead, cx.setup.rounds, cx.host);
    html! {
        section.timeline aria-label="Timeline" {
            (cx.part("transport", transport(playhead.is_playing)))
            input.scrubber type="range" aria-label="Scrub" min="1" max=(rounds) value=(playhead.round)
                data-is="scrubber" data-do="seek";
            label.round {
                "round " input type="number" min="1" max=(rounds) value=(playhead.round) data-is="round" data-do="seek";
                " / " (text::count(rounds as usize))
            }
            (speed(cx.lab.view.speed, rounds))
            .second-row {
                (cx.part("phases", phases(cx)))
                @if host.can_edit && host.has_editor && cx.now.game.is_none() { (cx.part("strip", strip(cx))) }
            }
        }
    }
}

fn transport(is_playing: bool) -> Markup {
    let (label, symbol) = if is_playing { ("Pause", "pause") } else { ("Play", "play") };
    html! {
        .transport {
            (icon_button("first", "First round", "step -1e9", true))
            (icon_button("back", "Previous round", "step -1", true))
            button.play aria-label=(label) data-do="play-or-pause" { (icon(symbol)) }
            (icon_button("forward", "Next round", "step 1", true))
            (icon_button("last", "Last round", "step 1e9", true))
        }
    }
}

fn phases(cx: &Context) -> Markup {
    html! {
        .phases role="group" aria-label="Phase of the round" {
            (icon_button("back", "Previous phase", "phase -1", true))
            @for (phase, name) in PHASES.iter().enumerate() {
                (switch(name, &format!("show-phase {phase}"), !cx.now.is_gliding && phase == cx.lab.playhead.phase()))
            }
            (icon_button("forward", "Next phase", "phase 1", true))
        }
    }
}

/// A logarithmic slider, on which the whole run can be played in half a second.
fn speed(rounds_a_second: f64, rounds: u32) -> Markup {
    let words = match text::rounded(rounds_a_second, 2) {
        _ if rounds_a_second < 0.95 => format!("{} s a round", text::rounded(1.0 / rounds_a_second, 2)),
        speed if speed < 10.0 => format!("{speed} a second"),
        speed => format!("{} a second", text::count(speed as usize)),
    };
    html! {
        label.speed {
            input type="range" aria-label="Speed" aria-valuetext=(words) min="-0.9" step="0.1"
                max=(f64::from(rounds.max(10)).log10() + 0.3) value=(rounds_a_second.log10()) data-do="speed";
            span { (words) }
        }
    }
}

/// The listed losses, to select and to drag into another order.
fn strip(cx: &Context) -> Markup {
    let strip = &cx.setup.strip;
    let Some(first) = strip.chips.first().map(|chip| chip.index) else { return Markup::default() };
    let (after, select) = (first + strip.chips.len(), |index: usize| format!("select-loss {index}"));
    html! {
        .strip role="group" aria-label="The sequence of losses" {
            span.caption { "Sequence" }
            @if first > 0 { (button("chip", "earlier…", &select(first - 1))) }
            @for chip in &strip.chips {
                @let markup = html! {
                    button.chip.playing[cx.now.item == Some(chip.index)] title=(chip.description)
                        aria-label=(chip.description) aria-pressed=(truth(strip.selected == Some(chip.index)))
                        draggable="true" data-is="chip" data-index=(chip.index) data-do=(select(chip.index))
                    {
                        small { (chip.index + 1) }
                        (turned_icon(chip.icon, chip.turn))
                        @if chip.repeat > 1 { small { "×" (chip.repeat) } }
                    }
                };
                (cx.part(&format!("chip-{}", chip.index), markup))
            }
            @if after < strip.count { (button("chip", "later…", &select(after))) }
        }
    }
}
