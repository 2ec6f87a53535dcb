//! From the chosen cells to losses.

use super::cell::{Decimal, any_number, is_gap, number, unit};
use super::layout::{Table, too_many_rows};
use super::snag::{Remedy, Snag};
use super::{Options, Reading, Round, assets, experts, labels, order};
use crate::geometry::vec2;
use crate::loss::Family;
use crate::scenario::{Item, MAX_COORDINATE, MAX_ITEMS};
use crate::settings::MAX_NUMBER;
use crate::text::shorten;

const SHOWN_ROUNDS: usize = 4;

pub(super) async fn read_items(
    table: &Table<'_>,
    chosen: &[usize],
    options: &Options,
    reading: &mut Reading,
) -> Result<Vec<Item>, Snag> {
    let preview = &mut reading.preview;
    let columns = if options.has_labels() { &chosen[..2] } else { chosen };
    let pace = table.pace;
    pace.begin_stage(0.45);
    let decimal = match options.decimal {
        Some(decimal) => decimal,
        None => find_decimal(table, columns, &mut preview.notes).await?,
    };
    pace.begin_stage(if options.has_labels() || options.loss == "portfolio" { 0.7 } else { 0.95 });
    let percents: Vec<bool> = columns.iter().map(|&column| is_in_percent(table, column)).collect();
    let mut rows = read_numbers(table, preview.row_count, columns, &percents, decimal, options).await?;
    if options.has_labels() {
        pace.begin_stage(0.95);
        for (row, sign) in rows.iter_mut().zip(labels::read(table, chosen[2], options, preview).await?) {
            row[2] = sign;
        }
    }
    let times = order::time_columns(table, chosen).await;
    let places = order::find(table, &times, options, rows.len(), &mut preview.notes).await?;
    rows = pace.map_while(&places, 1, |&place| Some(rows[place])).await;
    if options.loss == "portfolio" {
        let market = assets::Market { table, chosen, places: &places, percents: &percents };
        market.make_relatives(&mut rows, options, reading).await?;
    } else {
        for slot in (0..columns.len()).filter(|&slot| percents[slot]) {
            rows.iter_mut().for_each(|row| row[slot] /= 100.0);
            preview.notes.push(format!("In {}, 1% is taken as 0.01.", table.place(columns[slot])));
        }
    }
    if options.loss == "experts" {
        experts::place(chosen.len(), reading);
    }
    if options.standardizes() {
        for (slot, &column) in columns[..2].iter().enumerate() {
            pace.pause().await;
            if !standardize(&mut rows, slot) {
                reading.preview.notes.push(format!("Not standardised: {} is constant.", table.place(column)));
            }
        }
    }
    if rows.len() > MAX_ITEMS {
        return Err(too_many_rows().into());
    }
    reading.is_reversed = places.first() > places.last();
    pace.begin_stage(0.99);
    reading.rounds = first_rounds(table, &times, &places, &rows).await;
    let family = |[first, second, b]: [f64; 3]| {
        let a = vec2(first, second);
        match options.loss {
            "linear" => Family::Linear { g: a },
            "experts" => Family::Linear { g: a.add_scalar(-b) },
            "quadratic" => Family::bowl(a),
            "square" => Family::Square { a, b },
            "absolute" => Family::Absolute { a, b },
            "hinge" => Family::Hinge { a, b },
            "logistic" => Family::Logistic { a, b },
            _ => Family::Portfolio { relatives: [first, second, b] },
        }
    };
    Ok(pace.map_while(rows, 1, |row| Some(family(row).into())).await)
}

/// The first rounds, each with the row that it comes from; for prices, the later of its two.
async fn first_rounds(table: &Table<'_>, times: &[usize], places: &[usize], rows: &[[f64; 3]]) -> Vec<Round> {
    let places = &places[places.len() - rows.len()..][..rows.len().min(SHOWN_ROUNDS)];
    let mut rounds: Vec<Round> =
        rows[..places.len()].iter().map(|&numbers| Round { origin: String::new(), numbers }).collect();
    let end = places.iter().max().map_or(0, |last| last + 1);
    let mut pass = table.rows();
    for place in 0..end {
        let Ok(Some(row)) = pass.next().await else { break };
        if let Some(round) = places.iter().position(|&other| other == place) {
            let when: Vec<&str> = times.iter().map(|&column| row.cell(column)).collect();
            rounds[round].origin =
                if when.is_empty() { format!("row {}", row.number) } else { shorten(&when.join(" "), 40) };
        }
    }
    rounds
}

/// Whether most of a column's first numbers have a percent sign. Zeros often lack it.
fn is_in_percent(table: &Table, column: usize) -> bool {
    let cells = || table.sample.iter().map(|row| row.cell(column));
    let bare = cells().filter(|cell| unit(cell) != "%" && any_number(cell).is_some_and(|value| value != 0.0));
    cells().filter(|cell| unit(cell) == "%").count() > bare.count()
}

/// The first cell that reads with only one of the marks settles it. `1,234` and `1.234` read with both.
async fn find_decimal(
    table: &Table<'_>,
    columns: &[usize],
    notes: &mut Vec<String>,
) -> Result<Decimal, Snag> {
    // Between semicolons a decimal comma is the custom, and elsewhere a decimal point.
    let (usual, unusual_mark) =
        if table.delimiter == b';' { (Decimal::Comma, '.') } else { (Decimal::Point, ',') };
    let (mut doubt, mut has_comma) = (None, false);
    let mut settled = None;
    let mut pass = table.rows();
    'rows: while let Some(row) = pass.next().await? {
        for &column in columns.iter().filter(|&&column| row.cell(column).contains(['.', ','])) {
            let cell = row.cell(column);
            has_comma |= cell.contains(',');
            settled = match (number(cell, Decimal::Point), number(cell, Decimal::Comma)) {
                (Some(_), None) => Some(Decimal::Point),
                (None, Some(_)) => Some(Decimal::Comma),
                (Some(_), Some(_)) if matches!(unit(cell), "$" | "£") && table.delimiter != b';' => None,
                (Some(point), Some(comma)) if doubt.is_none() && cell.contains(unusual_mark) => {
                    let message = format!(r#""{cell}" could be {point} or {comma}"#);
                    doubt = Some(Remedy::Decimal.settles(table.fault(&row, column, message)));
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

async fn read_numbers(
    table: &Table<'_>,
    count: usize,
    columns: &[usize],
    percents: &[bool],
    decimal: Decimal,
    options: &Options,
) -> Result<Vec<[f64; 3]>, Snag> {
    let most = match options.loss {
        "quadratic" if !options.standardize => MAX_COORDINATE,
        // Their differences must fit too.
        "experts" => MAX_NUMBER / 10.0,
        _ => MAX_NUMBER,
    };
    let (mut rows, mut currencies) = (Vec::with_capacity(count), [const { String::new() }; 3]);
    let mut pass = table.rows();
    while let Some(row) = pass.next().await? {
        let mut numbers = [0.0; 3];
        for (slot, &column) in columns.iter().enumerate() {
            let (cell, currency) = (row.cell(column), &mut currencies[slot]);
            let refuse =
                |wanted: &str, remedy| Err(Snag { fault: table.refuse(&row, column, wanted), remedy });
            let Some(value) = number(cell, decimal) else {
                if any_number(cell).is_none() {
                    return refuse("a number", is_gap(cell).then_some(Remedy::Missing));
                }
                let mark = if decimal == Decimal::Point { "point" } else { "comma" };
                return refuse(
                    &format!("a number with a decimal {mark}, the table’s mark"),
                    Some(Remedy::Decimal),
                );
            };
            match unit(cell) {
                _ if value.abs() > most => return refuse(&format!("at most {most:e} in size"), None),
                "%" if !percents[slot] => return refuse("a number", None),
                "%" => {}
                _ if percents[slot] && value != 0.0 => {
                    return refuse("a percentage, like the rest of its column", None);
                }
                "" => {}
                unit if currency.is_empty() => *currency = unit.into(),
                unit if unit != currency => {
                    return refuse(&format!("in {currency}, like the amounts above it"), None);
                }
                _ => {}
            }
            numbers[slot] = value;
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
