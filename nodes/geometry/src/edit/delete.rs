use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Polyline, Result, Value, memory};

use crate::ports;

pub fn node() -> NodeType {
    let help = "Removes the selected elements. Removing a point also removes the triangles that use it, \
                and splits its polyline.";
    NodeType::new("delete", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to remove elements from.").instances())
        .input(ports::selection("The elements to remove."))
        .input(ports::domain("Which kind of element the selection picks."))
        .input(Input::bool("invert", false, "Keeps the selection and removes the rest."))
        .input(
            Input::bool(
                "keep_points",
                false,
                "Keeps the points of removed polylines and triangles, even if nothing else uses them.",
            )
            .only_when("domain", ["polyline", "triangle"]),
        )
        .output(Output::geometry("What is left, with its attributes."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, invert): (Geometry, bool) = (ctx.get("geometry")?, ctx.get("invert")?);
    let domain = ctx.choice("domain", Domain::OPTIONS)?;
    let selection = ctx.per_element::<bool>("selection", &geometry, domain)?;
    let stays = |on: Domain| memory::filled(geometry.len(on), |i| on != domain || selection.get(i) == invert);
    let mut kept =
        Kept { points: stays(Domain::Point), polylines: stays(Domain::Polyline), triangles: stays(Domain::Triangle) };
    if domain != Domain::Point && !ctx.get::<bool>("keep_points")? {
        kept.drop_orphaned_points(&geometry);
    }
    ctx.progress().check()?;
    Ok(vec![kept.apply(&geometry).into()])
}

/// Whether each element stays.
struct Kept {
    points: Vec<bool>,
    polylines: Vec<bool>,
    triangles: Vec<bool>,
}

impl Kept {
    /// Points that were loose to begin with stay.
    fn drop_orphaned_points(&mut self, geometry: &Geometry) {
        // The elements that stay have the last word on a shared point.
        for stays in [false, true] {
            for (line, _) in geometry.polylines().iter().zip(&self.polylines).filter(|line| *line.1 == stays) {
                self.points[line.points()].fill(stays);
            }
            for (corners, _) in geometry.triangles().iter().zip(&self.triangles).filter(|face| *face.1 == stays) {
                corners.iter().for_each(|&corner| self.points[corner as usize] = stays);
            }
        }
    }

    fn apply(&self, geometry: &Geometry) -> Geometry {
        let all = |mask: &[bool]| !mask.contains(&false);
        let (old_points, old_polylines, polylines) = self.points_and_polylines(geometry);
        let mut new_point = vec![0; self.points.len()];
        old_points.iter().zip(0..).for_each(|(&old, new)| new_point[old as usize] = new);
        let is_whole = |i: usize| geometry.triangles()[i].iter().all(|&corner| self.points[corner as usize]);
        let old_triangles: Vec<u32> =
            (0..self.triangles.len()).filter(|&i| self.triangles[i] && is_whole(i)).map(|i| i as u32).collect();

        let mut result = geometry.clone();
        if !all(&self.points) {
            let positions = memory::filled(old_points.len(), |i| geometry.positions()[old_points[i] as usize]);
            result = Geometry::from_points(positions);
        }
        if !all(&self.points) || !all(&self.polylines) {
            result = result.with_polylines(polylines);
        }
        if !all(&self.points) || !all(&self.triangles) {
            result = result.with_triangles(memory::filled(old_triangles.len(), |i| {
                geometry.triangles()[old_triangles[i] as usize].map(|corner| new_point[corner as usize])
            }));
        }
        result
            .with_attributes_of(geometry, Domain::Point, &old_points)
            .with_attributes_of(geometry, Domain::Polyline, &old_polylines)
            .with_attributes_of(geometry, Domain::Triangle, &old_triangles)
    }

    /// The old index of each new point and of each new polyline, and the new polylines.
    fn points_and_polylines(&self, geometry: &Geometry) -> (Vec<u32>, Vec<u32>, Vec<Polyline>) {
        let (mut old_points, mut old_polylines, mut polylines) = (Vec::new(), Vec::new(), Vec::<Polyline>::new());
        let stays = |point: &u32| self.points[*point as usize];
        let mut next = 0;
        for (line, index) in geometry.polylines().iter().zip(0..).filter(|line| self.polylines[line.1 as usize]) {
            old_points.extend((next..line.start).filter(stays));
            next = line.start + line.len;
            let last_gap = (line.start..next).rfind(|point| !stays(point));
            // A cut loop starts after a gap, so that the piece that crosses its seam stays in one run.
            let first = last_gap.filter(|_| line.closed && stays(&line.start)).map_or(line.start, |gap| gap + 1);
            let mut continues = false;
            for point in (first..next).chain(line.start..first) {
                if stays(&point) {
                    match polylines.last_mut() {
                        Some(piece) if continues => piece.len += 1,
                        _ => {
                            let closed = line.closed && last_gap.is_none();
                            polylines.push(Polyline { start: old_points.len() as u32, len: 1, closed });
                            old_polylines.push(index);
                        }
                    }
                    old_points.push(point);
                }
                continues = stays(&point);
            }
        }
        old_points.extend((next..self.points.len() as u32).filter(stays));
        (old_points, old_polylines, polylines)
    }
}
