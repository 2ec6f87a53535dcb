//! A column of two classes, as ±1.

use super::cell::{Content, any_number, content, is_among};
use super::layout::Table;
use super::rows::Row;
use super::{Options, Preview};
use crate::scenario::{Fault, Json};
use crate::text::shorten;

/// A label, such that `Yes` equals `yes` and `+1` equals `1.0`.
#[derive(PartialEq, PartialOrd)]
enum Label {
    Number(f64),
    Name(String),
}

impl Label {
    fn of(cell: &str) -> Label {
        any_number(cell).map_or_else(|| Label::Name(crate::text::folded(cell.trim())), Label::Number)
    }
}

/// The sign of each row.
pub(super) fn read(
    table: &Table,
    column: usize,
    options: &Options,
    preview: &mut Preview,
) -> Result<Vec<f64>, Fault> {
    // Each class, with the row where it first occurs.
    let mut classes: Vec<(Label, Row)> = Vec::new();
    let mut members = Vec::new();
    for row in table.rows() {
        let row = row?;
        let (cell, label) = (row.cell(column), Label::of(row.cell(column)));
        let known = classes.iter().position(|(class, _)| *class == label);
        members.push(known.unwrap_or(classes.len()));
        if known.is_some() {
            continue;
        }
        if cell.is_empty() || (content(cell) == Content::Missing && !is_among(cell, "- none")) {
            return Err(table.refuse(&row, column, "a label"));
        }
        if let [first, second] = &preview.labels[..] {
            let [first, second] = [first, second].map(|name| shorten(name, 40));
            return Err(table.refuse(
                &row,
                column,
                &format!("one of two labels, \"{first}\" or \"{second}\""),
            ));
        }
        preview.labels.push(cell.into());
        classes.push((label, row));
    }

    let positive = match (&options.positive, &classes[..]) {
        (Some(name), _) => {
            let unknown =
                || Json::from(name.as_str()).refuse(&format!("one of {}", preview.labels.join(", ")));
            let found = classes.iter().position(|(class, _)| *class == Label::of(name));
            Some(found.ok_or_else(|| unknown().within("positive"))?)
        }
        (None, [(Label::Number(1.0), _)] | [(Label::Number(1.0), _), (Label::Number(0.0 | -1.0), _)]) => {
            Some(0)
        }
        (None, [(Label::Number(0.0 | -1.0), _), (Label::Number(1.0), _)]) => Some(1),
        (None, [(Label::Number(0.0 | -1.0), _)]) => None,
        // The later name, as in R and scikit-learn: yes, true, positive and spam all are.
        (None, [(Label::Name(first), _), (Label::Name(second), _)]) => {
            Some(usize::from(first != "+" && (second == "+" || first < second)))
        }
        (None, _) => {
            let is_odd = |(class, _): &&(Label, Row)| !matches!(class, Label::Number(1.0 | -1.0));
            let (_, row) = classes.iter().rfind(is_odd).unwrap_or(&classes[0]);
            let wanted = "±1, 0 or 1, or one of two names, unless the option positive says which label is +1";
            return Err(table.refuse(row, column, wanted));
        }
    };
    let sign = |class: usize| if Some(class) == positive { 1.0 } else { -1.0 };
    for (class, (label, _)) in classes.iter().enumerate() {
        if *label != Label::Number(sign(class)) {
            let (name, sign) =
                (shorten(&preview.labels[class], 40), if sign(class) > 0.0 { "+1" } else { "−1" });
            preview.notes.push(format!("The label \"{name}\" is taken as {sign}."));
        }
    }
    Ok(members.into_iter().map(sign).collect())
}
