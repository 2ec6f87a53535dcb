//! Columns of assets, as price relatives.

use super::cell::{Content, content, digit_groups, month};
use super::layout::Table;
use super::options::{Options, Values};
use crate::scenario::Fault;
use crate::settings::MAX_NUMBER;

/// Turns rows of positive numbers into relatives. With two assets the second also fills the third
/// place, so that the loss is right on the segment x₁ + x₂ = 1 and still finite on the simplex.
pub(super) fn make_relatives(
    rows: &mut Vec<[f64; 3]>,
    table: &Table,
    chosen: &[usize],
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(), Fault> {
    if chosen.len() == 2 {
        rows.iter_mut().for_each(|row| row[2] = row[1]);
    }
    let doubt = || {
        let message =
            r#"these could be prices or price relatives; set the option values to "prices" or "relatives""#;
        table.fault(&table.sample[0], chosen[0], message)
    };
    let values =
        options.values.or_else(|| by_name(table, chosen)).or_else(|| by_size(rows)).ok_or_else(doubt)?;
    if options.standardize {
        notes.push("Assets are not standardised.".into());
    }
    if values == Values::Relatives {
        notes.push("The numbers are taken as price relatives.".into());
        return Ok(());
    }
    notes.push("The numbers are taken as prices: a round is the change from one row to the next.".into());
    if rows.len() < 2 {
        return Err(table.sample[0].fault("is the only row of prices, and a round needs two"));
    }
    let backwards = runs_backwards(table);
    for index in 1..rows.len() {
        let [earlier, later] =
            if backwards { [rows[index], rows[index - 1]] } else { [rows[index - 1], rows[index]] };
        rows[index - 1] = [0, 1, 2].map(|asset| later[asset] / earlier[asset]);
        if let Some(asset) =
            rows[index - 1].iter().position(|ratio| !(1.0 / MAX_NUMBER..=MAX_NUMBER).contains(ratio))
        {
            let row = table.rows().nth(index).expect("the row was read")?;
            return Err(table.refuse(&row, chosen[asset], "within a factor of 1e120 of the price above it"));
        }
    }
    rows.pop();
    if backwards {
        rows.reverse();
        notes.push("The dates run backwards, so the last row is played first.".into());
    }
    Ok(())
}

fn by_name(table: &Table, chosen: &[usize]) -> Option<Values> {
    let all =
        |test: fn(&str) -> bool| chosen.iter().all(|&column| test(&table.names[column].to_ascii_lowercase()));
    if all(|name| name.contains("relative") || matches!(name, "r1" | "r2" | "r3")) {
        Some(Values::Relatives)
    } else {
        all(|name| name.contains("price") || name.contains("close")).then_some(Values::Prices)
    }
}

/// Relatives jump about 1. Prices lie far from it, or drift slowly; those near 1 cannot be told for sure.
fn by_size(rows: &[[f64; 3]]) -> Option<Values> {
    if (0..3).any(|asset| rows.iter().all(|row| row[asset] > 2.0)) {
        return Some(Values::Prices);
    }
    let distance =
        |a: &[f64; 3], b: &[f64; 3]| (0..3).map(|asset| (a[asset] / b[asset]).ln().powi(2)).sum::<f64>();
    let from_one = rows.iter().map(|row| distance(row, &[1.0; 3])).sum::<f64>() / rows.len() as f64;
    let jumps: f64 = rows.windows(2).map(|pair| distance(&pair[0], &pair[1])).sum();
    let is_jumpy = jumps >= 0.25 * from_one * (rows.len() - 1) as f64;
    let all = rows.as_flattened();
    let straddles = all.iter().any(|&value| value <= 1.0) && all.iter().any(|&value| value >= 1.0);
    // Prices are often scaled to start at 1.
    (is_jumpy && straddles && rows[0] != [1.0; 3]).then_some(Values::Relatives)
}

/// Whether a date column has the newest row first, in every way of reading its dates that keeps them in order.
fn runs_backwards(table: &Table) -> bool {
    let is_date = |&column: &usize| content(table.sample[0].cell(column)) == Content::Date;
    let Some(column) = (0..table.names.len()).find(is_date) else { return false };
    let read = |cell: &str, day_first: bool| {
        let parts: Vec<usize> = digit_groups(cell).iter().filter_map(|group| group.parse().ok()).collect();
        match (month(cell), &parts[..]) {
            (Some(month), &[year]) => [year, month, 0],
            (Some(month), &[year @ (32..), day, ..] | &[day, year, ..]) => [year, month, day],
            (None, &[year @ (32..), month, day, ..]) => [year, month, day],
            (None, &[year @ (32..), month] | &[month, year @ (100..)]) => [year, month, 0],
            (None, &[day, month, year, ..]) if day_first => [year, month, day],
            (None, &[month, day, year, ..]) => [year, month, day],
            _ => [0; 3],
        }
    };
    let readings = [true, false].map(|day_first| {
        table.sample.iter().map(|row| read(row.cell(column), day_first)).collect::<Vec<_>>()
    });
    !readings.iter().any(|dates| dates.is_sorted())
        && readings.iter().any(|dates| dates.is_sorted_by(|a, b| a >= b))
}
