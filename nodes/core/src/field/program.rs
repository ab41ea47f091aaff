//! Runs a field as a flat list of steps over batches that stay in the processor's cache.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::batches::{BATCH, Batches};
use super::{Absent, Field, Kernel, Operation, Term};
use crate::{Color, Column, Domain, Element, Geometry, Kind, Progress, Result, memory};

enum Step<'a> {
    Read(Batches<'a>),
    Map(&'a Kernel, Vec<usize>),
}

struct Program<'a> {
    steps: Vec<Step<'a>>,
    /// For each step, the last one that reads it, after which its batch is freed.
    last_reader: Vec<usize>,
}

/// The terms that are worked out before the batches run.
type Known<'a> = FxHashMap<*const Term, Batches<'a>>;

pub(super) fn evaluate(field: &Field, geometry: &Geometry, domain: Domain, progress: Progress<'_>) -> Result<Column> {
    if geometry.len(domain) == 0 {
        return Column::from(Vec::<bool>::new()).convert(field.kind());
    }
    let run = |term: &Term, domain: Domain, known: &Known<'_>| {
        Program::new(term, geometry, domain, known)?.run(term.kind, geometry.len(domain), progress)
    };
    let (terms, mut known) = (in_order(&field.0, |_| true), Known::default());
    for term in if domain == Domain::Point { same_along_polylines(&terms, geometry) } else { Vec::new() } {
        known.insert(
            term,
            Batches::AlongPolylines(run(term, Domain::Polyline, &Known::default())?, geometry.polylines()),
        );
    }
    for &term in &terms {
        if let Operation::Whole(kernel) = &term.operation {
            let arguments =
                term.arguments.iter().map(|argument| run(&argument.0, domain, &known)).collect::<Result<Vec<_>>>()?;
            known.insert(term, Batches::Whole(kernel(&arguments, geometry, domain, progress)?.convert(term.kind)?));
        }
    }
    run(&field.0, domain, &known)
}

/// The largest parts of a formula that read only what polylines hold, such as a star's colour. They are worked out once
/// for each polyline, and not for each of its points.
fn same_along_polylines<'a>(terms: &[&'a Term], geometry: &Geometry) -> Vec<&'a Term> {
    let (lines, points) = (geometry.polylines(), geometry.positions().len());
    if 2 * lines.len() > points || lines.iter().map(|line| line.len as usize).sum::<usize>() < points {
        return Vec::new();
    }
    let (mut same, mut largest) = (FxHashSet::default(), Vec::new());
    for &term in terms {
        let is_same = |argument: &Field| same.contains(&Arc::as_ptr(&argument.0));
        let is_same_itself = match &term.operation {
            Operation::Constant(_) => true,
            Operation::Attribute { name, absent, .. } => geometry
                .attribute(name)
                .map_or(matches!(absent, Absent::Value(_)), |own| own.domain == Domain::Polyline),
            Operation::Map(_) => term.arguments.iter().all(is_same),
            Operation::Source { .. } | Operation::Whole(_) => false,
        };
        if is_same_itself {
            same.insert(std::ptr::from_ref(term));
        } else {
            largest.extend(term.arguments.iter().filter(|argument| is_same(argument)).map(|argument| &*argument.0));
        }
    }
    largest.extend(terms.last().filter(|whole| same.contains(&std::ptr::from_ref(**whole))));
    largest.retain(|term| matches!(term.operation, Operation::Map(_)) && same.remove(&std::ptr::from_ref(*term)));
    largest
}

/// The terms with their arguments first, each shared term once, without recursion.
pub(super) fn in_order(whole: &Term, looks_into: impl Fn(&Term) -> bool) -> Vec<&Term> {
    let (mut ordered, mut placed, mut unplaced) = (Vec::new(), FxHashSet::default(), vec![whole]);
    while let Some(&term) = unplaced.last() {
        let is_new = |argument: &&Field| !placed.contains(&Arc::as_ptr(&argument.0));
        match term.arguments.iter().find(is_new).filter(|_| looks_into(term)) {
            Some(argument) => unplaced.push(&argument.0),
            None => {
                placed.insert(std::ptr::from_ref(term));
                ordered.extend(unplaced.pop());
            }
        }
    }
    ordered
}

impl<'a> Program<'a> {
    fn new(whole: &'a Term, geometry: &'a Geometry, domain: Domain, known: &Known<'a>) -> Result<Self> {
        let mut program = Self { steps: Vec::new(), last_reader: Vec::new() };
        let mut step_of: FxHashMap<*const Term, usize> = FxHashMap::default();
        for (index, term) in
            in_order(whole, |term| !known.contains_key(&std::ptr::from_ref(term))).into_iter().enumerate()
        {
            program.steps.push(match &term.operation {
                _ if let Some(batches) = known.get(&std::ptr::from_ref(term)) => Step::Read(batches.clone()),
                Operation::Constant(value) => Step::Read(Batches::repeating(value, geometry.len(domain))),
                Operation::Source { label, read } => {
                    let whole = read(geometry, domain).and_then(|values| values.convert(term.kind));
                    Step::Read(Batches::Whole(whole.map_err(|error| error.within(label))?))
                }
                Operation::Attribute { label, name, absent } => {
                    let batches = Batches::of_attribute(geometry, name, absent, domain, term.kind);
                    Step::Read(batches.map_err(|error| error.within(label))?)
                }
                Operation::Whole(_) => unreachable!("it is worked out first"),
                Operation::Map(kernel) => {
                    let arguments: Vec<usize> = term.arguments.iter().map(|a| step_of[&Arc::as_ptr(&a.0)]).collect();
                    arguments.iter().for_each(|&argument| program.last_reader[argument] = index);
                    Step::Map(kernel, arguments)
                }
            });
            program.last_reader.push(usize::MAX);
            step_of.insert(term, index);
        }
        Ok(program)
    }

    fn run(&self, kind: Kind, len: usize, progress: Progress<'_>) -> Result<Column> {
        if let [Step::Read(Batches::Whole(whole))] = &self.steps[..] {
            return Ok(whole.clone());
        }
        match kind {
            Kind::Bool => self.run_as::<bool>(len, progress),
            Kind::Int => self.run_as::<i32>(len, progress),
            Kind::Float => self.run_as::<f32>(len, progress),
            Kind::Vector => self.run_as::<Vec3>(len, progress),
            Kind::Color => self.run_as::<Color>(len, progress),
        }
    }

    fn run_as<T: Element>(&self, len: usize, progress: Progress<'_>) -> Result<Column> {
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
                Step::Read(source) => source.get(elements.clone()),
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
