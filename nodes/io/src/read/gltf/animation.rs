//! Keys that move nodes, and set the weights of their morph targets.

use glam::{DQuat, DVec3, DVec4};
use senrin_core::{Result, bail, memory};

use super::accessor::Accessor;
use super::container::Contents;
use super::item;
use super::scene::Local;
use super::schema::Animation;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, PartialEq)]
enum Between {
    Step,
    Linear,
    /// Each key is its slope in, its value and its slope out.
    Cubic,
}

pub struct Track {
    pub node: usize,
    pub property: Property,
    between: Between,
    /// In order, and never empty.
    times: Vec<f32>,
    values: Vec<f32>,
    width: usize,
}

/// Channels that set anything else, such as a material's colour, are left out.
pub fn tracks(animation: &Animation, contents: &Contents<'_>, numbers_so_far: &mut u64) -> Result<Vec<Track>> {
    let mut tracks = Vec::new();
    for channel in &animation.channels {
        let (node, property, shape) = match (channel.target.node, channel.target.path.as_str()) {
            (Some(node), "translation") => (node, Property::Translation, "VEC3"),
            (Some(node), "rotation") => (node, Property::Rotation, "VEC4"),
            (Some(node), "scale") => (node, Property::Scale, "VEC3"),
            (Some(node), "weights") => (node, Property::Weights, "SCALAR"),
            _ => continue,
        };
        item(&contents.document.nodes, node, "node")?;
        let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
        let between = match sampler.interpolation.as_deref() {
            Some("STEP") => Between::Step,
            Some("CUBICSPLINE") => Between::Cubic,
            _ => Between::Linear,
        };
        let (times, values) = (
            Accessor::open(contents, sampler.input, &["SCALAR"])?,
            Accessor::open(contents, sampler.output, &[shape])?,
        );
        *numbers_so_far += times.count as u64 + 4 * values.count as u64;
        memory::ensure(*numbers_so_far, 4, "numbers in keys")?;
        let rows = times.count * if between == Between::Cubic { 3 } else { 1 };
        if rows == 0 {
            continue;
        }
        if if property == Property::Weights { !values.count.is_multiple_of(rows) } else { values.count != rows } {
            bail!("sampler {} has {} values for {} keys", channel.sampler, values.count, times.count);
        }
        let (times, values) = (times.numbers(), values.numbers());
        if !times.iter().all(|time| time.is_finite()) || !times.is_sorted() {
            bail!("the times of sampler {} are out of order", channel.sampler);
        }
        tracks.push(Track { node, property, between, width: values.len() / rows, times, values });
    }
    Ok(tracks)
}

impl Track {
    pub fn span(&self) -> [f64; 2] {
        [self.times[0], self.times[self.times.len() - 1]].map(f64::from)
    }

    pub fn apply(&self, seconds: f64, local: &mut Local) {
        let next = self.times.partition_point(|&time| time <= seconds as f32);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let length = f64::from(self.times[to]) - f64::from(self.times[from]);
        let is_held = length == 0.0 || self.between == Between::Step;
        let t = if is_held { 0.0 } else { ((seconds - f64::from(self.times[from])) / length).clamp(0.0, 1.0) };
        let stored = |row: usize, column: usize| f64::from(self.values[row * self.width + column]);
        let value = |column: usize| match self.between {
            Between::Cubic => {
                let (eased, slopes) = (t * t * (3.0 - 2.0 * t), length * t * (1.0 - t));
                let ends = (1.0 - eased) * stored(3 * from + 1, column) + eased * stored(3 * to + 1, column);
                ends + slopes * ((1.0 - t) * stored(3 * from + 2, column) - t * stored(3 * to, column))
            }
            _ => (1.0 - t) * stored(from, column) + t * stored(to, column),
        };
        let turn = |parts: [f64; 4]| DQuat::from_vec4(DVec4::from(parts).normalize_or(DVec4::W));
        match self.property {
            Property::Translation => local.translation = DVec3::from([0, 1, 2].map(value)),
            Property::Scale => local.scale = DVec3::from([0, 1, 2].map(value)),
            Property::Weights => local.weights = (0..self.width).map(|column| value(column) as f32).collect(),
            Property::Rotation if self.between == Between::Cubic => local.rotation = turn([0, 1, 2, 3].map(value)),
            Property::Rotation => {
                let [from, to] = [from, to].map(|key| turn([0, 1, 2, 3].map(|column| stored(key, column))));
                local.rotation = from.slerp(to, t);
            }
        }
    }
}
