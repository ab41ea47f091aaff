//! A material's colour on one mesh.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use senrin_core::{Bounds, Color, Domain, Field, Geometry, Image, PerElement, Progress, Result, Textured, bail, names};

use super::Material;
use crate::trace::mesh::Mesh;
use senrin_space::Hit;

pub struct Paint {
    pub colors: PerElement<Color>,
    pub domain: Domain,
    /// The model's own textures, if the material shows its colours as they are.
    pub textured: Option<Textured>,
    texture: Image,
    repeats: f32,
    uv: Option<std::sync::Arc<Vec<Vec3>>>,
    bounds: Bounds,
}

impl Paint {
    pub fn new(material: &Material, color: &Field, geometry: &Geometry, progress: Progress<'_>) -> Result<Self> {
        // Colours that a file gives to faces keep their sharp borders.
        let is_by_face = geometry.attribute(names::COLOR).is_some_and(|color| color.domain == Domain::Triangle);
        let domain = if is_by_face { Domain::Triangle } else { Domain::Point };
        let column = color.evaluate(geometry, domain, progress)?;
        if let Some(index) = column.first_not_finite() {
            bail!("the material's colour is NaN or infinite at {domain} {index}");
        }
        let colors = column.values::<Color>()?;
        let uniform = colors.first().filter(|first| colors.iter().all(|color| color == *first)).copied();
        let is_own = |_: &Textured| geometry.attribute(names::COLOR).is_some_and(|own| own.values == column);
        Ok(Self {
            textured: geometry.textured().filter(is_own),
            colors: uniform.map_or(PerElement::Varying(colors), PerElement::Uniform),
            domain,
            texture: material.texture.clone(),
            repeats: material.texture_repeats,
            uv: if material.texture.pixels().is_empty() {
                None
            } else {
                geometry.values_on(names::UV, Domain::Point)?
            },
            bounds: geometry.bounds().unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO }),
        })
    }

    /// The colour that a medium is solved for: the mean, unless brighter patches would then give more light than they get.
    pub fn typical(&self) -> Vec3A {
        typical_of(&self.colors) * typical(self.texture.pixels().iter().map(|pixel| pixel.truncate()))
    }

    #[inline]
    pub fn at(&self, mesh: &Mesh, hit: &Hit) -> Vec3A {
        let blend = |of: &dyn Fn(usize) -> Vec3| -> Vec3 {
            (0..3).map(|i| of(mesh.triangles[hit.triangle as usize][i] as usize) * hit.weights[i]).sum()
        };
        let plain = || match (&self.colors, self.domain) {
            (PerElement::Varying(colors), Domain::Point) => blend(&|point| colors[point].0),
            (colors, _) => colors.get(hit.triangle as usize).0,
        };
        let shown = self.textured.as_ref().and_then(|own| own.color(hit.triangle as usize, hit.weights.into()));
        let own = shown.unwrap_or_else(plain);
        let pattern = match &self.uv {
            _ if self.texture.pixels().is_empty() => Vec3::ONE,
            Some(uv) => self.texel(blend(&|point| uv[point]).xy()),
            None => {
                let surface = mesh.surface(hit, Vec3A::Z);
                let place =
                    (Vec3::from(surface.position) - self.bounds.center()) / self.bounds.size().max_element() + 0.5;
                let shares = surface.normal.abs().powf(8.0);
                let views = [place.yz(), place.xz(), place.xy()];
                (0..3).map(|axis| self.texel(views[axis]) * shares[axis]).sum::<Vec3>() / shares.element_sum()
            }
        };
        Vec3A::from(own * pattern).max(Vec3A::ZERO)
    }

    /// Bilinear, and repeating. What is clear in the texture is white.
    fn texel(&self, uv: Vec2) -> Vec3 {
        let ([width, height], uv) = (self.texture.size(), (uv * self.repeats).fract_gl());
        let place = Vec2::new(uv.x + 1.0, 2.0 - uv.y) * Vec2::new(width as f32, height as f32) - 0.5;
        let at =
            |right, down| self.texture.pixel((place.x as usize + right) % width, (place.y as usize + down) % height);
        let row = |down| at(0, down).lerp(at(1, down), place.x.fract());
        let pixel = row(0).lerp(row(1), place.y.fract());
        pixel.truncate() + (1.0 - pixel.w)
    }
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
