use senrin_core::{
    Bounds, Column, Context, Domain, Family, Field, Input, Kind, NodeType, Output, PortType, Result, Value, memory,
};

pub fn node() -> NodeType {
    let help = "Which connected part each element belongs to. A polyline or a loose point is an island of its own.";
    let seams = "Treats points at the same position as connected, so that a mesh that is split along its UV \
                 seams stays one island.";
    NodeType::new("island", Family::Field, help, compute)
        .input(Input::bool("across_seams", true, seams))
        .output(Output::new("index", PortType::Int, "The island's number, from 0.").field())
        .output(Output::new("center", PortType::Vector, "The middle of the island's bounding box.").field())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let across_seams: bool = ctx.get("across_seams")?;
    let index = Field::source("island", Kind::Int, move |geometry, domain| {
        Ok(geometry.move_between(&geometry.islands(across_seams).into(), Domain::Point, domain))
    });
    let center = Field::source("island centre", Kind::Vector, move |geometry, domain| {
        let islands = geometry.islands(across_seams);
        let mut boxes = vec![Bounds::of([]); islands.iter().max().map_or(0, |&last| last as usize + 1)];
        for (&island, &point) in islands.iter().zip(geometry.positions()) {
            let own = &mut boxes[island as usize];
            *own = Bounds { min: own.min.min(point), max: own.max.max(point) };
        }
        let centers = Column::from(memory::filled(islands.len(), |point| boxes[islands[point] as usize].center()));
        Ok(geometry.move_between(&centers, Domain::Point, domain))
    });
    Ok(vec![index.into(), center.into()])
}
