//! Tables of data, read as losses.
//!
//! ```
//! use regret_lab::table::{self, Options};
//!
//! let items = table::read("day;g1;g2\n1;0,5;−1\n2;2;0,25\n", &Options::new("linear")?)?;
//! assert_eq!(items[0].to_json().to_string(), r#"{"type":"linear","g":[0.5,-1]}"#);
//! # Ok::<(), regret_lab::Fault>(())
//! ```

mod assets;
mod cell;
mod columns;
mod fit;
mod labels;
mod layout;
mod options;
mod rows;
mod values;

pub use fit::fit_domain;
pub use options::Options;

use crate::scenario::{Fault, Item};
use layout::Table;
use serde::Serialize;

const PREVIEW_ROWS: usize = 8;

/// How a table is understood, as far as reading got.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Every column's name; `column 2` for one that has none.
    pub columns: Vec<String>,
    /// The first rows of data, as written.
    pub rows: Vec<Vec<String>>,
    /// The columns that the loss needs, in the order of the `columns` option.
    pub roles: Vec<Role>,
    pub row_count: usize,
    /// The names in the label column, of which `positive` may pick one.
    pub labels: Vec<String>,
    /// What was skipped or assumed, a sentence each.
    pub notes: Vec<String>,
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Role {
    pub name: &'static str,
    /// An index into [`Preview::columns`].
    pub column: Option<usize>,
    /// Whether the loss can do without it: only a third asset.
    pub optional: bool,
}

/// One loss for each row; for prices, one for each row after the first.
pub fn read(text: &str, options: &Options) -> Result<Vec<Item>, Fault> {
    understand(text, options, &mut Preview::default())
}

/// What [`read`] makes of a table. After an error it still holds all that was understood before it.
pub fn preview(text: &str, options: &Options) -> Preview {
    let mut preview = Preview::default();
    preview.error = understand(text, options, &mut preview).err().map(|fault| fault.to_string());
    preview
}

fn understand(text: &str, options: &Options, preview: &mut Preview) -> Result<Vec<Item>, Fault> {
    let role = |(index, &name)| Role { name, column: None, optional: index >= options.least_columns() };
    preview.roles = options.roles().iter().enumerate().map(role).collect();

    let table = Table::find(text, options, &mut preview.notes)?;
    preview.columns = (0..table.names.len()).map(|column| table.title(column)).collect();
    let shown = |row: &rows::Row| {
        (0..table.names.len()).map(|column| crate::text::shorten(row.cell(column), 40)).collect()
    };
    preview.rows = table.sample.iter().take(PREVIEW_ROWS).map(shown).collect();

    let chosen = columns::choose(&table, options, &mut preview.notes);
    for (role, &column) in preview.roles.iter_mut().zip(chosen.iter().flatten()) {
        role.column = Some(column);
    }
    // A ragged row comes first, since it may be why no columns could be chosen.
    table.check_rows(chosen.as_deref().unwrap_or(&[]), &mut preview.row_count)?;
    values::read_items(&table, &chosen?, options, preview)
}
