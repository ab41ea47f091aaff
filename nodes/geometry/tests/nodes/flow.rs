use std::sync::Mutex;

use senrin_core::{Context, Fetch, Geometry, Host, NodeType, Result, Time, Value};

use crate::support::*;

/// Stands in for the evaluator at frame 11, and notes the inputs that a node requests.
struct Evaluator<'a> {
    node: NodeType,
    inputs: &'a [(&'a str, Value)],
    requests: Mutex<Vec<(String, f64)>>,
    is_cancelled: bool,
}

impl Host for Evaluator<'_> {
    fn time(&self) -> Time {
        Time { frame: 11.0, fps: 20.0 }
    }

    fn input(&self, index: usize, frame: f64) -> Result<Value> {
        let input = &self.node.inputs[index];
        if input.fetch != Fetch::First {
            self.requests.lock().unwrap().push((input.name.clone(), frame));
        }
        Ok(self.inputs.iter().find(|given| given.0 == input.name).map_or(&input.default, |given| &given.1).clone())
    }

    fn is_wired(&self, _: usize) -> bool {
        false
    }

    fn own_output(&self, _: usize, _: f64) -> Result<Value> {
        unreachable!("no general node is a simulation")
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    fn progress(&self, _: f32) {}

    fn preview(&self, _: &dyn Fn() -> Vec<Value>) {}

    fn warn(&self, _: String) {}
}

fn requests(name: &str, inputs: &[(&str, Value)], is_cancelled: bool) -> Result<Vec<(String, f64)>> {
    let host = Evaluator { node: node(name), inputs, requests: Mutex::default(), is_cancelled };
    (host.node.compute)(&Context::new(&host.node, &host))?;
    Ok(host.requests.into_inner().unwrap())
}

#[test]
fn a_switch_asks_only_for_the_chosen_input() {
    for (condition, port) in [(false, "if_false"), (true, "if_true")] {
        assert_eq!(requests("switch", &[("condition", condition.into())], false).unwrap(), [(port.into(), 11.0)]);
    }
    assert_eq!(outputs!("switch", condition = true, if_false = 1, if_true = "text").unwrap(), ["text".into()]);
}

#[test]
fn time_nodes_read_the_right_frames() {
    let now = node("time").call_at(&[], Time { frame: 13.0, fps: 24.0 }).unwrap();
    assert_eq!(now, [0.5, 13.0, 24.0].map(Value::Float));
    let shifted = requests("time_shift", &[("speed", 0.5.into()), ("offset", 2.5.into())], false);
    assert_eq!(shifted.unwrap(), [("value".into(), 8.5)]);
    assert_eq!(requests("hold_frame", &[("frame", 4.into())], false).unwrap(), [("value".into(), 4.0)]);
}

#[test]
fn long_work_stops_when_cancelled() {
    let line = Value::from(Geometry::clone(&call!("line")));
    let inputs = [("geometry", line.clone()), ("points", line)];
    for name in ["sphere", "grid", "torus", "cylinder", "delete", "copy_to_points", "resample", "tubes"] {
        assert!(requests(name, &inputs, true).unwrap_err().to_string().contains("cancelled"), "{name}");
    }
}
