//! Numbers that vary from element to element, described before there is a geometry to measure them on.

mod batches;
mod probe;
mod program;

use std::fmt;
use std::sync::Arc;

pub use probe::Probe;

use crate::{Column, Domain, Element, Geometry, Kind, Progress, Result, Value, bail, memory, names, vectorized};

type Source = dyn Fn(&Geometry, Domain) -> Result<Column> + Send + Sync;
/// Computes a batch of the given length. Its arguments may be longer.
type Kernel = dyn Fn(&[&Column], usize) -> Column + Send + Sync;
/// Computes every element from its arguments' values on the whole geometry.
type WholeKernel = dyn Fn(&[Column], &Geometry, Domain, Progress<'_>) -> Result<Column> + Send + Sync;

enum Operation {
    /// A column of one value.
    Constant(Column),
    Source {
        label: String,
        read: Box<Source>,
    },
    Attribute {
        label: String,
        name: String,
        absent: Absent,
    },
    Map(Box<Kernel>),
    Whole(Box<WholeKernel>),
}

/// What stands for an attribute that the geometry lacks.
enum Absent {
    Refused,
    /// A column of one value.
    Value(Column),
    Index,
}

struct Term {
    kind: Kind,
    operation: Operation,
    arguments: Vec<Field>,
}

/// Unlinks a long chain in a loop, where the compiler's drop would recurse once for each link.
impl Drop for Term {
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.arguments);
        while let Some(field) = orphans.pop() {
            if let Some(mut term) = Arc::into_inner(field.0) {
                orphans.append(&mut term.arguments);
            }
        }
    }
}

/// A formula over the elements of a geometry. Maps of constants fold into constants, so the same node
/// serves single values and fields.
#[derive(Clone)]
pub struct Field(Arc<Term>);

macro_rules! map {
    ($name:ident, $($field:ident: $type:ident at $index:literal),*) => {
        /// Applies `function` to each element, after converting the fields to its argument types.
        pub fn $name<$($type: Element,)* R: Element>(
            $($field: &Self,)*
            function: impl Fn($($type),*) -> R + Send + Sync + 'static,
        ) -> Result<Self> {
            let arguments = vec![$($field.convert($type::KIND)?),*];
            Ok(Self::kernel(R::KIND, arguments, move |batches, len| {
                $(let $field = &$type::peek(batches[$index]).expect("converted above")[..len];)*
                let mut results = vec![R::default(); len];
                vectorized(#[inline(always)] || {
                    $(let $field = &$field[..results.len()];)*
                    for i in 0..results.len() {
                        results[i] = function($($field[i]),*);
                    }
                });
                results.into()
            }))
        }
    };
}

impl Field {
    pub fn constant<T: Element>(value: T) -> Self {
        Self::new(T::KIND, Operation::Constant(vec![value].into()), Vec::new())
    }

    /// A field that `read` measures on a whole geometry at once. `label` names it in help and errors.
    #[doc(hidden)]
    pub fn source(
        label: impl Into<String>,
        kind: Kind,
        read: impl Fn(&Geometry, Domain) -> Result<Column> + Send + Sync + 'static,
    ) -> Self {
        Self::new(kind, Operation::Source { label: label.into(), read: Box::new(read) }, Vec::new())
    }

    pub fn position() -> Self {
        Self::source("position", Kind::Vector, |geometry, domain| Ok(geometry.positions_on(domain)))
    }

    pub fn normal() -> Self {
        Self::source("normal", Kind::Vector, |geometry, domain| Ok(Column::Vector(geometry.normals_on(domain))))
    }

    pub fn index() -> Self {
        Self::source("index", Kind::Int, |geometry, domain| Ok(indices(geometry, domain)))
    }

    /// The `id` attribute, or the index where there is none.
    pub fn id() -> Self {
        let operation = Operation::Attribute { label: names::ID.into(), name: names::ID.into(), absent: Absent::Index };
        Self::new(Kind::Int, operation, Vec::new())
    }

    /// A named attribute. It is an error if a geometry with any elements lacks it.
    pub fn attribute(name: &str, kind: Kind) -> Self {
        let label = format!("attribute `{name}`");
        Self::new(kind, Operation::Attribute { label, name: name.to_owned(), absent: Absent::Refused }, Vec::new())
    }

    /// A named attribute, or `absent` where the geometry lacks it.
    pub fn attribute_or<T: Element>(name: &str, absent: T) -> Self {
        let shown = absent.to_vector();
        let shown = if T::KIND.is_scalar() { shown.x.to_string() } else { format!("{:?}", <(_, _, _)>::from(shown)) };
        let (label, absent) = (format!("attribute `{name}`, or {shown}"), Absent::Value(vec![absent].into()));
        Self::new(T::KIND, Operation::Attribute { label, name: name.to_owned(), absent }, Vec::new())
    }

    /// A field whose elements depend on each other, as a blur's do. `kernel` gets each argument's values on the whole geometry.
    #[doc(hidden)]
    pub fn whole(
        kind: Kind,
        arguments: Vec<Self>,
        kernel: impl Fn(&[Column], &Geometry, Domain, Progress<'_>) -> Result<Column> + Send + Sync + 'static,
    ) -> Self {
        Self::new(kind, Operation::Whole(Box::new(kernel)), arguments)
    }

    map!(map, a: A at 0);
    map!(map2, a: A at 0, b: B at 1);
    map!(map3, a: A at 0, b: B at 1, c: C at 2);
    map!(map4, a: A at 0, b: B at 1, c: C at 2, d: D at 3);

    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    pub fn convert(&self, kind: Kind) -> Result<Self> {
        if self.kind() == kind {
            return Ok(self.clone());
        }
        if !self.kind().converts_to(kind) {
            bail!("a {} cannot be used as one {kind}", self.kind());
        }
        Ok(Self::kernel(kind, vec![self.clone()], move |batches, _| batches[0].convert(kind).expect("checked above")))
    }

    /// Whether it reads an attribute that `geometry` has, or ids.
    #[doc(hidden)]
    pub fn reads_attributes_of(&self, geometry: &Geometry) -> bool {
        self.reads_attribute(|name| name == names::ID || geometry.attribute(name).is_some())
    }

    #[doc(hidden)]
    pub fn reads_attribute(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        program::in_order(&self.0, |_| true).iter().any(|term| match &term.operation {
            Operation::Attribute { name, .. } => is_wanted(name),
            _ => false,
        })
    }

    /// The single value, if the field does not vary.
    pub fn as_constant(&self) -> Option<Value> {
        self.constant_column().map(Value::first_of)
    }

    /// One value for each element of `domain`, computed in parallel batches.
    pub fn evaluate(&self, geometry: &Geometry, domain: Domain, progress: Progress<'_>) -> Result<Column> {
        program::evaluate(self, geometry, domain, progress)
    }

    fn new(kind: Kind, operation: Operation, arguments: Vec<Self>) -> Self {
        Self(Arc::new(Term { kind, operation, arguments }))
    }

    /// A field that `kernel` computes a batch at a time, given the batch's length. Its arguments may be longer.
    #[doc(hidden)]
    pub fn kernel(
        kind: Kind,
        arguments: Vec<Self>,
        kernel: impl Fn(&[&Column], usize) -> Column + Send + Sync + 'static,
    ) -> Self {
        match arguments.iter().map(Self::constant_column).collect::<Option<Vec<_>>>() {
            Some(constants) => Self::new(kind, Operation::Constant(kernel(&constants, 1)), Vec::new()),
            None => Self::new(kind, Operation::Map(Box::new(kernel)), arguments),
        }
    }

    pub(crate) fn constant_column(&self) -> Option<&Column> {
        match &self.0.operation {
            Operation::Constant(value) => Some(value),
            _ => None,
        }
    }
}

fn indices(geometry: &Geometry, domain: Domain) -> Column {
    memory::filled(geometry.len(domain), |i| i as i32).into()
}

/// Fields are equal only if they are the same field.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.operation {
            Operation::Source { label, .. } | Operation::Attribute { label, .. } => f.write_str(label),
            _ => write!(f, "{} field", self.kind()),
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
