//! The settings of the nodes that develop a picture, for the viewport to do their work.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;
use senrin_core::glam::Vec3;
use senrin_core::{Camera, Color, Family, Field, FromValue, Input, NodeType, PortType, Value};

use super::worker::Job;
use crate::editor::drawable::Light;
use crate::eval::Step;
use crate::{Plan, Problem};

pub const RENDERER: &str = "long_exposure";
const SMOKE_RENDERER: &str = "render_smoke";

/// The kinds of node whose work the shaders do, once each.
const SKETCHED: [&str; 6] = [RENDERER, "exposure", "glow", "sky", "tone_map", "water"];

/// The names of the nodes that have a part in a picture, and whose work the shaders leave out.
pub fn skipped(plan: &Plan, chain: &[&Step]) -> Vec<String> {
    let (mut waiting, mut seen) = (Vec::from_iter(chain.first().copied()), HashSet::new());
    let mut names = IndexSet::new();
    while let Some(step) = waiting.pop() {
        if !seen.insert(&step.name) {
            continue;
        }
        if super::plate::under(plan, step).is_some() && chain.last().is_some_and(|own| own.node.name == RENDERER) {
            waiting.extend(step.feed("image").and_then(|feed| plan.step_of(feed)));
            continue;
        }
        let last_of_kind = chain.iter().rfind(|own| own.node.name == step.node.name);
        let is_sketched = SKETCHED.contains(&step.node.name) && last_of_kind.is_some_and(|own| own.name == step.name);
        if !is_sketched
            && !adds_only_smoke(plan, step)
            && (step.node.family == Family::Image || step.node.name == RENDERER)
        {
            names.insert(step.name.rsplit('/').next().unwrap_or_default().to_owned());
        }
        if step.node.name == SMOKE_RENDERER && has_smoke(plan, step) {
            names.insert("smoke".to_owned());
        }
        let pictures = step.ports().filter(|(input, _)| input.port_type == PortType::Image && input.name != "meter");
        waiting.extend(pictures.filter_map(|(_, feed)| plan.step_of(feed)));
    }
    names.into_iter().rev().collect()
}

fn adds_only_smoke(plan: &Plan, step: &Step) -> bool {
    step.feed("other").and_then(|feed| plan.step_of(feed)).is_some_and(|other| other.node.name == SMOKE_RENDERER)
}

/// A scene preset has its smoke nodes whether or not it is given any.
fn has_smoke(plan: &Plan, renderer: &Step) -> bool {
    let upstream = std::iter::successors(Some(renderer), |step| plan.step_of(step.feed("smoke")?));
    upstream.last().is_some_and(|first| first.feed("smoke").is_none())
}

/// How light is turned into a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub shutter: [f32; 2],
    pub stops: f32,
    pub is_automatic: bool,
    /// The amount, size and haze.
    pub glow: [f32; 3],
    /// The top and the bottom.
    pub sky: [Vec3; 2],
    pub contrast: f32,
    pub whiten: f32,
    pub water: Option<Water>,
}

/// The ports of a `water` node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Water {
    pub shore: Vec3,
    /// The ripples, reflection, hills and time.
    pub settings: [f32; 4],
}

/// The inputs of the nodes in a chain, by kind and port. Those of a kind that is not in it have their defaults.
pub struct Ports {
    given: HashMap<(&'static str, String), Value>,
    declared: Vec<NodeType>,
}

impl Default for Ports {
    fn default() -> Self {
        Self { given: HashMap::new(), declared: senrin_render::nodes() }
    }
}

impl Ports {
    pub fn of(job: &Job<'_>, chain: &[&Step]) -> Result<Self, Problem> {
        let inputs = chain.iter().flat_map(|step| step.node.inputs.iter().map(move |input| (step, input)));
        let is_sketched = |input: &Input| input.port_type != PortType::Image && input.name != "smoke";
        let inputs: Vec<_> = inputs.filter(|(_, input)| is_sketched(input)).collect();
        let feeds = inputs.iter().filter_map(|(step, input)| step.feed(&input.name).cloned()).collect();
        let mut given = HashMap::new();
        for ((step, input), value) in inputs.iter().zip(job.evaluate(feeds)) {
            let value = input.admit(value?).map_err(|error| step.problem(format!("port `{}`: {error}", input.name)))?;
            given.insert((step.node.name, input.name.clone()), value);
        }
        Ok(Self { given, ..Self::default() })
    }

    fn has(&self, kind: &str) -> bool {
        self.given.keys().any(|key| key.0 == kind)
    }

    pub fn get<T: FromValue>(&self, kind: &'static str, port: &str) -> T {
        let default = || {
            let node = self.declared.iter().find(|node| node.name == kind)?;
            Some(&node.inputs.iter().find(|input| input.name == port)?.default)
        };
        let value = self.given.get(&(kind, port.to_owned())).or_else(default);
        value.and_then(T::from_value).expect("the render nodes declare these ports")
    }

    /// The settings whose work the shaders leave out.
    pub fn skipped(&self, camera: Option<Camera>) -> Vec<String> {
        let settings = [
            (camera.is_some_and(|own| own.aperture() > 0.0), "depth of field"),
            (self.get::<f32>(RENDERER, "shutter") > 0.0, "motion blur"),
            (&*self.get::<Arc<str>>("tone_map", "view") != "film", "the view transform"),
        ];
        settings.into_iter().filter(|own| own.0).map(|own| own.1.to_owned()).collect()
    }

    pub fn light(&self) -> Light {
        let [color, brightness, radius] =
            ["color", "brightness", "radius"].map(|port| self.get::<Field>(RENDERER, port));
        Light { color, brightness, radius }
    }

    /// Trails on their own get the usual development. A shot gets only what its chain has.
    pub fn look(&self, is_shot: bool) -> Look {
        let applies = |kind| !is_shot || self.has(kind);
        let number = |kind, port, without| if applies(kind) { self.get(kind, port) } else { without };
        let sky = |port| if applies("sky") { self.get::<Color>("sky", port).0 } else { Vec3::ZERO };
        Look {
            shutter: ["shutter_open", "shutter_close"].map(|port| self.get(RENDERER, port)),
            stops: if is_shot { self.get("exposure", "stops") } else { 1.0 },
            is_automatic: !is_shot || self.get("exposure", "automatic"),
            glow: [number("glow", "amount", 0.0), self.get("glow", "size"), self.get("glow", "haze")],
            sky: [sky("top"), sky("bottom")],
            contrast: number("tone_map", "contrast", 1.0),
            whiten: number("tone_map", "whiten", 0.0),
            water: self.has("water").then(|| Water {
                shore: self.get("water", "shore"),
                settings: ["ripples", "reflection", "hills", "time"].map(|port| self.get("water", port)),
            }),
        }
    }
}
