//! A mesh, some curves or some points, as USD and Alembic both describe them.

use glam::Vec3;
use senrin_core::{Color, Column, Result, Slot, bail, names};

use super::Track;

pub struct Shape {
    /// Three numbers for each.
    pub points: Track<f32>,
    pub form: Form,
    pub details: Vec<Detail>,
    /// Later ones cover earlier ones.
    pub coats: Vec<Coat>,
    /// A skin or blend shapes, which move the points further.
    pub bend: Option<Bend>,
}

pub type Bend = Box<dyn Fn(f64, &mut [Vec3]) -> Result<()> + Send + Sync>;

pub enum Form {
    Points,
    Curves { sizes: Track<i32>, is_closed: bool, basis: Basis },
    Faces { sizes: Track<i32>, corners: Track<i32>, is_clockwise: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Linear,
    Bezier,
    BSpline,
    CatmullRom,
}

/// A material on some of the faces.
#[derive(Clone, Default)]
pub struct Coat {
    pub slot: Slot,
    /// Linear. It multiplies the texture, if there is one.
    pub color: Option<Vec3>,
    /// `None` for all.
    pub faces: Option<Track<i32>>,
}

/// What a value belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Whole,
    /// A face or a curve.
    Element,
    Point,
    Corner,
}

/// An attribute, under Senrin's name for it.
pub struct Detail {
    pub name: String,
    pub numbers: Numbers,
    /// If there are any, each picks one of the values.
    pub indices: Option<Track<i32>>,
    pub scope: Scope,
    /// Whether the file has widths, where Senrin has radii.
    pub is_width: bool,
}

pub enum Numbers {
    Whole(Track<i32>),
    /// And how many make one value.
    Real(Track<f32>, usize),
}

impl Detail {
    fn is_constant(&self) -> bool {
        let numbers = match &self.numbers {
            Numbers::Whole(track) => track.is_constant(),
            Numbers::Real(track, _) => track.is_constant(),
        };
        numbers && self.indices.as_ref().is_none_or(Track::is_constant)
    }

    /// With its indices applied. NaN becomes zero.
    pub fn column(&self, seconds: f64) -> Result<Column> {
        let values: Column = match &self.numbers {
            Numbers::Whole(track) => Column::Int(track.held(seconds)?),
            Numbers::Real(track, width) => {
                let (numbers, scale) = (track.held(seconds)?, if self.is_width { 0.5 } else { 1.0 });
                let finite = |number: f32| if number.is_finite() { number * scale } else { 0.0 };
                let vector = |own: &[f32]| Vec3::from(std::array::from_fn(|i| own.get(i).copied().map_or(0.0, finite)));
                let vectors = numbers.chunks_exact(*width).map(vector);
                match width {
                    1 => Vec::from_iter(vectors.map(|value| value.x)).into(),
                    _ if self.name == names::COLOR => Vec::from_iter(vectors.map(Color)).into(),
                    _ => Vec::from_iter(vectors).into(),
                }
            }
        };
        let Some(indices) = &self.indices else { return Ok(values) };
        let indices = indices.held(seconds)?;
        if let Some(index) = indices.iter().find(|&&index| index as usize >= values.len()) {
            bail!("index {index} is out of range: there are {} values", values.len());
        }
        Ok(values.gather(indices.len(), |i| indices[i] as usize))
    }
}

impl Shape {
    pub fn new(points: Track<f32>, form: Form) -> Self {
        Self { points, form, details: Vec::new(), coats: Vec::new(), bend: None }
    }

    fn detail(&self, name: &str) -> Option<&Detail> {
        self.details.iter().find(|detail| detail.name == name)
    }

    /// Whether each sample has the same points in the same order.
    pub fn keeps_its_points(&self) -> bool {
        match &self.form {
            Form::Faces { sizes, corners, .. } => sizes.is_constant() && corners.is_constant(),
            Form::Curves { sizes, .. } => sizes.is_constant(),
            Form::Points => {
                self.detail(names::VELOCITY).is_none() && self.detail(names::ID).is_none_or(Detail::is_constant)
            }
        }
    }

    /// Whether it is a mesh in which nothing changes but where the points are.
    pub fn is_steady_mesh(&self) -> bool {
        let follows_points = |detail: &Detail| [names::NORMAL, names::VELOCITY].contains(&detail.name.as_str());
        matches!(self.form, Form::Faces { .. })
            && self.keeps_its_points()
            && self.details.iter().all(|detail| detail.is_constant() || follows_points(detail))
    }

    pub fn deforms(&self) -> bool {
        !self.points.is_constant() || self.bend.is_some()
    }

    pub fn changes(&self) -> bool {
        self.deforms() || !self.details.iter().all(Detail::is_constant)
    }

    /// The points that it has at `now`, where they are at `seconds`, which is near that.
    pub fn points_at(&self, now: f64, seconds: f64) -> Result<Vec<Vec3>> {
        let vectors = |numbers: &[f32]| Vec::from_iter(numbers.as_chunks().0.iter().map(|&parts| Vec3::from(parts)));
        let mut points = vectors(&self.points.held(now)?);
        if self.keeps_its_points() && !self.points.is_constant() {
            points =
                Some(vectors(&self.points.blended(seconds)?)).filter(|own| own.len() == points.len()).unwrap_or(points);
        } else if let Some(velocity) = self.detail(names::VELOCITY).filter(|_| !self.points.is_constant()) {
            let (velocities, since) = (velocity.column(now)?.values::<Vec3>()?, seconds - self.points.time_held(now));
            points.iter_mut().zip(velocities.iter()).for_each(|(point, velocity)| *point += *velocity * since as f32);
        }
        if let Some(bend) = &self.bend {
            bend(seconds, &mut points)?;
        }
        Ok(points)
    }
}
