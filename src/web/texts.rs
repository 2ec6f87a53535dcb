//! The page's typesetter, and its lessons.

use crate::app::Texts;
use crate::scenario::Json;
use js_sys::Function;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

thread_local! {
    static TYPESET: RefCell<Option<Function>> = const { RefCell::new(None) };
    static MARKDOWN: RefCell<Option<Function>> = const { RefCell::new(None) };
    static PACKED_LESSONS: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
    /// Read on first use, since most pages open without a lesson.
    static LESSONS: OnceCell<Rc<[Json]>> = const { OnceCell::new() };
}

/// `typeset` takes any TeX and `markdown` any text, and each gives HTML that is safe to show. `lessons` is JSON text.
#[wasm_bindgen(js_name = useTexts)]
pub fn use_texts(typeset: Function, markdown: Function, lessons: JsValue) {
    MARKDOWN.set(Some(markdown));
    TYPESET.set(Some(typeset));
    PACKED_LESSONS.set(lessons);
}

fn html_from(write: &Function, text: &str) -> Option<String> {
    write.call1(&JsValue::NULL, &text.into()).ok()?.as_string()
}

pub(super) struct PackedTexts;

impl Texts for PackedTexts {
    fn formula(&self, tex: &str) -> Option<String> {
        TYPESET.with_borrow(|typeset| html_from(typeset.as_ref()?, tex))
    }

    fn markdown(&self, text: &str) -> Option<String> {
        MARKDOWN.with_borrow(|markdown| html_from(markdown.as_ref()?, text))
    }

    fn lessons(&self) -> Rc<[Json]> {
        let read = || match Json::parse(&PACKED_LESSONS.take().as_string().unwrap_or_default()) {
            Ok(Json::List(lessons)) => lessons.into(),
            _ => Rc::default(),
        };
        LESSONS.with(|lessons| lessons.get_or_init(read).clone())
    }
}
