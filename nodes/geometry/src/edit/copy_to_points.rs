use glam::{DMat3, Vec3};
use rayon::prelude::*;
use senrin_core::{
    Column, Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PerElement, Polyline, Progress, Result,
    Value, memory, names,
};

use crate::{finite, ports, rotation};

pub fn node() -> NodeType {
    let help = "Puts a copy of a geometry on each point of another. Each copy inherits its point's attributes, which \
                are not rotated and replace its own of the same name. A mesh keeps its own normals and `uv`.";
    NodeType::new("copy_to_points", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to copy. Its origin lands on each point."))
        .input(Input::geometry("points", "Where the copies go. The fields are measured on these points."))
        .input(ports::selection("The points that get a copy."))
        .input(ports::scale().field())
        .input(ports::rotate().field())
        .input(Input::bool("align", false, "Points each copy's Z axis along `direction`, after `rotate`."))
        .input(
            Input::reading("direction", Field::normal(), "Where each copy's Z axis points.").only_when("align", [true]),
        )
        .output(Output::geometry("The copies, in the order of the points."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (source, points): (Geometry, Geometry) = (ctx.get("geometry")?, ctx.get("points")?);
    let vectors = |port| ctx.per_element::<Vec3>(port, &points, Domain::Point);
    let selection = ctx.per_element::<bool>("selection", &points, Domain::Point)?;
    let copies = Copies {
        source: &source,
        points: &points,
        targets: (0..points.positions().len()).filter(|&i| selection.get(i)).collect(),
        scale: vectors("scale")?,
        rotate: vectors("rotate")?,
        direction: if ctx.get("align")? { Some(vectors("direction")?) } else { None },
        progress: ctx.progress(),
    };
    finite::output(if source.is_empty() { Geometry::default() } else { copies.build()? })
}

struct Copies<'a> {
    source: &'a Geometry,
    points: &'a Geometry,
    /// The point that each copy sits on.
    targets: Vec<usize>,
    scale: PerElement<Vec3>,
    rotate: PerElement<Vec3>,
    direction: Option<PerElement<Vec3>>,
    progress: Progress<'a>,
}

impl Copies<'_> {
    fn build(&self) -> Result<Geometry> {
        let source = self.source;
        let carried_on = if self.source_is_only_polylines() { Domain::Polyline } else { Domain::Point };
        let carried: Vec<&str> = self.points.attributes().map(|a| a.0).filter(|name| self.carries(name)).collect();
        for &(name, domain) in Domain::OPTIONS {
            let own = source.attributes().filter(|attribute| attribute.1.domain == domain).count();
            let columns = 1 + own + if domain == carried_on { carried.len() } else { 0 };
            memory::ensure(self.targets.len() as u64 * source.len(domain) as u64, 12 * columns, &format!("{name}s"))?;
        }

        let mut copies = self.shapes()?;
        for (name, attribute) in source.attributes().filter(|attribute| !carried.contains(&attribute.0)) {
            copies = copies.with_attribute(name, attribute.domain, self.own_attribute(name, &attribute.values)?);
        }
        let each = source.len(carried_on);
        for name in carried {
            self.progress.check()?;
            let of_points = self.points.attribute_on(name, Domain::Point).expect("the name is one of theirs");
            let values = of_points.gather(copies.len(carried_on), |i| self.targets[i / each]);
            copies = copies.with_attribute(name, carried_on, values);
        }
        let is_model = !source.slots().is_empty() || !source.part_names().is_empty();
        Ok(match is_model {
            true if self.points.attribute(names::COLOR).is_none() => copies.with_tables_of(source),
            true => copies.with_names_of(source),
            false => copies.with_names_of(self.points),
        })
    }

    fn source_is_only_polylines(&self) -> bool {
        let on_polylines: usize = self.source.polylines().iter().map(|line| line.len as usize).sum();
        self.source.triangles().is_empty() && on_polylines == self.source.positions().len()
    }

    /// One normal or texture coordinate for a whole copy would ruin the shading of a mesh.
    fn carries(&self, name: &str) -> bool {
        let shades = name == names::NORMAL || (name == names::UV && self.source.attribute(name).is_some());
        let is_own_label = (name == names::PART && !self.source.part_names().is_empty())
            || (name == names::MATERIAL && !self.source.slots().is_empty());
        !is_own_label && (!shades || self.source.triangles().is_empty())
    }

    fn shapes(&self) -> Result<Geometry> {
        let (lines, stride) = (self.source.polylines(), self.source.positions().len());
        let positions = self.repeat(self.source.positions(), |_, target| {
            let (linear, origin) = (self.linear(target), self.points.positions()[target].as_dvec3());
            move |point: Vec3| (origin + linear * point.as_dvec3()).as_vec3()
        })?;
        let triangles = self.repeat(self.source.triangles(), |copy, target| {
            let mirrors = self.scale.get(target).as_dvec3().element_product() < 0.0;
            move |[a, b, c]: [u32; 3]| if mirrors { [a, c, b] } else { [a, b, c] }.map(|i| i + (copy * stride) as u32)
        })?;
        let polylines = memory::filled(self.targets.len() * lines.len(), |i| {
            let line = lines[i % lines.len()];
            Polyline { start: line.start + (i / lines.len() * stride) as u32, ..line }
        });
        Ok(Geometry::from_points(positions).with_polylines(polylines).with_triangles(triangles))
    }

    fn own_attribute(&self, name: &str, values: &Column) -> Result<Column> {
        Ok(match (name, values) {
            (names::NORMAL, Column::Vector(normals)) => Column::from(self.repeat(normals, |_, target| {
                // Dividing by the scale, in a form that a scale of zero survives.
                let s = self.scale.get(target).as_dvec3();
                let sign = if s.element_product() < 0.0 { -1.0 } else { 1.0 };
                let cofactors = sign * glam::dvec3(s.y * s.z, s.z * s.x, s.x * s.y);
                let turn = self.rotation(target) * DMat3::from_diagonal(cofactors);
                move |normal: Vec3| (turn * normal.as_dvec3()).normalize_or_zero().as_vec3()
            })?),
            (names::VELOCITY | names::OFFSET, Column::Vector(vectors)) => {
                Column::from(self.repeat(vectors, |_, target| {
                    let linear = self.linear(target);
                    move |vector: Vec3| (linear * vector.as_dvec3()).as_vec3()
                })?)
            }
            _ => values.gather(self.targets.len() * values.len(), |i| i % values.len()),
        })
    }

    fn rotation(&self, target: usize) -> DMat3 {
        let turn = rotation::from_degrees(self.rotate.get(target));
        self.direction.as_ref().map_or(turn, |direction| rotation::z_towards(direction.get(target)) * turn)
    }

    fn linear(&self, target: usize) -> DMat3 {
        self.rotation(target) * DMat3::from_diagonal(self.scale.get(target).as_dvec3())
    }

    /// `values` once for each copy, through the function that `change(copy, target)` gives.
    fn repeat<T, F>(&self, values: &[T], change: impl Fn(usize, usize) -> F + Sync) -> Result<Vec<T>>
    where
        T: bytemuck::Zeroable + Copy + Send + Sync,
        F: Fn(T) -> T,
    {
        let mut all = memory::zeroed(self.targets.len() * values.len());
        all.par_chunks_mut(values.len().max(1)).enumerate().try_for_each(|(copy, out)| {
            let change = change(copy, self.targets[copy]);
            out.iter_mut().zip(values).for_each(|(out, &value)| *out = change(value));
            self.progress.check()
        })?;
        Ok(all)
    }
}
