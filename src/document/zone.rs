//! A zone is a graph that feeds itself: a repeat, simulation or for-each group. Each output goes on to the input of the
//! same name. Its settings are ordinary inputs, known by their names.

use senrin_core::{Input, Output, PortRole, PortType, Result, Split, Varies, bail, did_you_mean};
use senrin_storage::State;

use super::{Graph, GraphInput, Literal};

pub(crate) const ITERATIONS: &str = "iterations";
pub(crate) const SUBSTEPS: &str = "substeps";
pub(crate) const START_FRAME: &str = "start_frame";
pub(crate) const SPLIT: &str = "split";
pub(crate) const SPLIT_ATTRIBUTE: &str = "split_attribute";
/// An output that ends a repeat or a for-each group early.
pub(crate) const STOP: &str = "stop";

pub(crate) const MOST_ITERATIONS: f64 = 1e7;
pub(crate) const MOST_SUBSTEPS: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneKind {
    Repeat,
    Simulation,
    ForEach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    pub kind: ZoneKind,
    /// The iteration at which the nodes inside are shown, from 0. `None` is the last. It changes no result.
    pub viewed: Option<u32>,
}

impl ZoneKind {
    pub(crate) const ALL: [Self; 3] = [Self::Repeat, Self::Simulation, Self::ForEach];

    /// As in a file.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Repeat => "repeat",
            Self::Simulation => "simulation",
            Self::ForEach => "for_each",
        }
    }

    /// For a group that has no note of its own.
    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Repeat => {
                "A group that runs its nodes several times. Each output goes back to the input of the same name, for the next \
                 iteration."
            }
            Self::Simulation => {
                "A group that steps from frame to frame, as particles do. Each output goes back to the input of the same name, \
                 for the next step. Its frames are cached on disk."
            }
            Self::ForEach => "A group that runs its nodes on each piece of its first geometry, and joins the results.",
        }
    }

    pub(super) fn named(name: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|kind| kind.name() == name) {
            Some(kind) => Ok(kind),
            None => bail!("unknown zone `{name}`{}", did_you_mean(name, Self::ALL.map(Self::name))),
        }
    }

    pub(crate) fn settings(self) -> Vec<(&'static str, GraphInput)> {
        let of = |port_type, default, help: &str| GraphInput {
            default: Some(default),
            help: help.into(),
            ..GraphInput::new(port_type)
        };
        let count = |default, [min, max]: [f64; 2], slider, help| GraphInput {
            min: Some(min),
            max: Some(max),
            slider: Some(slider),
            ..of(PortType::Int, Literal::Number(default), help)
        };
        match self {
            Self::Repeat => vec![(
                ITERATIONS,
                count(10.0, [0.0, MOST_ITERATIONS], (0.0, 100.0), "How many times the nodes inside run."),
            )],
            Self::Simulation => vec![
                (
                    SUBSTEPS,
                    count(
                        1.0,
                        [1.0, MOST_SUBSTEPS],
                        (1.0, 10.0),
                        "How many times the nodes inside run for each frame.",
                    ),
                ),
                (
                    START_FRAME,
                    count(
                        1.0,
                        [-1e6, 1e6],
                        (-100.0, 100.0),
                        "The frame at which the simulation starts from its inputs. Until then, it holds still.",
                    ),
                ),
            ],
            Self::ForEach => {
                let split = of(
                    PortType::Choice,
                    Literal::Text(Split::NAMES[0].into()),
                    "What counts as one piece of the first geometry. `auto` goes by the attribute if it is there, and else by island.",
                );
                let help = "Elements that have the same whole number in this one are a piece.";
                vec![
                    (SPLIT, GraphInput { options: Split::NAMES.map(String::from).into(), ..split }),
                    (SPLIT_ATTRIBUTE, of(PortType::Text, Literal::Text("piece".into()), help)),
                ]
            }
        }
    }

    pub(crate) fn has_setting(self, name: &str) -> bool {
        self.settings().iter().any(|setting| setting.0 == name)
    }

    pub(super) fn role_of_setting(self, name: &str) -> Option<PortRole> {
        (self == Self::Simulation && name == START_FRAME).then_some(PortRole::StartFrame)
    }

    /// The position of the input that an output goes on to. A for-each group joins its geometry instead.
    pub(crate) fn input_fed_by(self, output: &str, inputs: &[Input]) -> Option<usize> {
        let is_joined = |input: &Input| self == Self::ForEach && input.port_type == PortType::Geometry;
        inputs.iter().position(|input| input.name == output && !is_joined(input))
    }

    /// Refuses an output that could not go on, and gives one that does the type of its input.
    pub(super) fn settle(self, output: &mut Output, inputs: &[Input]) -> Result<()> {
        let (name, given) = (&output.name, output.port_type);
        if let Some(input) = self.input_fed_by(name, inputs).map(|index| &inputs[index]) {
            if self.has_setting(name) || input.port_type == PortType::File {
                bail!("the input `{name}` cannot change from one iteration to the next; give this output another name");
            }
            if !input.port_type.accepts(given) {
                bail!("it gives {given}, but it goes on to the input `{name}`, which takes {}", input.port_type);
            }
            if !matches!(input.port_type, PortType::Any | PortType::Numeric) {
                output.port_type = input.port_type;
            }
        }
        if self == Self::Simulation && output.varies == Varies::Always {
            bail!("{FIELD_IN_A_SIMULATION}");
        }
        if self == Self::Simulation && !State::can_hold(given) {
            bail!("a simulation can keep geometry, images, numbers and text, but not a {given}");
        }
        Ok(())
    }
}

pub(crate) const FIELD_IN_A_SIMULATION: &str =
    "a simulation cannot keep a field; store it on geometry with `set_attribute`";

impl Zone {
    pub fn new(kind: ZoneKind) -> Self {
        Self { kind, viewed: None }
    }
}

impl Graph {
    /// `None` for a graph that runs once.
    pub fn zone(&self) -> Option<Zone> {
        self.zone
    }

    /// Adds the settings that it does not have yet.
    pub(super) fn set_zone(&mut self, zone: Option<Zone>) {
        let is_new = self.zone.map(|own| own.kind) != zone.map(|new| new.kind);
        for (name, input) in zone.iter().filter(|_| is_new).flat_map(|zone| zone.kind.settings()) {
            self.inputs.entry(name.to_owned()).or_insert(input);
        }
        self.zone = zone;
    }
}
