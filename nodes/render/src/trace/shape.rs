//! An object made ready for rays: one form, or a hierarchy over the copies of several.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{Instances, Placement, Progress, Result};
use senrin_space::{Extent, Instant, Ray, Tree};

use super::clearance::Clearance;
use super::emitter::Emitter;
use super::form::{Form, Hit, Part};
use super::guide::Guide;
use super::motion::Motion;
use crate::material::Shading;
use crate::scene::Object;

pub struct Shape {
    pub(super) forms: Vec<Form>,
    pub(super) copies: Option<Copies>,
    pub extent: Extent,
    /// For a random walk, in each colour.
    pub(super) guides: Option<[Guide; 3]>,
    /// For a random walk in one mesh.
    pub(super) clearance: Option<Clearance>,
    /// Set if it gives light.
    pub(super) emitter: Option<Emitter>,
}

pub(super) struct Copies {
    pub all: Vec<Instance>,
    pub tree: Tree,
}

pub(super) struct Instance {
    pub placement: Placement,
    pub form: u32,
    /// The point that it stands on.
    pub point: u32,
}

/// A ray could not be taken into the space of one that is squashed quite flat.
pub(super) fn invertible(placement: Placement) -> Placement {
    let least = Vec3::splat((1e-4 * placement.scale.abs().max_element()).max(1e-16));
    Placement { scale: placement.scale.abs().max(least).copysign(placement.scale), ..placement }
}

pub(super) fn placed_extent(own: Extent, placement: &Placement) -> Extent {
    let (middle, half) = (placement.point(own.middle()), placement.linear().abs() * (0.5 * (own.1 - own.0)));
    let reach = half + 1e-6 * (half + middle.abs());
    Extent(middle - reach, middle + reach)
}

impl Copies {
    fn new(instances: &Instances, forms: &[Form], progress: Progress<'_>) -> Result<(Self, Extent)> {
        let instance = |point: usize| {
            let (form, placement) = (instances.prototype_of(point)?, instances.placement(point));
            let is_seen = forms[form].elements() > 0 && placement.scale.abs().max_element() > 1e-12;
            is_seen.then(|| Instance { placement: invertible(placement), form: form as u32, point: point as u32 })
        };
        let all = Vec::from_iter((0..instances.len()).filter_map(instance));
        let extent = |index: usize| placed_extent(forms[all[index].form as usize].extent, &all[index].placement);
        let whole = (0..all.len()).map(extent).fold(Extent::EMPTY, Extent::join);
        let tree = Tree::new(all.len(), extent, progress)?;
        Ok((Self { all, tree }, whole))
    }
}

impl Shape {
    pub fn new(object: &Object, progress: Progress<'_>) -> Result<Self> {
        let forms = object.meshes().par_iter().map(|own| Form::new(own, object.smooth_angle, progress));
        let forms: Vec<Form> = forms.collect::<Result<_>>()?;
        let (copies, extent) = match &object.instances {
            Some(instances) => {
                Copies::new(instances, &forms, progress).map(|(copies, extent)| (Some(copies), extent))?
            }
            None => (None, forms[0].extent),
        };
        let mut shape = Self { forms, copies, extent, guides: None, clearance: None, emitter: None };
        if let (Shading::RandomWalk { .. }, Some((medium, _))) = (object.shading(), &object.medium) {
            let clearance = |form: &Form| Some(Clearance::new(form.mesh()?, medium.longest_free_path(), progress));
            shape.clearance = shape.only_form().and_then(clearance).transpose()?;
            shape.guides = Some(Guide::for_each_colour(medium));
        }
        shape.emitter = Emitter::new(object, &shape, progress)?;
        Ok(shape)
    }

    /// `None` for instances.
    pub(super) fn only_form(&self) -> Option<&Form> {
        self.forms.first().filter(|_| self.copies.is_none())
    }

    /// Which form a hit is on, and the point that it stands on.
    #[inline]
    pub(super) fn form_and_point(&self, copy: u32) -> (usize, usize) {
        let instance = self.copies.as_ref().map(|copies| &copies.all[copy as usize]);
        instance.map_or((0, 0), |own| (own.form as usize, own.point as usize))
    }

    #[inline]
    pub(super) fn at_rest(&self) -> Posed<'_> {
        Posed { shape: self, motion: None }
    }
}

/// A shape as it is at some instant.
#[derive(Clone, Copy)]
pub(super) struct Posed<'a> {
    pub shape: &'a Shape,
    pub motion: Option<(&'a Motion, Instant)>,
}

impl<'a> Posed<'a> {
    #[inline]
    pub fn part(&self, copy: u32) -> Part<'a> {
        let Some(copies) = &self.shape.copies else {
            return Part { form: &self.shape.forms[0], placement: None, motion: self.motion };
        };
        let own = &copies.all[copy as usize];
        let placement = self.motion.map_or(own.placement, |(motion, instant)| motion.placement(own.point, instant));
        Part { form: &self.shape.forms[own.form as usize], placement: Some(placement), motion: None }
    }

    pub fn position(&self, hit: &Hit) -> Vec3A {
        self.part(hit.copy).surface(hit, Vec3A::Z).position
    }

    /// The nearest hit within a range, or with `any_will_do` the first that is found.
    #[inline]
    pub fn search(&self, ray: &Ray, [near, far]: [f32; 2], any_will_do: bool) -> Option<Hit> {
        let Some(Copies { tree, .. }) = &self.shape.copies else {
            return self.part(0).search(ray, [near, far], any_will_do);
        };
        let (mut best, moved) = (None, self.motion.and_then(|(motion, instant)| Some((motion.boxes()?, instant))));
        tree.along_at(moved, ray, [near, far], |leaf, mut far| {
            for copy in tree.items_of(leaf) {
                if let Some(hit) = self.part(copy).search(ray, [near, far], any_will_do) {
                    (best, far) = (Some(Hit { copy, ..hit }), hit.distance);
                    if any_will_do {
                        return None;
                    }
                }
            }
            Some(far)
        });
        best
    }
}
