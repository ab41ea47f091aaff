//! All that gives light in a scene. Of a few, each is sampled. Of many, some are picked, through a hierarchy.

use std::sync::Arc;

use glam::Vec3A;
use senrin_core::{Progress, Result};
use senrin_space::{Extent, Ray, WeightedTree};

use crate::light::{Light, Whereabouts};
use crate::sampler::Sampler;

/// Up to this many of a kind are all sampled. Of more, this many are picked.
const FEW: usize = 8;

#[derive(Clone)]
pub enum Lamp {
    Light(Arc<dyn Light>),
    /// The index of an object that glows.
    Body(usize),
}

impl Lamp {
    #[inline]
    pub fn light(&self) -> Option<&dyn Light> {
        if let Self::Light(light) = self { Some(&**light) } else { None }
    }
}

struct Crowd {
    lamps: Vec<Lamp>,
    tree: WeightedTree,
    /// Whether the tree is over directions, which are the same from everywhere.
    is_distant: bool,
}

pub struct Lamps {
    few: Vec<Lamp>,
    crowds: Vec<Crowd>,
}

impl Lamps {
    pub fn new(all: Vec<(Lamp, Whereabouts)>, progress: Progress<'_>) -> Result<Self> {
        let of_kind = |whereabouts: &Whereabouts, is_distant: bool| -> Option<(Extent, f32)> {
            match (whereabouts, is_distant) {
                (Whereabouts::Distant(extent, strength), true) | (Whereabouts::Near(extent, strength), false) => {
                    Some((*extent, strength.min(f32::MAX)))
                }
                _ => None,
            }
        };
        let mut crowds = Vec::new();
        for is_distant in [false, true] {
            let (lamps, items): (Vec<_>, Vec<_>) =
                all.iter().filter_map(|(lamp, own)| Some((lamp.clone(), of_kind(own, is_distant)?))).unzip();
            if lamps.len() > FEW {
                crowds.push(Crowd { lamps, tree: WeightedTree::new(&items, progress)?, is_distant });
            }
        }
        let is_few = |own: &Whereabouts| crowds.iter().all(|crowd| of_kind(own, crowd.is_distant).is_none());
        let few = all.into_iter().filter(|(_, own)| is_few(own)).map(|(lamp, _)| lamp).collect();
        Ok(Self { few, crowds })
    }

    pub fn is_empty(&self) -> bool {
        self.few.is_empty() && self.crowds.is_empty()
    }

    /// Calls `sample` for each lamp that is to be sampled from a point, with what its light is to be multiplied by.
    /// `normal` is zero if light may come from any side.
    #[inline]
    pub fn pick(
        &self,
        from: Vec3A,
        normal: Vec3A,
        sampler: &mut Sampler,
        mut sample: impl FnMut(&Lamp, f32, &mut Sampler),
    ) {
        self.few.iter().for_each(|lamp| sample(lamp, 1.0, sampler));
        for crowd in &self.crowds {
            let from = if crowd.is_distant { Vec3A::ZERO } else { from };
            for mut sampler in sampler.parts(FEW as u32) {
                if let Some((lamp, chance)) = crowd.tree.choose(from, normal, sampler.draw().x) {
                    sample(&crowd.lamps[lamp as usize], 1.0 / (chance * FEW as f32), &mut sampler);
                }
            }
        }
    }

    /// The sum of `radiance` over the lights that a ray may meet before `far`.
    #[inline]
    pub fn along(&self, ray: &Ray, far: f32, radiance: impl Fn(&dyn Light) -> Vec3A) -> Vec3A {
        let mut sum = self.few.iter().filter_map(Lamp::light).map(&radiance).sum();
        for Crowd { lamps, tree: WeightedTree { tree, .. }, is_distant } in &self.crowds {
            let ray = if *is_distant { Ray { origin: Vec3A::ZERO, ..*ray } } else { *ray };
            if far == f32::INFINITY || !is_distant {
                tree.along_at(None, &ray, [0.0, far.min(f32::MAX)], |leaf, far| {
                    sum +=
                        tree.items_of(leaf).filter_map(|own| lamps[own as usize].light()).map(&radiance).sum::<Vec3A>();
                    Some(far)
                });
            }
        }
        sum
    }
}
