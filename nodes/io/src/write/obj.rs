use std::io::{self, Write};
use std::sync::Arc;

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry, names};

use super::parts::{finite_or_zero, y_up};

pub fn write(geometry: &Geometry, out: &mut impl Write) -> io::Result<()> {
    let colors = geometry.values_on::<Color>(names::COLOR, Domain::Point).map_err(io::Error::other)?;
    let (uvs, normals) = (vectors(geometry, names::UV), vectors(geometry, names::NORMAL));
    writeln!(out, "# Written by Senrin, with Y up")?;
    for (point, &position) in geometry.positions().iter().enumerate() {
        let Vec3 { x, y, z } = y_up(position);
        write!(out, "v {x} {y} {z}")?;
        if let Some(colors) = &colors {
            let [red, green, blue] = Color(finite_or_zero(colors[point].0)).to_srgb().to_array();
            write!(out, " {red:.6} {green:.6} {blue:.6}")?;
        }
        writeln!(out)?;
    }
    for uv in uvs.iter().flat_map(|(_, values)| values.iter().copied().map(finite_or_zero)) {
        writeln!(out, "vt {} {}", uv.x, uv.y)?;
    }
    for Vec3 { x, y, z } in normals.iter().flat_map(|(_, values)| values.iter().copied().map(finite_or_zero).map(y_up))
    {
        writeln!(out, "vn {x} {y} {z}")?;
    }
    for (triangle, corners) in geometry.triangles().iter().enumerate() {
        out.write_all(b"f")?;
        for point in corners.map(|point| point as usize + 1) {
            let index = |(domain, _): &(Domain, _)| if *domain == Domain::Triangle { triangle + 1 } else { point };
            match (uvs.as_ref().map(index), normals.as_ref().map(index)) {
                (None, None) => write!(out, " {point}"),
                (Some(uv), None) => write!(out, " {point}/{uv}"),
                (None, Some(normal)) => write!(out, " {point}//{normal}"),
                (Some(uv), Some(normal)) => write!(out, " {point}/{uv}/{normal}"),
            }?;
        }
        writeln!(out)?;
    }
    for line in geometry.polylines() {
        write!(out, "{} {}", if line.len > 1 { "l" } else { "p" }, line.start + 1)?;
        line.segments().try_for_each(|[_, end]| write!(out, " {}", end + 1))?;
        writeln!(out)?;
    }
    Ok(())
}

/// An attribute that is not a scalar: on the triangles if it is stored there, else on the points.
fn vectors(geometry: &Geometry, name: &str) -> Option<(Domain, Arc<Vec<Vec3>>)> {
    let stored = geometry.attribute(name).filter(|attribute| !attribute.values.kind().is_scalar())?;
    let domain = if stored.domain == Domain::Triangle { Domain::Triangle } else { Domain::Point };
    Some((domain, geometry.attribute_on(name, domain)?.values().ok()?))
}
