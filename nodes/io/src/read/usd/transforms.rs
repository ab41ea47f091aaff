//! A prim's stack of transform operations, and an instancer's copies.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};
use openusd::usd::Prim;
use rustc_hash::FxHashSet;
use senrin_core::Result;

use super::Loader;
use super::values::{matrix, rotation, text_of, words};
use crate::read::stage::{Node, Track, between, first};

/// In seconds. Samples that are closer than this were baked, and are no one's keys.
const BAKED_GAP: f64 = 0.11;

/// Exporters keep baked angles within one turn, so those of a wheel jump. It must not spin back between two frames.
fn have_wrapped(before: &[f64], after: &[f64]) -> bool {
    before.iter().chain(after).all(|angle| angle.abs() <= 360.0)
        && before.iter().zip(after).any(|(before, after)| (after - before).abs() > 120.0)
}

struct Operation {
    /// Such as `rotateXYZ`.
    kind: String,
    is_inverted: bool,
    values: Track<f64>,
}

impl Operation {
    fn at(&self, seconds: f64) -> Result<DAffine3> {
        let (before, after, share) = self.values.around(seconds)?;
        let kind = self.kind.trim_end_matches(['X', 'Y', 'Z']);
        let axes = Vec::from_iter(self.kind[kind.len()..].bytes().map(|letter| usize::from(letter - b'X')));
        let numbers = self.values.blended(seconds)?;
        // One number goes to the one axis that is named. Three are always for X, Y and Z.
        let vector = |numbers: &[f64], usual: f64| match (&axes[..], numbers) {
            (&[axis], &[number]) => DVec3::from(std::array::from_fn(|own| if own == axis { number } else { usual })),
            (_, []) => DVec3::splat(usual),
            _ => first(numbers).into(),
        };
        let turn = |degrees: &[f64]| {
            let about =
                |axis: usize| DQuat::from_axis_angle(DVec3::AXES[axis], vector(degrees, 0.0)[axis].to_radians());
            axes.iter().fold(DQuat::IDENTITY, |so_far, &axis| about(axis) * so_far)
        };
        let own = match kind {
            "translate" => DAffine3::from_translation(vector(&numbers, 0.0)),
            "scale" => DAffine3::from_scale(vector(&numbers, 1.0)),
            "rotate" if self.values.gap(seconds) < BAKED_GAP && have_wrapped(&before, &after) => {
                DAffine3::from_quat(turn(&before).slerp(turn(&after), share))
            }
            "rotate" => DAffine3::from_quat(turn(&numbers)),
            "orient" => DAffine3::from_quat(rotation(&before).slerp(rotation(&after), share)),
            _ => between(matrix(&before), matrix(&after), share),
        };
        Ok(if self.is_inverted && own.matrix3.determinant() != 0.0 { own.inverse() } else { own })
    }
}

/// A list of transforms, as instancers and skeletons' animations give them.
pub struct Placements {
    pub translations: Track<f64>,
    pub rotations: Track<f64>,
    pub scales: Track<f64>,
}

impl Placements {
    pub fn is_animated(&self) -> bool {
        [&self.translations, &self.rotations, &self.scales].iter().any(|track| !track.is_constant())
    }

    pub fn at(&self, seconds: f64) -> Result<Vec<DAffine3>> {
        let (translations, scales) = (self.translations.blended(seconds)?, self.scales.blended(seconds)?);
        let (before, after, share) = self.rotations.around(seconds)?;
        let placed = |(index, &translation): (usize, &[f64; 3])| {
            let [from, to] = [&before, &after].map(|all| rotation(all.get(4 * index..).unwrap_or_default()));
            let scale = scales.as_chunks().0.get(index).map_or(DVec3::ONE, |&own| own.into());
            DAffine3::from_scale_rotation_translation(scale, from.slerp(to, share), translation.into())
        };
        Ok(translations.as_chunks().0.iter().enumerate().map(placed).collect())
    }
}

pub struct Instances {
    placements: Placements,
    prototypes: Track<i32>,
    ids: Track<i32>,
    hidden_ids: Track<i32>,
}

impl Instances {
    pub fn is_animated(&self) -> bool {
        self.placements.is_animated() || !self.prototypes.is_constant() || !self.hidden_ids.is_constant()
    }

    pub fn of(&self, prototype: i32, seconds: f64) -> Result<Vec<DAffine3>> {
        let (prototypes, ids) = (self.prototypes.held(seconds)?, self.ids.held(seconds)?);
        let hidden = FxHashSet::from_iter(self.hidden_ids.held(seconds)?.iter().copied());
        let is_shown = |index: usize| {
            prototypes.get(index) == Some(&prototype)
                && !hidden.contains(&ids.get(index).copied().unwrap_or(index as i32))
        };
        Ok(self
            .placements
            .at(seconds)?
            .into_iter()
            .enumerate()
            .filter(|own| is_shown(own.0))
            .map(|own| own.1)
            .collect())
    }
}

impl Loader {
    pub(super) fn node(&mut self, prim: &Prim, parent: Option<Arc<Node>>) -> Result<Node> {
        let (mut operations, mut inherits) = (Vec::new(), true);
        for entry in words(prim, "xformOpOrder")? {
            if entry == "!resetXformStack!" {
                (operations, inherits) = (Vec::new(), false);
                continue;
            }
            let name = entry.trim_start_matches("!invert!");
            let kind = name.split(':').nth(1).unwrap_or_default().to_owned();
            operations.push(Operation { kind, is_inverted: name != entry, values: self.doubles(prim, name, &[])? });
        }
        let is_animated = operations.iter().any(|operation| !operation.values.is_constant());
        let local = move |seconds| {
            Ok(vec![operations.iter().map(|own| own.at(seconds)).collect::<Result<Vec<_>>>()?.iter().product()])
        };
        let visibility =
            self.track(prim, "visibility", |value| Some((vec![i32::from(text_of(value.clone())? != "invisible")], 1)))?;
        Ok(Node { parent, local: Box::new(local), inherits, visibility: visibility.map(|own| own.0), is_animated })
    }

    pub(super) fn placements(&mut self, prim: &Prim, translations: &str, rotations: &str) -> Result<Placements> {
        Ok(Placements {
            translations: self.doubles(prim, translations, &[])?,
            rotations: self.doubles(prim, rotations, &[])?,
            scales: self.doubles(prim, "scales", &[])?,
        })
    }

    pub(super) fn instances(&mut self, instancer: &Prim) -> Result<Instances> {
        let has_floats = self.floats(instancer, "orientationsf")?.is_some();
        let placements =
            self.placements(instancer, "positions", if has_floats { "orientationsf" } else { "orientations" })?;
        let [prototypes, ids, hidden_ids] = ["protoIndices", "ids", "invisibleIds"]
            .map(|name| self.integers(instancer, name).map(|own| own.unwrap_or_else(|| Track::constant(Vec::new()))));
        Ok(Instances { placements, prototypes: prototypes?, ids: ids?, hidden_ids: hidden_ids? })
    }
}
