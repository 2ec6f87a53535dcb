//! A game played by hand.

use crate::panel::GameBar;
use maud::{Markup, html};

/// Whose move it is, the score, and the ways out. It takes the toolbar's place.
pub fn bar(game: &GameBar) -> Markup {
    html! {
        .game role="group" aria-label="Game" {
            div role="status" { p.turn { (game.turn) } p.score { (game.score) } }
            .row {
                span.share { @if let Some(share) = game.share { meter aria-label="Share of the bound" value=(share) {} } }
                @if game.played > 0 {
                    (order("Take back", "undo", "Take back the last move", false))
                    (order("Replay", "replay", "Watch the rounds so far", false))
                    (order("Finish", "finish-game", "Keep these rounds as a scenario, to edit or save", game.is_over))
                } @else {
                    (term("rounds", "game-rounds", game.rounds.into()))
                    @if game.side == "adversary" { (term("G", "game-cap", game.cap)) }
                }
                (order("Quit", "quit-game", "Go back to the scenario from before", false))
            }
        }
    }
}

fn order(label: &str, command: &str, title: &str, is_ready: bool) -> Markup {
    html! { button.ready[is_ready] id=(command) title=(title) data-do={ "in-game " (command) } { (label) } }
}

fn term(label: &str, command: &str, value: f64) -> Markup {
    html! {
        label {
            (label) " "
            input type="text" inputmode="decimal" value=(crate::text::exact(value)) data-do={ "declare " (command) };
        }
    }
}

/// How to move. `arrows` says how gradients are drawn.
pub fn hint(game: &GameBar, arrows: &str) -> Markup {
    html! {
        @if game.is_over {
            "Finish keeps the game as a scenario to edit or save; Undo then brings back your own."
        } @else {
            @if game.side == "adversary" {
                "Drag an arrow from its next point, or use arrow keys and Enter. " (arrows) " "
            } @else {
                "Click your point, or use arrow keys and Enter. Only then is the loss revealed. "
            }
            span.aim aria-live="polite" { @if !game.aim.is_empty() { "Your move: " (game.aim) } }
        }
    }
}
