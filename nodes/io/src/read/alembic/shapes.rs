//! Alembic's meshes, curves and points, with their attributes.

use senrin_core::{Result, Slot, names};

use super::archive::{Object, Property};
use super::{Loader, named};
use crate::read::Reading;
use crate::read::stage::{Basis, Coat, Detail, Form, Numbers, Scope, Shape, Track};

/// The attributes that the schemas have, and Senrin's names for them.
const BUILT_IN: [(&str, &str); 6] = [
    ("N", names::NORMAL),
    ("uv", names::UV),
    (".velocities", names::VELOCITY),
    (".pointIds", names::ID),
    (".widths", names::RADIUS),
    ("width", names::RADIUS),
];

impl Loader {
    /// `None` if it has no samples.
    pub(super) fn shape(
        &mut self,
        kind: &str,
        geom: &[Property],
        children: &[Object],
        reading: &mut Reading<'_>,
    ) -> Result<Option<Shape>> {
        let Some(points) = self.floats(named(geom, "P"))? else { return Ok(None) };
        let mut integers = |name| {
            Ok::<_, senrin_core::Error>(
                self.integers(named(geom, name))?.unwrap_or_else(|| Track::constant(Vec::new())),
            )
        };
        let form = match kind {
            "Points" => Form::Points,
            "Curve" => {
                let described = integers("curveBasisAndType")?.held(0.0)?;
                let basis = match described[..] {
                    [1, ..] | [] => Basis::Linear,
                    [_, _, 1, ..] => Basis::Bezier,
                    [_, _, 3, ..] => Basis::CatmullRom,
                    _ => Basis::BSpline,
                };
                Form::Curves { sizes: integers("nVertices")?, is_closed: described.get(1) == Some(&1), basis }
            }
            _ => {
                Form::Faces { sizes: integers(".faceCounts")?, corners: integers(".faceIndices")?, is_clockwise: true }
            }
        };
        if kind == "SubD" {
            reading.warn(crate::read::stage::ONLY_THE_CAGE);
        }
        let mut shape = Shape::new(points, form);
        let arbitrary = self.archive.members(named(geom, ".arbGeomParams"))?;
        for property in arbitrary.iter().filter(|own| own.metadata.get(super::COPY_FOR_BLENDER).is_empty()) {
            let is_color = property.metadata.get("interpretation").starts_with("rgb");
            let has_color = shape.details.iter().any(|detail| detail.name == names::COLOR);
            let name = match property.name.as_str() {
                "Cd" => names::COLOR,
                "N" => names::NORMAL,
                _ if is_color && !has_color && named(&arbitrary, "Cd").is_none() => names::COLOR,
                name => name,
            };
            shape.details.extend(self.detail(name, property)?);
        }
        for (own, name) in BUILT_IN {
            if let Some(property) = named(geom, own) {
                shape.details.extend(self.detail(name, property)?);
            }
        }
        for set in children.iter().filter(|child| child.metadata.get("schema").starts_with("AbcGeom_FaceSet")) {
            let members = self.archive.members(named(&self.archive.properties_of(set)?, ".faceset"))?;
            let faces = self.integers(named(&members, ".faces"))?;
            shape.coats.extend(faces.is_some().then(|| Coat { slot: Slot::named(&set.name), color: None, faces }));
        }
        Ok(Some(shape))
    }

    /// One that is indexed is a compound of its values and its indices. Text and matrices give `None`.
    fn detail(&mut self, name: &str, property: &Property) -> Result<Option<Detail>> {
        let members = self.archive.members(Some(property))?;
        let values = named(&members, ".vals").unwrap_or(property);
        let Some((scalar, width)) = values.samples.as_ref().and_then(|own| Some((own.scalar?, own.width))) else {
            return Ok(None);
        };
        let numbers = match width {
            1 if !scalar.is_float() => self.integers(Some(values))?.map(Numbers::Whole),
            1..=4 => self.floats(Some(values))?.map(|track| Numbers::Real(track, width)),
            _ => None,
        };
        let scope = match property.metadata.get("geoScope") {
            "con" => Scope::Whole,
            "uni" => Scope::Element,
            "fvr" => Scope::Corner,
            _ => Scope::Point,
        };
        let indices = self.integers(named(&members, ".indices"))?;
        let is_width = name == names::RADIUS && property.name != names::RADIUS;
        Ok(numbers.map(|numbers| Detail { name: name.to_owned(), numbers, indices, scope, is_width }))
    }
}
