//! What the viewport draws for an output.
//!
//! For a picture that is its renderer's geometry and camera, with the settings of the nodes that develop it.
//! The picture itself is not rendered.

use std::sync::Arc;

use senrin_core::{Camera, Geometry, PortType, Value, names};

use super::edited::{self, EditOptions, Marks};
use super::look::{Look, Ports, RENDERER};
use super::models;
use super::worker::Job;
use crate::editor::drawable::{Drawable, Paint, SPEED};
use crate::eval::{Feed, Step};
use crate::{Literal, Place, Plan, Problem};

const TRACER: &str = "render";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneOptions {
    pub color_by: Option<String>,
    /// Whether to find the graph's camera even for an output that does not use it.
    pub wants_camera: bool,
    /// Set if the output is the surface of a liquid edit.
    pub edit: Option<EditOptions>,
    /// Set while parts are being picked: the names of those to mark.
    pub picked_parts: Option<String>,
}

pub struct Scene {
    pub output: String,
    pub geometry: Geometry,
    pub drawable: Arc<Drawable>,
    pub look: Look,
    /// Whether the output is a picture of the geometry.
    pub is_shot: bool,
    /// Whether that picture is ray traced, which the viewport only sketches.
    pub is_traced: bool,
    pub camera: Option<Camera>,
    /// The name and kind of the node that makes the graph's camera.
    pub camera_node: Option<(String, &'static str)>,
    /// Describes an output that is nothing to look at.
    pub caption: Option<String>,
    pub edit: Option<Marks>,
    /// The trails, geometry and scenes that `geometry` is made of.
    sources: Vec<Value>,
    /// Everything that the drawable was made from, apart from the geometry.
    recipe: (Vec<[u8; 32]>, Option<String>, Option<String>),
}

pub(super) fn build(
    job: &Job<'_>,
    output: Option<&str>,
    options: &SceneOptions,
    last: Option<&Scene>,
) -> Result<Option<Arc<Scene>>, Problem> {
    let Some(output) = output else { return Ok(None) };
    let feed = job.plan.feed(output);
    let chain = developing_chain(job.plan, &feed);
    let renderer = chain.last().filter(|step| step.node.name == RENDERER);
    let ports = Ports::of(job, if renderer.is_some() { &chain } else { &[] })?;
    // The objects that hide trails stand in the same scene.
    let tracer = renderer.map_or(chain.last().copied(), |renderer| job.plan.step_of(renderer.feed("depth")?));
    let tracer = tracer.filter(|step| step.node.name == TRACER);
    let traced = tracer.and_then(|step| step.feed("scene")).map(|scene| job.evaluate_one(scene.clone())).transpose()?;
    let value = match (renderer, &traced) {
        (Some(_), _) => ports.get(RENDERER, "trails"),
        (None, Some(scene)) => scene.clone(),
        (None, None) => job.evaluate_one(feed.clone())?,
    };
    let sources: Vec<Value> = [value.clone()].into_iter().chain(traced.filter(|_| renderer.is_some())).collect();
    let shooter = renderer.or(tracer.as_ref());

    let camera_feed = match (shooter, &value) {
        (Some(shooter), _) => shooter.feeds_of(PortType::Camera).next().cloned(),
        (None, Value::Camera(_)) => Some(feed.clone()),
        (None, _) => job.plan.camera(),
    };
    let camera_node = camera_feed.as_ref().and_then(|feed| job.plan.step_of(feed));
    let camera_node = camera_node.map(|step| (step.name.clone(), step.node.name));
    let is_camera_needed = options.wants_camera || shooter.is_some() || matches!(value, Value::Camera(_));
    let camera = camera_feed
        .filter(|_| is_camera_needed)
        .and_then(|feed| job.evaluate_one(feed).ok()?.get().ok())
        .map(as_pinhole);

    let is_same = |(old, new): (&Value, &Value)| matches!(new, Value::Opaque(_)) && old == new;
    let geometry = match last
        .filter(|last| last.sources.len() == sources.len() && last.sources.iter().zip(&sources).all(is_same))
    {
        Some(last) => last.geometry.clone(),
        None => {
            let drawn =
                |source: &Value| senrin_liquid::outline_of(source).unwrap_or_else(|| senrin_render::meshes_of(source));
            let parts = sources.iter().map(|source| source.get().or_else(|_| drawn(source)));
            let merged = parts.collect::<Result<Vec<_>, _>>().and_then(|parts| Geometry::merge(&parts));
            merged.map_err(|error| Problem::new(Place::Graph, error))?
        }
    };
    let light_feeds =
        renderer.into_iter().flat_map(|step| ["color", "brightness", "radius"].map(|port| step.feed(port)));
    let recipe = (
        light_feeds.flatten().map(|feed| job.plan.identity(feed, job.frame)).collect(),
        options.color_by.clone(),
        options.picked_parts.clone(),
    );
    let is_reusable = |last: &&Scene| {
        last.recipe == recipe
            && last.edit.is_some() == options.edit.is_some()
            && last.geometry.shares_everything_with(&geometry)
    };
    let reused = last.filter(is_reusable);
    let last_marks = reused.and_then(|last| last.edit.as_ref());
    let edit = options.edit.as_ref().map(|edit| edited::marks(job, edit, &geometry, last_marks));
    let drawable = match reused {
        Some(last) => last.drawable.clone(),
        None => {
            let geometry = match &options.picked_parts {
                _ if edit.is_some() => edited::painted(&geometry),
                Some(picked) => models::with_parts_marked(&geometry, picked),
                None => models::showing_textures(&geometry),
            };
            let has_velocity = geometry.attribute(names::VELOCITY).is_some();
            let is_bare = geometry.triangles().is_empty() && geometry.attribute(names::COLOR).is_none();
            let paint = match options.color_by.as_deref().filter(|name| geometry.attribute(name).is_some()) {
                Some(name) => Paint::Attribute(name),
                None if renderer.is_some() || job.plan.is_trails(&feed, &geometry) => Paint::Light(ports.light()),
                None if is_bare && options.color_by.is_none() && geometry.attribute(names::CLASS).is_some() => {
                    Paint::Attribute(names::CLASS)
                }
                None if has_velocity && (options.color_by.as_deref() == Some(SPEED) || is_bare) => Paint::Speed,
                None => Paint::Plain,
            };
            let tank =
                matches!(value, Value::Geometry(_)).then(|| edited::tank(job, &feed, options.edit.as_ref())).flatten();
            let drawable = Drawable::new(&geometry, paint).and_then(|own| own.among(&tank.unwrap_or_default()));
            Arc::new(drawable.map_err(|error| Problem::new(Place::Graph, error))?)
        }
    };
    let (output, is_shot, caption) = (output.to_owned(), shooter.is_some(), caption(&value));
    let (look, is_traced) = (ports.look(renderer.is_some()), tracer.is_some());
    Ok(Some(Arc::new(Scene {
        output,
        geometry,
        drawable,
        look,
        is_shot,
        is_traced,
        camera,
        camera_node,
        caption,
        edit,
        sources,
        recipe,
    })))
}

/// The particles of a simulation that has yet to reach the frame on show. It is of no output.
pub(super) fn glimpse(particles: &Geometry) -> Result<Option<Arc<Scene>>, Problem> {
    let paint = if particles.attribute(names::VELOCITY).is_some() { Paint::Speed } else { Paint::Plain };
    Ok(Some(Arc::new(Scene {
        output: String::new(),
        geometry: particles.clone(),
        drawable: Arc::new(Drawable::new(particles, paint).map_err(|error| Problem::new(Place::Graph, error))?),
        look: Ports::default().look(false),
        is_shot: false,
        is_traced: false,
        camera: None,
        camera_node: None,
        caption: None,
        edit: None,
        sources: Vec::new(),
        recipe: Default::default(),
    })))
}

/// The viewport has only perspective, so it shows an orthographic camera as a long lens from far behind.
fn as_pinhole(camera: Camera) -> Camera {
    const HEIGHTS_AWAY: f32 = 60.0;
    camera.view_height().map_or(camera, |height| {
        let position = camera.position() - camera.forward() * HEIGHTS_AWAY * height;
        Camera::new(position, camera.forward(), 1.0 / HEIGHTS_AWAY, camera.size()).rolled(camera.roll())
    })
}

/// The steps that a picture passes through, from the last back to its source.
pub(super) fn developing_chain<'a>(plan: &'a Plan, feed: &Feed) -> Vec<&'a Step> {
    let gives_image = |step: &&Step| step.node.outputs.iter().any(|output| output.port_type == PortType::Image);
    let source = |step: &&'a Step| plan.step_of(step.feed("image")?);
    std::iter::successors(plan.step_of(feed), source).take_while(gives_image).collect()
}

fn caption(value: &Value) -> Option<String> {
    Some(match value {
        Value::Geometry(geometry) if geometry.is_empty() => "The geometry is empty.".to_owned(),
        Value::Geometry(_) | Value::Camera(_) => return None,
        Value::Field(field) => {
            format!("A {} field. Store it with `set_attribute` to see it on a geometry.", field.kind())
        }
        Value::Opaque(_) if value.port_type() == PortType::Material => {
            "A material. Wire it into an `object` or a `studio` to see it.".to_owned()
        }
        Value::Image(_) => "This picture has no scene behind it. The Image panel shows it.".to_owned(),
        other => Literal::from_value(other)?.to_string(),
    })
}
