//! A scene made ready for rays.

use std::sync::Arc;

use glam::Vec3A;
use senrin_core::{Progress, Result};

use super::dipole::Cache;
use super::mesh::Surface;
use super::shape::Shape;
use crate::light::{Light, glowing::Glowing};
use crate::material::Shading;
use crate::scene::{Ground, Object, Scene};
use senrin_space::{Hit, Ray, Tree};

/// Up to this many, every object is tried for every ray.
const FEW_BODIES: usize = 4;

/// The irradiance caches of a scene's objects, and the settings that they were made with.
pub struct Lit {
    settings: (i32, u32),
    caches: Vec<Option<Cache>>,
}

pub(super) struct Body {
    pub object: Arc<Object>,
    pub shape: Arc<Shape>,
}

pub struct World {
    pub(super) bodies: Vec<Body>,
    /// Over the bodies, if there are many.
    tree: Tree,
    has_glass: bool,
    pub(super) lights: Vec<Arc<dyn Light>>,
    pub(super) ground: Option<Ground>,
    /// The mean radiance of the sky.
    pub(super) ambient: Vec3A,
    pub(super) bounces: u32,
    lit: Option<Arc<Lit>>,
}

#[derive(Clone, Copy)]
pub(super) enum Met {
    Body(usize, Hit),
    Ground(f32),
}

impl Met {
    pub fn distance(&self) -> f32 {
        match self {
            Self::Body(_, hit) => hit.distance,
            Self::Ground(distance) => *distance,
        }
    }
}

impl Body {
    fn of(object: &Arc<Object>, progress: Progress<'_>) -> Result<Self> {
        let shape = object.shape.get_or_make(|_| true, || Shape::new(object, progress))?;
        Ok(Self { object: object.clone(), shape })
    }

    pub fn color(&self, hit: &Hit) -> Vec3A {
        self.shape.color(&self.object, hit)
    }
}

impl World {
    /// Nothing in it depends on the camera, and what is slow to make is kept with the scene for the next view.
    pub fn new(scene: &Scene, seed: i32, bounces: u32, progress: Progress<'_>) -> Result<Self> {
        let bodies: Vec<Body> = scene.objects.iter().map(|object| Body::of(object, progress)).collect::<Result<_>>()?;
        let glowing =
            bodies.iter().filter_map(|body| Some(Arc::new(Glowing::of(&body.object, &body.shape)?) as Arc<dyn Light>));
        let lights: Vec<_> = scene.lights.iter().cloned().chain(glowing).collect();
        let ambient = lights.iter().map(|light| light.ambient()).sum();
        let tree = Tree::new(
            if bodies.len() > FEW_BODIES { bodies.len() } else { 0 },
            |body| bodies[body].shape.extent,
            progress,
        )?;
        let has_glass = bodies.iter().any(|body| body.object.is_glass());
        let mut world =
            Self { ground: scene.placed_ground(), tree, has_glass, bodies, lights, ambient, bounces, lit: None };
        let light = || {
            let caches = world.bodies.iter().map(|body| Cache::of(body, &world, seed, progress));
            Ok(Lit { settings: (seed, bounces), caches: caches.collect::<Result<_>>()? })
        };
        world.lit = Some(scene.lit.get_or_make(|lit| lit.settings == (seed, bounces), light)?);
        Ok(world)
    }

    /// Whether the sky is in the picture.
    pub fn has_backdrop(&self) -> bool {
        self.lights.iter().any(|light| light.is_backdrop())
    }

    pub fn has_light(&self) -> bool {
        !self.lights.is_empty()
    }

    pub(super) fn cache(&self, body: usize) -> Option<&Cache> {
        self.lit.as_ref()?.caches[body].as_ref()
    }

    /// The ground is seen only from above.
    fn to_ground(&self, ray: &Ray) -> Option<f32> {
        let height = ray.origin.z - self.ground?.height;
        (height > 0.0 && ray.direction.z < -1e-6).then(|| -height / ray.direction.z)
    }

    pub(super) fn ground_at(&self, ray: &Ray, distance: f32) -> Surface {
        Surface::level(ray.at(distance).with_z(self.ground.map_or(0.0, |ground| ground.height)))
    }

    #[inline]
    pub(super) fn meet(&self, ray: &Ray, sees_glass: bool) -> Option<Met> {
        let mut met = self.to_ground(ray).map(Met::Ground);
        // A face that lies on the ground is in front of it.
        let far = met.map_or(f32::MAX, |ground| ground.distance() * 1.000_01);
        self.for_bodies_along(ray, far, |index, body, far| {
            let hit = (sees_glass || !body.object.is_glass()).then(|| body.shape.nearest(ray, 0.0, far)).flatten();
            met = hit.map(|hit| Met::Body(index, hit)).or(met);
            Some(hit.map_or(far, |hit| hit.distance))
        });
        met
    }

    /// `visit` returns how far the search need reach after that body, or `None` to stop.
    #[inline(always)]
    fn for_bodies_along(&self, ray: &Ray, far: f32, mut visit: impl FnMut(usize, &Body, f32) -> Option<f32>) {
        let mut one = |far, index: usize| visit(index, &self.bodies[index], far);
        match self.tree.root() {
            Some(root) => self.tree.along(root, ray, 0.0, far, |leaf, far| {
                self.tree.items_of(leaf).map(|own| own as usize).try_fold(far, &mut one)
            }),
            None => _ = (0..self.bodies.len()).try_fold(far, one),
        }
    }

    /// The share of the light that gets through glass on the way. Light goes straight through it, so there are no caustics.
    #[inline]
    pub(super) fn through_glass(&self, ray: &Ray, far: f32) -> Vec3A {
        let mut share = Vec3A::ONE;
        if !self.has_glass {
            return share;
        }
        self.for_bodies_along(ray, far, |_, body, far| {
            let Shading::Glass(glass) = &body.object.shading else { return Some(far) };
            let mut entered = None;
            for hit in body.shape.crossings(*ray, far) {
                share *= glass.past_surface(body.shape.surface(&hit, -ray.direction).normal.dot(ray.direction).abs());
                match entered.take() {
                    Some(entry) => share *= glass.past_depth(body.color(&hit), hit.distance - entry),
                    None => entered = Some(hit.distance),
                }
            }
            Some(far)
        });
        share
    }

    /// The share of a light that is not shadowed.
    #[inline]
    pub(super) fn visibility(&self, ray: &Ray, distance: f32) -> Vec3A {
        let far = distance * 0.999;
        let mut is_blocked = self.to_ground(ray).is_some_and(|ground| ground < far);
        self.for_bodies_along(ray, far, |_, body, far| {
            is_blocked = is_blocked || (!body.object.is_glass() && body.shape.blocks(ray, far));
            (!is_blocked).then_some(far)
        });
        if is_blocked { Vec3A::ZERO } else { self.through_glass(ray, far) }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use senrin_core::{Geometry, Value};

    use super::*;

    #[test]
    fn a_second_view_of_a_scene_reuses_its_meshes_and_its_irradiance() {
        let triangle = Geometry::from_points(Vec3::AXES.to_vec()).with_triangles(vec![[0, 1, 2]]);
        let material: Value = crate::material::subsurface::node().call(&[]).unwrap();
        let object = crate::scene::object::node().call(&[("geometry", triangle.into()), ("material", material)]);
        let scene = Scene::of(&object.unwrap());
        let [first, second, reseeded] = [0, 0, 1].map(|seed| World::new(&scene, seed, 1, Progress::default()).unwrap());
        let cache = |world: &World| std::ptr::from_ref(world.cache(0).unwrap());
        assert!(cache(&first) == cache(&second) && cache(&first) != cache(&reseeded));
        assert!(Arc::ptr_eq(&first.bodies[0].shape, &reseeded.bodies[0].shape));
    }
}
