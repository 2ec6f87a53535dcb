//! Puts functions that look alike side by side, where xz finds their common parts more cheaply.

use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

type Outcome<T = ()> = Result<T, Error<Infallible>>;

pub fn by_likeness(wasm: &[u8]) -> Outcome<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = chain(&bodies);
    let new_index = order.iter().zip(imported..).map(|(&old, new)| (imported + old as u32, new)).collect();
    let mut module = Module::new();
    Reordering { order, new_index }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Follows each body with the one, of those that are left, that shares most of its runs of three bytes.
fn chain(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<BTreeSet<&[u8]>> = bodies.iter().map(|body| body.windows(3).collect()).collect();
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (body, runs) in runs.iter().enumerate() {
        runs.iter().for_each(|run| holders.entry(run).or_default().push(body));
    }
    let (mut order, mut left): (_, Vec<usize>) = (Vec::new(), (0..bodies.len()).collect());
    let mut likeness = vec![0.0f32; bodies.len()];
    while let Some(best) = (0..left.len()).max_by(|&a, &b| likeness[left[a]].total_cmp(&likeness[left[b]])) {
        let last = left.remove(best);
        order.push(last);
        // The bodies before the last still count, for less.
        likeness.iter_mut().for_each(|likeness| *likeness /= 2.0);
        for &other in runs[last].iter().flat_map(|run| &holders[run]) {
            likeness[other] += 1.0 / (runs[last].len() + runs[other].len()) as f32;
        }
    }
    order
}

struct Reordering {
    /// The old places of the module's own functions, in their new order.
    order: Vec<usize>,
    /// By the old index. An imported function keeps its own.
    new_index: HashMap<u32, u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Outcome<u32> {
        Ok(*self.new_index.get(&old).unwrap_or(&old))
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Outcome {
        let types: Vec<u32> = old.into_iter().collect::<Result<_, _>>()?;
        for &place in &self.order {
            new.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Outcome {
        let bodies: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|place| self.parse_function_body(new, bodies[place].clone()))
    }
}
