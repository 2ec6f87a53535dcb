//! Which panels there are, and where.

use super::widgets::{button, icon_button};
use super::{Context, banner, charts, details, dialogs, editor, header, stage, timeline};
use crate::figure::Theme;
use crate::figure::teaching::FigureKind;
use crate::lab::{ChartKind, Tab, name_of};
use maud::{Markup, html};

pub fn page(cx: &Context) -> Markup {
    let (host, game, notice) = (cx.host, cx.now.game.as_ref(), cx.frame.notice);
    // A teaching figure has nothing to do with the other panels, and only the table has rounds.
    let figure = cx.lab.view.figure.filter(|_| host.has_stage);
    let has_rounds = matches!(figure, None | Some(FigureKind::SparseTable));
    html! {
        .lab.presenting[host.is_presenting].dark[*cx.lab.theme == Theme::DARK].app[host.is_app]
            .stale[cx.now.progress.is_some()].editor-open[cx.page.is_open("editor")] tabindex="-1" data-is="lab"
        {
            @if host.has_header {
                (cx.part("header", header::header(cx)))
            } @else if host.is_presenting {
                (header::present_button(cx))
            }
            @if !notice.is_empty() {
                .notice role="alert" { p { (notice) } (icon_button("close", "Dismiss", "ask dismiss", true)) }
            }
            // A game has its own instructions.
            @if game.is_none() && (host.has_lesson || host.has_header) { (cx.part("banner", banner::banner(cx))) }
            .panels role=[host.is_app.then_some("main")] {
                @if figure.is_none() && game.is_none() && host.has_editor && host.can_edit {
                    (cx.slow_part("editor", "editor", editor::editor))
                }
                @if host.has_stage { (cx.part("stage", stage::stage(cx))) }
                @if figure.is_none() && (host.has_regret || host.has_details) { (side(cx)) }
                @if host.can_play && has_rounds && game.is_none_or(|game| game.is_over) {
                    (cx.part("timeline", timeline::timeline(cx)))
                }
            }
            (cx.part("dialogs", dialogs::dialogs(cx)))
        }
    }
}

fn side(cx: &Context) -> Markup {
    let (view, folded_to_chart) = (&cx.lab.view, cx.page.folded_to_chart());
    let tab = if view.second.is_some() { "chart" } else { name_of(view.tab, &Tab::NAMED) };
    html! {
        div class={ "side tab-" (tab) " chart-" (name_of(view.chart, &ChartKind::NAMED)) } {
            @if cx.has_appeared("side") {
                @if folded_to_chart.unwrap_or(cx.host.has_regret) { (cx.part("regret", charts::regret_panel(cx))) }
                @if cx.host.has_details && folded_to_chart != Some(true) { (details::details(cx)) }
                @if let Some(is_chart) = folded_to_chart {
                    @let rest = if is_chart { "Show the update, the proof and tuning" } else { "Show the chart" };
                    (button("unfold", rest, "open both"))
                }
            }
        }
    }
}
