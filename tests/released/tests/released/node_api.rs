//! `senrin::node`, used as a program written against a release uses it.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use senrin::node::glam::{DAffine3, DVec3, Vec2, Vec3, Vec4};
use senrin::node::random::Random;
use senrin::node::{
    Attribute, Bounds, Camera, Color, Column, Context, Curve, Domain, Element, Error, Family, Fetch, Field, FromValue,
    Geometry, Image, Input, Interpolation, Keeping, Kind, Layer, NodeType, Opaque, Output, PerElement, Polyline,
    PortType, Progress, Ramp, Result, Spline, Stop, Time, Value, Varies, bail, did_you_mean, each_column, memory,
    names,
};

fn triangle() -> Geometry {
    Geometry::from_points(vec![Vec3::ZERO, Vec3::X, Vec3::Y]).with_triangles(vec![[0, 1, 2]])
}

const AXES: &[(&str, Vec3)] = &[("z", Vec3::Z), ("x", Vec3::X)];

fn lift(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let Some(geometry) = ctx.if_wired::<Geometry>("geometry")? else { bail!("nothing to lift by {}", 1) };
    let (axis, Time { frame, fps }) = (ctx.choice("axis", AXES)?, ctx.time());
    let height: PerElement<f32> = ctx.per_element("height", &geometry, Domain::Point)?;
    let count = memory::ensure(geometry.len(Domain::Point) as u64, 12, "points")?;
    let progress: Progress<'_> = ctx.progress();
    progress.check().and(progress.report(0, count)).and(progress.counter(1)())?;
    ctx.warn("lifted");
    ctx.preview(Vec::new);
    let gain: f32 = ctx.get_at("gain", frame)?;
    let moved = memory::filled(count, |i| geometry.positions()[i] + axis * height.get(i) * gain);
    Ok(vec![geometry.with_positions(moved).into(), ((frame / fps) as f32).into()])
}

#[test]
fn a_node_is_declared_and_called() {
    let node = NodeType::new("lift", Family::Geometry, "Raises points.", lift)
        .input(Input::geometry("geometry", "").fetch(Fetch::OnRequest))
        .input(Input::float("height", 1.0, "").unit("m").range(-9.0, 9.0).slider(0.0, 2.0).field())
        .input(Input::float("gain", 1.0, "").min(0.0).default(2f32).only_when("axis", ["z"]))
        .input(Input::choice("axis", AXES, ""))
        .output(Output::geometry(""))
        .output(Output::new("turns", PortType::Float, "").follows_inputs())
        .version(3)
        .keeping(Keeping::Nothing)
        .uses_time();
    let NodeType { name, version, family, help, inputs, outputs, uses_time, keeping, compute: _, .. } = &node;
    assert_eq!((*name, *version, *family, *help), ("lift", 3, Family::Geometry, "Raises points."));
    assert_eq!((*uses_time, *keeping, outputs[1].varies), (true, Keeping::Nothing, Varies::WithInputs));
    let Input { name, port_type, default, unit, min, max, slider, takes_field, fetch, .. } = &inputs[1];
    assert_eq!((&**name, *port_type, default, &**unit), ("height", PortType::Float, &Value::Float(1.0), "m"));
    assert_eq!((*min, *max, *slider), (Some(-9.0), Some(9.0), Some((0.0, 2.0))));
    assert_eq!((*takes_field, *fetch, &inputs[3].options[1][..]), (true, Fetch::First, "x"));

    let by_index = [("geometry", triangle().into()), ("height", Field::index().into())];
    assert_eq!(node.call::<Geometry>(&by_index).unwrap().positions()[2], Vec3::new(0.0, 1.0, 4.0));
    assert_eq!(node.call_at(&by_index, Time { frame: 6.0, fps: 12.0 }).unwrap()[1], Value::Float(0.5));
    assert_eq!(node.call::<Value>(&[]), Err(Error::new("nothing to lift by 1")));
}

#[test]
fn every_kind_of_input_is_declared() {
    fn beside(path: &Path) -> Vec<PathBuf> {
        vec![path.with_extension("mtl")]
    }
    let file = Input::file("file", &["obj"], "").companions(beside).bulky();
    let list: fn(&Path) -> Vec<PathBuf> = file.companions.unwrap();
    assert_eq!((list(Path::new("a.obj")), file.is_bulky, file.extensions), (vec!["a.mtl".into()], true, &["obj"][..]));
    let text = Input::text("text", "a", "").syntax(|text| Err(Error::new(text).within("here")));
    assert_eq!(text.syntax.unwrap()("b").unwrap_err().to_string(), "here: b");
    let inputs = [
        Input::bool("a", true, ""),
        Input::int("b", 1, ""),
        Input::seed(),
        Input::vector("c", Vec3::X, ""),
        Input::position("d", Vec3::X, ""),
        Input::color("e", Color::WHITE, ""),
        Input::curve("f", Curve::through(Interpolation::Step, &[(0.0, 1.0)]), ""),
        Input::ramp("g", Ramp::through(Interpolation::Smooth, &[(0.0, Vec3::X)]), ""),
        Input::reading("h", Field::normal(), ""),
        Input::new("i", PortType::Camera, ""),
    ];
    let types = inputs.each_ref().map(|input| input.port_type.to_string()).join(" ");
    assert_eq!(types, "boolean integer integer vector vector color curve ramp vector camera");
    assert!(inputs[4].is_position && inputs[0].only_when.is_none());
    assert_eq!(Output::image("").field().varies, Varies::Always);
    assert!(PortType::Numeric.is_numeric() && PortType::Vector.accepts(PortType::from(Kind::Int)));
    assert_eq!(PortType::Scene.kind(), None);
    assert_eq!(did_you_mean("stras", ["stars"]), "; did you mean `stars`?");
}

#[test]
fn geometry_is_built_and_measured() {
    let geometry = triangle()
        .with_polylines(vec![Polyline { start: 0, len: 2, closed: false }])
        .with_attribute(names::RADIUS, Domain::Point, vec![1f32, 2.0, 6.0])
        .with_attribute(names::ID, Domain::Point, vec![7, 8, 9]);
    assert_eq!(Vec::from_iter(geometry.attributes().map(|(name, _)| name)), ["id", "radius"]);
    let Attribute { domain, values } = geometry.attribute("id").unwrap();
    assert_eq!((*domain, values.kind(), values.len(), values.bytes()), (Domain::Point, Kind::Int, 3, 12));
    assert_eq!(*geometry.values_on::<f32>("radius", Domain::Triangle).unwrap().unwrap(), [3.0]);
    assert_eq!(geometry.attribute_on("radius", Domain::Polyline), Some(Column::from(vec![1.5f32])));
    assert_eq!(geometry.move_between(&vec![true].into(), Domain::Triangle, Domain::Point).len(), 3);
    assert_eq!(geometry.positions_on(Domain::Polyline), Column::Vector(Arc::new(vec![Vec3::X / 2.0])));
    assert_eq!((geometry.area(), geometry.area_vector([0, 1, 2]).normalize()), (0.5, DVec3::Z));
    assert_eq!((geometry.signed_volume(Vec3::ZERO), geometry.normals_on(Domain::Triangle)[0]), (0.0, Vec3::Z));
    assert_eq!((geometry.loose_points().count(), geometry.first_coincident()), (0, vec![0, 1, 2]));
    assert_eq!(geometry.corners(geometry.triangles()[0])[1], Vec3::X);
    let line = geometry.polylines()[0];
    assert_eq!((line.points(), line.segment_count(), Vec::from_iter(line.segments())), (0..2, 1, vec![[0, 1]]));

    let moved = geometry.transformed(DAffine3::from_translation(DVec3::Z * 2.0)).unwrap();
    let both = Geometry::merge(&[geometry.clone(), moved.clone()]).unwrap();
    let Bounds { min, max } = both.bounds().unwrap();
    assert_eq!((Bounds::of([min, max]).size(), Bounds { min, max }.center().z), (Vec3::new(1.0, 1.0, 2.0), 1.0));
    assert_eq!(geometry.between(&moved, 0.5, 1.0).unwrap().positions()[0], Vec3::Z);
    assert_eq!(geometry.bytes() - geometry.clone().without_attribute("id").bytes(), 12);
    assert!(Geometry::default().is_empty());
}

/// These were promised closed, so a match needs no wildcard.
#[test]
fn kinds_columns_and_domains_are_closed() {
    let column = Column::from(vec![1, 3]).gather(2, |i| 1 - i).convert(Kind::Float).unwrap();
    let width = match (&column, column.kind()) {
        (Column::Bool(_) | Column::Int(_) | Column::Float(_), Kind::Bool | Kind::Int | Kind::Float) => 1,
        (Column::Vector(_) | Column::Color(_), _) | (_, Kind::Vector | Kind::Color) => 3,
    };
    assert_eq!((width, each_column!(&column, values => values[0].to_vector().x)), (1, 3.0));
    assert_eq!(*column.blend(1, |_| [(0, 0.5), (1, 0.5)]).values::<f32>().unwrap(), [2.0]);
    assert_eq!((column.first_not_finite(), column.is_empty()), (None, false));
    assert!(f32::KIND.is_scalar() && Kind::Int.converts_to(Kind::Color) && bool::from_vector(Vec3::ONE));
    assert_eq!(PerElement::Uniform(2).into_column(2), PerElement::Varying(Arc::new(vec![2, 2])).into_column(2));
    let corners = Domain::OPTIONS.iter().map(|(_, domain)| match domain {
        Domain::Point => 1,
        Domain::Polyline => 2,
        Domain::Triangle => 3,
    });
    assert_eq!(corners.sum::<i32>(), 6);
    assert!(memory::total() > 0 && memory::zeroed::<f32>(2) == [0.0; 2]);
}

#[test]
fn fields_splines_and_random_numbers_are_evaluated() {
    let on_points = |field: Field| field.evaluate(&triangle(), Domain::Point, Progress::default()).unwrap();
    assert_eq!(on_points(Field::id()), Column::from(vec![0, 1, 2]));
    assert_eq!(on_points(Field::position()), triangle().positions_on(Domain::Point));
    assert_eq!(on_points(Field::attribute_or("none", 4f32)), Column::from(vec![4f32; 3]));
    assert_eq!(Field::attribute("a", Kind::Int).convert(Kind::Float).unwrap().kind(), Kind::Float);
    assert_eq!(Field::constant(2).as_constant(), Some(Value::Int(2)));

    let stop = |at, value| Stop { at, value, interpolation: Interpolation::Linear };
    let curve: Curve = Spline::new(vec![stop(0.0, 0.0), stop(2.0, 4.0)]).unwrap();
    assert_eq!((curve.sample(0.5), curve.stops().len(), Interpolation::ALL[0].name()), (1.0, 2, "step"));

    let stream = || Random::new("test", 1).of(5);
    assert_eq!(stream().bits(), stream().bits());
    assert!(stream().unit() < 1.0 && stream().unit_f64() >= 0.0 && stream().signed().abs() <= 1.0);
}

#[test]
fn pictures_cameras_and_opaque_values_travel_as_values() {
    let image = Image::from_fn(2, 1, |x, _| Vec4::splat(x as f32)).map(|pixel| pixel * 2.0);
    let layer = Layer { name: "depth".into(), channels: "Z", image: Image::new(2, 1, vec![Vec4::ONE; 2]) };
    let image = Image::from_value(&image.with_layer(layer).into()).unwrap();
    assert_eq!((image.size(), image.width(), image.height(), image.layers().len()), ([2, 1], 2, 1, 1));
    assert_eq!((image.pixel(1, 0), image.pixels()[0]), (Vec4::splat(2.0), Vec4::ZERO));
    assert!(Color::from_srgb(Color::new(0.2, 0.5, 1.0).to_srgb()).0.abs_diff_eq(Vec3::new(0.2, 0.5, 1.0), 1e-5));

    let camera = Camera::new(Vec3::ZERO, Vec3::Y, 1.0, [40, 20]);
    assert_eq!(camera.pixel_from_view(camera.view_from_world(Vec3::Y)), Vec2::new(20.0, 10.0));
    assert_eq!((camera.position(), camera.forward(), camera.size()), (Vec3::ZERO, Vec3::Y, [40, 20]));
    assert_eq!((camera.field_of_view(), camera.pixels_per_metre(1.0)), (1.0, camera.focal_pixels()));
    assert_eq!((camera.orthographic(2.0).view_height(), Camera::axes(Vec3::Y).z_axis), (Some(2.0), Vec3::Y));

    let value = Value::from(Opaque::new(PortType::Material, 7u8, 100));
    assert_eq!((value.port_type(), value.bytes() > 100), (PortType::Material, true));
    assert_eq!(value.get::<Opaque>().unwrap().content::<u8>(), Some(Arc::new(7)));
    assert_eq!(Time::default().seconds(), 0.0);
}

/// A private field can take these away without any signature changing.
const _: fn() = || {
    fn is_plain_data<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + std::fmt::Debug + PartialEq>() {}
    fn is_shared<T: Send + Sync + std::fmt::Debug>() {}
    is_plain_data::<(Geometry, Column, Image, Camera, Curve, Error, Output)>();
    is_shared::<(Value, NodeType, Input, senrin::Library, senrin::Graph, senrin::Document)>();
    is_shared::<(senrin::Evaluator, senrin::Plan, senrin::Edit, senrin::Problem)>();
};
