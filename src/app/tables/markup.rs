//! The dialog that brings in a table.

use super::Action;
use super::menus::{FirstRounds, TableMenu, TablePanel, skips_missing, table_panel};
use crate::app::widgets::{borrowed, button, checkbox, dialog, fault, menu, note, truth};
use crate::app::{Context, Effect, Rest, Word, ask};
use crate::scenario::Json;
use crate::text;
use maud::{Markup, html};

/// Of a wider table, only the columns in use are shown after so many.
const FIRST_COLUMNS: usize = 20;
/// A browser takes a frame to make 300 options, so a menu of more than these holds only its choice until it is used.
const LONGEST_MENU: usize = 100;

pub fn overlay(cx: &Context) -> Markup {
    html! { @if cx.page.tables.is_open { (dialog("bring", "Bring data", Action::Close, body(cx))) } }
}

fn body(cx: &Context) -> Markup {
    let table = table_panel(&cx.lab.table);
    let placeholder = match table.text {
        Some(_) => "Paste a table here: from a spreadsheet, pandas or R, or as CSV.",
        None => "This table is too long to edit here. One that you paste takes its place.",
    };
    let set = |key: &str| cx.bind(|value| Action::Set(key.into(), value));
    html! {
        .choices {
            (choice(cx, &table.kind))
            (button("", "Open a table…", ask(Effect::OpenTable)))
            @if table.text.is_none() { (button("", "Clear", Action::Set("text".into(), "".into()))) }
            span.note.file-name { (table.name) }
        }
        // A parser drops a text area's first line break, which must not be the table's own.
        textarea aria-label="The table" rows="3" wrap="off" spellcheck="false" autofocus data-is="table" placeholder=(placeholder)
            data-is-long[table.text.is_none()]
            data-do=(set("text").action) data-changes=[set("text").changes] { "\n" (table.text.as_deref().unwrap_or_default()) }
        (cx.part("table-meaning", choices(cx, &table.meaning)))
        (first_rows(&table))
        (progress(cx))
        (fault(&table.error))
        @if let Some(is_on) = skips_missing(&cx.lab.table) {
            (checkbox(&"Skip rows with missing values", set("skipMissing"), is_on))
        }
        @if let Some(rounds) = FirstRounds::of(&cx.lab.table) { (first_rounds(&rounds)) }
        @if !table.notes.is_empty() { (note(&table.notes)) }
        (choices(cx, &table.spelling))
        .actions {
            @if let Some(is_on) = table.standardize { (checkbox(&"Standardise features", set("standardize"), is_on)) }
            (checkbox(&"Fit the domain", set("fit"), table.fit))
            button.primary aria-disabled=(truth(table.ready.is_empty())) data-do=(Action::Take) {
                "Use " @if table.ready.is_empty() { "the rows" } @else { (table.ready) } " as losses"
            }
        }
    }
}

fn first_rows(table: &TablePanel) -> Markup {
    let is_used = |column: usize| table.columns.get(column).is_some_and(|(role, _)| !role.is_empty());
    let is_shown = |column: usize| column < FIRST_COLUMNS || is_used(column);
    let left_out = (0..table.columns.len()).filter(|&column| !is_shown(column)).count();
    html! {
        .first-rows tabindex="0" role="group" aria-label="The first rows" hidden[table.columns.is_empty()] {
            table {
                thead {
                    tr {
                        @for (column, (role, name)) in table.columns.iter().enumerate().filter(|&(i, _)| is_shown(i)) {
                            th scope="col" class=[is_used(column).then_some("used")] { small { (role) } (name) }
                        }
                        @if left_out > 0 { th scope="col" { "and " (text::count(left_out)) " more" } }
                    }
                }
                tbody {
                    @for row in &table.rows {
                        tr {
                            @for (column, cell) in row.iter().enumerate().filter(|&(i, _)| is_shown(i)) {
                                td class=[is_used(column).then_some("used")] { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn progress(cx: &Context) -> Markup {
    html! {
        @if let Some(share) = cx.lab.table.progress() {
            .row.reading-table {
                span role="status" { "Reading the table…" }
                progress aria-label="Reading the table" value=(format!("{share:.2}")) {}
                (button("", "Stop", Action::Stop))
            }
        } @else if cx.lab.table.is_stopped() {
            .row.reading-table {
                span role="status" { "Reading was stopped." }
                (button("", "Read it", Action::Open(Rest::default(), String::new())))
            }
        } @else if cx.lab.table.is_dropped() {
            .row.reading-table {
                span role="status" { "Reading was stopped before the whole table was in. Open or paste it again." }
            }
        }
    }
}

fn first_rounds(rounds: &FirstRounds) -> Markup {
    html! {
        .row.rounds-title {
            b { (rounds.caption) }
            @if rounds.can_reverse { (button("", "Reverse the order", Action::Set("reverse".into(), Json::Null))) }
        }
        .first-rows.first-rounds tabindex="0" role="group" aria-label="The first rounds" {
            table {
                thead {
                    tr {
                        th scope="col" { "Round" }
                        th scope="col" { "Row" }
                        @for (role, name) in &rounds.columns { th scope="col" { small { (role) } (name) } }
                    }
                }
                tbody {
                    @for (index, (origin, numbers)) in rounds.rows.iter().enumerate() {
                        tr { td { (index + 1) } td { (origin) } @for number in numbers { td { (number) } } }
                    }
                }
            }
        }
    }
}

fn choices(cx: &Context, menus: &[TableMenu]) -> Markup {
    html! { .choices { @for control in menus { (choice(cx, control)) } } }
}

fn choice(cx: &Context, control: &TableMenu) -> Markup {
    let (key, mut options) = (|| Word(control.name.clone()), borrowed(&control.options));
    let is_long = options.len() > LONGEST_MENU;
    if is_long && control.name != cx.lab.table.unfolded_menu {
        options.retain(|&(value, _)| value == control.value);
    }
    html! {
        label.choice.asked[control.is_asked] data-is=[is_long.then_some("long-menu")] data-sends=[is_long.then(|| Action::Unfold(key()))] {
            span.note { (control.title) }
            (menu(control.title, cx.bind(|json| Action::Choose(key(), json)), &control.value, &options))
        }
    }
}
