//! The formulas and lessons that the build packs with the wasm.

use super::from_js;
use crate::page::Texts;
use crate::scenario::Json;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

thread_local! {
    static FORMULAS: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
    static PACKED_LESSONS: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
    /// Read on first use, since most pages open without a lesson.
    static LESSONS: OnceCell<Rc<[Json]>> = const { OnceCell::new() };
}

/// `formulas` holds MathML by its TeX source.
#[wasm_bindgen(js_name = useTexts)]
pub fn use_texts(formulas: JsValue, lessons: JsValue) {
    FORMULAS.set(formulas);
    PACKED_LESSONS.set(lessons);
}

pub(super) struct PackedTexts;

impl Texts for PackedTexts {
    fn formula(&self, tex: &str) -> Option<String> {
        FORMULAS.with_borrow(|formulas| js_sys::Reflect::get(formulas, &tex.into()).ok()?.as_string())
    }

    fn lessons(&self) -> Rc<[Json]> {
        let read = || match from_js(PACKED_LESSONS.take()) {
            Ok(Json::List(lessons)) => lessons.into(),
            _ => Rc::default(),
        };
        LESSONS.with(|lessons| lessons.get_or_init(read).clone())
    }
}
