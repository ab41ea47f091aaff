//! Surfaces that a profile leaves behind as it is carried along a path, or round an axis.

use glam::{Quat, Vec2, Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Polyline, Result, Value, memory, names};

use super::frames::Frames;
use super::length;
use crate::outline::filled;
use crate::primitive::lattice::Lattice;
use crate::{finite, ports};

pub fn node() -> NodeType {
    let help = "Carries a profile along each polyline, to make a pipe, a rail or a ribbon. For round tubes, `tubes` is quicker.";
    NodeType::new("sweep", Family::Curve, help, sweep)
        .input(Input::geometry("geometry", "The paths."))
        .input(Input::geometry(
            "profile",
            "The cross-section: polylines around the origin in the XY plane, whose Y points up at the start of a path. \
             Draw them anticlockwise for outward normals.",
        ))
        .input(
            Input::float("scale", 1.0, "The size of the profile at each point of the path.")
                .min(0.0)
                .slider(0.0, 2.0)
                .field(),
        )
        .input(
            Input::float("twist", 0.0, "How far the profile is turned at each point.")
                .unit("°")
                .slider(-360.0, 360.0)
                .field(),
        )
        .input(Input::bool("caps", true, "Closes the ends, where the profile is closed."))
        .output(Output::geometry("A mesh of quads, with the paths' attributes, and a `uv` that runs round and along."))
}

pub fn revolve() -> NodeType {
    let help = "Revolves polylines around an axis to make a surface, like a lathe. The normals face outward if the \
                profile runs in the direction of the axis.";
    NodeType::new("revolve", Family::Curve, help, turn)
        .input(Input::geometry("geometry", "The profiles."))
        .input(Input::vector("axis", Vec3::Z, "The direction of the axis.").slider(-1.0, 1.0))
        .input(ports::position("center", Vec3::ZERO, "A place on the axis."))
        .input(
            Input::float("angle", 360.0, "How far the profiles revolve. 360 is a full turn.")
                .unit("°")
                .range(0.0, 360.0),
        )
        .input(ports::count("sides", 48, 3, "The number of steps round."))
        .output(Output::geometry(
            "A mesh of quads, with the profiles' attributes, and a `uv` that runs round and along.",
        ))
}

/// One surface, with the point of the path or the profile that each of its rows comes from.
struct Sheet {
    positions: Vec<Vec3>,
    uv: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    sources: Vec<u32>,
}

fn is_loop(line: Polyline) -> bool {
    line.segment_count() == line.len as usize
}

fn fractions(geometry: &Geometry, line: Polyline) -> Vec<f32> {
    length::fractions(geometry.positions(), line).take(line.len as usize).map(|share| share as f32).collect()
}

impl Sheet {
    /// `across` is each column's place from 0 to 1. `place` is given a row and a column.
    fn new(
        geometry: &Geometry,
        line: Polyline,
        across: &[f32],
        joins_columns: bool,
        place: impl Fn(usize, usize) -> Vec3,
    ) -> Result<Self> {
        let (columns, along) = (across.len(), fractions(geometry, line));
        let lattice = Lattice { columns, rows: along.len(), joins_columns, joins_rows: is_loop(line) };
        let cells = (0..lattice.point_count()?).map(|i| (i / columns, i % columns));
        Ok(Self {
            positions: cells.clone().map(|(row, column)| place(row, column)).collect(),
            uv: cells.clone().map(|(row, column)| Vec3::new(across[column], along[row], 0.0)).collect(),
            triangles: lattice.triangles()?,
            sources: cells.map(|(row, _)| line.start + row as u32).collect(),
        })
    }

    fn joined(sheets: Vec<Self>, geometry: &Geometry) -> Result<Vec<Value>> {
        let mut all = Self { positions: Vec::new(), uv: Vec::new(), triangles: Vec::new(), sources: Vec::new() };
        for sheet in sheets {
            let start = all.positions.len() as u32;
            all.triangles.extend(sheet.triangles.iter().map(|triangle| triangle.map(|corner| corner + start)));
            all.positions.extend(sheet.positions);
            all.uv.extend(sheet.uv);
            all.sources.extend(sheet.sources);
        }
        // A polyline's normals say nothing about the way that the surface faces.
        let carried = geometry.as_points().without_attribute(names::NORMAL);
        let mesh = Geometry::from_points(all.positions).with_triangles(all.triangles).with_attributes_of(
            &carried,
            Domain::Point,
            &all.sources,
        );
        finite::output(mesh.with_attribute(names::UV, Domain::Point, all.uv))
    }
}

fn long_enough(geometry: &Geometry) -> Vec<Polyline> {
    geometry.polylines().iter().copied().filter(|line| line.len > 1).collect()
}

fn make_room(geometry: &Geometry, points_in_a_row: usize) -> Result<usize> {
    memory::ensure(
        geometry.positions().len() as u64 * points_in_a_row as u64,
        110 + 12 * geometry.attributes().count(),
        "points",
    )
}

fn sweep(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (paths, profile, has_caps): (Geometry, Geometry, bool) =
        (ctx.get("geometry")?, ctx.get("profile")?, ctx.get("caps")?);
    let (scale, twist) = (
        ctx.per_element::<f32>("scale", &paths, Domain::Point)?,
        ctx.per_element::<f32>("twist", &paths, Domain::Point)?,
    );
    let outlines = long_enough(&profile);
    if outlines.is_empty() && !paths.is_empty() {
        ctx.warn("there are no polylines on `profile`, so there is no surface; try a `circle` or a `line`");
    }
    make_room(&paths, profile.positions().len())?;
    let section = Vec::from_iter(profile.positions().iter().map(|point| point.truncate()));
    let loops = Vec::from_iter(
        outlines.iter().filter(|&&line| has_caps && is_loop(line)).map(|line| section[line.points()].to_vec()),
    );
    let ((cap_points, cap), progress) = (filled(&loops), ctx.progress());
    let of_path = |path: Polyline| {
        progress.check()?;
        let mut frames = Frames::default();
        frames.follow(paths.positions(), path);
        let first = frames.at_points[0];
        let roll = (-first.normal.z).atan2(first.binormal.z + 0.0);
        let place = |row: usize, own: Vec2| {
            let (point, frame) = (path.start as usize + row, frames.at_points[row]);
            let own = Vec2::from_angle(roll + twist.get(point).to_radians()).rotate(own) * scale.get(point);
            Vec3::from(Vec3A::from(paths.positions()[point]) + own.x * frame.normal + own.y * frame.binormal)
        };
        let wall = |&line: &Polyline| {
            Sheet::new(&paths, path, &fractions(&profile, line), is_loop(line), |row, column| {
                place(row, section[line.start as usize + column])
            })
        };
        let end = |row: usize| Sheet {
            positions: cap_points.iter().map(|&own| place(row, own)).collect(),
            uv: vec![Vec3::Y * f32::from(row > 0); cap_points.len()],
            triangles: cap.iter().map(|&[a, b, c]| if row == 0 { [a, c, b] } else { [a, b, c] }).collect(),
            sources: vec![path.start + row as u32; cap_points.len()],
        };
        let ends = [0, path.len as usize - 1].into_iter().filter(|_| !is_loop(path)).map(|row| Ok(end(row)));
        outlines.iter().map(wall).chain(ends).collect::<Result<Vec<_>>>()
    };
    let sheets = long_enough(&paths).into_par_iter().map(of_path).collect::<Result<Vec<_>>>()?;
    Sheet::joined(sheets.into_iter().flatten().collect(), &paths)
}

fn turn(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (profiles, center, axis): (Geometry, Vec3, Vec3) = (ctx.get("geometry")?, ctx.get("center")?, ctx.get("axis")?);
    let (angle, sides): (f32, usize) = (ctx.get("angle")?, ctx.get("sides")?);
    make_room(&profiles, sides + 1)?;
    let is_whole = angle == 360.0;
    let across = memory::filled(memory::ensure((sides + usize::from(!is_whole)) as u64, 20, "sides")?, |side| {
        side as f32 / sides as f32
    });
    let turns = memory::filled(across.len(), |side| {
        Quat::from_axis_angle(axis.normalize_or(Vec3::Z), across[side] * angle.to_radians())
    });
    let of_profile = |line: Polyline| {
        ctx.progress().check()?;
        Sheet::new(&profiles, line, &across, is_whole, |row, side| {
            center + turns[side] * (profiles.positions()[line.start as usize + row] - center)
        })
    };
    Sheet::joined(long_enough(&profiles).into_iter().map(of_profile).collect::<Result<_>>()?, &profiles)
}
