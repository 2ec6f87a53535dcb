//! What is typed, slid and chosen.

use crate::support::{APP, Shown, Tab, enter, errands, json, page, press, start};
use regret_lab::page::Page;
use regret_lab::scenario::Json;

fn saved(page: &Page, pointer: &str) -> serde_json::Value {
    serde_json::to_value(page.lab.scenario().to_json()).unwrap().pointer(pointer).cloned().unwrap_or_default()
}

#[test]
fn a_box_takes_decimals_fractions_and_the_minus_sign_that_the_page_prints() {
    let mut page = page(APP);
    for (typed, value) in [("0.25", 0.25), (" 1 / 8 ", 0.125), ("−1.5e-1", -0.15), ("-3/4", -0.75)] {
        enter(&mut page, "row losses.items[0].g", Json::list([typed, "1"]));
        assert_eq!(saved(&page, "/losses/items/0/g/0"), value, "{typed}");
    }
}

#[test]
fn what_is_no_number_is_refused_beside_its_box_and_the_work_stays() {
    for typed in ["abc", "0/0", "1/0", "1e999", "1/", "-4", "2.5"] {
        let mut page = page(APP);
        enter(&mut page, "number rounds", Json::list([typed]));
        assert_eq!(*page.lab.scenario(), start(), "{typed}");
        let shown = Shown::of(&mut page);
        assert!(shown.has("[data-path=rounds] input[aria-invalid=true]"), "{typed}");
        let message = shown.text("[data-path=rounds] [role=alert]");
        assert!(message.contains("whole number") && !message.contains("NaN"), "{typed}: {message}");
    }
}

#[test]
fn refused_text_and_its_message_come_and_go_together() {
    let mut page = page(APP);
    let step = |page: &mut Tab| {
        let shown = Shown::of(page);
        let field = "[data-path='learners[0].step']";
        let text = shown.all(&format!("{field} input"))[0].attr("value").unwrap().to_owned();
        (text, shown.has(&format!("{field} [role=alert]")))
    };
    enter(&mut page, "number learners[0].step", Json::list(["0.5"]));
    enter(&mut page, "number learners[0].step", Json::list(["-3"]));
    press(&mut page, "focus 1");
    press(&mut page, "focus 0");
    assert_eq!(step(&mut page), ("-3".into(), true));
    enter(&mut page, "number rounds", Json::list(["9"]));
    assert_eq!(step(&mut page), ("0.5".into(), false));
}

#[test]
fn an_emptied_box_brings_back_the_default() {
    let mut page = page(APP);
    enter(&mut page, "number learners[0].step", Json::list(["0.3"]));
    assert_eq!(saved(&page, "/learners/0/step"), 0.3);
    enter(&mut page, "number learners[0].step", Json::list([""]));
    assert_eq!(*page.lab.scenario(), start());
}

#[test]
fn a_slider_gives_short_numbers_and_its_whole_drag_is_one_step_to_undo() {
    let mut page = page(APP);
    for (action, power, rounds) in [("slide", "0.2", 2), ("slide", "2.15", 140), ("let-go", "3.05", 1100)] {
        enter(&mut page, &format!("{action} rounds"), power);
        assert_eq!(page.lab.scenario().rounds, rounds);
    }
    enter(&mut page, "let-go learners[0].step", "-0.5");
    assert_eq!(saved(&page, "/learners/0/step"), 0.316);
    assert!(press(&mut page, "undo") && press(&mut page, "undo"));
    assert_eq!(*page.lab.scenario(), start());
}

#[test]
fn a_typed_round_is_brought_into_range() {
    let mut page = page(APP);
    for (typed, round) in [("7", 7), ("", 7), ("1e9", 30), ("-2", 1), ("11.6", 12)] {
        enter(&mut page, "seek", typed);
        assert_eq!(page.lab.playhead.round, round, "{typed}");
    }
}

#[test]
fn a_link_is_asked_for_once_for_each_state_that_is_shared() {
    let mut page = page(APP);
    press(&mut page, "share open");
    assert_eq!(errands(&mut page), ["link"]);
    page.offer_link("https://example.org/".into(), None, Some("v1.abc".into()));
    enter(&mut page, "share theme", "dark");
    assert!(errands(&mut page).is_empty());
    let snippets = Shown::of(&mut page).text("dialog.share");
    assert!(snippets.contains("#v1.abc") && snippets.contains("theme=dark"), "{snippets}");
    press(&mut page, "step 1");
    assert_eq!(errands(&mut page), ["link"]);
    press(&mut page, "close share");
    press(&mut page, "step 1");
    assert!(errands(&mut page).is_empty());
}

#[test]
fn a_clip_ends_with_the_run_and_an_export_leaves_the_page_where_it_was() {
    let mut page = page(APP);
    enter(&mut page, "seek", "28");
    enter(&mut page, "export clip", "15 5");
    let choice = page.export_choice();
    assert_eq!([choice.get("first"), choice.get("rounds")], [Some(&json("28")), Some(&json("3"))]);
    enter(&mut page, "export last", Json::Flag(true));
    assert_eq!((page.lab_to_export().playhead.round, page.lab.playhead.round), (30, 28));
}
