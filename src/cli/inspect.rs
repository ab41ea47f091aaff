//! `senrin inspect`.

use std::path::Path;

use senrin_core::glam::Vec3;
use senrin_core::{Bounds, Domain};
use senrin_io::GridContents;
use serde::Serialize;

use super::Failure;

#[derive(Serialize)]
struct Summary<'a> {
    points: usize,
    polylines: usize,
    triangles: usize,
    area: f64,
    signed_volume: f64,
    bbox_min: [f32; 3],
    bbox_max: [f32; 3],
    attributes: Vec<&'a str>,
    parts: &'a [String],
    materials: Vec<&'a str>,
    clips: Vec<&'a str>,
    cameras: &'a [String],
}

pub(super) fn inspect(file: &Path, as_json: bool) -> Result<String, Failure> {
    if file.extension().is_some_and(|own| own.eq_ignore_ascii_case("vdb")) {
        return inspect_volume(file, as_json);
    }
    let contents = senrin_io::contents_of(file)?;
    contents.warnings.iter().for_each(|warning| super::say("warning", warning));
    let (model, geometry) = (&contents.geometry, &contents.geometry.clone().without_tables());
    let mut materials = Vec::from_iter(model.slots().iter().map(|slot| slot.name.as_str()));
    materials.sort_unstable();
    materials.dedup();
    let (min, max) = geometry.bounds().map_or((Vec3::ZERO, Vec3::ZERO), |bounds| (bounds.min, bounds.max));
    let summary = Summary {
        points: geometry.len(Domain::Point),
        polylines: geometry.len(Domain::Polyline),
        triangles: geometry.len(Domain::Triangle),
        area: geometry.area(),
        signed_volume: geometry.signed_volume(Vec3::ZERO),
        bbox_min: min.to_array(),
        bbox_max: max.to_array(),
        attributes: geometry.attributes().map(|(name, _)| name).collect(),
        parts: model.part_names(),
        materials,
        clips: contents.clips.iter().map(|clip| clip.0.as_str()).collect(),
        cameras: &contents.cameras,
    };
    if as_json {
        return Ok(serde_json::to_string_pretty(&summary).expect("plain data") + "\n");
    }
    let attributes = geometry.attributes().map(|(name, a)| format!("{name} ({} on {}s)", a.values.kind(), a.domain));
    let attributes = attributes.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "none".into());
    let rows = [
        ("points", summary.points.to_string()),
        ("polylines", summary.polylines.to_string()),
        ("triangles", summary.triangles.to_string()),
        ("area", (summary.area as f32).to_string()),
        ("signed volume", (summary.signed_volume as f32).to_string()),
        ("bounds", format!("{min} to {max}")),
        ("attributes", attributes),
        ("parts", summary.parts.join(", ")),
        ("materials", summary.materials.join(", ")),
        (
            "clips",
            Vec::from_iter(contents.clips.iter().map(|(name, seconds)| format!("{name} ({seconds:.2} s)"))).join(", "),
        ),
        (
            "animated",
            contents.seconds.map_or(String::new(), |[first, last]| {
                format!(
                    "from {first:.3} s to {last:.3} s; the figures are of its start, or its middle if that is empty"
                )
            }),
        ),
        ("files", contents.frames.map_or(String::new(), |[first, last]| format!("numbered {first} to {last}"))),
        ("cameras", summary.cameras.join(", ")),
    ];
    Ok(rows.iter().filter(|row| !row.1.is_empty()).map(|(label, value)| format!("{label:<14} {value}\n")).collect())
}

fn inspect_volume(file: &Path, as_json: bool) -> Result<String, Failure> {
    let grids = senrin_io::grids_of(file)?;
    if as_json {
        let entry = |grid: &GridContents| {
            let [min, max] = grid.bounds.map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]);
            serde_json::json!({"name": grid.name, "kind": grid.kind, "voxels": grid.voxels, "cell": grid.cell,
                "bbox_min": min.to_array(), "bbox_max": max.to_array(), "range": grid.range})
        };
        return Ok(format!("{:#}\n", serde_json::json!({"grids": Vec::from_iter(grids.iter().map(entry))})));
    }
    let line = |grid: &GridContents| match grid.bounds.zip(grid.range) {
        Some((Bounds { min, max }, [least, most])) => format!(
            "{:<14} {}, {} voxels of {} m, from {min} to {max}, with values from {least} to {most}\n",
            grid.name, grid.kind, grid.voxels, grid.cell
        ),
        None => format!("{:<14} {}, with no voxels that can be read\n", grid.name, grid.kind),
    };
    Ok(grids.iter().map(line).reduce(|all, next| all + &next).unwrap_or_else(|| "no grids\n".into()))
}
