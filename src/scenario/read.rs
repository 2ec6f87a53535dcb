//! From JSON to a checked [`Scenario`].

use super::node::Read;
use super::read_settings::read_settings;
use super::region::TypedRegion;
use super::typed::read_sliders;
use super::*;
use crate::expr::Slider;
use crate::learner::{CUSTOM, KINDS};
use crate::settings::Range;

const FIELDS: [&str; 11] = [
    "version",
    "title",
    "domain",
    "start",
    "comparator",
    "rounds",
    "losses",
    "lossScale",
    "learners",
    "sliders",
    "$schema",
];
/// Smaller radii would overflow when inverted and squared.
pub(super) const RADIUS: Range = Range::closed(1e-100, MAX_COORDINATE);
pub(super) const ROUNDS: Range = Range::whole(1.0, MAX_ROUNDS as f64);

impl Scenario {
    pub fn parse(text: &str) -> Result<Scenario, Fault> {
        Scenario::from_json(&Json::parse(text)?)
    }

    pub fn from_json(json: &Json) -> Result<Scenario, Fault> {
        Scenario::read(json, None, None)
    }

    /// Reads `json`, but takes `losses` as they are if they are given, and an `earlier` region if it is the same.
    fn read(json: &Json, losses: Option<Losses>, earlier: Option<&Rc<TypedRegion>>) -> Read<Scenario> {
        if !matches!(json, Json::Object(_)) {
            return Err(json.refuse("an object").within("scenario"));
        }
        // First, since a newer format may well have fields that this one lacks.
        json.field("version", read_version)?;
        json.expect_keys(&FIELDS)?;
        let sliders = json.optional("sliders", read_sliders)?.unwrap_or_default();
        let mut region = None;
        let mut scenario = Scenario {
            title: json.optional("title", Json::text)?,
            domain: json.field("domain", |domain| {
                let shape = read_shape(domain)?;
                if shape == DomainSpec::REGION {
                    region = Some(domain.field("constraints", |list| read_region(list, &sliders, earlier))?);
                }
                Ok(shape)
            })?,
            start: json.optional("start", Json::point)?,
            comparator: json.optional("comparator", Json::point)?,
            rounds: json.field("rounds", |rounds| rounds.number(ROUNDS))? as u32,
            losses: losses.map_or_else(|| json.field("losses", read_losses), Ok)?,
            loss_scale: json.optional("lossScale", |scale| scale.number(Range::POSITIVE))?.unwrap_or(1.0),
            learners: json
                .field("learners", |list| list.each([1, MAX_LEARNERS], "learners", &read_learner))?,
        };
        scenario.define(Some(Rc::new(Definitions { sliders, region })));
        scenario.check_texts()?;
        scenario.check_fit()?;
        Ok(scenario)
    }

    /// This scenario with `value` at a path such as `learners[1].step`. Null restores a default.
    pub fn with(&self, path: &str, value: Json) -> Result<Scenario, Fault> {
        let keys: Vec<&str> = path.split(['.', '[', ']']).filter(|key| !key.is_empty()).collect();
        let mut json = self.to_json_with(Json::Null);
        let put = |json: &mut Json, keys: &[&str], value| {
            json.put(keys, value)
                .then_some(())
                .ok_or_else(|| Fault::new("there is no such entry").within(path))
        };
        let losses = match (&keys[..], &self.losses) {
            // One item is read by itself, so that typing in a long list stays quick.
            (["losses", "items", index, rest @ ..], Losses::List(items)) => {
                let index = index.parse().ok().filter(|&index| index < items.len());
                let index: usize = index.ok_or_else(|| Fault::new("there is no such loss").within(path))?;
                let mut item = items[index].to_json();
                put(&mut item, rest, value)?;
                let mut items = items.clone();
                Rc::make_mut(&mut items)[index] =
                    Item::from_json(&item).map_err(|fault| fault.at(index).within("losses.items"))?;
                Some(Losses::List(items))
            }
            (["losses", ..], _) => {
                json.put(&["losses"], if keys.len() > 1 { self.losses.to_json() } else { Json::Null });
                put(&mut json, &keys, value)?;
                None
            }
            ([], _) => return Scenario::from_json(&value),
            // The fields of a nested object, such as a mirror map, belong to its old type.
            (["learners", _, _, "type"], _) => {
                put(&mut json, &keys[..3], Json::object([("type", value)]))?;
                Some(self.losses.clone())
            }
            _ => {
                put(&mut json, &keys, value)?;
                Some(self.losses.clone())
            }
        };
        Scenario::read(&json, losses, self.region())
    }

    /// Checks a scenario that was changed field by field, as if it had been read from a file.
    pub fn checked(self) -> Result<Scenario, Fault> {
        let Losses::List(items) = &self.losses else {
            return Scenario::read(&self.to_json(), None, self.region());
        };
        if !(1..=MAX_ITEMS).contains(&items.len()) {
            return Err(Fault::new("must be a list of 1 to 1,000,000 losses").within("losses.items"));
        }
        for (index, item) in items.iter().enumerate().filter(|(_, item)| !item.is_plainly_valid()) {
            Item::from_json(&item.to_json()).map_err(|fault| fault.at(index).within("losses.items"))?;
        }
        Scenario::read(&self.to_json_with(Json::Null), Some(self.losses.clone()), self.region())
    }

    /// The checks that involve more than one field.
    fn check_fit(&self) -> Read<()> {
        let domain = self.whole_domain();
        let is_finite = Family::finite_on(&domain);
        let infinite = || {
            Fault::new(
                "a portfolio loss must be finite on the domain, but wealth falls to 0 or below in it; \
                 the simplex is safe if every relative is above 0",
            )
        };
        match &self.losses {
            Losses::List(items) => match items.iter().position(|item| !is_finite(&item.family)) {
                Some(index) => Err(infinite().within("relatives").at(index).within("losses.items")),
                None => Ok(()),
            },
            Losses::Generated(source, settings) => {
                if !(source.extremes)(settings).iter().all(is_finite) {
                    return Err(infinite().within("losses"));
                }
                match settings.number("against") {
                    Some(index) if index as usize >= self.learners.len() => {
                        let wanted = format!("the index of a learner, from 0 to {}", self.learners.len() - 1);
                        Err(Json::Number(index).refuse(&wanted).within("losses.against"))
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

fn read_version(json: &Json) -> Read<()> {
    match *json {
        Json::Number(version) if version == f64::from(VERSION) => Ok(()),
        Json::Number(version) if version > f64::from(VERSION) && version.fract() == 0.0 => Err(Fault::new(
            format!("{}; it comes from a newer version of Regret Lab", json.refuse(&VERSION.to_string())),
        )),
        _ => Err(json.refuse(&VERSION.to_string())),
    }
}

fn read_shape(json: &Json) -> Read<DomainSpec> {
    match json.kind(&["polygon", "ellipse", "plane", "region"])? {
        0 => {
            json.expect_keys(&["type", "vertices"])?;
            json.field("vertices", |list| list.each([1, MAX_VERTICES], "points", &Json::point))
                .map(DomainSpec::Polygon)
        }
        1 => {
            json.expect_keys(&["type", "center", "radii", "angle"])?;
            Ok(DomainSpec::Ellipse {
                center: json.field("center", Json::point)?,
                radii: json.field("radii", |radii| radii.pair(Range::POSITIVE).and(radii.pair(RADIUS)))?,
                angle: json.optional("angle", |angle| angle.number(Range::ANY))?.unwrap_or(0.0),
            })
        }
        2 => json.expect_keys(&["type"]).map(|()| DomainSpec::Plane),
        _ => json.expect_keys(&["type", "constraints"]).map(|()| DomainSpec::REGION),
    }
}

fn read_region(json: &Json, sliders: &[Slider], earlier: Option<&Rc<TypedRegion>>) -> Read<Rc<TypedRegion>> {
    let texts = json.each([1, MAX_CONSTRAINTS], "constraints", &Json::text)?;
    if let Some(same) = earlier.filter(|region| region.is_made_of(&texts, sliders)) {
        return Ok(same.clone());
    }
    let region = TypedRegion::new(texts.clone(), sliders);
    region.map(Rc::new).map_err(|(index, mistake)| Fault::in_text(&mistake, &texts[index]).at(index))
}

fn read_losses(json: &Json) -> Read<Losses> {
    let sources = [SOURCES, &[&FORMULA, &MATRIX_GAME]].concat();
    let names: Vec<&str> = ["list"].into_iter().chain(sources.iter().map(|source| source.name)).collect();
    let Some(index) = json.kind(&names)?.checked_sub(1) else {
        json.expect_keys(&["type", "items"])?;
        let items = json.field("items", |list| list.each([1, MAX_ITEMS], "losses", &Item::from_json))?;
        return Ok(Losses::List(Rc::new(items)));
    };
    let source = sources[index];
    if *source == MATRIX_GAME {
        return matrix_game::read_game(json);
    }
    Ok(Losses::Generated(source, read_settings(json, source.name, source.fields, &["type"])?))
}

pub(super) fn read_learner(json: &Json) -> Read<LearnerSpec> {
    let kinds = [KINDS, &[&CUSTOM]].concat();
    let kind = kinds[json.kind(&kinds.iter().map(|kind| kind.name).collect::<Vec<_>>())?];
    let settings = read_settings(json, kind.name, kind.fields, &["type", "label"])?;
    Ok(LearnerSpec { kind, label: json.optional("label", Json::text)?, settings })
}
