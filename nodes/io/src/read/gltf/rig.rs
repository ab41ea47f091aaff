//! Where every point is: at rest, or at a moment of a clip.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, DMat4, Vec3};
use rustc_hash::FxHashSet;
use senrin_core::{Result, bail, memory};

use super::accessor::Accessor;
use super::animation::{self, Track};
use super::container::Contents;
use super::item;
use super::scene::{Instance, Local, Tree};
use super::shape::Shape;
use crate::read::camera::Lens;
use crate::read::rig::{Clip, Pose, Rig, covering};

/// Each joint's node, and the inverse of where it was when the skin was bound.
pub struct Skin(Vec<(usize, DAffine3)>);

impl Skin {
    pub fn read(index: usize, contents: &Contents<'_>) -> Result<Self> {
        let skin = item(&contents.document.skins, index, "skin")?;
        let inverses = skin.inverse_bind_matrices.map(|own| Accessor::open(contents, own, &["MAT4"])).transpose()?;
        if inverses.as_ref().is_some_and(|inverses| inverses.count < skin.joints.len()) {
            bail!("skin {index} has more joints than matrices");
        }
        let joint = |(place, &node): (usize, &usize)| {
            item(&contents.document.nodes, node, "node")?;
            let inverse =
                inverses.as_ref().map(|own| DMat4::from_cols_array(&std::array::from_fn(|i| own.raw(place, i))));
            Ok((node, inverse.map_or(DAffine3::IDENTITY, DAffine3::from_mat4)))
        };
        skin.joints.iter().enumerate().map(joint).collect::<Result<_>>().map(Self)
    }

    pub fn joints(&self, worlds: &[DAffine3]) -> Vec<Affine3A> {
        self.0.iter().map(|&(node, inverse)| single(worlds[node] * inverse)).collect()
    }
}

pub fn single(transform: DAffine3) -> Affine3A {
    Affine3A::from_mat3_translation(transform.matrix3.as_mat3(), transform.translation.as_vec3())
}

pub struct Figure {
    pub tree: Tree,
    pub skins: Vec<Option<Skin>>,
    /// In the order of the points.
    pub placed: Vec<(Instance, Arc<Shape>)>,
    pub cameras: Vec<(usize, Lens)>,
}

pub struct Animated {
    figure: Figure,
    clips: Vec<Clip>,
    tracks: Vec<Vec<Track>>,
    /// The first clip, and each later one that moves only other things. Blender writes a clip for each object.
    together: Vec<usize>,
}

impl Animated {
    /// `None` if nothing moves.
    pub fn read(figure: Figure, contents: &Contents<'_>) -> Result<Option<Self>> {
        let mut animated = Self { figure, clips: Vec::new(), tracks: Vec::new(), together: Vec::new() };
        let (mut taken, mut numbers) = (FxHashSet::default(), 0);
        for (index, animation) in contents.document.animations.iter().enumerate() {
            let tracks = animation::tracks(animation, contents, &mut numbers);
            let tracks = tracks.map_err(|error| error.within(format_args!("animation {index}")))?;
            let Some(span) = tracks.iter().map(Track::span).reduce(covering) else { continue };
            let targets = || tracks.iter().map(|track| (track.node, track.property == animation::Property::Weights));
            if targets().all(|target| !taken.contains(&target)) {
                taken.extend(targets());
                animated.together.push(animated.clips.len());
            }
            let name = animation.name.clone().unwrap_or_else(|| (animated.clips.len() + 1).to_string());
            animated.clips.push(Clip { name, span });
            animated.tracks.push(tracks);
        }
        Ok((!animated.clips.is_empty()).then_some(animated))
    }

    fn playing(&self, clip: Option<usize>) -> Vec<usize> {
        clip.map_or_else(|| self.together.clone(), |clip| vec![clip])
    }

    fn locals(&self, clip: Option<usize>, seconds: f64) -> Vec<Local> {
        let mut locals = self.figure.tree.rest.clone();
        for track in self.playing(clip).into_iter().flat_map(|clip| &self.tracks[clip]) {
            track.apply(seconds, &mut locals[track.node]);
        }
        locals
    }
}

impl Rig for Animated {
    fn clips(&self) -> &[Clip] {
        &self.clips
    }

    fn span(&self, clip: Option<usize>) -> [f64; 2] {
        self.playing(clip).into_iter().map(|clip| self.clips[clip].span).reduce(covering).expect("the first clip plays")
    }

    fn pose(&self, clip: Option<usize>, seconds: f64) -> Result<Pose> {
        let (Figure { tree, skins, placed, .. }, locals) = (&self.figure, self.locals(clip, seconds));
        let worlds = tree.worlds(&locals);
        let joints =
            Vec::from_iter(skins.iter().map(|skin| skin.as_ref().map_or(Vec::new(), |own| own.joints(&worlds))));
        let count = placed.iter().map(|own| own.1.len()).sum();
        let (mut positions, mut normals, mut start) = (memory::zeroed::<Vec3>(count), memory::zeroed::<Vec3>(count), 0);
        for (instance, shape) in placed {
            let points = start..start + shape.len();
            let joints = instance.skin.map_or(&[][..], |skin| &joints[skin]);
            let (weights, world) = (&locals[instance.node].weights, single(instance.world(&worlds)));
            shape.pose(weights, joints, world, &mut positions[points.clone()], &mut normals[points.clone()]);
            start = points.end;
        }
        Ok(Pose { positions, normals })
    }

    fn lens(&self, camera: usize, clip: Option<usize>, seconds: f64) -> Result<Lens> {
        let (node, lens) = self.figure.cameras[camera];
        Ok(Lens { world_from_camera: self.figure.tree.worlds(&self.locals(clip, seconds))[node], ..lens })
    }
}
