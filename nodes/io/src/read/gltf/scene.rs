//! Where the node tree puts each mesh.

use glam::{DAffine3, DMat4, DQuat, DVec4};
use senrin_core::{Result, bail};

use super::item;
use super::schema::{Document, Node};

pub struct Instance {
    pub mesh: usize,
    pub world_from_mesh: DAffine3,
}

/// The meshes of the default scene, or of the first. A file with no scene shows everything that it has.
pub fn instances(document: &Document) -> Result<Vec<Instance>> {
    let nodes = &document.nodes;
    if nodes.is_empty() {
        return Ok((0..document.meshes.len())
            .map(|mesh| Instance { mesh, world_from_mesh: DAffine3::IDENTITY })
            .collect());
    }
    let roots = if document.scenes.is_empty() {
        parentless(nodes)?
    } else {
        item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone()
    };
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|root| (root, DAffine3::IDENTITY)).collect();
    let (mut is_placed, mut instances) = (vec![false; nodes.len()], Vec::new());
    while let Some((index, world_from_parent)) = waiting.pop() {
        let node = item(nodes, index, "node")?;
        // glTF demands a tree. Shared nodes would let a small file double itself at every level.
        if std::mem::replace(&mut is_placed[index], true) {
            bail!("node {index} is part of a cycle, or has two parents");
        }
        let world_from_mesh = world_from_parent * parent_from(node);
        instances.extend(node.mesh.map(|mesh| Instance { mesh, world_from_mesh }));
        waiting.extend(node.children.iter().rev().map(|&child| (child, world_from_mesh)));
    }
    Ok(instances)
}

fn parentless(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut is_root = vec![true; nodes.len()];
    for &child in nodes.iter().flat_map(|node| &node.children) {
        item(nodes, child, "node")?;
        is_root[child] = false;
    }
    if !is_root.contains(&true) {
        bail!("every node has a parent, so they form a cycle");
    }
    Ok((0..nodes.len()).filter(|&node| is_root[node]).collect())
}

fn parent_from(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.and_then(|rotation| DVec4::from(rotation).try_normalize());
    let rotation = rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(node.scale.unwrap_or([1.0; 3]).into(), rotation, node.translation.into())
}
