//! Links, files and tables.

use super::lab::LabHandle;
use super::{Js, from_js, to_js};
use crate::scenario::{Json, Losses, link};
use crate::table::{self, Options};
use wasm_bindgen::prelude::*;

fn table_options(options: JsValue) -> Js<Options> {
    Ok(Options::from_json(&from_js(options)?)?)
}

#[wasm_bindgen(js_name = readTable)]
pub fn read_table(text: &str, options: JsValue) -> Js<JsValue> {
    Ok(to_js(&Losses::List(table::read(text, &table_options(options)?)?.into()).to_json()))
}

/// The text of a file as a value, with an error that says where it is broken.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(text: &str) -> Js<JsValue> {
    Ok(to_js(&Json::parse(text)?))
}

#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Js<JsValue> {
    Ok(to_js(&link::unpack(fragment)?))
}

#[wasm_bindgen]
impl LabHandle {
    pub fn link(&self) -> Js<String> {
        Ok(self.0.link()?)
    }

    /// The text of a saved file.
    pub fn file(&self) -> Js<String> {
        Ok(self.0.scenario().to_file()?)
    }

    #[wasm_bindgen(js_name = briefView)]
    pub fn brief_view(&self) -> JsValue {
        to_js(&self.0.brief_view())
    }

    #[wasm_bindgen(js_name = forgetHistory)]
    pub fn forget_history(&mut self) {
        self.0.forget_history();
    }

    #[wasm_bindgen(js_name = previewTable, unchecked_return_type = "Preview")]
    pub fn preview_table(&self, text: &str, options: JsValue, fit_domain: bool) -> Js<JsValue> {
        Ok(to_js(&self.0.preview_table(text, &table_options(options)?, fit_domain)))
    }

    /// Takes a table as the losses, in one step that can be undone.
    #[wasm_bindgen(js_name = takeTable)]
    pub fn take_table(&mut self, text: &str, options: JsValue, fit_domain: bool) -> Js<()> {
        self.0.open(self.0.with_table(text, &table_options(options)?, fit_domain)?);
        Ok(())
    }
}
