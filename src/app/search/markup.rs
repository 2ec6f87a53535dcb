use super::Action;
use super::hunt::{Hunt, current, is_under_way};
use crate::app::widgets::truth;
use crate::app::{Context, stage};
use crate::search::Target;
use crate::text::{number, shorten};
use maud::{Markup, html};

/// It keeps its words while the search goes on, so that a double click does not stop it.
fn starter(cx: &Context, label: &str, title: &str, action: Action) -> Markup {
    html! {
        @if cx.lab.can_edit() && cx.lab.lock.allows_drawing() {
            button.search title=(title) aria-disabled=(truth(is_under_way(cx.lab))) data-do=(action) { (label) }
        }
    }
}

pub fn find_button(cx: &Context) -> Markup {
    let title = format!("Search for the linear losses that hurt {} most", name(cx, cx.lab.view.focus));
    starter(cx, "Find the worst losses", &title, Action::Find)
}

/// For the learner in focus, which makes a claim.
pub fn break_button(cx: &Context) -> Markup {
    starter(cx, "Try to break it", "Search for linear losses on which the claim fails", Action::Break)
}

fn name(cx: &Context, learner: usize) -> String {
    shorten(&cx.lab.scenario().learner_names()[learner], 40)
}

/// Under the stage: the search under way, or what it has found.
pub fn bar(cx: &Context) -> Markup {
    let Some(hunt) = current(cx.lab) else { return Markup::default() };
    let name = name(cx, hunt.options.learner);
    html! {
        .finding role="group" aria-label="The search" {
            p role="status" {
                @match (&hunt.finding, hunt.options.target) {
                    (Some(finding), _) => (finding),
                    (None, Target::Claim) => { "Searching for losses that break the claim of " (name) "…" }
                    (None, _) => { "Searching for the losses that hurt " (name) " most…" }
                }
            }
            @if hunt.finding.is_none() {
                (best_so_far(hunt))
                progress aria-label="Searching" value=(format!("{:.2}", hunt.search.progress())) {}
                button #end-search title="Keep the best so far" data-do=(Action::Stop) { "Stop" }
            } @else if *cx.lab.scenario() != hunt.before {
                button #undo-search title="Bring back the losses from before" data-do=(stage::Command::Undo) { "Undo" }
            }
        }
    }
}

/// What Stop would keep. The scores dip while the arrows turn from one sequence to the next.
fn best_so_far(hunt: &Hunt) -> Markup {
    let is_known = |score: &f64| hunt.options.target == Target::Regret && *score > f64::MIN;
    html! {
        @if let Some(regret) = hunt.search.best().map(|(score, _)| score).filter(is_known) {
            span.best {
                // A random learner's result is measured again, on other seeds.
                "Best so far: " @if hunt.before.learners[hunt.options.learner].is_random() { "about " }
                b { (number(regret)) }
            }
        }
    }
}
