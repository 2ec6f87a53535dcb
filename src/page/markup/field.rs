//! One field of a form.

use super::Context;
use super::widgets::{borrowed, checkbox, fault, icon_button, menu, note, truth};
use crate::page::text_of;
use crate::panel::Control;
use crate::scenario::Json;
use crate::text;
use maud::{Markup, html};

pub fn field(cx: &Context, control: &Control) -> Markup {
    field_in(cx, control, "field", Markup::default())
}

pub fn fields(cx: &Context, controls: &[Control]) -> Markup {
    html! { @for control in controls { (field(cx, control)) } }
}

/// `place` sets it apart from the same field elsewhere on the page, and `extra` goes at the end of its row.
pub fn field_in(cx: &Context, control: &Control, place: &str, extra: Markup) -> Markup {
    let Control { path, title, kind, .. } = control;
    let (value, id) = (&control.cells[0][0], format!("{place}-{path}"));
    let verb = match *kind {
        "flag" | "choice" => "set",
        "index" => "number",
        "symmetric" => "rows",
        shape => shape,
    };
    let action = format!("{verb} {path}");
    if *kind == "flag" {
        return checkbox(&cx.prose(title), &action, value == "1");
    }
    let is_here =
        |at: &str| at.strip_prefix(&**path).is_some_and(|rest| rest.is_empty() || rest.starts_with('['));
    let message = cx.setup.fault.as_ref().filter(|(at, _)| is_here(at)).map(|(_, message)| message);
    let markup = html! {
        .field data-path=(path) {
            span.title id=(id) { (cx.prose(title)) }
            @if control.can_reset { (icon_button("reset", "Back to the default", &format!("put {path} null"), true)) }
            @if control.options.is_empty() {
                (cells(control, &id, &action, message.map(|_| cx.page.refused_cells(path))))
            } @else {
                (menu(title.split('$').next().unwrap_or_default(), &action, value, &borrowed(&control.options)))
            }
            (extra)
            @if let Some((low, high)) = control.slider {
                input type="range" aria-labelledby=(id) aria-valuetext=(value) min=(low) max=(high) step="0.05"
                    value=(text::read_number(value).map_or(low, f64::log10).max(low)) data-is="slider" data-sets=(path);
            }
            @if let Some(message) = message {
                (fault(message))
            } @else if !control.note.is_empty() {
                (note(&cx.prose(&control.note)))
            }
        }
    };
    cx.part(&id, markup)
}

/// The boxes of a number, a row or a matrix. A change in one sends them all.
/// A field at fault has `refused`, which holds its texts if they were typed.
fn cells(control: &Control, id: &str, action: &str, refused: Option<&[Json]>) -> Markup {
    let Control { cells, kind, .. } = control;
    let mut typed = refused.unwrap_or_default().iter().map(|cell| text_of(Some(cell)));
    html! {
        span class={ "cells columns-" (cells[0].len()) } data-is="cells" data-sends=(action) {
            @for (row, line) in cells.iter().enumerate() {
                @for (column, text) in line.iter().enumerate() {
                    @let text = typed.next().unwrap_or(text);
                    @let own_id = format!("{id}-{row}-{column}");
                    @let place = (*kind != "number").then(|| match *kind {
                        "row" => format!("entry {}", column + 1),
                        _ => format!("row {}, entry {}", row + 1, column + 1),
                    });
                    input type="text" autocomplete="off" spellcheck="false" id=(own_id) value=(text) aria-label=[&place]
                        aria-labelledby={ (id) @if place.is_some() { " " (own_id) } } aria-invalid=(truth(refused.is_some()))
                        data-twin=[(*kind == "symmetric").then_some(2 * column + row)];
                }
            }
        }
    }
}
