//! Meshes the level where values pass zero, as a surface net.

use glam::{IVec3, Vec3A, Vec4};
use rayon::prelude::*;

use crate::lattice::Lattice;

/// A point among each eight samples that the level passes between, and two triangles across each edge that it cuts.
pub fn surface_net(lattice: &Lattice, values: &[f32]) -> (Vec<Vec3A>, Vec<[u32; 3]>) {
    let (_, points, triangles) = part_of_net(lattice, values, [IVec3::ZERO, lattice.cells.as_ivec3() + 1]);
    (points, triangles)
}

/// The same, for the edges that end in the cells from `low` to before `high`. With each point comes the first of its
/// eight cells. The lattice's spare cells must be outside.
pub fn part_of_net(
    lattice: &Lattice,
    values: &[f32],
    [low, high]: [IVec3; 2],
) -> (Vec<IVec3>, Vec<Vec3A>, Vec<[u32; 3]>) {
    let [_, row, layer] = lattice.strides;
    // With the spare cells counted, so that the first of eight is never negative.
    let [first, end] = [low, high + 1].map(|end| end.clamp(IVec3::ZERO, lattice.cells.as_ivec3() + 1).as_usizevec3());
    let in_layer = |k: usize| {
        let (mut points, mut inside) = (Vec::new(), vec![0u8; end.x + 1 - first.x]);
        for start in (first.y..end.y).map(|y| k * layer + y * row + first.x) {
            inside.fill(0);
            for offset in [0, row, layer, row + layer] {
                inside
                    .iter_mut()
                    .zip(&values[start + offset..])
                    .for_each(|(count, value)| *count += u8::from(*value < 0.0));
            }
            let cut = inside.windows(2).zip(start..).filter(|(pair, _)| (pair[0] + pair[1]) % 8 != 0);
            points.extend(cut.map(|(_, index)| (index, point(lattice, values, index))));
        }
        points
    };
    let layers: Vec<Vec<(usize, Vec3A)>> = (first.z..end.z).into_par_iter().map(in_layer).collect();
    let starts =
        Vec::from_iter(layers.iter().scan(0, |start, points| Some(std::mem::replace(start, *start + points.len()))));
    let cells = Vec::from_iter(layers.iter().flatten().map(|point| lattice.corner(point.0).as_ivec3()));
    let quad = |k: usize, index: usize, axis: usize| {
        let [along, first, second] = [0, 1, 2].map(|turn| lattice.strides[(axis + turn) % 3]);
        let faces_up = values[index] < 0.0;
        (faces_up != (values[index + along] < 0.0)).then(|| {
            let [a, b, c, d] = [0, first, first + second, second].map(|back| {
                let k = k - usize::from(back >= layer);
                (starts[k] + layers[k].partition_point(|other| other.0 < index - back)) as u32
            });
            if faces_up { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] }
        })
    };
    let quads = |(k, points): (usize, &Vec<(usize, Vec3A)>)| {
        let edges = points
            .iter()
            .zip(&cells[starts[k]..])
            .flat_map(|(point, cell)| [0, 1, 2].map(|axis| (point.0, *cell + IVec3::AXES[axis], axis)));
        let own = edges.filter(|(_, end, _)| (end.cmpge(low) & end.cmplt(high)).all());
        Vec::from_iter(own.filter_map(|(index, _, axis)| quad(k, index, axis)).flatten())
    };
    let triangles = layers.par_iter().enumerate().map(quads).collect::<Vec<_>>().concat();
    (cells, layers.iter().flatten().map(|point| point.1).collect(), triangles)
}

/// The mean of the places where the level cuts the edges between the eight samples that start at `index`.
fn point(lattice: &Lattice, values: &[f32], index: usize) -> Vec3A {
    let [_, row, layer] = lattice.strides;
    let values: [f32; 8] = std::array::from_fn(|i| values[index + i % 2 + i / 2 % 2 * row + i / 4 * layer]);
    let mut sum = Vec4::ZERO;
    for (from, axis) in [(0, 0), (2, 0), (4, 0), (6, 0), (0, 1), (1, 1), (4, 1), (5, 1), (0, 2), (1, 2), (2, 2), (3, 2)]
    {
        let (near, far) = (values[from], values[from | 1 << axis]);
        if (near < 0.0) != (far < 0.0) {
            let start = Vec3A::new((from % 2) as f32, (from / 2 % 2) as f32, (from / 4) as f32);
            sum += (start + Vec3A::AXES[axis] * (near / (near - far))).extend(1.0);
        }
    }
    lattice.corner(index) + 0.5 + Vec3A::from_vec4(sum) / sum.w
}
