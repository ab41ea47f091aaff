//! UsdSkel: blend shapes, and then linear skinning.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, DVec3, Vec3};
use openusd::sdf::Value;
use openusd::usd::Prim;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::{Result, memory};

use super::Loader;
use super::transforms::Placements;
use super::values::{constant, explain, fixed, inherited_target, matrix, targets, word, words};
use crate::read::Reading;
use crate::read::stage::{Node, Shape, Track};

struct Joint {
    /// It comes earlier.
    parent: Option<usize>,
    rest: DAffine3,
    /// From the mesh's space to the joint's, as they were bound.
    joint_from_mesh: DAffine3,
    /// Which of the animation's transforms it takes.
    channel: Option<usize>,
}

struct Skin {
    joints: Vec<Joint>,
    animation: Option<Placements>,
    /// A joint and its weight. Each point has `per_point` of them, or all share the same.
    influences: Vec<(usize, f32)>,
    per_point: usize,
}

struct BlendShape {
    /// Which of the animation's weights it takes.
    channel: usize,
    offsets: Vec<(usize, Vec3)>,
}

fn places_of(names: &[String]) -> FxHashMap<&str, usize> {
    names.iter().enumerate().map(|(index, name)| (name.as_str(), index)).collect()
}

impl Loader {
    /// If the shape is skinned, this gives it a node that stands where its skeleton does.
    pub(super) fn bind_to_skeleton(
        &mut self,
        prim: &Prim,
        shape: &mut Shape,
        own_node: &Arc<Node>,
        reading: &mut Reading<'_>,
    ) -> Result<Option<Arc<Node>>> {
        if self.skeleton_nodes.is_empty() {
            return Ok(None);
        }
        let Some(skeleton) = inherited_target(prim, &["skel:skeleton"])? else { return Ok(None) };
        let Some(node) = self.skeleton_nodes.get(skeleton.path().as_str()).cloned() else { return Ok(None) };
        let animation = inherited_target(&skeleton, &["skel:animationSource"])?;
        let skin = self.skin(prim, &skeleton, animation.as_ref())?;
        let (blend_shapes, weights) = match &animation {
            Some(animation) => {
                (blend_shapes(prim, animation, reading)?, self.doubles(animation, "blendShapeWeights", &[])?)
            }
            None => (Vec::new(), Track::constant(Vec::new())),
        };
        if word(prim, "primvars:skel:skinningMethod")? == "dualQuaternion" {
            reading.warn("dual-quaternion skinning is played as linear");
        }
        // Hiding a skeleton hides only its bones, so the mesh stays under its own node.
        let (is_animated, local) = (node.moves(), Box::new(move |seconds| node.worlds(seconds)));
        let placed = skin.is_some().then(|| Node {
            parent: Some(own_node.clone()),
            local,
            inherits: false,
            visibility: None,
            is_animated,
        });
        shape.bend = Some(Box::new(move |seconds, points| {
            let weights = weights.blended(seconds)?;
            for (own, &weight) in blend_shapes.iter().filter_map(|own| Some((own, weights.get(own.channel)?))) {
                for &(point, offset) in own.offsets.iter().filter(|_| weight != 0.0) {
                    points.get_mut(point).into_iter().for_each(|point| *point += offset * weight as f32);
                }
            }
            skin.as_ref().map_or(Ok(()), |skin| skin.apply(seconds, points))
        }));
        Ok(placed.map(Arc::new))
    }

    fn skin(&mut self, prim: &Prim, skeleton: &Prim, animation: Option<&Prim>) -> Result<Option<Skin>> {
        let (indices, weights) =
            (fixed(prim, "primvars:skel:jointIndices")?, fixed(prim, "primvars:skel:jointWeights")?);
        if indices.is_empty() || indices.len() != weights.len() {
            return Ok(None);
        }
        let (names, animated) =
            (words(skeleton, "joints")?, animation.map_or(Ok(Vec::new()), |own| words(own, "joints"))?);
        let (places, channels) = (places_of(&names), places_of(&animated));
        let (rests, binds) = (fixed(skeleton, "restTransforms")?, fixed(skeleton, "bindTransforms")?);
        let bound_at = matrix(&fixed(prim, "primvars:skel:geomBindTransform")?);
        let joint = |(index, name): (usize, &String)| {
            let [rest, bind] = [&rests, &binds].map(|all| matrix(all.get(16 * index..).unwrap_or_default()));
            // A joint's name is a path, and its parent is the nearest joint along that.
            let parent = name.rmatch_indices('/').take(64).find_map(|(end, _)| places.get(&name[..end]).copied());
            let unbound = if bind.matrix3.determinant() == 0.0 { DAffine3::IDENTITY } else { bind.inverse() };
            let channel = channels.get(name.as_str()).copied();
            Joint {
                parent: parent.filter(|&parent| parent < index),
                rest,
                joint_from_mesh: unbound * bound_at,
                channel,
            }
        };
        // A mesh may number the joints in an order of its own.
        let own_order = words(prim, "skel:joints")?;
        let in_skeleton = |index: f64| match own_order.is_empty() {
            true => index as usize,
            false => {
                own_order.get(index as usize).and_then(|name| places.get(name.as_str())).map_or(usize::MAX, |&own| own)
            }
        };
        let per_point =
            prim.attribute("primvars:skel:jointIndices").get_metadata::<Value>("elementSize").map_err(explain)?;
        Ok(Some(Skin {
            joints: names.iter().enumerate().map(joint).collect(),
            animation: animation.map(|own| self.placements(own, "translations", "rotations")).transpose()?,
            influences: indices
                .into_iter()
                .zip(weights)
                .map(|(index, weight)| (in_skeleton(index), weight as f32))
                .collect(),
            per_point: per_point.and_then(|own| constant(&own).pop()).map_or(1, |own| (own as usize).clamp(1, 1 << 16)),
        }))
    }
}

fn blend_shapes(prim: &Prim, animation: &Prim, reading: &mut Reading<'_>) -> Result<Vec<BlendShape>> {
    let (animated, mut all) = (words(animation, "blendShapes")?, Vec::new());
    let channels = places_of(&animated);
    for (name, target) in words(prim, "skel:blendShapes")?.iter().zip(targets(prim, "skel:blendShapeTargets")?) {
        let Some(&channel) = channels.get(name.as_str()) else { continue };
        let (offsets, points) = (fixed(&target, "offsets")?, fixed(&target, "pointIndices")?);
        memory::ensure(offsets.len() as u64, 16, "offsets")?;
        let offset = |(index, &own): (usize, &[f64; 3])| {
            (points.get(index).map_or(index, |&point| point as usize), DVec3::from(own).as_vec3())
        };
        all.push(BlendShape { channel, offsets: offsets.as_chunks().0.iter().enumerate().map(offset).collect() });
        if target.property_names().map_err(explain)?.iter().any(|name| name.as_str().starts_with("inbetweens:")) {
            reading.warn("the in-betweens of blend shapes are left out");
        }
    }
    Ok(all)
}

impl Skin {
    /// Moves the points into the skeleton's space.
    fn apply(&self, seconds: f64, points: &mut [Vec3]) -> Result<()> {
        let animated = self.animation.as_ref().map_or(Ok(Vec::new()), |own| own.at(seconds))?;
        let mut posed = Vec::<DAffine3>::with_capacity(self.joints.len());
        for joint in &self.joints {
            let local = joint.channel.and_then(|channel| animated.get(channel)).unwrap_or(&joint.rest);
            posed.push(joint.parent.map_or(*local, |parent| posed[parent] * *local));
        }
        let single = |own: DAffine3| Affine3A::from_mat3_translation(own.matrix3.as_mat3(), own.translation.as_vec3());
        let moves =
            Vec::from_iter(posed.iter().zip(&self.joints).map(|(&posed, joint)| single(posed * joint.joint_from_mesh)));
        points.par_iter_mut().enumerate().with_min_len(4096).for_each(|(index, point)| {
            let first = if self.influences.len() == self.per_point { 0 } else { index * self.per_point };
            let (mut sum, mut total) = (Vec3::ZERO, 0.0);
            for &(joint, weight) in self.influences.get(first..first + self.per_point).unwrap_or_default() {
                if let Some(own) = moves.get(joint).filter(|_| weight > 0.0) {
                    (sum, total) = (sum + own.transform_point3(*point) * weight, total + weight);
                }
            }
            *point = if total > 0.0 { sum / total } else { *point };
        });
        Ok(())
    }
}
