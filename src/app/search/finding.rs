//! What a search has shown, and what it has not.

use crate::geometry::ORIGIN;
use crate::loss::Family;
use crate::scenario::Scenario;
use crate::search::{Options, Target, Worst};
use crate::text::{count, number, shorten};

pub fn in_words(worst: &Worst, before: &Scenario, options: Options, was_stopped: bool) -> String {
    let Options { learner, target, .. } = options;
    let name = shorten(&before.learner_names()[learner], 40);
    let broken =
        worst.claim_failure.map(|round| format!("its claim fails in round {}", count(round as usize)));
    let found = match (worst.stopped, worst.regret.map(number), broken) {
        (Some(stopped), ..) => {
            format!(
                "On these losses {name} stops in round {}: {}.",
                count(stopped.round as usize),
                stopped.reason
            )
        }
        (.., Some(broken)) if target == Target::Claim => {
            format!("A counterexample for {name}: on these losses {broken}.")
        }
        _ if target == Target::Claim => {
            format!(
                "The claim of {name} held on all the losses tried, and these came closest. That is no proof."
            )
        }
        (_, regret, broken) => {
            let (regret, mean) = (regret.unwrap_or_default(), worst.seeds > 1);
            let reached = if mean {
                format!("The mean regret of {name} over {} seeds is {regret} here", worst.seeds)
            } else {
                format!("The worst regret of {name} is at least {regret} here")
            };
            let allowed =
                worst.bound.map(|bound| format!("the theorem allows {} on these losses", number(bound)));
            let beside = allowed.or(broken).map(|words| format!("; {words}")).unwrap_or_default();
            format!("{reached}{beside}. A search proves no upper bound.")
        }
    };
    let remarks = [
        zero_before_stop(worst).map(|round| format!("The gradient of round {} is zero.", count(round))),
        was_stopped.then(|| "It was stopped early.".into()),
        Some(format!("No gradient is longer than {}.", number(worst.size))),
        (worst.scenario.rounds < before.rounds).then(|| {
            format!(
                "The run is cut to {} rounds, the most for a search.",
                count(worst.scenario.rounds as usize)
            )
        }),
        (worst.scenario.learners[learner] != before.learners[learner])
            .then(|| "Its tuning is now fixed.".into()),
    ];
    [Some(found)].into_iter().chain(remarks).flatten().collect::<Vec<_>>().join(" ")
}

/// The last round that the learner played before it stopped, if its gradient is zero: the stage has no arrow to show for it.
fn zero_before_stop(worst: &Worst) -> Option<usize> {
    let round = worst.stopped?.round as usize - 1;
    let item = worst.scenario.items().get(round.checked_sub(1)?)?;
    (item.family == Family::Linear { g: ORIGIN }).then_some(round)
}
