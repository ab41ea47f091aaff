use glam::Vec3;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Result, Value, memory};

use super::end_to_end;
use super::ruler::Ruler;
use crate::finite;

/// Whether the ends are in metres.
const MEASURES: &[(&str, bool)] = &[("fraction", false), ("distance", true)];

pub fn node() -> NodeType {
    let help = "Cuts each polyline down to the part between `start` and `end`. Animate `end` to draw the line on. \
                Triangles and loose points are left out.";
    NodeType::new("trim", Family::Curve, help, compute)
        .input(Input::geometry("geometry", "The polylines."))
        .input(Input::float("start", 0.0, "Where the kept part starts, along each polyline.").slider(0.0, 1.0).field())
        .input(
            Input::float("end", 0.5, "Where the kept part ends. If this is not past `start`, the polyline is removed.")
                .slider(0.0, 1.0)
                .field(),
        )
        .input(Input::choice(
            "measure",
            MEASURES,
            "Whether `start` and `end` are fractions of the length, from 0 to 1, or metres. On a closed \
             polyline they wrap around.",
        ))
        .output(Output::geometry("Open polylines, with their attributes."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    let [start, end] = ["start", "end"].map(|port| ctx.per_element::<f32>(port, &geometry, Domain::Polyline));
    let (start, end, ruler, is_distance) = (start?, end?, Ruler::new(&geometry), ctx.choice("measure", MEASURES)?);
    memory::ensure(
        geometry.positions().len() as u64 + 2 * geometry.polylines().len() as u64,
        40 + 12 * geometry.attributes().count(),
        "points",
    )?;
    let (mut places, mut lengths, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    for (index, line) in geometry.polylines().iter().enumerate() {
        let length = ruler.length(index);
        let [from, to] = [&start, &end].map(|own| f64::from(own.get(index)) * if is_distance { 1.0 } else { length });
        let (from, to) = match line.segment_count() == line.len as usize && length > 0.0 {
            true => (from.rem_euclid(length), from.rem_euclid(length) + (to - from).min(length)),
            false => (from.max(0.0), to.min(length)),
        };
        if from < to {
            let (first, marks) = (places.len(), ruler.marks(index).iter().zip(line.start..));
            let twice_round = marks
                .clone()
                .map(|(&mark, point)| (mark, point))
                .chain(marks.map(|(mark, point)| (mark + length, point)));
            places.push(ruler.at(index, from));
            places.extend(
                twice_round
                    .filter(|(mark, _)| from < *mark && *mark < to)
                    .map(|(_, point)| [(point, 1.0), (point, 0.0)]),
            );
            places.push(ruler.at(index, to));
            lengths.push((places.len() - first, false));
            kept.push(index as u32);
        }
    }
    let positions = geometry.positions_on(Domain::Point).blend(places.len(), |i| places[i]).values::<Vec3>()?;
    let trimmed = Geometry::from_points(positions).with_polylines(end_to_end(lengths));
    finite::output(trimmed.with_blended_attributes_of(&geometry, |i| places[i]).with_attributes_of(
        &geometry,
        Domain::Polyline,
        &kept,
    ))
}
