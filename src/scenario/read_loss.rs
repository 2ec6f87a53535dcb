use super::node::Read;
use super::read::ROUNDS;
use super::{Fault, Item, Json, MAX_COORDINATE, MAX_ROUNDS};
use crate::loss::Family;
use crate::settings::{MAX_NUMBER, Range};

pub(crate) const FAMILIES: [&str; 7] =
    ["linear", "quadratic", "square", "absolute", "hinge", "logistic", "portfolio"];

impl Item {
    pub fn from_json(json: &Json) -> Result<Item, Fault> {
        let name = FAMILIES[json.kind(&FAMILIES)?];
        json.expect_keys(match name {
            "linear" => &["type", "g", "repeat"],
            "quadratic" => &["type", "center", "curvature", "repeat"],
            "portfolio" => &["type", "relatives", "repeat"],
            _ => &["type", "a", "b", "repeat"],
        })?;
        let vector = |key| json.field(key, |vector| vector.pair(Range::ANY));
        let target = || json.field("b", |b| b.number(Range::ANY));
        let family = match name {
            "linear" => Family::Linear { g: vector("g")? },
            "quadratic" => Family::Quadratic {
                center: json.field("center", Json::point)?,
                curvature: json.optional("curvature", read_curvature)?.unwrap_or([1.0, 0.0, 1.0]),
            },
            "square" => Family::Square { a: vector("a")?, b: target()? },
            "absolute" => Family::Absolute { a: vector("a")?, b: target()? },
            "hinge" => Family::Hinge { a: vector("a")?, b: json.field("b", read_label)? },
            "logistic" => Family::Logistic { a: vector("a")?, b: json.field("b", read_label)? },
            _ => {
                let read = |list: &Json| list.each([3, 3], "numbers", &|r| r.number(Range::NON_NEGATIVE));
                let relatives = json.field("relatives", read)?;
                Family::Portfolio { relatives: [relatives[0], relatives[1], relatives[2]] }
            }
        };
        let repeat = json.optional("repeat", |count| count.number(ROUNDS))?;
        Ok(Item { family, repeat: repeat.map_or(1, |count| count as u32) })
    }

    /// A quick test that spares most items the way through JSON. False only means "ask the reader".
    pub(super) fn is_plainly_valid(&self) -> bool {
        let fit = |a: f64, b: f64, most: f64| a.abs() <= most && b.abs() <= most;
        let is_valid = match self.family {
            Family::Linear { g } => fit(g.x, g.y, MAX_NUMBER),
            Family::Quadratic { center, curvature: [a, b, d] } => {
                fit(center.x, center.y, MAX_COORDINATE)
                    && fit(a, d, MAX_NUMBER)
                    && b.abs() <= a.sqrt() * d.sqrt()
            }
            Family::Square { a, b } | Family::Absolute { a, b } => {
                fit(a.x, a.y, MAX_NUMBER) && b.abs() <= MAX_NUMBER
            }
            Family::Hinge { a, b } | Family::Logistic { a, b } => fit(a.x, a.y, MAX_NUMBER) && b.abs() == 1.0,
            Family::Portfolio { relatives } => relatives.iter().all(|r| (0.0..=MAX_NUMBER).contains(r)),
        };
        is_valid && (1..=MAX_ROUNDS).contains(&self.repeat)
    }
}

fn read_label(json: &Json) -> Read<f64> {
    match *json {
        Json::Number(label) if label.abs() == 1.0 => Ok(label),
        _ => Err(json.refuse("1 or -1")),
    }
}

fn read_curvature(json: &Json) -> Read<[f64; 3]> {
    match *json {
        Json::Number(value) if value < 0.0 => Err(json.refuse("at least 0, or the loss is not convex")),
        Json::Number(_) => json.number(Range::NON_NEGATIVE).map(|value| [value, 0.0, value]),
        Json::List(_) => json.positive_matrix(false).map(|matrix| [matrix.m11, matrix.m12, matrix.m22]),
        _ => Err(json.refuse("a number or a 2×2 matrix")),
    }
}
