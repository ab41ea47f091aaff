//! Places on a geometry, drawn at random.

use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{Color, Domain, Geometry, PerElement, Textured, memory, names};

/// A place, as a blend of three points of one triangle or polyline.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub element: u32,
    pub points: [u32; 3],
    pub weights: Vec3,
}

impl Site {
    pub fn blend_of(&self) -> [(u32, f32); 3] {
        std::array::from_fn(|i| (self.points[i], self.weights[i]))
    }

    /// From the first point, so that a site on a face along the axes lies exactly in it.
    #[inline]
    pub fn position(&self, geometry: &Geometry) -> Vec3 {
        let [a, b, c] = geometry.corners(self.points).map(|corner| corner.as_dvec3());
        (a + (b - a) * f64::from(self.weights.y) + (c - a) * f64::from(self.weights.z)).as_vec3()
    }

    pub fn value_of(&self, values: &PerElement<f32>) -> f32 {
        self.blend_of().iter().map(|&(point, weight)| values.get(point as usize) * weight).sum()
    }
}

/// Somewhere to scatter.
pub trait Ground: Sync {
    fn draw(&self, random: &mut Random) -> Site;

    /// The place that an even scatter measures distances from.
    fn place(&self, site: &Site) -> Vec3;

    /// The distance between neighbours at `site`, if `count` sites were packed perfectly.
    fn spacing(&self, site: &Site, count: usize) -> f32;
}

/// Picks an index with a chance in proportion to its weight.
pub struct Lottery(Vec<f64>);

impl Lottery {
    /// `None` if nothing has any weight.
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut total = 0.0;
        let running = weights.into_iter().map(|weight| {
            total += if weight.is_finite() { weight } else { 0.0 };
            total
        });
        let running = running.collect();
        (total > 0.0).then_some(Self(running))
    }

    pub fn total(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    pub fn draw(&self, random: &mut Random) -> usize {
        let ticket = random.unit_f64() * self.total();
        self.0.partition_point(|&sum| sum <= ticket).min(self.0.len() - 1)
    }
}

/// Triangles, by area times a density that is linear across each. Where a texture makes them transparent, they do not count.
pub struct Faces<'a> {
    mesh: &'a Geometry,
    density: &'a PerElement<f32>,
    lottery: Lottery,
    holes: Option<Holes>,
}

struct Holes {
    textured: Textured,
    /// Of the surface, by density.
    solid_share: f64,
    /// Stands in if every try falls in a hole.
    solid_site: Site,
}

/// The sites that are drawn to find how much of a surface is solid.
const PROBES: usize = 4096;

impl<'a> Faces<'a> {
    pub fn new(mesh: &'a Geometry, density: &'a PerElement<f32>) -> Option<Self> {
        let mean = |triangle: [u32; 3]| triangle.iter().map(|&i| f64::from(density.get(i as usize))).sum::<f64>() / 3.0;
        let weights = mesh.triangles().iter().map(|&triangle| mesh.area_vector(triangle).length() * mean(triangle));
        let mut faces = Self { mesh, density, lottery: Lottery::new(weights)?, holes: None };
        if let Some(textured) = mesh.textured().filter(Textured::has_holes) {
            let mut random = Random::new("solid share", 0);
            let probes = (0..PROBES).map(|_| faces.draw_anywhere(&mut random));
            let solid = Vec::from_iter(probes.filter(|site| !textured.is_clear(site.element as usize, site.weights)));
            let solid_share = solid.len() as f64 / PROBES as f64;
            faces.holes = Some(Holes { textured, solid_share, solid_site: *solid.first()? });
        }
        Some(faces)
    }

    fn draw_anywhere(&self, random: &mut Random) -> Site {
        let element = self.lottery.draw(random);
        let points = self.mesh.triangles()[element];
        // A linear density is a mixture of three that each peak at one corner. The gaps between
        // three sorted numbers, with two of them joined, follow such a peak: Dirichlet(2, 1, 1).
        let [a, b, c] = points.map(|point| self.density.get(point as usize));
        let ticket = random.unit() * (a + b + c);
        let peak = usize::from(ticket >= a) + usize::from(ticket >= a + b);
        let [x, y, z] = [random.unit(), random.unit(), random.unit()];
        let (middle, highest) = (x.min(y).max(x.max(y).min(z)), x.max(y).max(z));
        let gaps = [middle, highest - middle, 1.0 - highest];
        let weights = [3, 4, 5].map(|corner| gaps[(corner - peak) % 3]);
        Site { element: element as u32, points, weights: weights.into() }
    }
}

impl Ground for Faces<'_> {
    fn draw(&self, random: &mut Random) -> Site {
        let Some(holes) = &self.holes else { return self.draw_anywhere(random) };
        let mut tries = (0..10 * PROBES).map(|_| self.draw_anywhere(random));
        tries.find(|site| !holes.textured.is_clear(site.element as usize, site.weights)).unwrap_or(holes.solid_site)
    }

    fn place(&self, site: &Site) -> Vec3 {
        site.position(self.mesh)
    }

    fn spacing(&self, site: &Site, count: usize) -> f32 {
        let solid = self.lottery.total() * self.holes.as_ref().map_or(1.0, |holes| holes.solid_share);
        let area_each = solid / (count as f64 * f64::from(site.value_of(self.density)));
        (area_each * 2.0 / 3f64.sqrt()).sqrt() as f32
    }
}

/// The segments of polylines, by length times a density that is linear along each.
pub struct Segments<'a> {
    geometry: &'a Geometry,
    density: &'a PerElement<f32>,
    segments: Vec<(u32, [u32; 2])>,
    lottery: Lottery,
}

impl<'a> Segments<'a> {
    pub fn new(geometry: &'a Geometry, density: &'a PerElement<f32>) -> Option<Self> {
        let lines = geometry.polylines().iter().zip(0..);
        let segments: Vec<_> = lines.flat_map(|(line, index)| line.segments().map(move |ends| (index, ends))).collect();
        let weights = segments.iter().map(|(_, ends)| {
            let [a, b] = ends.map(|end| geometry.positions()[end as usize].as_dvec3());
            a.distance(b) * ends.iter().map(|&end| 0.5 * f64::from(density.get(end as usize))).sum::<f64>()
        });
        let lottery = Lottery::new(weights)?;
        Some(Self { geometry, density, segments, lottery })
    }
}

impl Ground for Segments<'_> {
    fn draw(&self, random: &mut Random) -> Site {
        let (element, [a, b]) = self.segments[self.lottery.draw(random)];
        // Inverts the running integral of the density, in a form that holds when both ends are equal.
        let ([from, to], u) = ([a, b].map(|end| f64::from(self.density.get(end as usize))), f64::from(random.unit()));
        let there = (from * from + u * (to * to - from * from)).sqrt();
        let along = (u * (from + to) / (from + there).max(f64::MIN_POSITIVE)) as f32;
        Site { element, points: [a, b, b], weights: Vec3::new(1.0 - along, along, 0.0) }
    }

    fn place(&self, site: &Site) -> Vec3 {
        site.position(self.geometry)
    }

    fn spacing(&self, site: &Site, count: usize) -> f32 {
        (self.lottery.total() / (count as f64 * f64::from(site.value_of(self.density)))) as f32
    }
}

/// Up to `count` of a cloud's own points, in order, favouring dense ones (Efraimidis and Spirakis 2006).
pub fn own_points(ids: &[i32], density: &PerElement<f32>, count: usize, random: &Random) -> Vec<Site> {
    let wait = |point: u32| {
        -(1.0 - random.of(ids[point as usize].into()).unit_f64()).ln() / f64::from(density.get(point as usize))
    };
    let everyone = (0..ids.len() as u32).map(|point| (wait(point), point));
    let mut queue: Vec<(f64, u32)> = everyone.filter(|(wait, _)| wait.is_finite()).collect();
    if count < queue.len() {
        queue.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        queue.truncate(count);
        queue.sort_unstable_by_key(|&(_, point)| point);
    }
    queue.into_iter().map(|(_, point)| Site { element: 0, points: [point; 3], weights: Vec3::X }).collect()
}

/// A point at each site, with the geometry's attributes there. The sites' elements are of `domain`.
pub fn points_at(geometry: &Geometry, sites: &[Site], domain: Domain) -> Geometry {
    let points = Geometry::from_points(memory::filled(sites.len(), |i| sites[i].position(geometry)));
    let mut points = geometry.attributes().fold(points, |points, (name, attribute)| {
        let values = if attribute.domain == domain && domain != Domain::Point {
            attribute.values.gather(sites.len(), |i| sites[i].element as usize)
        } else {
            let on_points = geometry.move_between(&attribute.values, attribute.domain, Domain::Point);
            on_points.blend(sites.len(), |i| sites[i].blend_of())
        };
        points.with_attribute(name, Domain::Point, values)
    });
    if let Some(textured) = geometry.textured().filter(|_| domain == Domain::Triangle)
        && let Ok(plain) = points.values_or_usual::<Vec3>(names::COLOR, Domain::Point)
    {
        let color =
            |i: usize| Color(textured.color(sites[i].element as usize, sites[i].weights).unwrap_or(plain.get(i)));
        points = points.with_attribute(names::COLOR, Domain::Point, memory::filled(sites.len(), color));
    }
    points.without_attribute(names::TEXTURE_TINT).with_names_of(geometry)
}
