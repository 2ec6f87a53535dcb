//! Links, files and tables.

use super::lab::LabHandle;
use super::{Js, from_js, to_js};
use crate::panel;
use crate::scenario::{Json, Losses, link};
use crate::table::{self, Options};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = readTable)]
pub fn read_table(text: &str, options: JsValue) -> Js<JsValue> {
    Ok(to_js(&Losses::List(table::read(text, &Options::from_json(&from_js(options)?)?)?.into()).to_json()))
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
    /// What the page must compress for [`Self::share_panel`], unless no link can hold it.
    #[wasm_bindgen(js_name = linkText)]
    pub fn link_text(&self) -> Option<String> {
        link::to_text(&self.0.linked()).ok()
    }

    #[wasm_bindgen(js_name = sharePanel, unchecked_return_type = "SharePanel")]
    pub fn share_panel(
        &self,
        page: &str,
        script: Option<String>,
        settings: &str,
        zlib: Option<Vec<u8>>,
    ) -> JsValue {
        let link = zlib.as_deref().map(link::from_compressed);
        to_js(&panel::share_panel(&self.0, page, script.as_deref(), settings, link))
    }

    #[wasm_bindgen(js_name = pageStart)]
    pub fn page_start(&self, head: &str) -> String {
        panel::page_start(&self.0, head)
    }

    #[wasm_bindgen(js_name = fileStem)]
    pub fn file_stem(&self) -> String {
        panel::file_stem(&self.0)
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

    #[wasm_bindgen(js_name = openTable)]
    pub fn open_table(&mut self, text: String, name: String) -> Js<()> {
        Ok(self.0.open_table(text, name)?)
    }

    #[wasm_bindgen(js_name = setTable)]
    pub fn set_table(&mut self, name: &str, value: JsValue) -> Js<()> {
        Ok(self.0.set_table(name, from_js(value)?)?)
    }

    #[wasm_bindgen(js_name = tablePanel, unchecked_return_type = "TablePanel")]
    pub fn table_panel(&self) -> JsValue {
        to_js(&panel::table_panel(&self.0.table))
    }

    #[wasm_bindgen(js_name = takeTable)]
    pub fn take_table(&mut self) -> Js<()> {
        Ok(self.0.take_table()?)
    }
}
