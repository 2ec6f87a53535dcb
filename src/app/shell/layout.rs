//! Which panels there are, and where.

use super::Action;
use super::header::{header, present_button};
use super::keys::key_list;
use crate::app::widgets::{button, dialog, icon_button};
use crate::app::{
    ChartKind, Context, Effect, Tab, ask, charts, class, details, drafts, export, formulas, lessons, methods,
    name_of, search, setup, share, stage, symbols, tables, timeline, welcome,
};
use crate::app::{authoring, giving};
use crate::figure::Theme;
use crate::figure::teaching::FigureKind;
use maud::{Markup, html};

pub fn layout(cx: &Context) -> Markup {
    let (host, notice, is_welcome) = (cx.host, cx.frame.notice, welcome::is_shown(cx.lab));
    let is_handout = giving::shows_handout(cx.page);
    html! {
        .lab.presenting[host.is_presenting].dark[*cx.lab.theme == Theme::DARK].app[host.is_app]
            .stale[cx.lab.work.progress().is_some()].searching[search::is_under_way(cx.lab)]
            .editor-open[cx.page.setup.is_open && !cx.lab.lock.is_on()] tabindex="-1" data-is="lab"
        {
            (cx.part("desk", authoring::desk(cx)))
            @if host.has_header && !is_welcome && !is_handout {
                (cx.part("header", header(cx)))
            } @else if host.is_presenting {
                (present_button(cx))
            }
            @if !notice.is_empty() {
                .notice role="alert" { p { (notice) } (icon_button("close", "Dismiss", ask(Effect::DismissNotice), true)) }
            }
            @if is_welcome {
                (welcome::screen(cx))
            } @else if is_handout {
                (cx.part("handout", giving::handout(cx)))
            } @else {
                (authoring::trial_bar(cx))
                (workbench(cx))
            }
            (symbols::meaning(cx))
            (cx.part("dialogs", overlays(cx)))
        }
    }
}

fn workbench(cx: &Context) -> Markup {
    let (host, game) = (cx.host, cx.lab.game());
    // A teaching figure has nothing to do with the other panels, and only the table has rounds.
    let figure = cx.lab.view.figure.filter(|_| host.has_stage);
    let has_rounds = matches!(figure, None | Some(FigureKind::SparseTable));
    html! {
        // A game has its own instructions.
        @if game.is_none() && (host.has_lesson || host.has_header) { (cx.part("banner", lessons::banner(cx))) }
        @if game.is_none() { (formulas::sliders_strip(cx)) }
        .panels role=[host.is_app.then_some("main")] {
            @if figure.is_none() && game.is_none() && host.has_editor && host.can_edit && !cx.lab.lock.is_on() {
                (cx.slow_part("editor", "editor", setup::panel))
            }
            @if host.has_stage { (cx.part("stage", stage::panel(cx))) }
            @if figure.is_none() && (host.has_regret || host.has_details) { (side(cx)) }
            @if host.can_play && has_rounds && game.is_none_or(|game| game.is_over()) {
                (cx.part("timeline", timeline::panel(cx)))
            }
        }
    }
}

fn side(cx: &Context) -> Markup {
    let (view, folded_to_chart) = (&cx.lab.view, lessons::folded_to_chart(cx.page));
    let tab = if view.second.is_some() { "chart" } else { name_of(view.tab, &Tab::NAMED) };
    html! {
        div class={ "side tab-" (tab) " chart-" (name_of(view.chart, &ChartKind::NAMED)) } {
            @if cx.has_appeared("side") {
                @if folded_to_chart.unwrap_or(cx.host.has_regret) { (cx.part("regret", charts::panel(cx))) }
                @if cx.host.has_details && folded_to_chart != Some(true) { (details::panel(cx)) }
                @if let Some(is_chart) = folded_to_chart {
                    @let rest = if is_chart { "Show the update, the proof and tuning" } else { "Show the chart" };
                    (button("unfold", rest, lessons::Action::ShowBothPanels))
                }
            }
        }
    }
}

/// Whatever lies over the page.
fn overlays(cx: &Context) -> Markup {
    let shell = &cx.page.shell;
    html! {
        @if shell.is_under_drag { p.drop { "Drop a scenario, a table, a lesson or hand-ins" } }
        @if shell.cannot_save {
            p.unsaved.row role="status" {
                "This browser cannot autosave your work: its storage is barred or has no room. Keep it with File › Save."
                (icon_button("close", "Dismiss", Action::DismissUnsaved, true))
            }
        }
        (lessons::overlay(cx))
        (class::overlay(cx))
        (methods::overlay(cx))
        (formulas::overlay(cx))
        (drafts::overlay(cx))
        (tables::overlay(cx))
        (export::overlay(cx))
        (share::overlay(cx))
        (giving::overlay(cx))
        @if shell.shows_keys { (dialog("keys", "Keys", Action::CloseKeys, key_list())) }
    }
}
