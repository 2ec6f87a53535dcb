//! Any text is unpacked or refused, and any JSON comes back from its link.
#![no_main]

use regret_lab::scenario::{Json, link};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(json) = link::unpack(text).or_else(|_| Json::parse(text)) {
        assert_eq!(link::unpack(&link::pack(&json).unwrap()), Ok(json));
    }
});
