//! Tables, for `readCsv`. The text comes in, and the losses go out, a piece at a time.

use super::simulation::work;
use super::{Js, from_js, to_js};
use crate::loss::Family;
use crate::scenario::{Fault, Item, Json, MAX_FILE_BYTES};
use crate::table::{self, Options, Reader};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TableReader {
    text: String,
    options: Options,
    reader: Option<Reader>,
}

#[wasm_bindgen]
impl TableReader {
    /// `length` is that of the whole text.
    #[wasm_bindgen(constructor)]
    pub fn new(length: usize, options: JsValue) -> Js<TableReader> {
        Ok(TableReader {
            options: Options::from_json(&from_js(options)?)?,
            text: table::room_for(length),
            reader: None,
        })
    }

    pub fn push(&mut self, piece: &str) {
        if self.text.len() <= MAX_FILE_BYTES {
            self.text.push_str(piece);
        }
    }

    /// Works for about so many milliseconds, once all the text is in. Returns whether it is read.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        let begin = || table::reader(std::mem::take(&mut self.text).into(), self.options.clone());
        work(self.reader.get_or_insert_with(begin), milliseconds)
    }

    pub fn progress(&self) -> f64 {
        self.reader.as_ref().map_or(0.0, Reader::progress)
    }

    #[wasm_bindgen(unchecked_return_type = "{ count: number, skipped: number, notes: string[] }")]
    pub fn report(&self) -> Js<JsValue> {
        let (items, reading) = self.outcome()?;
        Ok(to_js(&Json::object([
            ("count", (items.len() as f64).into()),
            ("skipped", (reading.skipped as f64).into()),
            ("notes", Json::list(reading.preview.notes.iter().map(String::as_str))),
        ])))
    }

    /// Three numbers a loss, for `toLoss` in `www/api.js`.
    pub fn numbers(&self, first: usize, most: usize) -> Js<Vec<f64>> {
        let numbers = |item: &Item| match item.family {
            Family::Linear { g: point } | Family::Quadratic { center: point, .. } => [point.x, point.y, 0.0],
            Family::Square { a, b }
            | Family::Absolute { a, b }
            | Family::Hinge { a, b }
            | Family::Logistic { a, b } => [a.x, a.y, b],
            Family::Portfolio { relatives } => relatives,
        };
        // Adding 0 turns −0 into 0, as writing a scenario does.
        Ok(self.outcome()?.0.iter().skip(first).take(most).flat_map(numbers).map(|x| x + 0.0).collect())
    }
}

impl TableReader {
    fn outcome(&self) -> Result<(&[Item], &table::Reading), Fault> {
        let (items, reading) = self.reader.as_ref().and_then(Reader::outcome).expect("the table is read");
        Ok((items.as_ref().map_err(Clone::clone)?, reading))
    }
}
