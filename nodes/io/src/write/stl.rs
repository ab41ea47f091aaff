use std::io::{self, Write};

use senrin_core::Geometry;

pub fn write(geometry: &Geometry, out: &mut impl Write) -> io::Result<()> {
    if geometry.triangles().is_empty() && !geometry.is_empty() {
        return Err(io::Error::other(
            "STL holds only triangles, and this geometry has none; `tubes` makes them of polylines",
        ));
    }
    write!(out, "{:80}", "Written by Senrin, with Z up")?;
    out.write_all(&(geometry.triangles().len() as u32).to_le_bytes())?;
    geometry.triangles().iter().try_for_each(|&triangle| {
        let ([a, b, c], normal) =
            (geometry.corners(triangle), geometry.area_vector(triangle).normalize_or_zero().as_vec3());
        [normal, a, b, c]
            .iter()
            .flat_map(|vector| vector.to_array())
            .try_for_each(|part| out.write_all(&part.to_le_bytes()))?;
        out.write_all(&[0; 2])
    })
}
