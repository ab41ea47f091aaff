//! A scene made ready for rays.

use std::cell::Cell;
use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3A;
use rayon::prelude::*;
use senrin_core::{Progress, Result};
use senrin_space::{Extent, Instant, Ray, Tree};

use super::dipole::{Cache, Recent};
use super::form::Hit;
use super::lamps::{Lamp, Lamps};
use super::motion::{Keys, Motion};
use super::place::Place;
use super::shape::{Posed, Shape};
use super::surface::{OFFSET, Surface};
use crate::light::Whereabouts;
use crate::scene::{Ground, Object, Scene};

/// Up to this many, every object is tried for every ray.
const FEW_BODIES: usize = 4;
/// At a `caustics` of 1, a light that fills this many steradians is followed through glass in full.
const CAUSTIC_SOLID_ANGLE: f32 = 0.2;

/// The settings that the light in a scene depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub seed: i32,
    pub bounces: u32,
    pub caustics: f32,
    /// 0 has no limit.
    pub clamp: f32,
}

/// The irradiance caches of a scene's objects, and the settings that they were made with.
pub struct Lit {
    options: Options,
    caches: Vec<Option<Cache>>,
}

pub(super) struct Body {
    pub object: Arc<Object>,
    pub shape: Arc<Shape>,
    pub motion: Option<Motion>,
    /// Whether light may get through it: it is glass, or has holes.
    pub is_sheer: bool,
    pub glows: bool,
}

impl Body {
    fn new(object: &Arc<Object>, keys: Option<Keys>, is_blurred: bool, progress: Progress<'_>) -> Result<Self> {
        let shape = object.shape.get_or_make(|_| true, || Shape::new(object, progress))?;
        let motion = keys.map(|keys| Motion::new(&shape, keys, is_blurred, progress)).transpose()?;
        let is_sheer = object.is_glass() || object.paints.iter().any(|paint| paint.has_holes(object.shading()));
        let glows = object.paints.iter().any(|paint| paint.glows(object.shading()));
        Ok(Self { object: object.clone(), shape, motion, is_sheer, glows })
    }

    fn extent(&self) -> Extent {
        self.motion
            .as_ref()
            .and_then(Motion::boxes)
            .map_or(self.shape.extent, |own| own.extent().join(self.shape.extent))
    }

    #[inline]
    pub fn place(&self, hit: &Hit) -> Place<'_> {
        Place::new(&self.object, &self.shape, hit)
    }

    /// `time` runs from 0 to 1 while the shutter is open.
    #[inline]
    pub fn posed(&self, time: Option<f32>) -> Posed<'_> {
        let motion = self.motion.as_ref().zip(time);
        Posed {
            shape: &self.shape,
            motion: motion.map(|(own, time)| (own, Instant::new(time, own.keys.positions.len()))),
        }
    }
}

pub struct World {
    pub(super) bodies: Vec<Body>,
    /// Over the bodies, if there are many.
    tree: Tree,
    pub(super) has_glass: bool,
    pub(super) has_sheer: bool,
    pub(super) lamps: Lamps,
    pub(super) ground: Option<Ground>,
    /// The mean radiance of the sky.
    pub(super) ambient: Vec3A,
    /// Whether the sky is in the picture.
    pub has_backdrop: bool,
    pub(super) bounces: u32,
    /// The most light that one unlikely path may bring.
    pub(super) brightest: f32,
    /// A light that is sampled with no more than this density is followed through glass in full.
    pub(super) caustic_density: f32,
    lit: Option<Arc<Lit>>,
}

impl World {
    /// Nothing in it depends on the camera, and what is slow to make is kept with the scene for the next view.
    /// `keys` has the motion of each object.
    pub fn new(
        scene: &Scene,
        options: Options,
        keys: Vec<Option<Keys>>,
        is_blurred: bool,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let bodies = Vec::from_iter(scene.objects()).into_par_iter().zip(keys);
        let bodies: Vec<Body> =
            bodies.map(|(object, keys)| Body::new(object, keys, is_blurred, progress)).collect::<Result<_>>()?;
        let glowing = bodies.iter().enumerate().filter_map(|(index, body)| {
            Some((Lamp::Body(index), Whereabouts::Near(body.extent(), body.shape.emitter.as_ref()?.strength())))
        });
        let lamps = scene.lights().map(|light| (Lamp::Light(light.clone()), light.whereabouts())).chain(glowing);
        let ambient: Vec3A = scene.lights().map(|light| light.ambient()).sum();
        let count = if bodies.len() > FEW_BODIES { bodies.len() } else { 0 };
        // An object with nothing in it has no box.
        let extent = |body: usize| {
            Some(bodies[body].extent()).filter(|own| own.0.is_finite()).unwrap_or(Extent(Vec3A::ZERO, Vec3A::ZERO))
        };
        let mut world = Self {
            tree: Tree::new(count, extent, progress)?,
            has_glass: bodies.iter().any(|body| body.object.is_glass()),
            has_sheer: bodies.iter().any(|body| body.is_sheer),
            lamps: Lamps::new(lamps.collect(), progress)?,
            bodies,
            ground: scene.placed_ground(),
            ambient,
            has_backdrop: scene.lights().any(|light| light.is_backdrop()),
            bounces: options.bounces,
            brightest: if options.clamp > 0.0 { options.clamp.max(4.0 * ambient.max_element()) } else { f32::INFINITY },
            caustic_density: (0.25 / PI).max(options.caustics / CAUSTIC_SOLID_ANGLE),
            lit: None,
        };
        let light = || {
            let caches = world.bodies.iter().map(|body| Cache::of(body, &world, options.seed, progress));
            Ok(Lit { options, caches: caches.collect::<Result<_>>()? })
        };
        world.lit = Some(scene.lit.get_or_make(|lit| lit.options == options, light)?);
        Ok(world)
    }

    pub fn has_light(&self) -> bool {
        !self.lamps.is_empty()
    }

    pub fn has_motion(&self) -> bool {
        self.bodies.iter().any(|body| body.motion.is_some())
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.bodies.iter().map(|body| &*body.object)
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

    /// `visit` returns how far the search need reach after that body, or `None` to stop.
    #[inline(always)]
    fn for_bodies_along(
        &self,
        ray: &Ray,
        [near, far]: [f32; 2],
        mut visit: impl FnMut(usize, &Body, f32) -> Option<f32>,
    ) {
        let mut one = |far, index: usize| visit(index, &self.bodies[index], far);
        match self.tree.root() {
            Some(root) => self.tree.along(root, ray, near, far, |leaf, far| {
                self.tree.items_of(leaf).map(|own| own as usize).try_fold(far, &mut one)
            }),
            None => _ = (0..self.bodies.len()).try_fold(far, one),
        }
    }
}

/// The world as one sample sees it.
pub struct Tracer<'a> {
    pub world: &'a World,
    /// From 0 to 1 while the shutter is open. With none, everything is where it is on the frame.
    pub time: Option<f32>,
    /// Where the camera is, and the metres that a pixel covers there and for each metre from there.
    pub eye: (Vec3A, [f32; 2]),
    pub recent: Cell<Option<Recent>>,
}

/// A body's index, and where it is hit.
pub type Struck = (usize, Hit);

pub(super) enum Met {
    Nothing,
    Ground(f32),
    /// With another body's face that lies in the same place, as a liquid's may on its glass.
    Body(Struck, Option<Struck>),
}

/// Faces that a ray meets within this of each other lie in the same place.
#[inline]
pub(super) fn same_place(ray: &Ray, distance: f32) -> f32 {
    4.0 * OFFSET * (distance + ray.at(distance).abs().max_element())
}

impl<'a> Tracer<'a> {
    /// For light that no camera sees.
    pub(super) fn at_rest(world: &'a World) -> Self {
        Self { world, time: None, eye: (Vec3A::ZERO, [0.0; 2]), recent: Cell::new(None) }
    }

    #[inline]
    pub(super) fn posed(&self, body: usize) -> Posed<'a> {
        self.world.bodies[body].posed(self.time)
    }

    /// With `only_sheer`, the ground and solid bodies are not there.
    #[inline]
    pub(super) fn meet(&self, ray: &Ray, [near, far]: [f32; 2], only_sheer: bool) -> Met {
        let ground = self.world.to_ground(ray).filter(|_| !only_sheer);
        // A face that lies on the ground is in front of it.
        let far = ground.map_or(far, |ground| ground * 1.000_01);
        let (mut nearest, mut second) = (None::<Struck>, None::<Struck>);
        self.world.for_bodies_along(ray, [near, far], |index, body, far| {
            let found = (body.is_sheer || !only_sheer).then(|| body.posed(self.time).search(ray, [near, far], false));
            let Some(hit) = found.flatten() else { return Some(far) };
            if nearest.is_some_and(|known| known.1.distance <= hit.distance) {
                second = Some((index, hit));
                return Some(far);
            }
            second = nearest.replace((index, hit));
            Some(if self.world.has_glass {
                far.min(hit.distance + same_place(ray, hit.distance))
            } else {
                hit.distance
            })
        });
        match nearest {
            Some(nearest) => {
                let is_twin =
                    |other: &Struck| other.1.distance < nearest.1.distance + same_place(ray, nearest.1.distance);
                Met::Body(nearest, second.filter(is_twin))
            }
            None => ground.map_or(Met::Nothing, Met::Ground),
        }
    }

    /// Whether the ground or a solid body is in the way.
    #[inline]
    pub(super) fn is_blocked(&self, ray: &Ray, far: f32) -> bool {
        let mut is_blocked = self.world.to_ground(ray).is_some_and(|ground| ground < far);
        self.world.for_bodies_along(ray, [0.0, far], |_, body, far| {
            is_blocked =
                is_blocked || (!body.is_sheer && body.posed(self.time).search(ray, [0.0, far], true).is_some());
            (!is_blocked).then_some(far)
        });
        is_blocked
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
        let [first, second, reseeded] = [0, 0, 1].map(|seed| {
            let options = Options { seed, bounces: 1, caustics: 0.0, clamp: 0.0 };
            World::new(&scene, options, vec![None], false, Progress::default()).unwrap()
        });
        let cache = |world: &World| std::ptr::from_ref(world.cache(0).unwrap());
        assert!(cache(&first) == cache(&second) && cache(&first) != cache(&reseeded));
        assert!(Arc::ptr_eq(&first.bodies[0].shape, &reseeded.bodies[0].shape));
    }
}
