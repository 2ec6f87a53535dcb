use crate::support::{APP, enter, errands, page, press, start};
use regret_lab::page::{Key, Page};

fn on_stage(name: &str) -> Key<'_> {
    Key { name, is_on_stage: true, ..Key::default() }
}

fn hit(page: &mut Page, key: Key) -> bool {
    let is_taken = page.press_key(key).unwrap();
    page.lab.settle();
    is_taken
}

#[test]
fn arrows_move_the_playhead_until_a_handle_is_selected() {
    let mut page = page(APP);
    enter(&mut page, "seek", "5");
    assert!(hit(&mut page, Key { shift: true, ..on_stage("ArrowRight") }));
    assert!(hit(&mut page, on_stage("ArrowLeft")));
    assert!(!hit(&mut page, on_stage("ArrowUp")), "the host may scroll");
    assert_eq!((page.lab.playhead.round, page.lab.scenario()), (14, &start()));

    hit(&mut page, on_stage("]"));
    hit(&mut page, on_stage("ArrowLeft"));
    assert_eq!(page.lab.playhead.round, 14);
    assert_ne!(*page.lab.scenario(), start());
    assert!(hit(&mut page, Key { control: true, ..on_stage("z") }));
    assert_eq!(*page.lab.scenario(), start());
}

#[test]
fn keys_for_what_the_host_has_turned_off_are_left_to_it() {
    let keys = [" ", ".", ",", "Home", "End", "ArrowRight", "c", "]", "+"];
    for name in keys {
        let [mut full, mut bare] = [APP, "regret"].map(page);
        enter(&mut full, "seek", "5");
        assert!(hit(&mut full, on_stage(name)), "{name}");
        assert!(!hit(&mut bare, on_stage(name)), "{name}");
    }
}

#[test]
fn the_browsers_own_keys_are_not_taken() {
    let mut page = page(APP);
    for name in ["p", "s", "c", "+", "0", "ArrowLeft"] {
        assert!(!hit(&mut page, Key { control: true, ..on_stage(name) }), "{name}");
    }
    assert!(!hit(&mut page, Key { name: " ", is_on_button: true, ..Key::default() }));
}

#[test]
fn escape_puts_the_tool_down_before_it_ends_a_presentation() {
    let mut page = page(&format!("{APP} presenting"));
    press(&mut page, "select-corner 0");
    assert!(hit(&mut page, on_stage("Escape")));
    assert!(errands(&mut page).is_empty());
    assert!(hit(&mut page, on_stage("Escape")));
    assert_eq!(errands(&mut page), ["present"]);
}
