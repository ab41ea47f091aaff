//! Polygons, and their division into triangles.

use std::iter::repeat_n;

use earcut::Earcut;
use glam::{DVec2, DVec3, Vec3};
use senrin_core::{Result, bail, memory};

use super::Reading;

/// Earcut's time grows faster than the square of the corners if a face crosses itself, and it cannot be cancelled.
const MOST_CONCAVE_CORNERS: usize = 50_000;

#[derive(Default)]
pub struct Faces {
    /// The points of every face, one face after another.
    pub corners: Vec<u32>,
    pub sizes: Vec<u32>,
}

impl Faces {
    /// Repeats each face's value for its triangles.
    pub fn for_triangles<T: Clone>(&self, of_faces: impl IntoIterator<Item = T>) -> Vec<T> {
        let repeated = |(value, &size): (T, &u32)| repeat_n(value, size.saturating_sub(2) as usize);
        of_faces.into_iter().zip(&self.sizes).flat_map(repeated).collect()
    }

    /// n - 2 triangles for each face of n corners, wound as the face is.
    pub fn triangulate(&self, positions: &[Vec3], reading: &mut Reading<'_>) -> Result<Vec<[u32; 3]>> {
        let count = self.sizes.iter().map(|size| u64::from(size.saturating_sub(2))).sum();
        let mut triangles = Vec::with_capacity(memory::ensure(count, size_of::<[u32; 3]>(), "triangles")?);
        let (mut rest, mut outline, mut earcut) = (&self.corners[..], Vec::new(), Earcut::new());
        for (index, &size) in self.sizes.iter().enumerate() {
            reading.tick(index, index, self.sizes.len())?;
            let face;
            (face, rest) = rest.split_at(size as usize);
            if face.len() <= 3 {
                triangles.extend(<[u32; 3]>::try_from(face));
                continue;
            }
            if let [a, b, c, d] = *face
                && is_convex_quad([a, b, c, d].map(|corner| positions[corner as usize]))
            {
                triangles.extend([[a, b, c], [a, c, d]]);
                continue;
            }
            flatten(face, positions, &mut outline);
            if is_convex(&outline) {
                triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
            } else if face.len() <= MOST_CONCAVE_CORNERS {
                reading.progress.check()?;
                clip_ears(face, &outline, &mut earcut, &mut triangles);
            } else {
                bail!("face {} is concave with {size} corners, and the limit is {MOST_CONCAVE_CORNERS}", index + 1);
            }
        }
        let too_small = self.sizes.iter().filter(|&&size| size < 3).count();
        if too_small > 0 {
            reading.warn(format_args!("faces with fewer than 3 corners were left out: {too_small}"));
        }
        Ok(triangles)
    }
}

/// A quick test for the commonest face. One that fails it may still be convex.
fn is_convex_quad([a, b, c, d]: [Vec3; 4]) -> bool {
    let (sides, normal) = ([b - a, c - b, d - c, a - d], (c - a).cross(d - b));
    (0..4).all(|side| sides[side].cross(sides[(side + 1) % 4]).dot(normal) > 0.0)
}

/// The face as seen along the axis nearest to its normal, running anticlockwise.
fn flatten(face: &[u32], positions: &[Vec3], outline: &mut Vec<DVec2>) {
    let offset = |corner: u32| positions[corner as usize].as_dvec3() - positions[face[0] as usize].as_dvec3();
    let normal: DVec3 = face.windows(2).map(|pair| offset(pair[0]).cross(offset(pair[1]))).sum();
    let axis = normal.abs().max_position();
    let (across, up) = ((axis + 1) % 3, (axis + 2) % 3);
    outline.clear();
    outline.extend(
        face.iter().map(|&corner| offset(corner)).map(|p| DVec2::new(p[across], p[up] * normal[axis].signum())),
    );
}

/// Repeated points and slits do not pass, since they can hide a corner that turns inwards.
fn is_convex(outline: &[DVec2]) -> bool {
    let at = |i: usize| outline[i % outline.len()];
    (0..outline.len()).all(|i| {
        let (before, after) = (at(i + 1) - at(i), at(i + 2) - at(i + 1));
        let turn = before.perp_dot(after);
        turn > 0.0 || (turn == 0.0 && before.dot(after) > 0.0)
    })
}

fn clip_ears(face: &[u32], outline: &[DVec2], earcut: &mut Earcut<f64>, triangles: &mut Vec<[u32; 3]>) {
    let mut ears: Vec<usize> = Vec::new();
    earcut.earcut(outline.iter().map(|point| point.to_array()), &[], &mut ears);
    let end = triangles.len() + face.len() - 2;
    triangles.extend(ears.as_chunks().0.iter().map(|&[a, b, c]| {
        let is_clockwise = (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]) < 0.0;
        if is_clockwise { [a, c, b] } else { [a, b, c] }.map(|corner| face[corner])
    }));
    // Earcut skips triangles of no area. Putting some back keeps faces and their attributes in step.
    triangles.resize(end, [face[0]; 3]);
}
