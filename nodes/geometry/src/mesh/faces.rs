//! The quads that a mesh's triangles were made from. Readers and primitives split a quad into two triangles, one after the
//! other, that share its first corner and its diagonal.

#[derive(Clone, Copy)]
pub struct Face {
    points: [u32; 4],
    len: usize,
    /// The first of its triangles.
    pub triangle: u32,
}

impl Face {
    pub fn new(corners: &[u32], triangle: u32) -> Self {
        Self { points: std::array::from_fn(|i| corners[i % corners.len()]), len: corners.len(), triangle }
    }

    pub fn corners(&self) -> &[u32] {
        &self.points[..self.len]
    }

    /// Each from a corner to the next.
    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let Self { points, len, .. } = *self;
        (0..len).map(move |i| [points[i], points[(i + 1) % len]])
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        let points = self.points;
        (2..self.len).map(move |i| [points[0], points[i - 1], points[i]])
    }
}

pub fn faces_of(triangles: &[[u32; 3]]) -> Vec<Face> {
    let (mut faces, mut first) = (Vec::new(), 0);
    for fan in triangles.chunk_by(|a, b| a[0] == b[0] && a[2] == b[1]) {
        // Two quads in a row may start at the same corner. A longer or odd fan was a polygon or a cone.
        let is_quads = matches!(fan.len(), 2 | 4) && fan[0][1] != fan[fan.len() - 1][2];
        for own in fan.chunks(if is_quads { 2 } else { 1 }) {
            let corners = [own[0][0], own[0][1], own[0][2], own[own.len() - 1][2]];
            faces.push(Face::new(&corners[..own.len() + 2], first));
            first += own.len() as u32;
        }
    }
    faces
}
