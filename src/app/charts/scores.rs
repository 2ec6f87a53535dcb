//! Each learner's regret and bound, which is also the charts' legend.

use super::seeds::{scored_spread, wants_seeds};
use crate::app::widgets::{marked_name, truth};
use crate::app::{ChartKind, Context, Lab, Results, ViewCommand, setup};
use crate::figure::stage::opponent_color;
use crate::learner::{Bound, Phase};
use crate::run::{Player, Standing, Stopped};
use crate::text;
use maud::{Markup, html};
use serde::Serialize;

#[derive(Serialize)]
pub struct Score {
    pub regret: String,
    pub bound: String,
    /// Why the learner has stopped, or has no bound.
    pub trouble: String,
}

pub fn stop_in_words(stopped: &Stopped) -> String {
    format!("Stopped in round {}: {}.", text::count(stopped.round as usize), stopped.reason)
}

/// `None` while there is no run.
pub fn score(lab: &Lab, learner: usize) -> Option<Score> {
    let results @ Results { moment, run, .. } = lab.work.results.as_ref()?;
    if let Err(stopped) = moment.learners.get(learner)? {
        return Some(Score {
            regret: "–".into(), bound: "stopped".into(), trouble: stop_in_words(stopped)
        });
    }
    let Some(player) = scored_player(lab, results, learner) else {
        let (regret, bound) = if moment.t == 1 { ("0", "–") } else { ("…", "…") };
        return Some(Score { regret: regret.into(), bound: bound.into(), trouble: String::new() });
    };
    let bounds = player.bounds(&run.game);
    let bound = lab.view.bounds.pick(&bounds).value;
    let is_on_mean = Bound::expected(&bounds).is_some_and(|bound| bound.value.is_ok());
    Some(Score {
        regret: moment
            .comparator
            .map_or("…".into(), |(_, best)| text::number(shown_regret(player, best.loss))),
        bound: bound.map_or(if is_on_mean { "on mean" } else { "none" }.into(), text::number),
        trouble: bound.err().map(|reason| format!("No bound: {reason}.")).unwrap_or_default(),
    })
}

pub fn scores(cx: &Context) -> Markup {
    let (view, has_means) = (&cx.lab.view, wants_seeds(cx.lab));
    let spreads: Vec<_> = (0..cx.learners.len()).map(|learner| scored_spread(cx.lab, learner)).collect();
    let earlier = spreads.iter().flatten().map(|(spread, _)| spread.t).find(|&t| t < scored_round(cx.lab));
    html! {
        .scores.with-means[has_means] {
            table {
                thead {
                    tr {
                        th scope="col" {
                            "after round " (text::count(scored_round(cx.lab) as usize))
                            @if cx.lab.problem.pinned.is_some() {
                                ", against the pinned u"
                            } @else if view.chart == ChartKind::Dynamic {
                                ", against one fixed u"
                            }
                            @if view.chart == ChartKind::Horizon && cx.lab.extras.worst { ", on the stage’s losses" }
                            @if let Some(t) = earlier { "; means after " (text::count(t as usize)) }
                        }
                        th scope="col" { @if has_means { "this seed" } @else { "regret" } }
                        @if has_means { th scope="col" { "mean" } }
                        th scope="col" { "bound" }
                    }
                }
                tbody {
                    @for (index, learner) in cx.learners.iter().enumerate() {
                        @let score = score(cx.lab, index);
                        @let score = score.as_ref();
                        @let name = html! {
                            button.name aria-pressed=(truth(index == view.focus)) data-do=(ViewCommand::Focus(index)) {
                                (marked_name(learner))
                            }
                        };
                        tr.focus[index == view.focus] {
                            th scope="row" { (cx.part(&format!("scorer-{index}"), name)) }
                            td.regret { (score.map_or("", |score| &score.regret)) }
                            @if has_means { td.regret { (spreads[index].map_or("–".into(), |(spread, _)| text::number(spread.mean))) } }
                            @if let Some((_, Some(bound))) = spreads[index] {
                                td title="A bound on the mean regret" { (text::number(bound)) }
                            } @else {
                                td title=(score.map_or("", |score| &score.trouble)) { (score.map_or("", |score| &score.bound)) }
                            }
                        }
                    }
                    (opponent_row(cx.lab, has_means).unwrap_or_default())
                }
            }
            @if let Some(ending) = setup::game_ending(cx.lab) { p.note.doubt role="status" { (ending) } }
            @if let Some(doubt) = doubt(cx.lab) { p.note.doubt role="status" { (doubt) } }
        }
    }
}

/// The opponent of a game, whose regret is against its own best point.
fn opponent_row(lab: &Lab, has_means: bool) -> Option<Markup> {
    let (duel, t) = (lab.work.results.as_ref()?.run.duel()?, scored_round(lab));
    let (run, color) = (duel.opponent(), opponent_color(&lab.colors(), lab.scenario().learners.len()));
    let standing = (1..=duel.last).contains(&t).then(|| run.standing(0, t).ok()).flatten();
    let numbers = standing.map(|Standing { player, .. }| {
        let bound = lab.view.bounds.pick(&player.bounds(&run.game)).value;
        [
            text::number(shown_regret(&player, run.game.comparator(t).loss)),
            bound.map_or("none".into(), text::number),
        ]
    });
    let [regret, bound] = numbers.unwrap_or([if t == 0 { "0" } else { "–" }.into(), "–".into()]);
    Some(html! {
        tr {
            th scope="row" {
                span.name.opponent {
                    svg.swatch viewBox="-8 -8 16 16" aria-hidden="true" { circle r="5.5" fill="none" stroke=(color) stroke-width="2" {} }
                    span { "opponent: " (run.scenario.learners[0].name()) }
                }
            }
            td.regret { (regret) }
            @if has_means { td { "–" } }
            td { (bound) }
        }
    })
}

/// A learner's total loss and its regret, in the scored round.
pub fn paid_and_regret(lab: &Lab, learner: usize) -> Option<(f64, f64)> {
    let results = lab.work.results.as_ref()?;
    let ((_, best), player) = (results.moment.comparator?, scored_player(lab, results, learner)?);
    Some((player.tally.total_loss, shown_regret(player, best.loss)))
}

/// The round that the scores are for: an earlier one while the comparator is unsolved.
pub fn scored_round(lab: &Lab) -> u32 {
    let Some(Results { moment, .. }) = &lab.work.results else { return 0 };
    moment.comparator.map_or(moment.t - u32::from(lab.conceals(Phase::Loss)), |(t, _)| t)
}

/// The learner as it was in the scored round, unless it has stopped or nothing is scored yet.
fn scored_player<'a>(
    lab: &Lab,
    Results { moment, run, .. }: &'a Results,
    learner: usize,
) -> Option<&'a Player> {
    let (standing, _) = moment.learners[learner].as_ref().ok()?;
    match moment.comparator {
        None if lab.conceals(Phase::Loss) => None,
        Some((t, _)) if t < moment.t => {
            Some(&run.tracks[learner].checkpoints[run.game.marks.partition_point(|&mark| mark < t)])
        }
        _ => Some(&standing.player),
    }
}

/// What is only rounding beside the comparator's loss reads as 0.
pub fn shown_regret(player: &Player, best_loss: f64) -> f64 {
    let regret = player.regret(best_loss);
    if regret.abs() < 1e-12 * best_loss.abs() { 0.0 } else { regret }
}

/// What to say if the comparator's gap could change a digit of a regret.
fn doubt(lab: &Lab) -> Option<String> {
    let results = lab.work.results.as_ref()?;
    let (_, best) = results.moment.comparator?;
    if results.run.game.is_best_found(results.moment.t) {
        return Some(
            "A loss is not convex, so u is only the best point found. Each regret may be higher.".into(),
        );
    }
    let could_change = |regret: f64| {
        // Any gap at all could tip a regret that is 0, or halfway between two readings.
        let size = if regret == 0.0 { lab.scenario().loss_scale } else { regret.abs() };
        best.gap > 1e-9 * size && text::number(regret) != text::number(regret + best.gap)
    };
    let players = (0..results.run.tracks.len()).filter_map(|learner| scored_player(lab, results, learner));
    players.map(|player| shown_regret(player, best.loss)).any(could_change).then(|| {
        // A twentieth more, so that two digits never round it down.
        let most = text::significant(best.gap * 1.05, 2);
        format!("At these scales rounding blurs the best point, so each regret may be up to {most} higher.")
    })
}
