//! Runs a field as a flat list of steps over batches that stay in the processor's cache.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Field, Kernel, Operation, Term};
use crate::{Color, Column, Domain, Element, Geometry, Kind, Progress, Result, each_column, memory};

const BATCH: usize = 1024;

enum Step<'a> {
    /// A constant, repeated to the length of a batch.
    Repeat(Column),
    /// A source, with values for the whole geometry.
    Slice(Column),
    Map(&'a Kernel, Vec<usize>),
}

struct Program<'a> {
    steps: Vec<Step<'a>>,
    /// For each step, the last one that reads it, after which its batch is freed.
    last_reader: Vec<usize>,
}

pub(super) fn evaluate(field: &Field, geometry: &Geometry, domain: Domain, progress: Progress<'_>) -> Result<Column> {
    let len = geometry.len(domain);
    if len == 0 {
        return Column::from(Vec::<bool>::new()).convert(field.kind());
    }
    let program = Program::new(field, geometry, domain)?;
    if let [Step::Slice(whole)] = &program.steps[..] {
        return Ok(whole.clone());
    }
    match field.kind() {
        Kind::Bool => program.run::<bool>(len, progress),
        Kind::Int => program.run::<i32>(len, progress),
        Kind::Float => program.run::<f32>(len, progress),
        Kind::Vector => program.run::<Vec3>(len, progress),
        Kind::Color => program.run::<Color>(len, progress),
    }
}

impl<'a> Program<'a> {
    /// Orders the terms so that arguments come first, each shared term once, without recursion.
    fn new(field: &'a Field, geometry: &Geometry, domain: Domain) -> Result<Self> {
        let mut program = Self { steps: Vec::new(), last_reader: Vec::new() };
        let mut step_of: FxHashMap<*const Term, usize> = FxHashMap::default();
        let mut unplaced = vec![field];
        while let Some(&field) = unplaced.last() {
            let term = &*field.0;
            if let Some(argument) = term.arguments.iter().find(|a| !step_of.contains_key(&Arc::as_ptr(&a.0))) {
                unplaced.push(argument);
                continue;
            }
            let index = program.steps.len();
            program.steps.push(match &term.operation {
                Operation::Constant(value) => Step::Repeat(value.gather(BATCH.min(geometry.len(domain)), |_| 0)),
                Operation::Source { label, read } => {
                    let whole = read(geometry, domain).and_then(|values| values.convert(term.kind));
                    Step::Slice(whole.map_err(|error| error.within(label))?)
                }
                Operation::Map(kernel) => {
                    let arguments: Vec<usize> = term.arguments.iter().map(|a| step_of[&Arc::as_ptr(&a.0)]).collect();
                    arguments.iter().for_each(|&argument| program.last_reader[argument] = index);
                    Step::Map(kernel, arguments)
                }
            });
            program.last_reader.push(usize::MAX);
            step_of.insert(Arc::as_ptr(&field.0), index);
            unplaced.pop();
        }
        Ok(program)
    }

    fn run<T: Element>(&self, len: usize, progress: Progress<'_>) -> Result<Column> {
        let mut result = memory::zeroed::<T>(len);
        result.par_chunks_mut(BATCH).enumerate().try_for_each(|(number, out)| {
            progress.check()?;
            let batch = self.run_batch(number * BATCH..number * BATCH + out.len());
            out.copy_from_slice(&T::peek(&batch).expect("a field gives its own kind")[..out.len()]);
            Ok(())
        })?;
        Ok(result.into())
    }

    fn run_batch(&self, elements: Range<usize>) -> Column {
        let mut batches: Vec<Option<Column>> = Vec::with_capacity(self.steps.len());
        for (index, step) in self.steps.iter().enumerate() {
            let batch = match step {
                Step::Repeat(batch) => batch.clone(),
                Step::Slice(whole) => {
                    each_column!(whole, values => values[elements.clone()].to_vec().into())
                }
                Step::Map(kernel, arguments) => {
                    let inputs: Vec<&Column> = arguments.iter().filter_map(|&a| batches[a].as_ref()).collect();
                    let batch = kernel(&inputs, elements.len());
                    arguments.iter().filter(|&&a| self.last_reader[a] == index).for_each(|&a| batches[a] = None);
                    batch
                }
            };
            batches.push(Some(batch));
        }
        batches.pop().flatten().expect("the field itself is the last step")
    }
}
