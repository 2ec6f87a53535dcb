use crate::lab::{Game, Lab, Side, name_of};
use crate::run::Run;
use crate::text;
use serde::Serialize;

/// The state of a game played by hand. Its sentences hold people's labels, and no TeX.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameBar {
    pub side: &'static str,
    pub rounds: u32,
    pub cap: f64,
    pub played: usize,
    pub is_over: bool,
    /// Whose move it is.
    pub turn: String,
    /// The move being considered.
    pub aim: String,
    pub score: String,
    /// The share of its bound that the focused learner's regret has reached.
    pub share: Option<f64>,
}

pub fn game_bar(lab: &Lab) -> Option<GameBar> {
    let (game, results) = (lab.game()?, lab.work.results.as_ref()?);
    let (terms, played, names) = (game.terms, game.moves.len(), lab.scenario().learner_names());
    let (victim, round) = (&names[lab.view.focus], format!("Round {} of {}", played + 1, terms.rounds));
    let turn = match (terms.side, lab.next_point()) {
        _ if game.is_over() => "The game is over.".into(),
        _ if !lab.is_awaiting_move() => "Looking back. Click or press Enter to play on.".into(),
        (Side::Learner, _) => format!("{round}: your move. Choose a point."),
        (Side::Adversary, Some(_)) => format!("{round}: choose a gradient against {victim}."),
        (Side::Adversary, None) => format!("{round}: {victim} has stopped."),
    };
    // Once solved, the comparator of every mark is at hand, and the last round is a mark.
    let best = results.comparators.latest(played as u32).filter(|&(t, _)| t as usize == played);
    let (score, share) = match (best, terms.side) {
        _ if played == 0 => (opening(game), None),
        (None, _) => (String::new(), None),
        (Some((_, best)), Side::Adversary) => against_bound(lab, &results.run, best.loss),
        (Some((_, best)), Side::Learner) => (standing(&results.run, best.loss, &names), None),
    };
    Some(GameBar {
        side: name_of(terms.side, &Side::NAMED),
        rounds: terms.rounds,
        cap: terms.cap,
        played,
        is_over: game.is_over(),
        turn,
        aim: match lab.next_point().filter(|_| terms.side == Side::Adversary) {
            _ if !lab.is_awaiting_move() => String::new(),
            Some(x) => format!("{} at {}", text::point(game.aim), text::point(x)),
            None => text::point(game.aim),
        },
        score,
        share,
    })
}

fn opening(game: &Game) -> String {
    match (game.terms.side, &game.benched) {
        (Side::Adversary, _) => "Push its regret up to its bound.".into(),
        (Side::Learner, None) => "The lowest regret wins.".into(),
        (Side::Learner, Some(name)) => {
            format!("The lowest regret wins. {name} sits out to make room for you.")
        }
    }
}

/// What is only rounding beside the comparator's loss reads as 0.
fn regret(run: &Run, learner: usize, best: f64) -> Option<f64> {
    let regret = run.tracks[learner].at_end()?.regret(best);
    Some(if regret.abs() < 1e-12 * best.abs() { 0.0 } else { regret })
}

fn against_bound(lab: &Lab, run: &Run, best: f64) -> (String, Option<f64>) {
    let focus = lab.view.focus;
    let (Some(player), Some(regret)) = (run.tracks[focus].at_end(), regret(run, focus, best)) else {
        return ("It has no score.".into(), None);
    };
    let so_far = format!("Its regret is {}", text::number(regret));
    match lab.view.bounds.pick(&player.bounds(&run.game)).value {
        Ok(bound) if bound > 0.0 => {
            let percent = text::number((100.0 * regret / bound).round() + 0.0);
            (format!("{so_far}: {percent}% of its bound, {}.", text::number(bound)), Some(regret / bound))
        }
        Ok(bound) => (format!("{so_far}, and its bound {}.", text::number(bound)), None),
        Err(reason) => (format!("{so_far}. No bound: {reason}."), None),
    }
}

/// The person is the last learner.
fn standing(run: &Run, best: f64, names: &[String]) -> String {
    let person = names.len() - 1;
    let Some(own) = regret(run, person, best) else { return "You have no score.".into() };
    let rivals = || (0..person).filter_map(|learner| Some((regret(run, learner, best)?, learner)));
    let place = 1 + rivals().filter(|&(other, _)| other < own - 1e-9 * own.abs()).count();
    let leader = rivals().reduce(|a, b| if b.0 < a.0 { b } else { a });
    let rival =
        leader.map(|(regret, learner)| format!(" Best rival: {}, {}.", names[learner], text::number(regret)));
    format!(
        "Your regret is {}: place {place} of {}.{}",
        text::number(own),
        names.len(),
        rival.unwrap_or_default()
    )
}
