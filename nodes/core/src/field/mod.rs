//! Numbers that vary from element to element, described before there is a geometry to measure them on.

mod program;

use std::fmt;
use std::sync::Arc;

use crate::{Column, Domain, Element, Geometry, Kind, Progress, Result, Value, bail, did_you_mean, memory, names};

type Source = dyn Fn(&Geometry, Domain) -> Result<Column> + Send + Sync;
/// Computes a batch of the given length. Its arguments may be longer.
type Kernel = dyn Fn(&[&Column], usize) -> Column + Send + Sync;

enum Operation {
    /// A column of one value.
    Constant(Column),
    Source {
        label: String,
        read: Box<Source>,
    },
    Map(Box<Kernel>),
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
                (0..len).map(|i| function($($field[i]),*)).collect::<Vec<R>>().into()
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
        Self::source("id", Kind::Int, |geometry, domain| {
            Ok(geometry.attribute_on(names::ID, domain).unwrap_or_else(|| indices(geometry, domain)))
        })
    }

    /// A named attribute. It is an error if a geometry with any elements lacks it.
    pub fn attribute(name: &str, kind: Kind) -> Self {
        let name = name.to_owned();
        Self::source(format!("attribute `{name}`"), kind, move |geometry, domain| {
            let Some(values) = geometry.attribute_on(&name, domain) else {
                bail!("the geometry does not have it{}", did_you_mean(&name, geometry.attributes().map(|a| a.0)));
            };
            Ok(values)
        })
    }

    /// A named attribute, or `absent` where the geometry lacks it.
    pub fn attribute_or<T: Element>(name: &str, absent: T) -> Self {
        let shown = absent.to_vector();
        let shown = if T::KIND.is_scalar() { shown.x.to_string() } else { format!("{:?}", <(_, _, _)>::from(shown)) };
        let name = name.to_owned();
        Self::source(format!("attribute `{name}`, or {shown}"), T::KIND, move |geometry, domain| {
            let fallback = || memory::filled(geometry.len(domain), |_| absent).into();
            Ok(geometry.attribute_on(&name, domain).unwrap_or_else(fallback))
        })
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

    fn kernel(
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
            Operation::Source { label, .. } => f.write_str(label),
            _ => write!(f, "{} field", self.kind()),
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
