use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{
    Column, Context, Domain, Family, Field, Geometry, Input, Kind, NodeType, Output, PortType, Progress, Result, Value,
    memory,
};
use senrin_space::Target;

use crate::ports;

#[derive(Clone, Copy)]
enum Measure {
    Count,
    ToCenter,
    Apart,
    Mean,
    Distance,
    Nearest,
}

pub fn node() -> NodeType {
    let help = "Finds each point's neighbours within a radius, for flocking, crowds, density and blurring.";
    let output = |name, port_type, help| Output::new(name, port_type, help).field();
    NodeType::new("neighbors", Family::Lookup, help, compute)
        .input(
            Input::geometry(
                "target",
                "The points to look among. With nothing wired, each point looks at the others of its own geometry.",
            )
            .instances(),
        )
        .input(Input::reading("position", Field::position(), "Where to look from.").unit("m"))
        .input(ports::distance("radius", 0.5, "How far to look.").field())
        .input(
            Input::int("max_count", 12, "The maximum number of neighbours. The nearest are used.")
                .range(1.0, 1000.0)
                .slider(1.0, 50.0),
        )
        .input(ports::numeric("value", 0.0, "A field to measure on the neighbours, such as their velocity."))
        .output(output("count", PortType::Int, "How many neighbours there are."))
        .output(output(
            "to_center",
            PortType::Vector,
            "The vector from the point to its neighbours' centre, for cohesion in a flock. Zero with no neighbours.",
        ))
        .output(output(
            "separation",
            PortType::Vector,
            "A push away from the neighbours, for separation in a flock. Each adds a length of 1 when touching, \
             falling to 0 at `radius`.",
        ))
        .output(output(
            "value",
            PortType::Numeric,
            "The average of `value` over the neighbours. Zero with no neighbours.",
        ))
        .output(output(
            "distance",
            PortType::Float,
            "The distance to the nearest neighbour, or `radius` if there is none.",
        ))
        .output(output("index", PortType::Int, "The index of the nearest neighbour, or -1 if there is none."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (most, value): (usize, Field) = (ctx.get("max_count")?, ctx.get("value")?);
    let others = match ctx.if_wired::<Geometry>("target")? {
        Some(target) => {
            Some((super::measured(ctx, &target, Domain::Point)?, Target::new(&target, Domain::Point, ctx.progress())?))
        }
        None => None,
    };
    let (position, radius): (Field, Field) = (ctx.get("position")?, ctx.get("radius")?);
    let field = |measure: Measure, kind: Kind| {
        let own_value = matches!((measure, &others), (Measure::Mean, None)).then(|| value.clone());
        let (arguments, others) =
            ([position.clone(), radius.clone()].into_iter().chain(own_value).collect(), others.clone());
        Value::from(Field::whole(kind, arguments, move |given, geometry, domain, progress| {
            let (values, target) = match &others {
                Some((values, target)) => (Some(values), target.clone()),
                None if domain == Domain::Point => (given.get(2), Target::new(geometry, domain, progress)?),
                None => (
                    given.get(2),
                    Target::new(
                        &Geometry::from_points(geometry.positions_on(domain).values::<Vec3>()?),
                        Domain::Point,
                        progress,
                    )?,
                ),
            };
            let values = values
                .filter(|_| matches!(measure, Measure::Mean))
                .map(Column::values)
                .transpose()?
                .unwrap_or_default();
            let search = Search {
                target,
                places: given[0].values()?,
                radii: given[1].values()?,
                values,
                most,
                skips_self: others.is_none(),
            };
            search.column(measure, kind, progress)
        }))
    };
    Ok(vec![
        field(Measure::Count, Kind::Int),
        field(Measure::ToCenter, Kind::Vector),
        field(Measure::Apart, Kind::Vector),
        field(Measure::Mean, value.kind().max(Kind::Float)),
        field(Measure::Distance, Kind::Float),
        field(Measure::Nearest, Kind::Int),
    ])
}

struct Search {
    target: Target,
    places: Arc<Vec<Vec3>>,
    radii: Arc<Vec<f32>>,
    /// Of the target's points.
    values: Arc<Vec<Vec3>>,
    most: usize,
    skips_self: bool,
}

impl Search {
    fn column(&self, measure: Measure, kind: Kind, progress: Progress<'_>) -> Result<Column> {
        let points = self.target.geometry.positions();
        let mean = |found: &[(f32, u32)], of: &dyn Fn(usize) -> Vec3| {
            found.iter().map(|own| of(own.1 as usize)).sum::<Vec3>() / found.len().max(1) as f32
        };
        Ok(match measure {
            Measure::Count => self.each(self.most, progress, |_, found| found.len() as i32)?.into(),
            Measure::Nearest => self.each(1, progress, |_, found| found.first().map_or(-1, |own| own.1 as i32))?.into(),
            Measure::Distance => {
                self.each(1, progress, |i, found| found.first().map_or(self.radii[i], |own| own.0.sqrt()))?.into()
            }
            Measure::ToCenter => {
                self.each(self.most, progress, |i, found| mean(found, &|other| points[other] - self.places[i]))?.into()
            }
            Measure::Mean if kind.is_scalar() => {
                self.each(self.most, progress, |_, found| mean(found, &|other| self.values[other]).x)?.into()
            }
            Measure::Mean => {
                self.each(self.most, progress, |_, found| mean(found, &|other| self.values[other]))?.into()
            }
            Measure::Apart => {
                let push = |i: usize, &(squared, other): &(f32, u32)| {
                    (self.places[i] - points[other as usize]).normalize_or_zero()
                        * (1.0 - squared.sqrt() / self.radii[i].max(f32::MIN_POSITIVE))
                };
                self.each(self.most, progress, |i, found| found.iter().map(|own| push(i, own)).sum::<Vec3>())?.into()
            }
        })
    }

    fn each<T: senrin_core::Element>(
        &self,
        most: usize,
        progress: Progress<'_>,
        measure: impl Fn(usize, &[(f32, u32)]) -> T + Sync,
    ) -> Result<Vec<T>> {
        const RUN: usize = 256;
        let mut results = memory::zeroed(self.places.len());
        results.par_chunks_mut(RUN).enumerate().try_for_each(|(run, results)| {
            let mut found = Vec::with_capacity(most + 1);
            for (result, i) in results.iter_mut().zip(run * RUN..) {
                self.target.bvh().points_near(
                    self.places[i].into(),
                    self.radii[i].max(0.0),
                    most,
                    self.skips_self.then_some(i as u32),
                    &mut found,
                );
                *result = measure(i, &found);
            }
            progress.check()
        })?;
        Ok(results)
    }
}
