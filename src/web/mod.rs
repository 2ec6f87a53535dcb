//! The wasm-bindgen face of the library, and the canvas painter. Nothing else touches the browser.

mod canvas;
mod easel;
mod export;
mod homework;
mod lab;
mod memory;
mod page;
mod progress;
mod saving;
mod search;
mod seeds;
mod shelf;
mod simulation;
mod table;
mod texts;
mod transfer;

use crate::scenario::{Fault, Json};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

type Js<T> = Result<T, JsValue>;

/// A panic ends in a trap, which has no message. This throws the same kind of error first, with one.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::WebAssembly::RuntimeError::new(&panic.to_string()).into())
    }));
}

/// A JavaScript `Error` whose `path` is the field at fault.
impl From<Fault> for JsValue {
    fn from(fault: Fault) -> JsValue {
        let error = js_sys::Error::new(&fault.to_string());
        let _ = js_sys::Reflect::set(&error, &"path".into(), &fault.path.into());
        error.into()
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

fn from_js(value: JsValue) -> Result<Json, Fault> {
    let explain = |error: serde_wasm_bindgen::Error| {
        Fault::new(format!(
            "this is not plain JSON data: {}",
            error.to_string().trim_start_matches("Error: ")
        ))
    };
    serde_wasm_bindgen::from_value(value).map_err(explain)
}

/// Milliseconds since it was made.
struct Stopwatch(f64);

impl Stopwatch {
    fn start() -> Stopwatch {
        Stopwatch(js_sys::Date::now())
    }

    fn elapsed(&self) -> f64 {
        js_sys::Date::now() - self.0
    }
}
