//! Where the node tree puts each mesh.

use glam::{DAffine3, DMat4, DQuat, DVec2, DVec3, DVec4};
use senrin_core::{Result, bail, memory};

use super::accessor::Accessor;
use super::container::Contents;
use super::item;
use super::schema::{Document, Node};
use crate::read::camera::Lens;

/// What an animation may change about a node.
#[derive(Clone)]
pub struct Local {
    /// A node that has one is not animated.
    matrix: Option<DAffine3>,
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    pub weights: Vec<f32>,
}

pub struct Tree {
    pub rest: Vec<Local>,
    /// The nodes of the scene with their parents, and then the other nodes. Parents come first.
    order: Vec<(usize, Option<usize>)>,
    in_scene: usize,
}

#[derive(Clone, Copy)]
pub struct Instance {
    pub node: usize,
    pub mesh: usize,
    pub skin: Option<usize>,
    /// One of the copies that `EXT_mesh_gpu_instancing` makes.
    node_from_copy: Option<DAffine3>,
}

impl Instance {
    pub fn world(&self, worlds: &[DAffine3]) -> DAffine3 {
        self.node_from_copy.map_or(worlds[self.node], |copy| worlds[self.node] * copy)
    }
}

impl Tree {
    /// Of the default scene, or of the first. A file with no scene shows everything that it has.
    pub fn of(document: &Document) -> Result<Self> {
        let (nodes, free) = (&document.nodes, parentless(&document.nodes)?);
        let roots = match document.scenes.is_empty() {
            true if free.is_empty() && !nodes.is_empty() => bail!("every node has a parent, so they form a cycle"),
            true => &free,
            false => &item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes,
        };
        let (mut is_placed, mut order) = (vec![false; nodes.len()], Vec::new());
        walk(nodes, roots, &mut is_placed, &mut order)?;
        let in_scene = order.len();
        // A skin's joints may lie outside the scene. A fault in the rest of the file spoils nothing that is shown.
        let others = Vec::from_iter(free.iter().copied().filter(|&node| !is_placed[node]));
        let _unused_if_faulty = walk(nodes, &others, &mut is_placed, &mut order);
        let weights =
            |node: &Node| node.mesh.and_then(|mesh| document.meshes.get(mesh)).map_or(0, |own| own.weights.len());
        memory::ensure(nodes.iter().map(|node| weights(node) as u64).sum(), 8, "morph weights")?;
        Ok(Self { rest: nodes.iter().map(|node| local(node, document)).collect(), order, in_scene })
    }

    /// For each node, the way from its space to the world's.
    pub fn worlds(&self, locals: &[Local]) -> Vec<DAffine3> {
        let mut worlds = vec![DAffine3::IDENTITY; locals.len()];
        for &(node, parent) in &self.order {
            let Local { matrix, translation, rotation, scale, .. } = locals[node];
            let own = matrix.unwrap_or_else(|| DAffine3::from_scale_rotation_translation(scale, rotation, translation));
            worlds[node] = parent.map_or(DAffine3::IDENTITY, |parent| worlds[parent]) * own;
        }
        worlds
    }

    /// Each node's name, or else that of its mesh, or else that of the nearest node above it that has one.
    pub fn names<'a>(&self, document: &'a Document) -> Vec<Option<&'a str>> {
        let mut names = vec![None; document.nodes.len()];
        for &(index, parent) in &self.order {
            let node = &document.nodes[index];
            let of_mesh = node.mesh.and_then(|mesh| document.meshes.get(mesh)?.name.as_deref());
            names[index] = node.name.as_deref().or(of_mesh).or(parent.and_then(|parent| names[parent]));
        }
        names
    }

    /// The node of each camera in the scene, and its lens, which is not placed.
    pub fn cameras(&self, document: &Document) -> Vec<(usize, Lens)> {
        let lens = |&(node, _): &(usize, _)| {
            let camera = document.cameras.get(document.nodes[node].camera?)?;
            let view = match &camera.orthographic {
                Some(half) => 2.0 * DVec2::new(half.xmag, half.ymag).abs(),
                None => 2.0 * (0.5 * camera.perspective.yfov).tan() * DVec2::new(camera.perspective.aspect_ratio, 1.0),
            };
            Some((node, Lens { view, is_orthographic: camera.orthographic.is_some(), ..Lens::default() }))
        };
        self.order[..self.in_scene].iter().filter_map(lens).collect()
    }

    pub fn instances(&self, contents: &Contents<'_>) -> Result<Vec<Instance>> {
        let mut instances = Vec::new();
        for &(index, _) in &self.order[..self.in_scene] {
            let node = &contents.document.nodes[index];
            let Some(mesh) = node.mesh else { continue };
            let instance = Instance { node: index, mesh, skin: node.skin, node_from_copy: None };
            let named = |name: &str, shape| {
                let accessor = node.extensions.instancing.as_ref().and_then(|own| own.attributes.get(name));
                accessor.map(|&accessor| Accessor::open(contents, accessor, &[shape])).transpose()
            };
            let all = [named("TRANSLATION", "VEC3")?, named("ROTATION", "VEC4")?, named("SCALE", "VEC3")?];
            let Some(count) = all.iter().flatten().map(|own| own.count).min() else {
                instances.push(instance);
                continue;
            };
            memory::ensure((instances.len() + count) as u64, 1024, "instances")?;
            let copy = |row: usize| {
                let [shift, turn, scale] = all.each_ref().map(|own| own.as_ref().map(|own| own.four(row).as_dvec4()));
                let (shift, scale) = (shift.unwrap_or_default().truncate(), scale.unwrap_or(DVec4::ONE).truncate());
                DAffine3::from_scale_rotation_translation(scale, rotation(turn), shift)
            };
            instances.extend((0..count).map(|row| Instance { node_from_copy: Some(copy(row)), ..instance }));
        }
        Ok(instances)
    }
}

fn walk(
    nodes: &[Node],
    roots: &[usize],
    is_placed: &mut [bool],
    order: &mut Vec<(usize, Option<usize>)>,
) -> Result<()> {
    let mut waiting = Vec::from_iter(roots.iter().rev().map(|&root| (root, None)));
    while let Some((index, parent)) = waiting.pop() {
        let node = item(nodes, index, "node")?;
        // glTF demands a tree. Shared nodes would let a small file double itself at every level.
        if std::mem::replace(&mut is_placed[index], true) {
            bail!("node {index} is part of a cycle, or has two parents");
        }
        order.push((index, parent));
        waiting.extend(node.children.iter().rev().map(|&child| (child, Some(index))));
    }
    Ok(())
}

fn parentless(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut is_root = vec![true; nodes.len()];
    for &child in nodes.iter().flat_map(|node| &node.children) {
        item(nodes, child, "node")?;
        is_root[child] = false;
    }
    Ok((0..nodes.len()).filter(|&node| is_root[node]).collect())
}

fn rotation(parts: Option<DVec4>) -> DQuat {
    parts.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

fn local(node: &Node, document: &Document) -> Local {
    let of_mesh = node.mesh.and_then(|mesh| document.meshes.get(mesh)).map(|mesh| &mesh.weights);
    Local {
        matrix: node.matrix.as_ref().map(|matrix| DAffine3::from_mat4(DMat4::from_cols_array(matrix))),
        translation: node.translation.into(),
        rotation: rotation(node.rotation.map(DVec4::from)),
        scale: node.scale.unwrap_or([1.0; 3]).into(),
        weights: node.weights.as_ref().or(of_mesh).cloned().unwrap_or_default(),
    }
}
