//! Oversized input is refused within a cap on memory.

use super::*;
use regret_lab::scenario::{MAX_FILE_BYTES, link};
use regret_lab::table::{self, Options};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(change: isize) {
    let (now, peak) = HELD.get();
    HELD.set((now + change, peak.max(now + change)));
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[track_caller]
fn assert_refused<T>(megabytes: isize, words: &str, read: impl FnOnce() -> Result<T, regret_lab::Fault>) {
    HELD.set((0, 0));
    let message = read().err().expect("it is refused").to_string();
    assert!(message.contains(words), "{message}");
    let (_, peak) = HELD.get();
    assert!(peak < megabytes * 1_000_000, "it took {peak} bytes");
}

#[test]
fn deep_nesting() {
    for opening in ["[", r#"{"a":"#] {
        let text = opening.repeat(1_000_000);
        assert_refused(1, "nested more than 16 deep", || Scenario::parse(&text));
    }
}

#[test]
fn huge_counts() {
    let zeros = format!("[{}0]", "0,".repeat(21_000_000));
    assert_refused(850, "more than 20,000,000 values", || Scenario::parse(&zeros));
    let fields = format!("{{{}}}", repeated(r#""a":0"#, 100_000));
    assert_refused(1, "more than 1,000 fields", || Scenario::parse(&fields));
    let rounds = text_with(r#""rounds": 1e15"#);
    assert_refused(1, "rounds: must be a whole number from 1 to 1,000,000", || Scenario::parse(&rounds));
}

#[test]
fn files_past_200_mb() {
    let text = " ".repeat(MAX_FILE_BYTES + 1);
    assert_refused(1, "larger than 200 MB", || Scenario::parse(&text));
    assert_refused(1, "larger than 200 MB", || table::read(&text, &Options::new("linear")?));
}

#[test]
fn a_row_of_a_million_cells() {
    let text = "1,".repeat(1_000_000);
    let options = Options::from_json(&json(r#"{ "loss": "linear", "delimiter": "," }"#)).unwrap();
    assert_refused(1, "row 1: has more than 2,000 cells", || table::read(&text, &options));
}

#[test]
fn a_short_link_that_unpacks_to_100_mb() {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 100_000_000], 1);
    let link = link::from_compressed(&packed);
    // The buffer grows by doubling, so it may reserve twice the limit.
    assert_refused(35, "unpacks to more than 16 MB", || link::unpack(&link));
}
