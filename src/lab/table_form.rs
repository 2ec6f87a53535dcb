//! A table on its way in: its text, what the person has said about it, and how it is read so far.

use crate::scenario::{Fault, Json, Losses, Scenario};
use crate::table::{self, Options, Preview};

pub struct TableForm {
    pub text: String,
    /// The file that the text came from, if any.
    pub name: String,
    /// The reader's options, but for `columns`.
    pub options: Json,
    pub fits_domain: bool,
    /// `None` while there is no text.
    pub preview: Option<Preview>,
    /// The column of each role, once the person has chosen any.
    picked: Option<Vec<Option<usize>>>,
}

impl Default for TableForm {
    fn default() -> TableForm {
        let options = Json::object([("loss", "linear".into())]);
        TableForm {
            text: String::new(),
            name: String::new(),
            options,
            fits_domain: true,
            preview: None,
            picked: None,
        }
    }
}

impl TableForm {
    /// Begins afresh on a table. Of the choices made for the last one, only its kind stays.
    pub fn open(&mut self, text: String, name: String, scenario: &Scenario) -> Result<(), Fault> {
        let options = Json::object([("loss", self.options.get("loss").cloned().unwrap_or(Json::Null))]);
        *self = TableForm { text, name, options, ..TableForm::default() };
        self.read(scenario)
    }

    /// Changes `text`, `fit`, an option of the reader, or the column of the role with that index.
    pub fn set(&mut self, name: &str, value: Json, scenario: &Scenario) -> Result<(), Fault> {
        match (name, value, name.parse()) {
            ("text", Json::Text(text), _) => (self.text, self.name) = (text.into(), String::new()),
            ("fit", value, _) => self.fits_domain = value.flag()?,
            (_, Json::Number(column), Ok(role)) => self.pick(role, Some(column as usize)),
            (_, _, Ok(role)) => self.pick(role, None),
            (_, value, _) => _ = self.options.put(&[name], value),
        }
        // These give the columns and the labels other meanings.
        if matches!(name, "text" | "loss" | "delimiter" | "header") {
            self.picked = None;
            self.options.put(&["positive"], Json::Null);
        }
        self.read(scenario)
    }

    /// The column of each role.
    pub fn columns(&self) -> Vec<Option<usize>> {
        let roles = self.preview.iter().flat_map(|preview| &preview.roles);
        self.picked.clone().unwrap_or_else(|| roles.map(|role| role.column).collect())
    }

    /// A column that another role has changes places with this role's.
    fn pick(&mut self, role: usize, column: Option<usize>) {
        let mut picked = self.columns();
        let Some(&before) = picked.get(role) else { return };
        if let Some(other) = picked.iter_mut().find(|other| column.is_some() && **other == column) {
            *other = before;
        }
        picked[role] = column;
        if picked.get(2) != self.columns().get(2) {
            self.options.put(&["positive"], Json::Null);
        }
        self.picked = Some(picked);
    }

    /// Whether a role that needs a column has none, after the person began to choose them.
    fn lacks_column(&self) -> bool {
        let roles = self.preview.iter().flat_map(|preview| &preview.roles);
        roles.zip(self.picked.iter().flatten()).any(|(role, column)| column.is_none() && !role.optional)
    }

    fn reader_options(&self) -> Result<Options, Fault> {
        let mut options = self.options.clone();
        if let Some(picked) = self.picked.as_ref().filter(|_| !self.lacks_column()) {
            options.put(&["columns"], Json::list(picked.iter().flatten().map(|&column| column as f64)));
        }
        Options::from_json(&options)
    }

    fn read(&mut self, scenario: &Scenario) -> Result<(), Fault> {
        let mut preview = table::preview(&self.text, &self.reader_options()?);
        if self.lacks_column() {
            preview.error = Some("every role needs a column; choose with the option columns".into());
        } else if preview.error.is_none() && !self.fits_domain {
            preview.error =
                self.apply(scenario).err().map(|fault| format!("{}; or fit the domain", fault.message));
        }
        self.preview = (!self.text.trim().is_empty()).then_some(preview);
        Ok(())
    }

    /// The scenario with this table as its losses, each played once.
    pub fn apply(&self, scenario: &Scenario) -> Result<Scenario, Fault> {
        let (items, mut scenario) = (table::read(&self.text, &self.reader_options()?)?, scenario.clone());
        if self.fits_domain {
            (scenario.domain, scenario.start, scenario.comparator) = (table::fit_domain(&items), None, None);
        }
        (scenario.rounds, scenario.loss_scale) = (items.len() as u32, 1.0);
        scenario.losses = Losses::List(items.into());
        scenario.checked()
    }
}
