//! What the viewport draws for an output.
//!
//! For a picture that is its renderer's geometry and camera, with the settings of the nodes that develop it.
//! That is the quick view, and `shot` renders the picture itself.

use std::sync::Arc;

use senrin_core::{Camera, Domain, Geometry, PortType, Value, names};

use super::edited::{self, EditOptions, Marks};
use super::look::{self, Look, Ports, RENDERER};
use super::makers::Origin;
use super::models;
use super::plate::{self, Plate};
use super::veil::{self, Veil};
use super::worker::Job;
use crate::editor::drawable::{Drawable, Paint, SPEED};
use crate::eval::{Feed, Step};
use crate::{Literal, Place, Plan, Problem};

const TRACER: &str = "render";
/// The attribute that holds the values of a field on show.
const FIELD: &str = "field";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneOptions {
    pub color_by: Option<String>,
    /// Whether to find the graph's camera even for an output that does not use it.
    pub wants_camera: bool,
    /// Set if the output is the surface of a liquid edit.
    pub edit: Option<EditOptions>,
    /// Set while parts are being picked: the names of those to mark.
    pub picked_parts: Option<String>,
    /// Other outputs, to show faintly.
    pub ghosts: Vec<String>,
}

pub struct Scene {
    pub output: String,
    /// Of the graph.
    pub revision: u64,
    pub geometry: Geometry,
    pub drawable: Arc<Drawable>,
    pub veil: Veil,
    pub look: Look,
    pub plate: Option<Plate>,
    /// Whether the output is a picture of the geometry.
    pub is_shot: bool,
    /// Whether that picture is ray traced, which the viewport only sketches.
    pub is_traced: bool,
    /// The nodes of that picture which the quick view leaves out.
    pub skipped: Vec<String>,
    /// As the viewport can show it: a pinhole.
    pub camera: Option<Camera>,
    pub true_camera: Option<Camera>,
    /// The name and kind of the node that makes the graph's camera.
    pub camera_node: Option<(String, &'static str)>,
    /// Describes an output that is nothing to look at.
    pub caption: Option<String>,
    pub edit: Option<Marks>,
    pub(super) origin: Option<Origin>,
    /// The trails, geometry and scenes that `geometry` is made of.
    sources: Vec<Value>,
    recipe: Recipe,
}

/// Everything that a drawable is made from, apart from the geometry.
#[derive(Default, PartialEq)]
struct Recipe {
    /// The keys of the ports that give trails their light.
    light: Vec<[u8; 32]>,
    color_by: Option<String>,
    picked_parts: Option<String>,
}

impl Scene {
    /// Whether its drawable would serve again.
    fn is_drawn_alike(&self, recipe: &Recipe, options: &SceneOptions, geometry: &Geometry) -> bool {
        self.recipe == *recipe
            && self.edit.is_some() == options.edit.is_some()
            && self.geometry.shares_everything_with(geometry)
    }
}

/// What stands behind an output.
struct Subject<'a> {
    feed: Feed,
    chain: Vec<&'a Step>,
    renderer: Option<&'a Step>,
    /// With a renderer, it draws the objects that hide the trails.
    tracer: Option<&'a Step>,
    ports: Ports,
    /// The trails or the output itself, and then any scene that they stand in.
    sources: Vec<Value>,
    /// One for each of those.
    source_feeds: Vec<Feed>,
    shows_field: bool,
}

impl<'a> Subject<'a> {
    fn of(job: &Job<'a>, output: &str) -> Result<Self, Problem> {
        let (plan, feed): (&'a Plan, _) = (job.plan, job.plan.feed(output));
        let chain = developing_chain(plan, &feed);
        let renderer = chain.last().copied().filter(|step| step.node.name == RENDERER);
        let ports = Ports::of(job, if renderer.is_some() { &chain } else { &[] })?;
        let tracer = renderer.map_or(chain.last().copied(), |renderer| plan.step_of(renderer.feed("depth")?));
        let tracer = tracer.filter(|step| step.node.name == TRACER);
        let (trails, scene) =
            (renderer.and_then(|step| step.feed("trails")), tracer.and_then(|step| step.feed("scene")));
        let mut source_feeds = Vec::from_iter(trails.into_iter().chain(scene).cloned());
        source_feeds.extend(source_feeds.is_empty().then(|| feed.clone()));
        let mut sources = Vec::from_iter(renderer.map(|_| ports.get::<Value>(RENDERER, "trails")));
        for feed in &source_feeds[sources.len()..] {
            sources.push(job.evaluate_one(feed.clone())?);
        }
        let painted = with_field(job, &feed, &sources[0])?;
        let shows_field = painted.map(|geometry| sources[0] = geometry.into()).is_some();
        Ok(Self { feed, chain, renderer, tracer, ports, sources, source_feeds, shows_field })
    }

    fn shooter(&self) -> Option<&'a Step> {
        self.renderer.or(self.tracer)
    }

    /// With the name and kind of the node that makes it.
    fn camera(&self, job: &Job<'_>, is_wanted: bool) -> (Option<Camera>, Option<(String, &'static str)>) {
        let is_camera = matches!(self.sources[0], Value::Camera(_));
        let feed = match self.shooter() {
            Some(shooter) => shooter.feeds_of(PortType::Camera).next().cloned(),
            None if is_camera => Some(self.feed.clone()),
            None => job.plan.camera(),
        };
        let node =
            feed.as_ref().and_then(|feed| job.plan.step_of(feed)).map(|step| (step.name.clone(), step.node.name));
        let needed = feed.filter(|_| is_wanted || is_camera || self.shooter().is_some());
        (needed.and_then(|feed| job.evaluate_one(feed).ok()?.get().ok()), node)
    }

    fn geometry(&self, last: Option<&Scene>) -> senrin_core::Result<Geometry> {
        let is_same = |(old, new): (&Value, &Value)| matches!(new, Value::Opaque(_)) && old == new;
        let has_same_sources = |last: &&Scene| {
            last.sources.len() == self.sources.len() && last.sources.iter().zip(&self.sources).all(is_same)
        };
        match last.filter(has_same_sources) {
            Some(last) => Ok(last.geometry.clone()),
            None => Geometry::merge(&self.sources.iter().map(veil::shape_of).collect::<Result<Vec<_>, _>>()?),
        }
    }

    fn paint<'b>(&self, job: &Job<'_>, geometry: &Geometry, color_by: Option<&'b str>) -> Paint<'b> {
        let has = |name| geometry.attribute(name).is_some();
        let is_bare = geometry.triangles().is_empty() && !has(names::COLOR);
        match color_by.filter(|name| has(name)) {
            _ if self.shows_field => Paint::Attribute(FIELD),
            Some(name) => Paint::Attribute(name),
            None if self.renderer.is_some() || job.plan.is_trails(&self.feed, geometry) => {
                Paint::Light(self.ports.light())
            }
            None if is_bare && color_by.is_none() && has(names::CLASS) => Paint::Attribute(names::CLASS),
            None if has(names::VELOCITY) && (color_by == Some(SPEED) || is_bare) => Paint::Speed,
            None => Paint::Plain,
        }
    }

    fn recipe(&self, job: &Job<'_>, options: &SceneOptions) -> Recipe {
        let feeds =
            self.renderer.into_iter().flat_map(|step| ["color", "brightness", "radius"].map(|port| step.feed(port)));
        Recipe {
            light: feeds.flatten().map(|feed| job.plan.identity(feed, job.frame)).collect(),
            color_by: options.color_by.clone(),
            picked_parts: options.picked_parts.clone(),
        }
    }

    fn plate(&self, job: &Job<'_>, last: Option<&Scene>) -> Option<Plate> {
        self.renderer.and_then(|_| plate::behind(job, &self.chain, last.and_then(|last| last.plate.as_ref())))
    }

    /// What the quick view leaves out of the picture.
    fn skipped(&self, job: &Job<'_>, camera: Option<Camera>) -> Vec<String> {
        [look::skipped(job.plan, &self.chain), self.ports.skipped(camera.filter(|_| self.shooter().is_some()))].concat()
    }

    /// What is opaque, and the glass that is left for the veil.
    fn drawable(
        &self,
        job: &Job<'_>,
        whole: &Geometry,
        options: &SceneOptions,
    ) -> senrin_core::Result<(Arc<Drawable>, Geometry)> {
        let [opaque, glass] = veil::split(&self.sources)?.unwrap_or_else(|| [whole.clone(), Geometry::default()]);
        let geometry = match &options.picked_parts {
            _ if options.edit.is_some() => edited::painted(&opaque),
            Some(picked) => models::with_parts_marked(&opaque, picked),
            None => models::showing_textures(&opaque),
        };
        let is_geometry = matches!(self.sources[0], Value::Geometry(_));
        let tank = is_geometry.then(|| edited::tank(job, &self.feed, options.edit.as_ref())).flatten();
        let mut drawable = Drawable::new(&geometry, self.paint(job, &geometry, options.color_by.as_deref()))?;
        if !glass.is_empty() {
            drawable.bounds = whole.bounds();
        }
        Ok((Arc::new(drawable.among(&tank.unwrap_or_default())?), glass))
    }
}

pub(super) fn build(
    job: &Job<'_>,
    output: Option<&str>,
    options: &SceneOptions,
    last: Option<&Scene>,
) -> Result<Option<Arc<Scene>>, Problem> {
    let Some(output) = output else { return Ok(None) };
    let of_graph = |error| Problem::new(Place::Graph, error);
    let subject = Subject::of(job, output)?;
    let (camera, camera_node) = subject.camera(job, options.wants_camera);
    let geometry = subject.geometry(last).map_err(of_graph)?;

    let recipe = subject.recipe(job, options);
    let reused = last.filter(|last| last.is_drawn_alike(&recipe, options, &geometry));
    let last_marks = reused.and_then(|last| last.edit.as_ref());
    let edit = options.edit.as_ref().map(|edit| edited::marks(job, edit, &geometry, last_marks));
    let (drawable, glass) = match reused {
        Some(last) => (last.drawable.clone(), last.veil.glass.clone()),
        None => subject.drawable(job, &geometry, options).map_err(of_graph)?,
    };
    Ok(Some(Arc::new(Scene {
        output: output.to_owned(),
        revision: job.wanted.revision,
        geometry,
        drawable,
        veil: Veil::new(job, glass, &options.ghosts, last.map(|last| &last.veil)).map_err(of_graph)?,
        look: subject.ports.look(subject.renderer.is_some()),
        plate: subject.plate(job, last),
        is_shot: subject.shooter().is_some(),
        is_traced: subject.tracer.is_some(),
        skipped: subject.skipped(job, camera),
        camera: camera.map(as_pinhole),
        true_camera: camera,
        camera_node,
        caption: caption(&subject.sources[0]),
        edit,
        origin: Some(Origin { plan: job.plan.clone(), frame: job.frame, feeds: subject.source_feeds }),
        sources: subject.sources,
        recipe,
    })))
}

/// If the value is a field, the geometry that it is measured on, with its values.
fn with_field(job: &Job<'_>, feed: &Feed, value: &Value) -> Result<Option<Geometry>, Problem> {
    let (Value::Field(field), Some(under)) = (value, job.plan.geometry_under(feed)) else { return Ok(None) };
    let Value::Geometry(geometry) = job.evaluate_one(under.clone())? else { return Ok(None) };
    let blame = |error| job.plan.step_of(feed).expect("a node made the field").problem(error);
    let values = field.evaluate(&geometry, Domain::Point, Default::default()).map_err(blame)?;
    Ok(Some(geometry.with_attribute(FIELD, Domain::Point, values)))
}

/// The particles of a simulation that has yet to reach the frame on show. It is of no output.
pub(super) fn glimpse(particles: &Geometry) -> Result<Option<Arc<Scene>>, Problem> {
    let paint = if particles.attribute(names::VELOCITY).is_some() { Paint::Speed } else { Paint::Plain };
    Ok(Some(Arc::new(Scene {
        output: String::new(),
        revision: 0,
        geometry: particles.clone(),
        drawable: Arc::new(Drawable::new(particles, paint).map_err(|error| Problem::new(Place::Graph, error))?),
        veil: Veil::default(),
        origin: None,
        look: Ports::default().look(false),
        plate: None,
        is_shot: false,
        is_traced: false,
        skipped: Vec::new(),
        camera: None,
        true_camera: None,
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
            format!("A {} field. Wire it to a node that has a geometry, to see it there.", field.kind())
        }
        Value::Opaque(_) if value.port_type() == PortType::Material => {
            "A material. Wire it into an `object` or a `studio` to see it.".to_owned()
        }
        Value::Opaque(_) if value.port_type() == PortType::Volume => {
            "A volume. Wire it into `volume_points` to see it.".to_owned()
        }
        Value::Image(_) => "This picture has no scene behind it, so it has no quick view.".to_owned(),
        other => Literal::from_value(other)?.to_string(),
    })
}
