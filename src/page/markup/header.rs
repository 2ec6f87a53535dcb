use super::Context;
use super::icons::icon;
use super::widgets::{button, dropdown, icon_button};
use crate::figure::Theme;
use maud::{Markup, html};

pub fn header(cx: &Context) -> Markup {
    let (host, title) = (cx.host, &cx.setup.title);
    let (light, lighting) =
        if *cx.lab.theme == Theme::DARK { ("sun", "Light theme") } else { ("moon", "Dark theme") };
    let games = [
        Some(("Be the adversary: choose the losses", "start-game adversary")),
        Some(("Be the learner: choose the points", "start-game learner")),
    ];
    let files = [
        Some(("Open…", "ask open-file")),
        host.is_app.then_some(("Earlier work…", "ask list-drafts")),
        host.can_edit.then_some(("Bring data…", "open-table")),
        Some(("Save", "ask save")),
        host.has_code.then_some(("Download as one page", "ask save-page")),
        Some(("Start over from the example", "ask start-over")),
    ];
    html! {
        header {
            h1 { "Regret Lab" }
            button.lessons.inviting[cx.page.lesson.is_none()] aria-haspopup="dialog" data-do="open gallery" {
                (icon("book")) "Lessons"
            }
            p.subtitle { @if title.is_empty() { "online convex optimization, drawn live" } @else { (title) } }
            @if host.can_edit && host.can_play && host.has_stage { (dropdown("Play by hand", &games)) }
            (present_button(cx))
            (dropdown("File", &files))
            (button("", "Export", "export open"))
            @if host.is_app { (button("", "Share", "share open")) }
            (icon_button(light, lighting, "ask switch-theme", true))
            (icon_button("question", "Keys", "open keys", true))
        }
    }
}

pub fn present_button(cx: &Context) -> Markup {
    html! {
        button.present-toggle data-do="ask present" {
            (icon("screen")) span { @if cx.host.is_presenting { "Stop presenting" } @else { "Present" } }
        }
    }
}
