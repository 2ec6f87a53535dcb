//! A table on its way in: its text, what the person has said about it, and how it is read so far.

use super::loan::Loan;
use crate::scenario::{DomainSpec, Fault, Item, Json, Losses, Scenario};
use crate::table;
use crate::table::{Options, Preview, Reading, Remedy, Round, Snag};
use std::rc::Rc;

/// A text box is slow with more bytes, and they take more than a frame to read.
const LONGEST_SHORT: usize = 200_000;
/// The share of the work that it takes a file to arrive.
const ARRIVAL: f64 = 0.1;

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
    /// The name of the one long menu that lists all its options.
    pub(super) unfolded_menu: String,
    pub(crate) outcome: Findings,
    pub(super) stage: Stage,
}

pub(super) enum Stage {
    /// The preview is up to date.
    Read,
    /// A file of so many bytes is coming in pieces.
    Arriving(usize),
    /// A long one, of which this share is read. Meanwhile the text is on [`Loan`].
    Reading(f64),
    Stopped,
    /// It was stopped while it arrived, and there is no text.
    Dropped,
}

/// What a [`Preview`] does not tell.
#[derive(Default)]
pub struct Findings {
    /// The first rounds; none while there is an error.
    pub rounds: Vec<Round>,
    /// All of them.
    pub items: Vec<Item>,
    pub domain: Option<DomainSpec>,
    pub has_returns: bool,
    pub is_reversed: bool,
    /// What would settle the error.
    pub remedy: Option<Remedy>,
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
            unfolded_menu: String::new(),
            outcome: Findings::default(),
            stage: Stage::Read,
        }
    }
}

impl TableForm {
    /// Begins afresh on a table. Of the choices made for the last one, only its kind stays.
    pub fn open(&mut self, text: String, name: String, scenario: &Scenario) -> Result<(), Fault> {
        self.replace(text, name);
        self.read_whole(scenario)
    }

    /// The same, without reading it.
    pub(crate) fn replace(&mut self, text: String, name: String) {
        *self = TableForm { text, name, options: self.kind_alone(), ..TableForm::default() };
    }

    /// Makes ready for a file of so many bytes.
    pub(crate) fn expect(&mut self, size: usize, name: String) {
        self.replace(table::room_for(size), name);
        self.stage = Stage::Arriving(size);
    }

    pub(crate) fn is_arriving(&self) -> bool {
        matches!(self.stage, Stage::Arriving(_))
    }

    pub(crate) fn is_stopped(&self) -> bool {
        matches!(self.stage, Stage::Stopped)
    }

    pub(super) fn is_dropped(&self) -> bool {
        matches!(self.stage, Stage::Dropped)
    }

    /// The share that is done of a long table.
    pub(crate) fn progress(&self) -> Option<f64> {
        match &self.stage {
            Stage::Arriving(size) => {
                Some(ARRIVAL * (self.text.len() as f64 / (*size).max(1) as f64).min(1.0))
            }
            Stage::Reading(share) => Some(ARRIVAL + (1.0 - ARRIVAL) * share),
            Stage::Read | Stage::Stopped | Stage::Dropped => None,
        }
    }

    /// Drops a file that has not all arrived, so that half of it is never taken for the whole.
    pub(super) fn drop_arrival(&mut self) {
        if self.is_arriving() {
            self.replace(String::new(), String::new());
            self.stage = Stage::Dropped;
        }
    }

    fn kind_alone(&self) -> Json {
        Json::object([("loss", self.options.get("loss").cloned().unwrap_or(Json::Null))])
    }

    /// Changes `text`, `fit`, an option of the reader, or the column of the role with that index.
    /// `reverse` turns the order of play round.
    pub fn set(&mut self, name: &str, value: Json, scenario: &Scenario) -> Result<(), Fault> {
        self.change(name, value)?;
        self.read_whole(scenario)
    }

    /// The same, without reading it.
    pub(super) fn change(&mut self, name: &str, value: Json) -> Result<(), Fault> {
        if name == "text" {
            self.drop_arrival();
        }
        match (name, value, name.parse()) {
            ("text", Json::Text(text), _) => {
                // What was said of one table must not be taken for another, which begins differently.
                if text.lines().next() != self.text.lines().next() {
                    self.options = self.kind_alone();
                }
                (self.text, self.name) = (text.into(), String::new());
            }
            ("reverse", ..) => {
                let order = if self.outcome.is_reversed { "as-written" } else { "reversed" };
                self.options.put(&["order"], order.into());
            }
            ("fit", value, _) => self.fits_domain = value.flag()?,
            (_, Json::Number(column), Ok(role)) => self.pick(role, Some(column as usize)),
            (_, _, Ok(role)) => self.pick(role, None),
            (_, value, _) => _ = self.options.put(&[name], value),
        }
        if name == "values" {
            self.options.put(&["percent"], Json::Null);
        }
        // These give the columns and the labels other meanings.
        if matches!(name, "text" | "loss" | "delimiter" | "header") {
            self.picked = None;
            self.options.put(&["positive"], Json::Null);
        }
        Ok(())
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

    pub(super) fn reader_options(&self) -> Result<Options, Fault> {
        let mut options = self.options.clone();
        if let Some(picked) = self.picked.as_ref().filter(|_| !self.lacks_column()) {
            options.put(&["columns"], Json::list(picked.iter().flatten().map(|&column| column as f64)));
        }
        Options::from_json(&options)
    }

    /// Reads a short table. A long one is left to be read in slices.
    pub(super) fn read(&mut self, scenario: &Scenario) -> Result<(), Fault> {
        if self.text.len() <= LONGEST_SHORT {
            return self.read_whole(scenario);
        }
        self.reader_options()?;
        (self.outcome.rounds, self.outcome.items, self.stage) = (Vec::new(), Vec::new(), Stage::Reading(0.0));
        Ok(())
    }

    fn read_whole(&mut self, scenario: &Scenario) -> Result<(), Fault> {
        let options = self.reader_options()?;
        Loan::new(self, options).finish(self, scenario);
        Ok(())
    }

    pub(super) fn take_in(&mut self, result: Result<Vec<Item>, Snag>, reading: Reading, scenario: &Scenario) {
        let mut result = result.map(Rc::new);
        self.stage = Stage::Read;
        if self.lacks_column() {
            result =
                Err(Snag { fault: Fault::new("every role needs a column"), remedy: Some(Remedy::Columns) });
        } else if let Ok(items) = &result
            && !self.fits_domain
            && let Err(fault) = self.with_items(items.clone(), scenario)
        {
            result = Err(Fault::new(format!("{}; or fit the domain", fault.message)).into());
        }
        let Reading { mut preview, rounds, has_returns, is_reversed, domain, .. } = reading;
        self.outcome = match result.map(Rc::unwrap_or_clone) {
            Ok(items) => Findings { rounds, items, domain, has_returns, is_reversed, remedy: None },
            Err(Snag { fault, remedy }) => {
                preview.error =
                    Some(remedy.map_or(fault.to_string(), |remedy| format!("{fault}. {}", advice(remedy))));
                Findings { has_returns, remedy, ..Findings::default() }
            }
        };
        self.preview = (!self.text.trim().is_empty()).then_some(preview);
    }

    /// The scenario with this table as its losses, each played once.
    pub fn apply(&self, scenario: &Scenario) -> Result<Scenario, Fault> {
        let items = match &self.outcome.items {
            items if self.text.len() > LONGEST_SHORT && !items.is_empty() => items.clone(),
            _ => table::read(&self.text, &self.reader_options()?)?,
        };
        self.with_items(items.into(), scenario)
    }

    /// The same, but a long table's losses move out, since to copy them takes more than a frame. If they are refused, they stay.
    pub(super) fn hand_over(&mut self, scenario: &Scenario) -> Result<Scenario, Fault> {
        if !self.is_long() || self.outcome.items.is_empty() {
            return self.apply(scenario);
        }
        let items = Rc::new(std::mem::take(&mut self.outcome.items));
        self.with_items(items.clone(), scenario)
            .inspect_err(|_| self.outcome.items = Rc::unwrap_or_clone(items))
    }

    fn with_items(&self, items: Rc<Vec<Item>>, scenario: &Scenario) -> Result<Scenario, Fault> {
        let mut scenario = scenario.clone();
        if self.fits_domain {
            scenario.domain = self.outcome.domain.clone().unwrap_or_else(|| table::fit_domain(&items));
            (scenario.start, scenario.comparator) = (None, None);
        }
        (scenario.rounds, scenario.loss_scale) = (items.len() as u32, 1.0);
        scenario.losses = Losses::List(items);
        scenario.checked()
    }

    /// Whether the text is too long to edit, or to read again at a whim.
    pub(crate) fn is_long(&self) -> bool {
        self.progress().is_some() || self.text.len() > LONGEST_SHORT
    }
}

/// A remedy, in the words of the dialog's controls.
fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::Columns => "Choose the columns in the marked menus.",
        Remedy::Splitting => "If the table is split wrongly, choose its Delimiter or Header.",
        Remedy::Header => "Say which under Header.",
        Remedy::HeaderRow(row) => {
            return format!("If the data start below row {row}, choose that row under Header.");
        }
        Remedy::Decimal => "Choose the mark under Decimal.",
        Remedy::Values => "Say what they are under Values.",
        Remedy::Percent => "Say which under Returns.",
        Remedy::Positive => "Under Positive, choose the label that is +1; the rest are −1.",
        Remedy::Order => "Choose how the rows are played under Order.",
        Remedy::Missing => "Fill it in, or tick “Skip rows with missing values”.",
    }
    .into()
}
