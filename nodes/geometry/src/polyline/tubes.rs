use std::sync::Arc;

use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{
    Context, Domain, Element, Family, Field, Geometry, Input, NodeType, Output, PerElement, Polyline, Progress, Result,
    Value, bail, each_column, memory, names,
};

use super::frames::{Frame, Frames};
use super::pieces;
use crate::name_list::NameList;
use crate::ports;
use crate::primitive::circle;

const USUAL_ATTRIBUTES: &str = "id t color brightness";

pub fn node() -> NodeType {
    let help = "Wraps each polyline in a tube that does not twist. Triangles and single points are left out.";
    let radius = Field::attribute_or(names::RADIUS, 0.05f32);
    NodeType::new("tubes", Family::Curve, help, compute)
        .input(Input::geometry("geometry", "The polylines."))
        .input(
            Input::reading("radius", radius, "Half the thickness at each point.").unit("m").min(0.0).slider(0.0, 1.0),
        )
        .input(ports::count("sides", 6, 3, "The number of steps around each tube.").range(3.0, 1024.0))
        .input(Input::bool("caps", false, "Closes the ends."))
        .input(Input::bool("smooth", false, "Adds a `normal` attribute, so that few sides still look round."))
        .input(Input::text(
            "attributes",
            USUAL_ATTRIBUTES,
            "The names to carry to the tubes' points, with spaces between. A final `*` matches any ending.",
        ))
        .output(Output::geometry("A mesh with a ring of points for each point of the polylines."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, wanted): (Geometry, Arc<str>) = (ctx.get("geometry")?, ctx.get("attributes")?);
    let wanted = NameList(&wanted);
    wanted.warn_of_missing(ctx, &geometry, &NameList(USUAL_ATTRIBUTES));
    // The polylines' normals say nothing about the way that a tube's surface faces.
    let carried: Vec<_> = geometry.attributes().filter(|a| wanted.contains(a.0) && a.0 != names::NORMAL).collect();
    let tubes = Tubes::new(&geometry, ctx.get("sides")?, ctx.get("caps")?, ctx.progress());
    let radius = ctx.per_element("radius", &geometry, Domain::Point)?;
    let smooth: bool = ctx.get("smooth")?;
    let mut mesh = tubes.mesh(&radius, carried.len() + usize::from(smooth))?;
    if smooth {
        mesh = mesh.with_attribute(names::NORMAL, Domain::Point, tubes.normals()?);
    }
    for (name, attribute) in carried {
        let domain = if attribute.domain == Domain::Polyline { Domain::Polyline } else { Domain::Point };
        let values = geometry.move_between(&attribute.values, attribute.domain, domain);
        mesh = each_column!(&values, values => mesh.with_attribute(name, Domain::Point, tubes.spread(values, domain)?));
    }
    Ok(vec![mesh.into()])
}

struct Tubes<'a> {
    geometry: &'a Geometry,
    sides: usize,
    caps: bool,
    /// The corners of a ring of radius 1.
    section: Vec<Vec3>,
    /// The triangles between a ring that starts at point 0 and the next: for a forward segment, and a backward one.
    bands: [Vec<[u32; 3]>; 2],
    progress: Progress<'a>,
}

impl<'a> Tubes<'a> {
    fn new(geometry: &'a Geometry, sides: usize, caps: bool, progress: Progress<'a>) -> Self {
        let section = (0..sides).map(|side| circle::direction(side, sides)).collect();
        let count = sides as u32;
        let bands = [false, true].map(|is_backward| band(count, is_backward, 0, |side| count + side).collect());
        Self { geometry, sides, caps, section, bands, progress }
    }

    fn point_counts(&self) -> impl Iterator<Item = usize> {
        self.geometry.polylines().iter().map(|line| if line.len < 2 { 0 } else { line.len as usize * self.sides })
    }

    fn triangle_counts(&self) -> impl Iterator<Item = usize> {
        self.geometry.polylines().iter().map(|line| {
            let has_caps = self.caps && line.len > 1 && line.segment_count() < line.len as usize;
            2 * self.sides * line.segment_count() + if has_caps { 2 * (self.sides - 2) } else { 0 }
        })
    }

    fn mesh(&self, radius: &PerElement<f32>, attribute_count: usize) -> Result<Geometry> {
        let point_count = self.point_counts().map(|count| count as u64).sum();
        let triangle_count = self.triangle_counts().map(|count| count as u64).sum();
        // Each point brings two triangles.
        let point_count = memory::ensure(point_count, 36 + 12 * attribute_count, "points")?;
        let mut triangles = memory::zeroed(memory::ensure(triangle_count, 12, "triangles")?);
        let mut positions = memory::zeroed(point_count);
        let starts: Vec<u32> =
            self.point_counts().scan(0, |next, count| Some(std::mem::replace(next, *next + count as u32))).collect();
        let (rings, walls) =
            (pieces(&mut positions, self.point_counts()), pieces(&mut triangles, self.triangle_counts()));
        (self.geometry.polylines(), starts, rings, walls).into_par_iter().try_for_each_init(
            Frames::default,
            |frames, (&line, start, rings, wall)| {
                if line.len > 1 {
                    frames.follow(self.geometry.positions(), line);
                    self.place_rings(line, frames, radius, rings)?;
                    self.join_rings(line, frames, start, wall);
                }
                self.progress.check()
            },
        )?;
        Ok(Geometry::from_points(positions).with_triangles(triangles))
    }

    fn place_rings(&self, line: Polyline, frames: &Frames, radius: &PerElement<f32>, out: &mut [Vec3]) -> Result<()> {
        for ((point, frame), ring) in line.points().zip(&frames.at_points).zip(out.chunks_exact_mut(self.sides)) {
            let (center, radius) = (Vec3A::from(self.geometry.positions()[point]), radius.get(point));
            // One test for the ring saves reading the whole mesh again.
            if !(center.abs() + 2.0 * radius).is_finite() {
                bail!("the tube at point {point} is so large that it reaches infinity");
            }
            self.place_ring(center, radius, frame, ring);
        }
        Ok(())
    }

    #[inline]
    fn place_ring(&self, center: Vec3A, radius: f32, frame: &Frame, out: &mut [Vec3]) {
        let (across, up) = (radius * frame.normal, radius * frame.binormal);
        for (out, corner) in out.iter_mut().zip(&self.section) {
            *out = (center + corner.x * across + corner.y * up).into();
        }
    }

    fn join_rings(&self, line: Polyline, frames: &Frames, start: u32, out: &mut [[u32; 3]]) {
        let sides = self.sides as u32;
        let (wall, ends) = out.split_at_mut(2 * self.sides * (line.len as usize - 1));
        let mut ring = start;
        for (out, frame) in wall.chunks_exact_mut(2 * self.sides).zip(&frames.at_points) {
            let pattern = self.bands[usize::from(frame.is_backward)].as_flattened();
            out.as_flattened_mut().iter_mut().zip(pattern).for_each(|(out, corner)| *out = ring + corner);
            ring += sides;
        }
        let is_backward = frames.at_points[line.len as usize - 1].is_backward;
        if line.segment_count() == line.len as usize {
            let first_ring = |side| start + if frames.closes_mirrored { (sides - side) % sides } else { side };
            ends.iter_mut().zip(band(sides, is_backward, ring, first_ring)).for_each(|(out, face)| *out = face);
        } else {
            let caps = cap(sides, true, start).chain(cap(sides, is_backward, ring));
            ends.iter_mut().zip(caps).for_each(|(out, face)| *out = face);
        }
    }

    /// Follows the polylines a second time, so that [`Self::mesh`] pays nothing when normals are not wanted.
    fn normals(&self) -> Result<Vec<Vec3>> {
        let mut normals = memory::zeroed(self.point_counts().sum());
        let tubes = pieces(&mut normals, self.point_counts()).into_par_iter().zip(self.geometry.polylines());
        tubes.filter(|(tube, _)| !tube.is_empty()).try_for_each_init(Frames::default, |frames, (tube, &line)| {
            frames.follow(self.geometry.positions(), line);
            for (ring, frame) in tube.chunks_exact_mut(self.sides).zip(&frames.at_points) {
                self.place_ring(Vec3A::ZERO, 1.0, frame, ring);
            }
            self.progress.check()
        })?;
        Ok(normals)
    }

    /// Gives each ring the value of its point or its polyline.
    fn spread<T: Element>(&self, values: &[T], domain: Domain) -> Result<Vec<T>> {
        let mut spread = memory::zeroed(self.point_counts().sum());
        let tubes = pieces(&mut spread, self.point_counts()).into_par_iter();
        tubes.zip(self.geometry.polylines()).enumerate().try_for_each(|(index, (tube, line))| {
            if domain == Domain::Polyline {
                tube.fill(values[index]);
            } else {
                tube.chunks_exact_mut(self.sides).zip(&values[line.points()]).for_each(|(ring, &v)| ring.fill(v));
            }
            self.progress.check()
        })?;
        Ok(spread)
    }
}

/// The triangles from the ring that starts at point `near` to the one whose corners `far` gives.
fn band(sides: u32, is_reversed: bool, near: u32, far: impl Fn(u32) -> u32) -> impl Iterator<Item = [u32; 3]> {
    (0..sides).flat_map(move |side| {
        let next = if side + 1 == sides { 0 } else { side + 1 };
        [[near + side, near + next, far(next)], [near + side, far(next), far(side)]].map(|t| wound(t, is_reversed))
    })
}

fn cap(sides: u32, is_reversed: bool, ring: u32) -> impl Iterator<Item = [u32; 3]> {
    (1..sides - 1).map(move |side| wound([ring, ring + side, ring + side + 1], is_reversed))
}

fn wound([a, b, c]: [u32; 3], is_reversed: bool) -> [u32; 3] {
    if is_reversed { [a, c, b] } else { [a, b, c] }
}
