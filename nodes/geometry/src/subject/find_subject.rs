use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Selection, Value, matching_names,
    names,
};

use super::piece::{Piece, pieces};
use super::{scenery, strays, upright};

const SPECKS: &str = "stray specks";
/// A sky may hold a room, which has a floor.
const MOST_LAYERS: usize = 3;
const MOST_NAMED: usize = 4;

pub fn node() -> NodeType {
    let help = "Finds the main object in a model, and separates it from any floor, backdrop and stray specks. It also \
                stands a fallen model upright, and reports what it changed.";
    NodeType::new("find_subject", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "The model."))
        .input(Input::bool(
            "set_aside",
            true,
            "Moves floors, backdrops and stray specks to the `aside` output. When off, everything is kept.",
        ))
        .input(Input::text("keep", "", "Parts that are never set aside, by name, with commas between."))
        .input(Input::bool(
            "stand_up",
            true,
            "Stands a model upright if it is lying down with its base facing the front or the back.",
        ))
        .output(Output::geometry("The subject."))
        .output(Output::new("aside", PortType::Geometry, "What was set aside."))
}

/// Why each triangle is set aside, if it is.
type Reasons = Vec<Option<&'static str>>;

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let model: Geometry = ctx.get("geometry")?;
    let kept = if ctx.get("set_aside")? { subject_of(ctx, &model)? } else { Selection::of(&model, |_, _| true) };
    let mut outputs = [model.selected(&kept), model.selected(&kept.inverted())];
    if ctx.get("stand_up")?
        && let Some(turn) = upright::turn_for(&outputs[0])
    {
        ctx.warn("the model lay with its base to one side, and was stood up; turn off `stand_up` to leave it");
        outputs = [outputs[0].transformed(turn)?, outputs[1].transformed(turn)?];
    }
    Ok(outputs.map(Value::from).into())
}

fn subject_of(ctx: &Context<'_>, model: &Geometry) -> Result<Selection> {
    if model.triangles().is_empty() {
        let is_cloud = model.polylines().is_empty() && !model.is_empty();
        let is_stray = if is_cloud { strays::among_points(model.positions()) } else { Vec::new() };
        let count = is_stray.iter().filter(|&&is_stray| is_stray).count();
        if count > 0 {
            ctx.warn(format!("{count} stray points were set aside; turn off `set_aside` to keep them"));
        }
        return Ok(Selection::of(model, |domain, point| domain != Domain::Point || is_stray.get(point) != Some(&true)));
    }
    let parts = model.values_on::<i32>(names::PART, Domain::Triangle)?.filter(|_| !model.part_names().is_empty());
    let mut reasons = reasons_for(model, parts.as_deref().map(Vec::as_slice), ctx)?;
    let name_of = |triangle: usize| parts.as_ref().map(|parts| (parts[triangle] as usize).wrapping_sub(1));
    let keep: Arc<str> = ctx.get("keep")?;
    if !keep.trim().is_empty() {
        let is_kept =
            matching_names(&keep, &Vec::from_iter(model.part_names().iter().map(String::as_str)), names::PART)?;
        for (triangle, reason) in reasons.iter_mut().enumerate() {
            reason.take_if(|_| name_of(triangle).and_then(|part| is_kept.get(part)) == Some(&true));
        }
    }
    let mut aside = BTreeMap::<_, BTreeSet<_>>::new();
    for (triangle, reason) in reasons.iter().enumerate().filter_map(|(triangle, reason)| Some((triangle, (*reason)?))) {
        aside.entry(reason).or_default().extend(name_of(triangle).and_then(|part| model.part_names().get(part)));
    }
    if !aside.is_empty() {
        ctx.warn(report(&aside));
    }
    Ok(Selection::of(model, |domain, element| domain != Domain::Triangle || reasons[element].is_none()))
}

/// A tiled floor is one part of many islands, and a floor in an STL file is an island of no part. So both are tried.
fn reasons_for(mesh: &Geometry, parts: Option<&[i32]>, ctx: &Context<'_>) -> Result<Reasons> {
    let islands = mesh.move_between(&mesh.islands(true).into(), Domain::Point, Domain::Triangle).values::<i32>()?;
    let mut reasons: Reasons = vec![None; mesh.triangles().len()];
    // Gives whether anything was found.
    let mut mark = |numbers: &[i32], judge: &dyn Fn(&[Piece]) -> Reasons| {
        let left =
            pieces(mesh, (0..reasons.len() as u32).filter(|&triangle| reasons[triangle as usize].is_none()), numbers);
        let found = Some(judge(&left)).filter(|found| found.contains(&None)).unwrap_or_default();
        for (piece, &reason) in left.iter().zip(&found) {
            piece.triangles.iter().for_each(|&triangle| reasons[triangle as usize] = reason);
        }
        found.iter().any(Option::is_some)
    };
    let specks =
        |all: &[Piece]| strays::among_pieces(all).into_iter().map(|is_stray| is_stray.then_some(SPECKS)).collect();
    let mut has_changed =
        mark(&islands, &|all| if scenery::find(all).iter().any(Option::is_some) { Vec::new() } else { specks(all) });
    for _ in 0..MOST_LAYERS {
        ctx.progress().check()?;
        if !parts.into_iter().chain([&islands[..]]).any(|numbers| mark(numbers, &scenery::find)) {
            break;
        }
        has_changed = true;
    }
    if has_changed {
        mark(&islands, &specks);
    }
    Ok(reasons)
}

fn report(aside: &BTreeMap<&str, BTreeSet<&String>>) -> String {
    let described = |(reason, parts): (&&str, &BTreeSet<&String>)| {
        let named = Vec::from_iter(parts.iter().take(MOST_NAMED).map(|name| format!("`{name}`"))).join(", ");
        let more = if parts.len() > MOST_NAMED { " and more" } else { "" };
        if parts.is_empty() { reason.to_string() } else { format!("{reason} ({named}{more})") }
    };
    let by_name = if aside.values().all(BTreeSet::is_empty) { "" } else { "name a part in `keep`, or " };
    format!(
        "set aside: {}; to take it back, {by_name}turn off `set_aside`",
        Vec::from_iter(aside.iter().map(described)).join(", ")
    )
}
