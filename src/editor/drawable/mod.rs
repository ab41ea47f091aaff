//! Geometry in the form that the graphics card takes. It is made off the UI thread.

mod instances;

use bytemuck::{Pod, Zeroable};
pub use instances::{Batch, Stand};
use senrin_core::glam::Vec3;
use senrin_core::{Bounds, Color, Column, Domain, Field, Geometry, Interpolation, Ramp, Result, memory, names};

/// Every graphics card takes a buffer of this size.
const MOST_BYTES: usize = 256 << 20;
const PLAIN: Vec3 = Vec3::new(0.5, 0.52, 0.56);
/// A loose point shines for as long as any shutter is open.
const ALWAYS: [f32; 2] = [-1e6, 1e6];

/// What the length of `velocity` is called among the attributes to colour by.
pub const SPEED: &str = "speed";

/// By the value of `class`.
pub const CLASSES: [(&str, Vec3); 4] = [
    ("interior", Vec3::new(0.03, 0.1, 0.4)),
    ("solid boundary", Vec3::new(0.2, 0.2, 0.22)),
    ("free surface", Vec3::new(0.1, 0.7, 0.75)),
    ("spray", Vec3::new(1.0, 0.45, 0.08)),
];

/// The renderer's ports.
pub struct Light {
    pub color: Field,
    pub brightness: Field,
    pub radius: Field,
}

pub enum Paint<'a> {
    Plain,
    Attribute(&'a str),
    Speed,
    /// Polylines and points shine.
    Light(Light),
}

/// A segment runs from each to the next. A loose point is two in one place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StrandPoint {
    position: Vec3,
    time: f32,
    color: Vec3,
    /// At the end of a strand, where no segment starts, this is `-1 - radius`.
    radius: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshPoint {
    position: Vec3,
    /// Zero shades the triangle flat.
    normal: Vec3,
    color: Vec3,
}

#[derive(Default)]
pub struct Drawable {
    pub strands: Vec<StrandPoint>,
    pub mesh: Vec<MeshPoint>,
    pub triangles: Vec<[u32; 3]>,
    /// Which triangles are drawn, and where.
    pub batches: Vec<Batch>,
    pub stands: Vec<Stand>,
    pub instance_count: usize,
    pub bounds: Option<Bounds>,
    /// If the strands shine: about how bright they are, so that they fit in 16-bit numbers.
    pub usual_light: Option<f32>,
    /// All that the strands give.
    pub total_light: f64,
    /// The values at the two ends of [`scale`], if the colours show numbers.
    pub legend: Option<[f32; 2]>,
    pub shows_classes: bool,
    pub is_partial: bool,
}

/// The colours of numbers, from low to high. It rises evenly in lightness.
pub fn scale() -> Ramp {
    let stops = [[0.05, 0.03, 0.3], [0.03, 0.17, 0.45], [0.02, 0.42, 0.35], [0.25, 0.68, 0.12], [0.95, 0.85, 0.08]];
    let stops: Vec<_> = (0..).zip(stops).map(|(index, rgb)| (index as f32 / 4.0, Vec3::from(rgb))).collect();
    Ramp::through(Interpolation::Linear, &stops)
}

/// Numbers go along the scale, and a vector's parts become red, green and blue.
fn false_colors(values: &Column) -> Result<(Vec<Vec3>, Option<[f32; 2]>)> {
    let vectors = values.values::<Vec3>()?;
    if matches!(values, Column::Color(_)) {
        return Ok((vectors.to_vec(), None));
    }
    let Bounds { min: low, max: high } = Bounds::of(vectors.iter().copied());
    let (scale, is_scalar) = (scale(), values.kind().is_scalar());
    let colors = memory::filled(vectors.len(), |i| {
        let share = (vectors[i] - low) / (high - low).max(Vec3::splat(f32::MIN_POSITIVE));
        if is_scalar { scale.sample(share.x) } else { Color::from_srgb(share).0 }
    });
    Ok((colors, (is_scalar && !vectors.is_empty()).then_some([low.x, high.x])))
}

/// The scale ends at a round number, and leaves out the fastest spray, so that it holds still from frame to frame.
fn speed_colors(velocities: &[Vec3]) -> (Vec<Vec3>, f32) {
    let mut speeds =
        Vec::from_iter(velocities.iter().step_by((velocities.len() / 2000) | 1).map(|velocity| velocity.length()));
    speeds.sort_by(f32::total_cmp);
    let top = speeds.get(speeds.len() * 49 / 50).map_or(1.0, |speed| speed.max(0.5).log2().ceil().exp2());
    let table = Vec::from_iter((0..256).map(|step| scale().sample(step as f32 / 255.0)));
    (memory::filled(velocities.len(), |i| table[((velocities[i].length() / top * 255.0) as usize).min(255)]), top)
}

impl Drawable {
    pub fn new(geometry: &Geometry, paint: Paint<'_>) -> Result<Self> {
        match geometry.instances() {
            Some(instances) => Self::with_instances(geometry, &instances, paint),
            None => Self::plain(geometry, paint),
        }
    }

    fn plain(geometry: &Geometry, paint: Paint<'_>) -> Result<Self> {
        let count = geometry.positions().len();
        let mut drawable = Self { bounds: geometry.bounds(), ..Self::default() };
        let attribute = geometry.attribute(if let Paint::Attribute(name) = paint { name } else { names::COLOR });
        let (colors, domain) = match attribute {
            _ if matches!(paint, Paint::Speed) => {
                let (colors, top) =
                    speed_colors(&geometry.values_on(names::VELOCITY, Domain::Point)?.unwrap_or_default());
                drawable.legend = Some([0.0, top]);
                (Column::from(colors), Domain::Point)
            }
            Some(attribute) if matches!(paint, Paint::Attribute(names::CLASS)) => {
                let classes = attribute.values.values::<i32>()?;
                drawable.shows_classes = true;
                (
                    Column::from(memory::filled(classes.len(), |i| {
                        CLASSES.get(classes[i] as usize).map_or(PLAIN, |class| class.1)
                    })),
                    attribute.domain,
                )
            }
            Some(attribute) => {
                let (colors, legend) = false_colors(&attribute.values)?;
                drawable.legend = legend;
                (Column::from(colors), attribute.domain)
            }
            None => (Column::from(vec![PLAIN; count]), Domain::Point),
        };
        let of_points = geometry.move_between(&colors, domain, Domain::Point).values::<Vec3>()?;
        let colors = colors.values::<Vec3>()?;
        drawable.add_mesh(geometry, &of_points, (domain == Domain::Triangle).then_some(&colors[..]))?;

        let Paint::Light(light) = paint else {
            drawable.add_strands(geometry, |point| (of_points[point], 0.0), None);
            return Ok(drawable);
        };
        let measure = |field: &Field| field.evaluate(geometry, Domain::Point, Default::default());
        let color = measure(&light.color)?.values::<Vec3>()?;
        let (brightness, radius) =
            (measure(&light.brightness)?.values::<f32>()?, measure(&light.radius)?.values::<f32>()?);
        let times = geometry.values_on::<f32>(names::TIME, Domain::Point)?;
        let shine = |point: usize| (color[point].max(Vec3::ZERO) * brightness[point].max(0.0), radius[point].max(0.0));
        drawable.add_strands(geometry, shine, times.as_deref().map(Vec::as_slice));

        let segments = drawable.strands.windows(2).filter(|ends| ends[0].radius >= 0.0);
        let total: f64 = segments
            .map(|ends| f64::from(ends[0].color.max_element() * (ends[1].time - ends[0].time).abs().min(60.0)))
            .sum();
        drawable.total_light = total;
        let area = drawable.bounds.map_or(0.0, |bounds| f64::from(bounds.size().max_element()).powi(2));
        drawable.usual_light =
            Some(Some((10.0 * total / area) as f32).filter(|light| light.is_normal()).unwrap_or(1.0));
        Ok(drawable)
    }

    /// With plain lines and meshes round it, which are only there to be seen.
    pub fn among(mut self, surroundings: &Geometry) -> Result<Self> {
        let more = Self::plain(surroundings, Paint::Plain)?;
        if self.add(&more, [Stand::IN_PLACE]) {
            self.bounds = more.bounds.or(self.bounds);
        }
        Ok(self)
    }

    /// Adds another's strands, and its mesh at each of some places. Returns whether there was room.
    fn add(&mut self, more: &Self, stands: impl IntoIterator<Item = Stand>) -> bool {
        let fits = |count: usize, bytes: usize| count * bytes <= MOST_BYTES;
        let has_room = fits(self.strands.len() + more.strands.len(), size_of::<StrandPoint>())
            && fits(self.mesh.len() + more.mesh.len(), size_of::<MeshPoint>())
            && fits(self.triangles.len() + more.triangles.len(), size_of::<[u32; 3]>());
        if has_room {
            let (offset, first) = (self.mesh.len() as u32, self.triangles.len());
            self.strands.extend(&more.strands);
            self.mesh.extend(&more.mesh);
            self.triangles.extend(more.triangles.iter().map(|triangle| triangle.map(|corner| corner + offset)));
            self.draw_from(first, stands);
        }
        has_room
    }

    /// Has the triangles from `first` on drawn at each of some places.
    fn draw_from(&mut self, first: usize, stands: impl IntoIterator<Item = Stand>) {
        let first_stand = self.stands.len() as u32;
        self.stands.extend(stands);
        let corners = 3 * first as u32..3 * self.triangles.len() as u32;
        self.batches
            .extend((!corners.is_empty()).then_some(Batch { corners, stands: first_stand..self.stands.len() as u32 }));
    }

    fn add_mesh(&mut self, geometry: &Geometry, of_points: &[Vec3], of_triangles: Option<&[Vec3]>) -> Result<()> {
        let (positions, triangles) = (geometry.positions(), geometry.triangles());
        if triangles.is_empty() {
            return Ok(());
        }
        let normals = geometry.attribute(names::NORMAL).filter(|normals| normals.domain == Domain::Point);
        let normals = normals.map(|normals| normals.values.values::<Vec3>()).transpose()?;
        let point = |index: usize, color| MeshPoint {
            position: positions[index],
            normal: normals.as_ref().map_or(Vec3::ZERO, |n| n[index]),
            color,
        };
        let most_points = MOST_BYTES / size_of::<MeshPoint>();
        if of_triangles.is_none() && positions.len() <= most_points {
            self.mesh = memory::filled(positions.len(), |index| point(index, of_points[index]));
            self.triangles = triangles[..triangles.len().min(MOST_BYTES / size_of::<[u32; 3]>())].to_vec();
        } else {
            let count = triangles.len().min(most_points / 3);
            self.mesh = memory::filled(3 * count, |corner| {
                let index = triangles[corner / 3][corner % 3] as usize;
                point(index, of_triangles.map_or(of_points[index], |colors| colors[corner / 3]))
            });
            self.triangles = memory::filled(count, |triangle| [0, 1, 2].map(|corner| 3 * triangle as u32 + corner));
        }
        self.draw_from(0, [Stand::IN_PLACE]);
        self.is_partial |= self.triangles.len() < triangles.len();
        Ok(())
    }

    /// A polyline without times is drawn in the first second, as the renderer draws it.
    fn add_strands(
        &mut self,
        geometry: &Geometry,
        color_and_radius: impl Fn(usize) -> (Vec3, f32),
        times: Option<&[f32]>,
    ) {
        let point = |index: usize, time: f32, is_last: bool| {
            let (color, radius) = color_and_radius(index);
            StrandPoint {
                position: geometry.positions()[index],
                time,
                color,
                radius: if is_last { -1.0 - radius } else { radius },
            }
        };
        let lines = geometry.polylines().iter().flat_map(|line| {
            let (start, len, segments) = (line.start as usize, line.len as usize, line.segment_count());
            (0..=segments).map(move |step| {
                let time = match times {
                    Some(times) if step == len => 2.0 * times[start + len - 1] - times[start + len - 2],
                    Some(times) => times[start + step],
                    None => step as f32 / segments.max(1) as f32,
                };
                point(start + step % len, time, step == segments)
            })
        });
        let loose =
            geometry.loose_points().flat_map(|index| [0, 1].map(|end| point(index as usize, ALWAYS[end], end == 1)));
        let mut all = lines.chain(loose);
        self.strands = all.by_ref().take(MOST_BYTES / size_of::<StrandPoint>()).collect();
        self.is_partial |= all.next().is_some();
    }
}
