//! The takes of an FBX file, and its objects as they pose them.

use std::collections::BTreeMap;

use glam::DVec3;
use rustc_hash::FxHashSet;
use senrin_core::Result;

use super::object::Object;
use super::{allowance, cameras, explain};
use crate::read::Reading;
use crate::read::camera::Lens;
use crate::read::rig::{Clip, Pose, Rig, covering};

const MOST_NAMED: usize = 6;

/// Each with the number of its stack. A take in which nothing moves, as many a still model has, is left out.
pub fn takes(scene: &ufbx::Scene) -> Vec<(usize, Clip)> {
    scene.anim_stacks.iter().enumerate().filter_map(|(index, stack)| Some((index, clip(stack)?))).collect()
}

fn clip(stack: &ufbx::AnimStack) -> Option<Clip> {
    let values = stack.layers.iter().flat_map(|layer| layer.anim_values.iter());
    let curves = values.flat_map(|value| value.curves.iter().flatten()).filter(|curve| curve.keyframes.len() > 1);
    let keyed = curves.map(|curve| [curve.min_time, curve.max_time]).reduce(covering)?;
    // Several takes may be stretches of one timeline.
    let trimmed = [keyed[0].max(stack.time_begin), keyed[1].min(stack.time_end)];
    Some(Clip { name: stack.element.name.to_string(), span: if trimmed[0] < trimmed[1] { trimmed } else { keyed } })
}

/// Blender saves every action on every object, as `Object|Action`, and names a new action after its own object.
fn is_on_own_object(clip: &Clip) -> bool {
    clip.name.split_once('|').is_some_and(|(object, action)| action.starts_with(&format!("{object}Action")))
}

/// Blender repeats the keys of lenses and blend shapes in the clip of each object, so those count only where they are alone.
fn keyed(stack: &ufbx::AnimStack) -> Vec<&ufbx::AnimProp> {
    let properties = stack.layers.iter().flat_map(|layer| layer.anim_props.iter());
    let (of_objects, others): (Vec<_>, Vec<_>) =
        properties.partition(|own| own.element.type_ == ufbx::ElementType::Node);
    if of_objects.is_empty() { others } else { of_objects }
}

/// The clips that play when none is named: one for each thing that moves.
fn playing_together(stacks: &[&ufbx::AnimStack], clips: &[Clip]) -> Vec<usize> {
    let (mut order, mut taken) = (Vec::from_iter(0..clips.len()), FxHashSet::default());
    order.sort_by_key(|&clip| !is_on_own_object(&clips[clip]));
    order.retain(|&clip| {
        let moved = FxHashSet::from_iter(keyed(stacks[clip]).into_iter().map(|own| own.element.element_id));
        let is_free = moved.is_disjoint(&taken);
        if is_free {
            taken.extend(moved);
        }
        is_free
    });
    order
}

pub struct Animated {
    scene: ufbx::SceneRoot,
    objects: Vec<Object>,
    /// Of each clip.
    stacks: Vec<usize>,
    clips: Vec<Clip>,
    /// There is at least one.
    together: Vec<usize>,
}

impl Animated {
    pub fn new(
        scene: ufbx::SceneRoot,
        objects: Vec<Object>,
        takes: Vec<(usize, Clip)>,
        reading: &mut Reading<'_>,
    ) -> Self {
        let (stacks, clips): (Vec<usize>, Vec<Clip>) = takes.into_iter().unzip();
        let of_clips = Vec::from_iter(stacks.iter().map(|&stack| &scene.anim_stacks[stack]));
        let playing = playing_together(&of_clips, &clips);
        let is_a_guess = playing.len() > 1 && playing.len() < clips.len();
        if is_a_guess && !playing.iter().all(|&clip| is_on_own_object(&clips[clip])) {
            let names = Vec::from_iter(playing.iter().take(MOST_NAMED).map(|&clip| format!("`{}`", clips[clip].name)));
            reading.warn(format_args!(
                "it does not say which clips go together, so an empty `clip` plays {}; \
                 in Blender, export it with All Actions and NLA Strips off",
                names.join(", ")
            ));
        }
        Self { scene, objects, stacks, clips, together: playing }
    }

    fn playing(&self, clip: Option<usize>) -> Vec<usize> {
        clip.map_or_else(|| self.together.clone(), |clip| vec![clip])
    }

    /// The first stack, with the values of the others set over it. As further layers, those would be added to the rest pose.
    fn combined(&self, stacks: &[&ufbx::AnimStack], seconds: f64) -> Result<ufbx::AnimRoot> {
        let mut overrides = BTreeMap::new();
        for stack in &stacks[1..] {
            for own in keyed(stack) {
                let value = ufbx::evaluate_prop(&stack.anim, &own.element, &own.prop_name, seconds).value_vec4;
                let (element_id, prop_name) = (own.element.element_id, (&*own.prop_name).into());
                let set = ufbx::PropOverrideDesc { element_id, prop_name, value, ..Default::default() };
                overrides.insert((element_id, &*own.prop_name), set);
            }
        }
        let options = ufbx::AnimOpts {
            layer_ids: Vec::from_iter(stacks[0].layers.iter().map(|layer| layer.element.typed_id)).into(),
            prop_overrides: Vec::from_iter(overrides.into_values()).into(),
            ..Default::default()
        };
        ufbx::create_anim(&self.scene, options).map_err(explain)
    }

    fn at(&self, clip: Option<usize>, seconds: f64, evaluate_skinning: bool) -> Result<ufbx::SceneRoot> {
        let (temp_allocator, result_allocator) = (allowance(), allowance());
        let options = ufbx::EvaluateOpts { temp_allocator, result_allocator, evaluate_skinning, ..Default::default() };
        let stacks =
            Vec::from_iter(self.playing(clip).into_iter().map(|clip| &self.scene.anim_stacks[self.stacks[clip]]));
        let combined = (stacks.len() > 1).then(|| self.combined(&stacks, seconds)).transpose()?;
        let animation = combined.as_deref().unwrap_or(&stacks[0].anim);
        ufbx::evaluate_scene(&self.scene, animation, seconds, options).map_err(explain)
    }
}

impl Rig for Animated {
    fn clips(&self) -> &[Clip] {
        &self.clips
    }

    fn span(&self, clip: Option<usize>) -> [f64; 2] {
        self.playing(clip).iter().map(|&clip| self.clips[clip].span).reduce(covering).unwrap_or_default()
    }

    fn pose(&self, clip: Option<usize>, seconds: f64) -> Result<Pose> {
        // To deform a mesh, ufbx works out its edges anew each time. Only one with no bones to turn its normals needs that.
        let has_shapes =
            self.scene.meshes.iter().any(|own| own.skin_deformers.is_empty() && !own.blend_deformers.is_empty());
        let (scene, mut pose) =
            (self.at(clip, seconds, has_shapes)?, Pose { positions: Vec::new(), normals: Vec::new() });
        for object in &self.objects {
            let node = &scene.nodes[object.node];
            if !has_shapes && node.mesh.as_ref().is_some_and(|mesh| !mesh.skin_deformers.is_empty()) {
                object.add_skinned(&mut pose, &scene);
            } else {
                object.add_to(&mut pose, node, DVec3::ZERO);
            }
        }
        Ok(pose)
    }

    fn lens(&self, camera: usize, clip: Option<usize>, seconds: f64) -> Result<Lens> {
        Ok(cameras(&*self.at(clip, seconds, false)?).nth(camera).expect("posing keeps the cameras").1)
    }
}
