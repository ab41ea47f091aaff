//! USD's attributes as plain numbers and words.

use std::sync::Arc;

use glam::{DAffine3, DMat4, DQuat, DVec4};
use openusd::gf::f16;
use openusd::sdf::{Path, Value};
use openusd::usd::{Attribute, Prim, TimeCode};
use senrin_core::{Error, Result, bail, memory};

use super::Loader;
use crate::read::stage::{DEEPEST, Track, first};
use crate::read::text::quoted;

/// For the parser's errors, which say more with their causes.
pub fn explain(error: impl std::fmt::Display) -> Error {
    Error::new(format!("{error:#}"))
}

/// The parser looks for ever for the root of a path that has a stray `}`.
pub fn check_path(path: &Path) -> Result<()> {
    if path.as_str().contains('}') && path.ancestors().nth(4 * DEEPEST).is_some() {
        bail!("{} is not a valid path", quoted(path.as_str()));
    }
    Ok(())
}

pub fn attribute(prim: &Prim, name: &str) -> Result<Attribute> {
    let attribute = prim.attribute(name);
    check_path(attribute.path()).map(|()| attribute)
}

/// Its numbers, and how many make one value. A quaternion's real part comes first.
fn numbers<T>(value: &Value, convert: fn(f64) -> T) -> Option<(Vec<T>, usize)> {
    macro_rules! flat {
        ($($one:ident $many:ident $part:ty, $width:literal;)*) => {
            match value {
                $(Value::$one(own) => (flat!(@ std::slice::from_ref(own), $part), $width),
                Value::$many(all) => (flat!(@ &all[..], $part), $width),)*
                // A sample in a text file that has no decimal point comes as this, whatever its attribute's type.
                Value::Int64(own) => (vec![convert(*own as f64)], 1),
                Value::Int64Vec(all) => (all.iter().map(|&own| convert(own as f64)).collect(), 1),
                Value::BoolVec(all) => (all.iter().map(|&own| convert(u8::from(own).into())).collect(), 1),
                _ => return None,
            }
        };
        (@ $values:expr, $part:ty) => {
            Vec::from_iter(bytemuck::cast_slice::<_, $part>($values).iter().map(|&own| convert(own.into())))
        };
    }
    Some(flat! {
        Int IntVec i32, 1; Uint UintVec u32, 1;
        Half HalfVec f16, 1; Vec2h Vec2hVec f16, 2; Vec3h Vec3hVec f16, 3; Vec4h Vec4hVec f16, 4; Quath QuathVec f16, 4;
        Float FloatVec f32, 1; Vec2f Vec2fVec f32, 2; Vec3f Vec3fVec f32, 3; Vec4f Vec4fVec f32, 4; Quatf QuatfVec f32, 4;
        Double DoubleVec f64, 1; Vec2d Vec2dVec f64, 2; Vec3d Vec3dVec f64, 3; Vec4d Vec4dVec f64, 4; Quatd QuatdVec f64, 4;
        Matrix4d Matrix4dVec f64, 16;
    })
}

pub fn text_of(value: Value) -> Option<String> {
    match value {
        Value::Token(token) => Some(token.as_str().to_owned()),
        Value::String(text) => Some(text),
        _ => None,
    }
}

pub fn constant(value: &Value) -> Vec<f64> {
    numbers(value, |number| number).map_or(Vec::new(), |own| own.0)
}

/// Of an attribute that is not animated, or else its first sample.
pub fn value(prim: &Prim, name: &str) -> Result<Option<Value>> {
    let attribute = attribute(prim, name)?;
    match attribute.get::<Value>().map_err(explain)? {
        None => attribute.get_at::<Value>(TimeCode::EARLIEST).map_err(explain),
        found => Ok(found),
    }
}

/// Empty if there is none.
pub fn word(prim: &Prim, name: &str) -> Result<String> {
    Ok(value(prim, name)?.and_then(text_of).unwrap_or_default())
}

pub fn words(prim: &Prim, name: &str) -> Result<Vec<String>> {
    Ok(match value(prim, name)? {
        Some(Value::TokenVec(tokens)) => tokens.iter().map(|token| token.as_str().to_owned()).collect(),
        Some(Value::StringVec(all)) => all,
        _ => Vec::new(),
    })
}

pub fn fixed(prim: &Prim, name: &str) -> Result<Vec<f64>> {
    Ok(value(prim, name)?.as_ref().map_or(Vec::new(), constant))
}

pub fn targets(prim: &Prim, name: &str) -> Result<Vec<Prim>> {
    let paths: Vec<Path> = prim.relationship(name).targets().map_err(explain)?;
    paths.iter().try_for_each(check_path)?;
    Ok(paths.into_iter().map(|path| prim.stage().prim(path)).collect())
}

/// The target of the first of these relationships that a prim has, or else that one above it has.
pub fn inherited_target(prim: &Prim, names: &[&str]) -> Result<Option<Prim>> {
    for path in std::iter::successors(Some(prim.path().clone()), Path::parent).take_while(|path| path.as_str() != "/") {
        for name in names {
            if let Some(target) = targets(&prim.stage().prim(path.clone()), name)?.into_iter().next() {
                return Ok(Some(target));
            }
        }
    }
    Ok(None)
}

pub fn type_of(prim: &Prim) -> Result<String> {
    Ok(prim.type_name().map_err(explain)?.map_or(String::new(), |name| name.as_str().to_owned()))
}

pub fn matrix(numbers: &[f64]) -> DAffine3 {
    if numbers.len() < 16 { DAffine3::IDENTITY } else { DAffine3::from_mat4(DMat4::from_cols_array(&first(numbers))) }
}

pub fn rotation(numbers: &[f64]) -> DQuat {
    let [w, x, y, z] = first(numbers);
    DVec4::new(x, y, z, w).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}

fn samples(attribute: &Attribute) -> Result<Vec<(f64, Value)>> {
    let times = attribute.time_sample_times().map_err(explain)?;
    if times.is_empty() {
        return Ok(Vec::from_iter(attribute.get::<Value>().map_err(explain)?.map(|value| (0.0, value))));
    }
    // Asking for each by its time decodes them all, but only that finds those that are in value clips.
    match attribute.time_samples().map_err(explain)?.filter(|all| all.len() == times.len()) {
        Some(all) => Ok(all),
        None => {
            let at =
                |time: f64| Ok((time, attribute.get_at(TimeCode::new(time)).map_err(explain)?.unwrap_or(Value::None)));
            times.into_iter().map(at).collect()
        }
    }
}

impl Loader {
    /// With the numbers in each value. `None` if no sample can be converted.
    pub(super) fn track<T: PartialEq + Send + Sync + 'static>(
        &mut self,
        prim: &Prim,
        name: &str,
        convert: impl Fn(&Value) -> Option<(Vec<T>, usize)>,
    ) -> Result<Option<(Track<T>, usize)>> {
        let (mut times, mut all, mut width) = (Vec::new(), Vec::<Arc<Vec<T>>>::new(), None);
        for (time, value) in samples(&attribute(prim, name)?)? {
            let values = convert(&value).inspect(|own| width = Some(own.1)).map_or(Vec::new(), |own| own.0);
            memory::ensure(values.len() as u64, size_of::<T>(), "numbers")?;
            times.push(time / self.codes_a_second);
            all.push(all.last().filter(|last| ***last == values).cloned().unwrap_or_else(|| Arc::new(values)));
        }
        let Some(width) = width else { return Ok(None) };
        if !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
            bail!("the times of `{name}` are not in order");
        }
        // Some programs write a sample at each frame, changed or not.
        if all.iter().all(|own| Arc::ptr_eq(own, &all[0])) {
            times.truncate(1);
        } else {
            self.stage.cover(times[0], times[times.len() - 1]);
        }
        Ok(Some((Track::new(times, move |number| Ok(all[number].clone())), width)))
    }

    pub(super) fn floats(&mut self, prim: &Prim, name: &str) -> Result<Option<(Track<f32>, usize)>> {
        self.track(prim, name, |value| numbers(value, |number| number as f32))
    }

    pub(super) fn integers(&mut self, prim: &Prim, name: &str) -> Result<Option<Track<i32>>> {
        Ok(self.track(prim, name, |value| numbers(value, |number| number as i64 as i32))?.map(|own| own.0))
    }

    /// `usual` stands in if there are none.
    pub(super) fn doubles(&mut self, prim: &Prim, name: &str, usual: &[f64]) -> Result<Track<f64>> {
        let found = self.track(prim, name, |value| numbers(value, |number| number))?;
        Ok(found.map_or_else(|| Track::constant(usual.to_vec()), |own| own.0))
    }
}
