//! One frame, with Y up, and its texels.

use std::io::{self, Read, Write};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use senrin_core::{Bounds, Color, Domain, Geometry, Result, memory, names};

use super::trail_ends;
use crate::write::parts::{self, finite_or_zero, y_up};

pub const TEXELS_FOR_A_POINT: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Three corners make a triangle.
    Mesh,
    /// Two corners make a streak, or a dot if they are the same point.
    Sparks,
}

impl Kind {
    /// Of the still mesh. A spark is two triangles.
    pub fn vertices_for(self, corners: usize) -> usize {
        if self == Self::Mesh { corners } else { 3 * corners }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    position: Vec3,
    velocity: Vec3,
    normal: Vec3,
    color: Vec3,
    radius: f32,
}

#[derive(Default)]
pub struct Frame {
    pub corners: Vec<u32>,
    pub points: Vec<Point>,
    /// Whether the colours are light.
    pub glows: bool,
    pub has_velocities: bool,
}

impl Frame {
    /// `before` is the frame before it.
    pub fn of(geometry: &Geometry, before: Option<&Geometry>, kind: Kind) -> Result<Self> {
        let (used, corners) = match kind {
            Kind::Mesh => {
                let (used, triangles) = parts::mesh(geometry);
                (used, triangles.into_flattened())
            }
            Kind::Sparks => {
                let lines = geometry.polylines().iter();
                let dots =
                    geometry.loose_points().chain(lines.clone().filter(|line| line.len == 1).map(|line| line.start));
                let ends = lines.flat_map(|line| line.segments()).chain(dots.map(|dot| [dot; 2]));
                ((0..geometry.positions().len() as u32).collect(), ends.flatten().collect())
            }
        };
        let vectors = |name| geometry.values_on::<Vec3>(name, Domain::Point);
        let velocities = match vectors(names::VELOCITY)? {
            None if kind == Kind::Sparks => trail_ends::velocities(geometry, before)?.map(Into::into),
            given => given,
        };
        let (colors, emission) = (vectors(names::COLOR)?, parts::emission(geometry)?);
        let normals = (kind == Kind::Mesh).then(|| geometry.normals_on(Domain::Point));
        let radii = geometry.values_on::<f32>(names::RADIUS, Domain::Point)?;
        let points = memory::filled(used.len(), |i| {
            let own = used[i] as usize;
            let color = emission.as_ref().map(|all| all[own].0).or(colors.as_ref().map(|all| all[own]));
            Point {
                position: y_up(geometry.positions()[own]),
                velocity: velocities.as_ref().map_or(Vec3::ZERO, |all| y_up(finite_or_zero(all[own]))),
                normal: normals.as_ref().map_or(Vec3::ZERO, |all| y_up(all[own].normalize_or(Vec3::Z))),
                color: finite_or_zero(color.unwrap_or(Vec3::ONE)).clamp(Vec3::ZERO, Vec3::ONE),
                radius: radii.as_ref().map(|all| all[own]).filter(|radius| radius.is_finite()).unwrap_or(0.0),
            }
        });
        Ok(Self { corners, points, glows: emission.is_some(), has_velocities: velocities.is_some() })
    }

    pub fn save(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(bytemuck::bytes_of(&[self.corners.len(), self.points.len()]))?;
        out.write_all(bytemuck::cast_slice(&self.corners))?;
        out.write_all(bytemuck::cast_slice(&self.points))
    }

    pub fn load(saved: &mut impl Read) -> io::Result<Self> {
        let mut counts = [0usize; 2];
        saved.read_exact(bytemuck::bytes_of_mut(&mut counts))?;
        let mut frame =
            Self { corners: vec![0; counts[0]], points: vec![Point::zeroed(); counts[1]], ..Self::default() };
        saved.read_exact(bytemuck::cast_slice_mut(&mut frame.corners))?;
        saved.read_exact(bytemuck::cast_slice_mut(&mut frame.points))?;
        Ok(frame)
    }

    /// With room for as many corners and points as the largest frame has.
    pub fn texels(&self, kind: Kind, scale: &Scale, most_corners: usize, most_points: usize) -> Vec<[u8; 3]> {
        let bounds = scale.bounds();
        let steps = |point: &Point| {
            (finite_or_zero_each((point.position - bounds.min) / bounds.size()) * 65535.0).round().as_uvec3()
        };
        let of_point = |point: &Point, row: usize| match row {
            0 => (steps(point) >> 8u32).as_u8vec3().to_array(),
            1 => steps(point).as_u8vec3().to_array(),
            2 => signed(
                finite_or_zero_each(point.velocity / scale.top_speed).map(|part| part.abs().sqrt().copysign(part)),
            ),
            3 => (Color(point.color).to_srgb() * 255.0).round().as_u8vec3().to_array(),
            _ if kind == Kind::Mesh => signed(point.normal),
            _ => whole((point.radius / scale.top_radius * 65535.0).round() as u32),
        };
        memory::filled(most_corners + TEXELS_FOR_A_POINT * most_points, |texel| match texel.checked_sub(most_corners) {
            None => self.corners.get(texel).map_or([0; 3], |point| whole(point + 1)),
            Some(texel) => {
                self.points.get(texel % most_points).map_or([0; 3], |point| of_point(point, texel / most_points))
            }
        })
    }
}

fn finite_or_zero_each(vector: Vec3) -> Vec3 {
    Vec3::select(vector.is_finite_mask(), vector, Vec3::ZERO)
}

/// Red is the highest byte.
fn whole(number: u32) -> [u8; 3] {
    let [_, red, green, blue] = number.to_be_bytes();
    [red, green, blue]
}

/// From -1 to 1, with 127 for zero.
fn signed(vector: Vec3) -> [u8; 3] {
    (vector * 127.0 + 127.0).round().as_u8vec3().to_array()
}

/// What the bytes are shares of.
#[derive(Default)]
pub struct Scale {
    bounds: Option<Bounds>,
    pub top_speed: f32,
    pub top_radius: f32,
}

impl Scale {
    pub fn cover(&mut self, frame: &Frame) {
        let earlier = self.bounds.iter().flat_map(|bounds| [bounds.min, bounds.max]);
        if !frame.points.is_empty() {
            self.bounds = Some(Bounds::of(earlier.chain(frame.points.iter().map(|point| point.position))));
        }
        for point in &frame.points {
            self.top_speed = self.top_speed.max(point.velocity.abs().max_element());
            self.top_radius = self.top_radius.max(point.radius);
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or(Bounds::of([Vec3::ZERO]))
    }
}
