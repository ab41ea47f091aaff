//! Objects and lights. Each node passes on the scene that it is given, with one thing added.

pub mod ground;
mod memo;
pub mod object;
mod pieces;
mod sketch;

use std::sync::Arc;

use glam::Vec3A;
use memo::Memo;
pub use object::Object;
use senrin_core::{Context, Family, Input, NodeType, Opaque, Output, PortType, Result, Value};
pub use sketch::{meshes_of, opaque_and_glass_of};

use crate::light::Light;
use crate::render::Film;
use crate::trace::Lit;

#[derive(Default)]
pub struct Scene {
    last: Option<Arc<Link>>,
    /// How many `object` nodes it has passed through.
    object_nodes: u32,
    bytes: usize,
    pub lit: Memo<Lit>,
    /// The last render that was cancelled.
    pub unfinished: Memo<Film>,
}

/// Scenes share what came before them, so a long chain of nodes takes memory only in proportion to its length.
struct Link {
    added: Added,
    before: Option<Arc<Link>>,
}

/// Unlinks in a loop, where the compiler's drop would recurse once for each link.
impl Drop for Link {
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut link) = before.and_then(Arc::into_inner) {
            before = link.before.take();
        }
    }
}

pub enum Added {
    /// All that one node made of its geometry, which may be nothing.
    Objects(Vec<Arc<Object>>),
    Light(Arc<dyn Light>),
    Ground(Ground),
}

#[derive(Clone, Copy)]
pub struct Ground {
    pub height: f32,
    pub color: Vec3A,
    /// Whether `height` counts from the objects' lowest point.
    is_under_objects: bool,
}

impl Scene {
    /// Empty unless the value is a scene.
    pub fn of(value: &Value) -> Arc<Self> {
        value.get::<Opaque>().ok().and_then(|scene| scene.content()).unwrap_or_default()
    }

    /// In the order of the nodes.
    fn contents(&self) -> impl DoubleEndedIterator<Item = &Added> {
        let links = std::iter::successors(self.last.as_deref(), |link| link.before.as_deref());
        Vec::from_iter(links.map(|link| &link.added)).into_iter().rev()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.contents().flat_map(|added| if let Added::Objects(objects) = added { &objects[..] } else { &[] })
    }

    pub fn lights(&self) -> impl Iterator<Item = &Arc<dyn Light>> {
        self.contents().filter_map(|added| if let Added::Light(light) = added { Some(light) } else { None })
    }

    pub fn placed_ground(&self) -> Option<Ground> {
        let mut grounds =
            self.contents().filter_map(|added| if let Added::Ground(own) = added { Some(*own) } else { None });
        let ground = grounds.next_back()?;
        let lowest = self.objects().filter_map(|object| object.lowest()).reduce(f32::min);
        Some(Ground { height: ground.height + lowest.filter(|_| ground.is_under_objects).unwrap_or(0.0), ..ground })
    }
}

/// A node that adds something to a scene.
pub fn node(name: &'static str, help: &'static str, compute: fn(&Context<'_>) -> Result<Vec<Value>>) -> NodeType {
    NodeType::new(name, Family::Scene, help, compute)
        .input(Input::new("scene", PortType::Scene, "The objects and lights so far, if there are any."))
        .output(Output::new("scene", PortType::Scene, "For another object or light, or for `render`."))
}

/// The outputs of such a node.
pub fn extended(ctx: &Context<'_>, added: Option<Added>) -> Result<Vec<Value>> {
    let before = Scene::of(&ctx.get("scene")?);
    let (object_nodes, bytes) = match &added {
        Some(Added::Objects(objects)) => (1, objects.iter().map(|object| object.bytes()).sum()),
        Some(Added::Light(light)) => (0, light.bytes()),
        _ => (0, 0),
    };
    let (object_nodes, bytes) = (before.object_nodes + object_nodes, before.bytes + bytes);
    let last = added.map(|added| Arc::new(Link { added, before: before.last.clone() })).or(before.last.clone());
    Ok(vec![Opaque::new(PortType::Scene, Scene { last, object_nodes, bytes, ..Scene::default() }, bytes).into()])
}
