//! USD's meshes, curves and points, with their primvars.

use openusd::sdf::Value;
use openusd::usd::Prim;
use senrin_core::{Result, names};

use super::values::{attribute, explain, text_of, type_of, word};
use super::{Loader, solids};
use crate::read::Reading;
use crate::read::stage::{Basis, Detail, Form, Numbers, ONLY_THE_CAGE, Scope, Shape, Track};

/// USD's names and Senrin's. A later one takes the place of an earlier one.
const BUILT_IN: [(&str, &str); 7] = [
    ("normals", names::NORMAL),
    ("primvars:normals", names::NORMAL),
    ("velocities", names::VELOCITY),
    ("ids", names::ID),
    ("widths", names::RADIUS),
    ("primvars:widths", names::RADIUS),
    ("primvars:displayColor", names::COLOR),
];

impl Loader {
    /// `None` if it has no points.
    pub(super) fn shape(&mut self, prim: &Prim, reading: &mut Reading<'_>) -> Result<Option<Shape>> {
        let kind = type_of(prim)?;
        let mut shape = if solids::KINDS.contains(&&*kind) {
            solids::shape(prim, &kind)?
        } else {
            let Some((points, 3)) = self.floats(prim, "points")? else { return Ok(None) };
            Shape::new(points, self.form(prim, &kind, reading)?)
        };
        let wanted_uvs = self.coat(prim, &mut shape, reading)?;
        let all_names = prim.property_names().map_err(explain)?;
        let has = |name: &str| all_names.iter().any(|own| own.as_str() == name);
        let primvars = all_names
            .iter()
            .filter_map(|name| name.as_str().strip_prefix("primvars:"))
            .filter(|name| !name.contains(':'));
        let is_uv = |name: &&str| {
            ["texCoord2", "float2"]
                .iter()
                .any(|start| type_of_values(prim, &format!("primvars:{name}")).starts_with(start))
        };
        let uvs = [wanted_uvs.as_str(), "st"]
            .into_iter()
            .filter(|name| has(&format!("primvars:{name}")))
            .chain(primvars.clone())
            .find(is_uv);
        let others = primvars
            .filter(|name| !is_uv(name) && *name != "displayOpacity")
            .map(|name| (format!("primvars:{name}"), name));
        let others = Vec::from_iter(others.filter(|(full, _)| BUILT_IN.iter().all(|own| own.0 != full)));
        let known = BUILT_IN.iter().filter(|own| has(own.0)).map(|&(own, name)| (own.to_owned(), name));
        for (own, name) in others.into_iter().chain(known).chain(uvs.map(|own| (format!("primvars:{own}"), names::UV)))
        {
            match self.detail(prim, &own, name) {
                Ok(detail) => shape.details.extend(detail),
                Err(error) => reading.warn(format_args!("`{own}` is left out: {error}")),
            }
        }
        Ok(Some(shape))
    }

    fn form(&mut self, prim: &Prim, kind: &str, reading: &mut Reading<'_>) -> Result<Form> {
        let mut integers =
            |name| self.integers(prim, name).map(|own| own.unwrap_or_else(|| Track::constant(Vec::new())));
        Ok(match kind {
            "Points" => Form::Points,
            "Mesh" => {
                if ["catmullClark", "loop"].contains(&&*word(prim, "subdivisionScheme")?) {
                    reading.warn(ONLY_THE_CAGE);
                }
                let is_clockwise = word(prim, "orientation")? == "leftHanded";
                Form::Faces {
                    sizes: integers("faceVertexCounts")?,
                    corners: integers("faceVertexIndices")?,
                    is_clockwise,
                }
            }
            _ => {
                let basis = match &*word(prim, "basis")? {
                    _ if word(prim, "type")? == "linear" => Basis::Linear,
                    _ if kind == "NurbsCurves" => Basis::BSpline,
                    "bspline" => Basis::BSpline,
                    "catmullRom" => Basis::CatmullRom,
                    _ => Basis::Bezier,
                };
                Form::Curves {
                    sizes: integers("curveVertexCounts")?,
                    is_closed: word(prim, "wrap")? == "periodic",
                    basis,
                }
            }
        })
    }

    fn detail(&mut self, prim: &Prim, own: &str, name: &str) -> Result<Option<Detail>> {
        let numbers = match ["int[]", "int64[]", "uint[]", "bool[]", "int"].contains(&&*type_of_values(prim, own)) {
            true => self.integers(prim, own)?.map(Numbers::Whole),
            false => self.floats(prim, own)?.filter(|own| own.1 <= 4).map(|(track, width)| Numbers::Real(track, width)),
        };
        let stated = attribute(prim, own)?.get_metadata::<Value>("interpolation").map_err(explain)?.and_then(text_of);
        let scope = match stated.as_deref() {
            Some("constant") => Scope::Whole,
            Some("uniform") => Scope::Element,
            Some("faceVarying") => Scope::Corner,
            _ => Scope::Point,
        };
        let indices = self.integers(prim, &format!("{own}:indices"))?;
        Ok(numbers.map(|numbers| Detail {
            name: name.to_owned(),
            numbers,
            indices,
            scope,
            is_width: own.ends_with("widths") && name == names::RADIUS,
        }))
    }
}

/// Such as `texCoord2f[]`.
fn type_of_values(prim: &Prim, name: &str) -> String {
    attribute(prim, name)
        .ok()
        .and_then(|own| own.type_name().ok()?)
        .map_or(String::new(), |name| name.as_str().to_owned())
}
