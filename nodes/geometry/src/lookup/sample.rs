use std::sync::Arc;

use rustc_hash::FxHashMap;
use senrin_core::{
    Context, Domain, Element, Family, Field, Input, NodeType, Output, PortType, Result, Value, each_column,
};

use crate::ports;

#[derive(Clone, Copy)]
enum Missing {
    Zero,
    Clamp,
    Wrap,
}

/// Whether elements are found by their id.
const KEYS: &[(&str, bool)] = &[("index", false), ("id", true)];
const MISSING: &[(&str, Missing)] = &[("zero", Missing::Zero), ("clamp", Missing::Clamp), ("wrap", Missing::Wrap)];

pub fn node() -> NodeType {
    NodeType::new(
        "sample",
        Family::Lookup,
        "Reads a field on one element of another geometry, chosen by its index or its id.",
        compute,
    )
    .input(Input::geometry("target", "What to read from.").instances())
    .input(super::value_port().default(Field::position()))
    .input(ports::domain("Which kind of element of the target to read."))
    .input(Input::choice(
        "by",
        KEYS,
        "Whether to find the element by its index or by its id. An id stays the same when other \
         elements are added or removed.",
    ))
    .input(
        Input::reading("index", Field::index(), "The index of the element to read, counting from 0.")
            .only_when("by", ["index"]),
    )
    .input(Input::choice("outside", MISSING, "What an index past either end reads.").only_when("by", ["index"]))
    .input(
        Input::reading("id", Field::id(), "The id of the element to read. If several have this id, the first is read.")
            .only_when("by", ["id"]),
    )
    .output(Output::new("value", PortType::Numeric, "The `value` of that element, or zero if there is none."))
    .output(Output::new("found", PortType::Bool, "Whether there is such an element."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let chosen = ctx.choice("domain", Domain::OPTIONS)?;
    let (target, domain) = super::target(ctx, |_| chosen)?;
    let count = target.len(domain) as i32;
    let index = if ctx.choice("by", KEYS)? {
        let ids = Field::id().evaluate(&target, domain, ctx.progress())?.values::<i32>()?;
        let places: FxHashMap<i32, i32> = ids.iter().copied().zip(0..count).rev().collect();
        Field::map(&ctx.get("id")?, move |id: i32| places.get(&id).copied().unwrap_or(-1))?
    } else {
        let missing = ctx.choice("outside", MISSING)?;
        Field::map(&ctx.get("index")?, move |index: i32| match missing {
            Missing::Zero => {
                if index < count {
                    index
                } else {
                    -1
                }
            }
            Missing::Clamp => index.clamp(0, count - 1),
            Missing::Wrap => index.rem_euclid(count),
        })?
    };
    fn read<T: Element>(values: Arc<Vec<T>>, index: &Field) -> Result<Field> {
        Field::map(index, move |index: i32| usize::try_from(index).map_or(T::zeroed(), |index| values[index]))
    }
    let value = each_column!(super::measured(ctx, &target, domain)?, values => read(values, &index))?;
    Ok(vec![value.into(), Field::map(&index, |index: i32| index >= 0)?.into()])
}
