//! The search for the worst losses as the page shows it, and the reading of a long table.

use crate::support::*;
use regret_lab::Scenario;
use regret_lab::lab::Urgency;
use regret_lab::scenario::Json;

fn page_with(rounds: u32, learner: &str) -> Tab {
    let text = format!(
        r#"{{ "version": 1, "domain": {{ "type": "ellipse", "center": [0, 0], "radii": [1, 1] }}, "rounds": {rounds},
        "losses": {{ "type": "rotating" }}, "learners": [{learner}] }}"#
    );
    let mut page = page(APP);
    page.lab.open(Scenario::parse(&text).unwrap());
    page.lab.settle();
    page
}

const CONSTANT: &str = r#"{ "type": "ogd", "schedule": "constant" }"#;

/// Frames of a tenth of a second. Returns the regret after each.
fn frames(page: &mut Tab, count: usize) -> Vec<f64> {
    let frame = |_| {
        page.lab.tick(0.1);
        page.lab.settle();
        (0..4).for_each(|_| _ = page.lab.advance());
        let run = page.lab.run();
        run.at(run.game.rounds).learners[0].regret.unwrap_or(f64::NAN)
    };
    (0..count).map(frame).collect()
}

fn stop(page: &mut Tab) -> String {
    frames(page, 8);
    press(page, "stop-search");
    frames(page, 8);
    Shown::of(page).text(".finding p")
}

#[test]
fn the_regret_climbs_and_one_undo_takes_it_all_back() {
    let mut page = page_with(20, CONSTANT);
    press(&mut page, "preset box");
    press(&mut page, "preset disc");
    let before = page.lab.scenario().clone();
    assert!(press(&mut page, "find-worst") && !press(&mut page, "find-worst"));
    let mut regrets = frames(&mut page, 35);
    regrets.dedup();
    assert!(regrets.len() > 15 && regrets[0] < 2.0 && regrets[regrets.len() - 1] > 4.47, "{regrets:?}");
    let shown = Shown::of(&mut page);
    assert!(shown.has(".finding progress") && shown.text(".editor").contains("Searching…"));
    assert_eq!(shown.text(".finding .best"), "Best so far: 4.472");
    let words = stop(&mut page);
    assert!(words.contains("at least 4.472 here; the theorem allows 4.472"), "{words}");
    assert!(words.contains("stopped early") && words.contains("tuning is now fixed"), "{words}");
    let found = page.lab.scenario().clone();
    assert!(
        press(&mut page, "undo") && *page.lab.scenario() == before && !Shown::of(&mut page).has(".finding")
    );
    assert!(press(&mut page, "redo") && *page.lab.scenario() == found);
}

#[test]
fn an_edit_or_an_undo_ends_the_search() {
    for (action, steps_back) in [("add-learner ftl", 2), ("undo", 0)] {
        let mut page = page_with(20, CONSTANT);
        let before = page.lab.scenario().clone();
        press(&mut page, "find-worst");
        frames(&mut page, 8);
        press(&mut page, action);
        let edited = page.lab.scenario().clone();
        frames(&mut page, 8);
        assert!(*page.lab.scenario() == edited && page.lab.advance() == Urgency::Idle);
        assert!((0..steps_back).all(|_| press(&mut page, "undo")) && *page.lab.scenario() == before);
    }
}

#[test]
fn a_zero_gradient_points_nowhere_on_the_strip() {
    let mut page = page_with(20, CONSTANT);
    let items = r#"[{ "type": "linear", "g": [0, 0] }, { "type": "linear", "g": [1e-100, 0] }]"#;
    page.lab.set("losses", json(&format!(r#"{{ "type": "list", "items": {items} }}"#)), false);
    let shown = Shown::of(&mut page);
    let outlines: Vec<_> = shown.all(".chip path").iter().map(|path| path.attr("d")).collect();
    let arrow = shown.all("[data-do='tool arrow'] path")[0].attr("d");
    assert!(outlines[0].is_some() && outlines[0] != arrow && outlines[1] == arrow, "{outlines:?}");
}

#[test]
fn each_kind_of_finding_is_told() {
    let typed =
        |update, claim| format!(r#"{{ "type": "custom", "update": "{update}", "claim": "{claim}" }}"#);
    for (rounds, learner, action, words) in [
        (20, typed("x = proj(x - g / 4)", "0.9 sqrt(T)"), "break-claim", "A counterexample for Your learner"),
        (20, typed("x = proj(x - g / 4)", "2 t"), "break-claim", "That is no proof."),
        (20, typed("x = x - g / 10", ""), "find-worst", "is outside the domain"),
        (20, typed("x = proj(x - g / norm(g))", ""), "find-worst", "The gradient of round 1 is zero."),
        (5000, CONSTANT.into(), "find-worst", "cut to 1,000 rounds"),
    ] {
        let mut page = page_with(rounds, &learner);
        assert!(Shown::of(&mut page).has(&format!("[data-do={action}]")) && press(&mut page, action));
        let finding = stop(&mut page);
        assert!(finding.contains(words), "{finding}");
    }
}

#[test]
fn beside_the_worst_case_chart_the_scores_say_whose_losses_they_are_for() {
    let mut page = page_with(5, CONSTANT);
    page.lab.set_view(&json(r#"{ "chart": "horizon", "worst": true }"#)).unwrap();
    for (comparator, ending) in
        [("null", "on the stage’s losses"), ("[0, 1]", "pinned u, on the stage’s losses")]
    {
        page.lab.set("comparator", json(comparator), false);
        let heading = Shown::of(&mut page).text(".scores thead th");
        assert!(heading.contains(ending), "{heading}");
    }
}

#[test]
fn the_adversary_is_told_par() {
    let mut page = page_with(20, CONSTANT);
    press(&mut page, "start-game adversary");
    for (rounds, par) in [("1", "Par for round 1 is 1:"), ("2", "Par for round 2 is 1.414:")] {
        enter(&mut page, "declare game-rounds", rounds);
        assert_eq!(Shown::of(&mut page).text(".par"), "Searching for par…");
        while page.lab.advance() != Urgency::Idle {}
        assert!(Shown::of(&mut page).text(".par").starts_with(par));
    }
}

#[test]
fn a_long_table_is_read_in_slices_and_never_taken_by_halves() {
    let (mut page, rows) = (page(APP), "0.25,-0.5,a remark that takes some room\n".repeat(3000));
    let send = |page: &mut Tab, action: &str, text: &str| page.perform(action, text.into()).unwrap();
    let arrive = |page: &mut Tab| {
        page.perform(&format!("expect-table {} long.csv", 2 * rows.len()), Json::Null).unwrap();
        assert!(send(page, "table-piece", &rows));
    };
    arrive(&mut page);
    assert!(!press(&mut page, "take-table") && press(&mut page, "stop-table"));
    assert!(!send(&mut page, "table-piece", &rows) && page.lab.table.text.is_empty());
    assert!(Shown::of(&mut page).text(".reading-table").contains("Open or paste it again"));

    arrive(&mut page);
    assert!(send(&mut page, "table-menu loss", r#""quadratic""#) && send(&mut page, "table-piece", &rows));
    send(&mut page, "table-arrived", "");
    (0..20).for_each(|_| _ = page.lab.advance());
    assert!(Shown::of(&mut page).has(".bring progress") && !send(&mut page, "take-table", ""));
    press(&mut page, "stop-table");
    assert!(
        Shown::of(&mut page).text(".reading-table").contains("stopped") && !press(&mut page, "take-table")
    );

    press(&mut page, "open-table");
    assert!(Shown::of(&mut page).text(".primary").contains("6,000 rows") && press(&mut page, "take-table"));
    assert_eq!(
        page.lab.scenario().items()[5999].to_json(),
        json(r#"{"type":"quadratic","center":[0.25,-0.5]}"#)
    );
}

#[test]
fn a_long_table_that_is_refused_can_still_be_taken() {
    let mut page = page(APP);
    let with_corner = |x: f64| json(&format!(r#"{{"type":"polygon","vertices":[[0,0],[{x},0],[0,1]]}}"#));
    page.lab.set("domain", with_corner(1.0), false);
    enter(&mut page, "table-menu loss", r#""portfolio""#);
    enter(&mut page, "open-table long.csv", &*"0.9,1.1,1.05\n1.1,0.9,0.95\n".repeat(10_000));
    enter(&mut page, "table fit", Json::Flag(false));
    page.lab.set("domain", with_corner(100.0), false);
    let refusal = page.perform("take-table", Json::Null).unwrap_err();
    assert!(refusal.to_string().contains("must be finite on the domain"));
    press(&mut page, "undo");
    assert!(press(&mut page, "take-table"));
    assert_eq!(page.lab.scenario().items().len(), 20_000);
}

#[test]
fn what_is_found_is_another_piece_of_work_and_keeps_a_broken_text() {
    let mut page = page_with(20, r#"{ "type": "custom", "update": "x = proj(x - g / G)" }"#);
    let (piece, broken) = (page.lab.piece(), "x = proj(x - mu g");
    enter(&mut page, "type learners[0].update", broken);
    let typed = |page: &mut Tab| Shown::of(page).text("[data-path='learners[0].update'] textarea");
    for _ in 0..2 {
        press(&mut page, "find-worst");
        stop(&mut page);
        assert!(page.lab.piece() != piece && typed(&mut page) == broken);
        assert_eq!(page.lab.scenario().to_json().to_string().matches("# fixed").count(), 1);
    }
    while page.lab.piece() != piece {
        assert!(press(&mut page, "undo") && typed(&mut page) == broken);
    }
    assert!(page.lab.scenario().items().is_empty());
}
