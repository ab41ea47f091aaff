//! Points, polylines and triangles with named, typed attributes.

mod attributes;
mod between;
mod derive;
mod domain;
mod identity;
mod instances;
mod measure;
mod merge;
mod picking;
mod pieces;
mod realize;
mod tables;
mod transform;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use attributes::Attributes;
pub use domain::Domain;
pub use identity::ShapeId;
pub use instances::{Instances, Placement};
pub use measure::Bounds;
pub use picking::{Selection, matching_names};
pub use pieces::{Pieces, Split};
use tables::Tables;
pub use tables::Textured;

use crate::{Column, Element, Result};

/// The attributes whose meaning is shared between families and file formats.
pub mod names {
    /// Vector, of unit length.
    pub const NORMAL: &str = "normal";
    /// Vector, m/s.
    pub const VELOCITY: &str = "velocity";
    /// Linear colour.
    pub const COLOR: &str = "color";
    /// Vector: texture coordinates in x and y, from the bottom left.
    pub const UV: &str = "uv";
    /// Integer that stays with an element when others come and go.
    pub const ID: &str = "id";
    /// Vector, m: how far an edit has moved a point.
    pub const OFFSET: &str = "offset";
    /// Integer: one of [`class`].
    pub const CLASS: &str = "class";
    /// Number, m.
    pub const RADIUS: &str = "radius";
    /// Number: the time at which a trail passes a point, s.
    pub const TIME: &str = "t";
    /// Number: the light that a star gives each second.
    pub const BRIGHTNESS: &str = "brightness";
    /// Number: multiplies the brightness that a star burns with.
    pub const GAIN: &str = "gain";
    /// Number: the seconds that a star burns.
    pub const LIFE: &str = "life";
    /// Vector, m/s²: gravity plus drag times wind.
    pub const ACCELERATION: &str = "acceleration";
    /// Number: the seconds that each frame exposes a shell for.
    pub const SHUTTER: &str = "shutter";
    /// Whether a shot's time is that of its burst, and not of its launch.
    #[doc(hidden)]
    pub const AT_BURST: &str = "at_burst";
    /// The square metres of light that a puff stops. On a polyline, the puff lies along the segment that starts there.
    #[doc(hidden)]
    pub const SMOKE: &str = "smoke";

    /// Number: when a star or a particle starts, in seconds from the start of the shot.
    pub const BIRTH: &str = "birth";
    /// Boolean: a particle that is moved step by step. Its position and velocity are those at its time `t`.
    pub const STEPPED: &str = "stepped";
    /// Integer: how often a particle has struck a collider.
    pub const HITS: &str = "hits";
    /// Vector, m: where it last did so.
    pub const HIT_POSITION: &str = "hit_position";
    /// Number, s: when it last did so.
    pub const HIT_TIME: &str = "hit_time";
    /// Integer: the shape that stands on a point, counting from 1. A point with 0 is only a point.
    pub const INSTANCE: &str = "instance";
    /// Vector: the axis that an instance is turned about, times the angle in radians.
    pub const ROTATION: &str = "rotation";
    /// Vector: how an instance is stretched, before it is turned.
    pub const SCALE: &str = "scale";
    /// Integer: which of a model's named objects an element belongs to, counting from 1.
    pub const PART: &str = "part";
    /// Integer: which of a model's materials a triangle has, counting from 1.
    pub const MATERIAL: &str = "material";
    /// Linear colour that multiplies the material's texture. `color` holds the product, at the points.
    pub const TEXTURE_TINT: &str = "texture_tint";
    /// Vector, m: where a point of a moving mesh is at rest.
    pub const REST: &str = "rest_position";

    /// What a star has if it lacks the attribute.
    #[doc(hidden)]
    pub mod usual {
        pub const USUAL_LIFE: f32 = 2.0;
        /// The `life` of what never dies.
        pub const FOREVER: f32 = 1e9;
        pub const USUAL_GRAVITY: glam::Vec3 = glam::Vec3::new(0.0, 0.0, -9.81);
        pub const USUAL_SHUTTER: f32 = 0.08;
    }

    /// Where a particle is in its liquid.
    pub mod class {
        pub const INTERIOR: i32 = 0;
        pub const BY_SOLID: i32 = 1;
        pub const FREE_SURFACE: i32 = 2;
        pub const SPRAY: i32 = 3;
    }
}

/// A run of consecutive points. The polylines of a geometry are in order, and share no points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polyline {
    pub start: u32,
    /// At least 1.
    pub len: u32,
    /// Whether a last segment returns to the start.
    pub closed: bool,
}

impl Polyline {
    pub fn points(&self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    pub fn segment_count(&self) -> usize {
        if self.closed && self.len > 2 { self.len as usize } else { self.len.saturating_sub(1) as usize }
    }

    /// The two points of each segment.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = [u32; 2]> + use<> {
        let Self { start, len, .. } = *self;
        (0..self.segment_count() as u32).map(move |i| [start + i, if i + 1 == len { start } else { start + i + 1 }])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub domain: Domain,
    pub values: Column,
}

/// Cloning shares every column, so a node pays only for those that it replaces.
///
/// The methods that build one panic if lengths disagree, and in debug builds if an index is out of
/// range: code that reads files checks both first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    positions: Arc<Vec<Vec3>>,
    polylines: Arc<Vec<Polyline>>,
    triangles: Arc<Vec<[u32; 3]>>,
    attributes: Attributes,
    /// The shapes that instances stand for. They have no instances of their own.
    prototypes: Arc<Vec<Geometry>>,
    tables: Tables,
}

impl Geometry {
    pub fn from_points(positions: impl Into<Arc<Vec<Vec3>>>) -> Self {
        Self { positions: positions.into(), ..Self::default() }
    }

    /// Moves the points, and keeps everything else.
    pub fn with_positions(mut self, positions: impl Into<Arc<Vec<Vec3>>>) -> Self {
        let positions = positions.into();
        assert_eq!(positions.len(), self.positions.len(), "the number of points changed");
        self.positions = positions;
        self
    }

    /// Replaces the polylines, and drops their attributes.
    pub fn with_polylines(mut self, polylines: Vec<Polyline>) -> Self {
        debug_assert!(polylines.iter().all(|line| line.len > 0 && line.points().end <= self.positions.len()));
        debug_assert!(polylines.is_sorted_by(|a, b| a.points().end <= b.points().start));
        self.attributes.remove_domain(Domain::Polyline);
        self.polylines = Arc::new(polylines);
        self
    }

    /// Replaces the triangles, and drops their attributes. Corners run anticlockwise, seen from outside.
    pub fn with_triangles(mut self, triangles: Vec<[u32; 3]>) -> Self {
        debug_assert!(triangles.iter().flatten().all(|&corner| (corner as usize) < self.positions.len()));
        self.attributes.remove_domain(Domain::Triangle);
        self.triangles = Arc::new(triangles);
        self
    }

    /// Adds an attribute, or replaces the one of that name on any domain. A new `color` paints over a model's textures.
    pub fn with_attribute(mut self, name: &str, domain: Domain, values: impl Into<Column>) -> Self {
        let values = values.into();
        assert_eq!(values.len(), self.len(domain), "attribute `{name}` does not have one value for each {domain}");
        self.attributes.insert(name, Attribute { domain, values });
        if name == names::COLOR {
            self.tables.paint_over();
        }
        self
    }

    pub fn without_attribute(mut self, name: &str) -> Self {
        self.attributes.remove(name);
        if name == names::COLOR {
            self.tables.paint_over();
        }
        self
    }

    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    pub fn polylines(&self) -> &[Polyline] {
        &self.polylines
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|corner| self.positions[corner as usize])
    }

    pub fn len(&self, domain: Domain) -> usize {
        match domain {
            Domain::Point => self.positions.len(),
            Domain::Polyline => self.polylines.len(),
            Domain::Triangle => self.triangles.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// In order of name.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &Attribute)> {
        self.attributes.iter()
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.get(name)
    }

    /// An attribute with one value for each element of `domain`, wherever it is stored.
    pub fn attribute_on(&self, name: &str, domain: Domain) -> Option<Column> {
        self.attribute(name).map(|attribute| self.move_between(&attribute.values, attribute.domain, domain))
    }

    /// [`Self::attribute_on`], converted to `T`.
    pub fn values_on<T: Element>(&self, name: &str, domain: Domain) -> Result<Option<Arc<Vec<T>>>> {
        let values = self.attribute_on(name, domain).map(|column| column.values());
        values.transpose().map_err(|error| error.within(format_args!("attribute `{name}`")))
    }

    /// The points, or the mean of each polyline's or triangle's points.
    pub fn positions_on(&self, domain: Domain) -> Column {
        self.move_between(&Column::Vector(self.positions.clone()), Domain::Point, domain)
    }

    /// The points that are in no polyline and no triangle.
    pub fn loose_points(&self) -> impl Iterator<Item = u32> + use<> {
        let mut is_loose = vec![true; self.positions.len()];
        self.polylines.iter().for_each(|line| is_loose[line.points()].fill(false));
        self.triangles.iter().flatten().for_each(|&corner| is_loose[corner as usize] = false);
        (0..is_loose.len() as u32).filter(move |&point| is_loose[point as usize])
    }

    /// Whether both are clones of one geometry. It compares no values, so it costs nothing.
    #[doc(hidden)]
    pub fn shares_everything_with(&self, other: &Self) -> bool {
        let address = |column: &Column| crate::each_column!(column, values => Arc::as_ptr(values).addr());
        let columns = |(name, attribute): (_, &Attribute)| (name, address(&attribute.values));
        Arc::ptr_eq(&self.positions, &other.positions)
            && Arc::ptr_eq(&self.polylines, &other.polylines)
            && Arc::ptr_eq(&self.triangles, &other.triangles)
            && Arc::ptr_eq(&self.prototypes, &other.prototypes)
            && self.tables.is_shared_with(&other.tables)
            && self.attributes().map(columns).eq(other.attributes().map(columns))
    }

    /// Textures are not counted, since every frame and every node shares them.
    pub fn bytes(&self) -> usize {
        let attributes = self.attributes.bytes() + self.prototypes.iter().map(Self::bytes).sum::<usize>();
        size_of_val(self.positions()) + size_of_val(self.polylines()) + size_of_val(self.triangles()) + attributes
    }
}
