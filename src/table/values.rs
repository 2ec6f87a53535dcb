//! From the chosen cells to losses.

use super::cell::{Decimal, any_number, number};
use super::layout::{Table, too_many_rows};
use super::{Options, Preview, assets, labels};
use crate::geometry::vec2;
use crate::loss::Family;
use crate::scenario::{Fault, Item, MAX_COORDINATE, MAX_ITEMS};
use crate::settings::MAX_NUMBER;

pub(super) fn read_items(
    table: &Table,
    chosen: &[usize],
    options: &Options,
    preview: &mut Preview,
) -> Result<Vec<Item>, Fault> {
    let columns = if options.has_labels() { &chosen[..2] } else { chosen };
    let decimal = options.decimal.map_or_else(|| find_decimal(table, columns, &mut preview.notes), Ok)?;
    let mut rows = read_numbers(table, columns, decimal, options)?;
    if options.has_labels() {
        for (row, sign) in rows.iter_mut().zip(labels::read(table, chosen[2], options, preview)?) {
            row[2] = sign;
        }
    }
    if options.loss == "portfolio" {
        assets::make_relatives(&mut rows, table, chosen, options, &mut preview.notes)?;
    } else if options.standardize {
        for (slot, &column) in columns[..2].iter().enumerate() {
            if !standardize(&mut rows, slot) {
                preview.notes.push(format!("Not standardised: {} is constant.", table.place(column)));
            }
        }
    }
    if rows.len() > MAX_ITEMS {
        return Err(too_many_rows());
    }
    let family = |[first, second, b]: [f64; 3]| {
        let a = vec2(first, second);
        match options.loss {
            "linear" => Family::Linear { g: a },
            "quadratic" => Family::bowl(a),
            "square" => Family::Square { a, b },
            "absolute" => Family::Absolute { a, b },
            "hinge" => Family::Hinge { a, b },
            "logistic" => Family::Logistic { a, b },
            _ => Family::Portfolio { relatives: [first, second, b] },
        }
    };
    Ok(rows.into_iter().map(|row| family(row).into()).collect())
}

/// The first cell that reads with only one of the marks settles it. `1,234` and `1.234` read with both.
fn find_decimal(table: &Table, columns: &[usize], notes: &mut Vec<String>) -> Result<Decimal, Fault> {
    // Between semicolons a decimal comma is the custom, and elsewhere a decimal point.
    let (usual, unusual_mark) =
        if table.delimiter == b';' { (Decimal::Comma, '.') } else { (Decimal::Point, ',') };
    let (mut doubt, mut has_comma) = (None, false);
    let mut settled = None;
    'rows: for row in table.rows() {
        let row = row?;
        for &column in columns.iter().filter(|&&column| row.cell(column).contains(['.', ','])) {
            let cell = row.cell(column);
            has_comma |= cell.contains(',');
            settled = match (number(cell, Decimal::Point), number(cell, Decimal::Comma)) {
                (Some(_), None) => Some(Decimal::Point),
                (None, Some(_)) => Some(Decimal::Comma),
                (Some(point), Some(comma)) if doubt.is_none() && cell.contains(unusual_mark) => {
                    let message = format!(
                        r#""{cell}" could be {point} or {comma}; set the option decimal to "." or ",""#
                    );
                    doubt = Some(table.fault(&row, column, message));
                    None
                }
                _ => None,
            };
            if settled.is_some() {
                break 'rows;
            }
        }
    }
    let decimal = settled.map_or_else(|| doubt.map_or(Ok(usual), Err), Ok)?;
    if decimal == Decimal::Comma && has_comma {
        notes.push("The comma is taken as the decimal mark.".into());
    }
    Ok(decimal)
}

fn read_numbers(
    table: &Table,
    columns: &[usize],
    decimal: Decimal,
    options: &Options,
) -> Result<Vec<[f64; 3]>, Fault> {
    let most = if options.loss == "quadratic" && !options.standardize { MAX_COORDINATE } else { MAX_NUMBER };
    let mut rows = Vec::new();
    for row in table.rows() {
        let (row, mut numbers) = (row?, [0.0; 3]);
        for (slot, &column) in numbers.iter_mut().zip(columns) {
            let refuse = |wanted: &str| Err(table.refuse(&row, column, wanted));
            *slot = match number(row.cell(column), decimal) {
                Some(value) if value.abs() > most => return refuse(&format!("at most {most:e} in size")),
                Some(value) if value <= 0.0 && options.loss == "portfolio" => {
                    return refuse("above 0: a price, or a relative such as 0.98 for a fall of 2%");
                }
                Some(value) => value,
                None if any_number(row.cell(column)).is_some() => {
                    let mark = if decimal == Decimal::Point { "point" } else { "comma" };
                    return refuse(&format!(
                        "a number with a decimal {mark}, the table’s mark (option decimal)"
                    ));
                }
                None => return refuse("a number"),
            };
        }
        rows.push(numbers);
    }
    Ok(rows)
}

/// Gives one slot of the rows mean 0 and variance 1. A constant one, such as an intercept, stays: false.
fn standardize(rows: &mut [[f64; 3]], slot: usize) -> bool {
    let (count, first) = (rows.len() as f64, rows[0][slot]);
    // Measured from the first value and in units of the spread, nothing cancels or underflows.
    let spread = rows.iter().fold(0.0, |most: f64, row| most.max((row[slot] - first).abs()));
    if spread == 0.0 {
        return false;
    }
    let unit = |row: &[f64; 3]| (row[slot] - first) / spread;
    let mean = rows.iter().map(unit).sum::<f64>() / count;
    let deviation = (rows.iter().map(|row| (unit(row) - mean).powi(2)).sum::<f64>() / count).sqrt();
    for row in rows {
        row[slot] = (unit(row) - mean) / deviation;
    }
    true
}
