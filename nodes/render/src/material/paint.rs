//! A material on one mesh.

use std::sync::Arc;

use glam::{Vec3, Vec3A};
use senrin_core::{Color, Domain, Field, Geometry, Kind, PerElement, Progress, Result, Textured, names};

use super::pattern::Pattern;
use super::source::measure;
use super::{Dial, FLAT, Material, OwnMaps, Shading, Site, Source};

const COLOR_LIMITS: [f32; 2] = [0.0, 1e30];

pub struct Paint {
    /// For a viewport.
    pub colors: PerElement<Color>,
    pub domain: Domain,
    /// The model's own textures, if the material shows its colours as they are.
    pub textured: Option<Textured>,
    color: Source,
    pattern: Option<Pattern>,
    dials: [Source; Dial::COUNT],
    pub own_maps: Option<OwnMaps>,
    /// The geometry's, if the material has a normal map.
    pub uvs: Option<Arc<Vec<Vec3>>>,
}

impl Paint {
    /// One for each mesh of an object, and what multiplies the colour of each instance. A field that reads the attributes
    /// of the points that instances stand on is measured there.
    pub fn all(
        material: &Material,
        meshes: &[Geometry],
        instances: Option<&Geometry>,
        uses_own_maps: bool,
        progress: Progress<'_>,
    ) -> Result<(Vec<Self>, PerElement<Color>)> {
        let on_instances = |field: &Field| instances.filter(|points| field.reads_attributes_of(points));
        let (mut color, mut tints) = (material.color.clone(), PerElement::Uniform(Color::WHITE));
        if let Some(points) = on_instances(&material.color) {
            tints = PerElement::Varying(measure(&color, "color", points, Domain::Point, progress)?.values()?);
            color = match color.reads_attribute(|name| name == names::COLOR) {
                true => Field::attribute_or(names::COLOR, Color::WHITE),
                false => Field::constant(Color::WHITE),
            };
        }
        let mut shared = Vec::new();
        for (dial, field) in &material.dials {
            if let Some(points) = on_instances(field) {
                let column = measure(field, dial.port().0, points, Domain::Point, progress)?;
                shared.push((*dial, Source::listed(&column, limits_of(*dial), Source::Instances)?));
            }
        }
        let paint = |mesh| Self::new(material, &color, &shared, mesh, uses_own_maps, progress);
        Ok((meshes.iter().map(paint).collect::<Result<_>>()?, tints))
    }

    fn new(
        material: &Material,
        color: &Field,
        shared: &[(Dial, Source)],
        geometry: &Geometry,
        uses_own_maps: bool,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let per_pixel = |field, port| match material.is_per_pixel {
            true => Source::per_pixel(field, port, geometry, progress),
            false => Ok(None),
        };
        let mut dials: [Source; Dial::COUNT] = std::array::from_fn(|_| Source::Uniform(Vec3A::ZERO));
        dials[Dial::Opacity as usize] = Source::Uniform(Vec3A::ONE);
        dials[Dial::NormalMap as usize] = Source::Uniform(FLAT.0.into());
        for (dial, field) in &material.dials {
            let (port, limits) = (dial.port().0, limits_of(*dial));
            let is_by_face = field.reads_attribute(|name| is_on_triangles(geometry, name));
            dials[*dial as usize] = if let Some((_, source)) = shared.iter().find(|own| own.0 == *dial) {
                source.clone()
            } else if let Some(value) = field.convert(Kind::Vector)?.as_constant() {
                Source::Uniform(value.get::<Vec3>()?.into())
            } else if let Some(source) = per_pixel(field, (port, limits))? {
                source
            } else if is_by_face {
                Source::listed(&measure(field, port, geometry, Domain::Triangle, progress)?, limits, Source::Triangles)?
            } else {
                Source::listed(&measure(field, port, geometry, Domain::Point, progress)?, limits, Source::Points)?
            };
        }

        // Colours that a file gives to faces keep their sharp borders.
        let is_by_face = is_on_triangles(geometry, names::COLOR) && !geometry.triangles().is_empty();
        let domain = if is_by_face { Domain::Triangle } else { Domain::Point };
        let column = measure(color, "color", geometry, domain, progress)?;
        let listed =
            Source::listed(&column, COLOR_LIMITS, if is_by_face { Source::Triangles } else { Source::Points })?;
        let is_own = |_: &Textured| geometry.attribute(names::COLOR).is_some_and(|own| own.values == column);
        let has_normal_map = dials[Dial::NormalMap as usize].uniform() != Some(FLAT.0.into());
        Ok(Self {
            colors: match listed.uniform() {
                Some(color) => PerElement::Uniform(Color(color.into())),
                None => PerElement::Varying(column.values()?),
            },
            domain,
            textured: geometry.textured().filter(is_own),
            color: per_pixel(color, ("color", COLOR_LIMITS))?.unwrap_or(listed),
            pattern: Pattern::new(material, geometry)?,
            dials,
            own_maps: if uses_own_maps { OwnMaps::new(material, geometry)? } else { None },
            uvs: if has_normal_map { geometry.values_on(names::UV, Domain::Point)? } else { None },
        })
    }

    pub fn source(&self, dial: Dial) -> &Source {
        &self.dials[dial as usize]
    }

    #[inline]
    pub fn dial(&self, dial: Dial, site: &Site) -> Vec3A {
        self.own_maps.as_ref().and_then(|own| own.dial(dial, site)).unwrap_or_else(|| self.source(dial).at(site))
    }

    /// `surface` gives the position and the normal, in the mesh's own space.
    #[inline]
    pub fn color(&self, site: &Site, surface: impl FnOnce() -> [Vec3A; 2]) -> Vec3A {
        let shown = self.textured.as_ref().and_then(|own| own.color(site.element, site.weights));
        let own = shown.map_or_else(|| self.color.at(site), Vec3A::from);
        self.pattern.as_ref().map_or(own, |pattern| own * Vec3A::from(pattern.at(site, surface)))
    }

    /// The colour that a medium is solved for: the mean, unless brighter patches would then give more light than they get.
    pub fn typical(&self) -> Vec3A {
        let pixels = self.pattern.iter().flat_map(|pattern| pattern.image.pixels());
        typical(self.color.some_values()) * typical(pixels.map(|pixel| pixel.truncate()))
    }

    /// Whether light may go straight through some of it.
    pub fn has_holes(&self, shading: Shading) -> bool {
        let is_faded = matches!(shading, Shading::Plain) && self.source(Dial::Opacity).uniform() != Some(Vec3A::ONE);
        is_faded || self.own_maps.as_ref().is_some_and(|own| own.has_holes)
    }

    #[inline]
    pub fn has_bump(&self) -> bool {
        self.source(Dial::Bump).uniform().is_none() && self.source(Dial::BumpHeight).uniform() != Some(Vec3A::ZERO)
    }

    pub fn glows(&self, shading: Shading) -> bool {
        let dial = if matches!(shading, Shading::Emissive) { Dial::Intensity } else { Dial::Emission };
        self.source(dial).uniform() != Some(Vec3A::ZERO) || self.own_maps.as_ref().is_some_and(|own| own.glows)
    }
}

fn limits_of(dial: Dial) -> [f32; 2] {
    dial.port().1.map(|limit| limit as f32)
}

fn is_on_triangles(geometry: &Geometry, attribute: &str) -> bool {
    geometry.attribute(attribute).is_some_and(|own| own.domain == Domain::Triangle)
}

pub fn typical_of(colors: &PerElement<Color>) -> Vec3A {
    match colors {
        PerElement::Uniform(color) => color.0.into(),
        PerElement::Varying(colors) => typical(colors.iter().map(|color| color.0)),
    }
}

fn typical(colors: impl Iterator<Item = Vec3>) -> Vec3A {
    let (sum, most, count) = colors.fold((glam::DVec3::ZERO, Vec3::ZERO, 0.0), |all, color| {
        (all.0 + color.as_dvec3(), all.1.max(color), all.2 + 1.0)
    });
    if count > 0.0 { Vec3A::from((sum / count).as_vec3().max(0.7 * most)) } else { Vec3A::ONE }
}
