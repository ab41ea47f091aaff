use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3, Vec3};
use rayon::prelude::*;
use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, NodeType, Output, Pieces, Result, Split, Value, memory, names,
};

use crate::{ports, rotation};

pub fn node() -> NodeType {
    let help = "Places an instance of a shape on each point. Instances share their geometry, so a million take little \
                memory. Nodes that move or delete points, or set their attributes, then work on whole instances.";
    let rotation = "Each instance's orientation, applied after `rotate`. It is an axis times an angle in radians, as \
                    from `align_rotation`.";
    NodeType::new("instance", Family::Geometry, help, compute)
        .input(
            Input::geometry("points", "Where the instances go. They keep these points' attributes, such as `color`.")
                .instances(),
        )
        .input(Input::geometry("shapes", "The shapes to instance. A shape's origin lands on the point.").many())
        .input(Input::reading(
            "pick",
            Field::id(),
            "Which of the `shapes` each point gets, counting from 0. Numbers past the last shape \
             start again at the first.",
        ))
        .input(ports::selection("The points that get an instance. The rest are left out."))
        .input(
            Input::reading(
                "scale",
                Field::attribute_or(names::SCALE, Vec3::ONE),
                "Stretches along each axis, before turning. Negative values mirror.",
            )
            .slider(0.0, 10.0),
        )
        .input(ports::rotate().field())
        .input(Input::reading("rotation", Field::attribute_or(names::ROTATION, Vec3::ZERO), rotation))
        .output(Output::geometry("Points with `instance`, `rotation` and `scale`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (points, shapes): (Geometry, Vec<Geometry>) = (ctx.get("points")?, ctx.get_all("shapes")?);
    if shapes.iter().all(Geometry::is_empty) {
        ctx.warn("there is nothing on `shapes`, so there are no instances");
        return Ok(vec![Geometry::default().into()]);
    }
    let count = memory::ensure(points.positions().len() as u64, 64, "instances")?;
    let vectors = |port| ctx.per_element::<Vec3>(port, &points, Domain::Point);
    let (rotate, rotation, pick) =
        (vectors("rotate")?, vectors("rotation")?, ctx.per_element::<i32>("pick", &points, Domain::Point)?);
    let rotations = memory::filled(count, |i| match rotate.get(i) {
        Vec3::ZERO => rotation.get(i),
        degrees => (DQuat::from_scaled_axis(rotation.get(i).into())
            * DQuat::from_mat3(&rotation::from_degrees(degrees)))
        .to_scaled_axis()
        .as_vec3(),
    });
    let selection = ctx.per_element::<bool>("selection", &points, Domain::Point)?;
    let instances = points
        .as_points()
        .with_attribute(
            names::INSTANCE,
            Domain::Point,
            memory::filled(count, |i| pick.get(i).rem_euclid(shapes.len() as i32) + 1),
        )
        .with_attribute(names::ROTATION, Domain::Point, rotations)
        .with_attribute(names::SCALE, Domain::Point, vectors("scale")?.into_column(count))
        .with_prototypes(shapes);
    Ok(vec![instances.picked_points(&Vec::from_iter((0..count as u32).filter(|&i| selection.get(i as usize)))).into()])
}

pub fn of_pieces() -> NodeType {
    let help = "Turns each piece of a geometry into an instance, on a point at its centre. Moving and rotating those \
                points then moves whole pieces.";
    let attribute = "The integer attribute that says which piece each element belongs to. If it is missing, each \
                     connected part is a piece.";
    NodeType::new("instance_pieces", Family::Geometry, help, pieces)
        .input(Input::geometry("geometry", "What to take apart, such as the result of `shatter`."))
        .input(Input::text("attribute", "piece", attribute))
        .output(Output::geometry(
            "A point for each piece, with `id`, `instance`, `rotation`, `scale` and `size`. The `size` is half the \
             longest side of the piece's bounding box.",
        ))
}

fn pieces(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, name): (Geometry, Arc<str>) = (ctx.get("geometry")?, ctx.get("attribute")?);
    let pieces = Pieces::new(&geometry, Split::named("auto", &name, &geometry))?;
    let (count, progress) = (memory::ensure(pieces.count() as u64, 2000, "pieces")?, ctx.progress());
    let centred = (0..count).into_par_iter().map(|index| {
        progress.check()?;
        let piece = pieces.get(index);
        let bounds = piece.bounds().expect("a piece has points");
        let middle = centroid(&piece).unwrap_or(bounds.center());
        Ok((piece.transformed(DAffine3::from_translation(-middle.as_dvec3()))?, (middle, bounds)))
    });
    let (shapes, places): (Vec<_>, Vec<_>) = centred.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let points = Geometry::from_points(memory::filled(count, |i| places[i].0))
        .with_attribute(names::ID, Domain::Point, memory::filled(count, |i| i as i32))
        .with_attribute(names::INSTANCE, Domain::Point, memory::filled(count, |i| i as i32 + 1))
        .with_attribute(names::ROTATION, Domain::Point, vec![Vec3::ZERO; count])
        .with_attribute(names::SCALE, Domain::Point, vec![Vec3::ONE; count])
        .with_attribute("size", Domain::Point, memory::filled(count, |i| 0.5 * places[i].1.size().max_element()));
    Ok(vec![points.with_prototypes(shapes).into()])
}

/// Of the surface. The middle of a wedge's box is on its edge, and the wedge would topple about that.
fn centroid(mesh: &Geometry) -> Option<Vec3> {
    let (sum, area) = mesh.triangles().iter().fold((DVec3::ZERO, 0.0), |(sum, total), &triangle| {
        let (area, [a, b, c]) = (mesh.area_vector(triangle).length(), mesh.corners(triangle));
        (sum + (a + b + c).as_dvec3() * (area / 3.0), total + area)
    });
    (area > 0.0).then(|| (sum / area).as_vec3())
}

pub fn realize() -> NodeType {
    let help = "Makes a real copy of each instance, so that its points can be changed one by one.";
    NodeType::new("realize", Family::Geometry, help, |ctx| Ok(vec![ctx.get("geometry")?]))
        .input(Input::geometry("geometry", "The instances. Anything else in it is passed on."))
        .output(Output::geometry("The copies, each with the attributes of the point that it stood on."))
}
