//! Choosing a model's parts and materials by name.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use super::{Domain, Geometry, names};
use crate::{Result, bail, did_you_mean};

/// For each of `names`, whether one of `patterns` fits it, or fits a group that it is in. They have commas between
/// them. With none, all are chosen.
pub fn matching_names(patterns: &str, names: &[&str], what: &str) -> Result<Vec<bool>> {
    let mut is_chosen = vec![patterns.trim_matches([',', ' ']).is_empty(); names.len()];
    for pattern in patterns.split(',').map(str::trim).filter(|pattern| !pattern.is_empty()) {
        // In USD and Alembic a name is a path, of which the pattern may be any stretch.
        let matchers = [pattern.to_owned(), format!("*/{}/*", pattern.trim_matches('/'))]
            .map(|pattern| WildMatch::new_case_insensitive(&pattern));
        let fits = |name: &str| matchers[0].matches(name.trim()) || matchers[1].matches(&format!("/{name}/"));
        let fitting = Vec::from_iter((0..names.len()).filter(|&index| fits(names[index])));
        if names.is_empty() {
            bail!("no {what} is named `{pattern}`: the geometry has no named {what}s");
        }
        if fitting.is_empty() {
            let words =
                BTreeSet::from_iter(names.iter().flat_map(|name| name.split('/')).filter(|word| !word.is_empty()));
            bail!("no {what} is named `{pattern}`{}", did_you_mean(pattern, words));
        }
        fitting.into_iter().for_each(|index| is_chosen[index] = true);
    }
    Ok(is_chosen)
}

#[doc(hidden)]
impl Geometry {
    /// What is in both the named parts and the named materials. With no names, all are meant.
    pub fn named(&self, parts: &str, materials: &str) -> Result<Selection> {
        let part_names = Vec::from_iter(self.part_names().iter().map(String::as_str));
        let slot_names = Vec::from_iter(self.slots().iter().map(|slot| slot.name.as_str()));
        let mut selection = Selection::of(self, |_, _| true);
        for (attribute, patterns, table) in [(names::PART, parts, part_names), (names::MATERIAL, materials, slot_names)]
        {
            if self.is_empty() || patterns.trim_matches([',', ' ']).is_empty() {
                continue;
            }
            let is_chosen = matching_names(patterns, &table, attribute)?;
            for (domain, kept) in Selection::DOMAINS.into_iter().zip(&mut selection.0) {
                let numbers = self.values_or_usual::<i32>(attribute, domain)?;
                let is_kept = |element| is_chosen.get((numbers.get(element) as usize).wrapping_sub(1)) == Some(&true);
                kept.iter_mut().enumerate().for_each(|(element, kept)| *kept &= is_kept(element));
            }
        }
        Ok(selection)
    }

    /// The chosen triangles and polylines with their points, and the chosen loose points.
    pub fn selected(&self, selection: &Selection) -> Self {
        if selection.0.iter().flatten().all(|&is_chosen| is_chosen) {
            return self.clone();
        }
        let [points, lines, triangles] = &selection.0;
        let listed = |all: &[bool]| Vec::from_iter((0..all.len() as u32).filter(|&element| all[element as usize]));
        let loose = self.loose_points().filter(|&point| points[point as usize]).collect();
        self.part(loose, &listed(lines), &listed(triangles))
    }
}

/// Whether each point, polyline and triangle is chosen.
pub struct Selection([Vec<bool>; 3]);

impl Selection {
    const DOMAINS: [Domain; 3] = [Domain::Point, Domain::Polyline, Domain::Triangle];

    pub fn of(geometry: &Geometry, is_chosen: impl Fn(Domain, usize) -> bool) -> Self {
        Self(Self::DOMAINS.map(|domain| (0..geometry.len(domain)).map(|element| is_chosen(domain, element)).collect()))
    }

    pub fn has(&self, domain: Domain, element: usize) -> bool {
        self.0[Self::DOMAINS.iter().position(|own| *own == domain).expect("all are listed")][element]
    }

    pub fn inverted(&self) -> Self {
        Self(self.0.each_ref().map(|all| all.iter().map(|is_chosen| !is_chosen).collect()))
    }
}
