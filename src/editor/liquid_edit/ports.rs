//! The ports of a liquid edit, found by their types and roles.

use senrin_core::{Input, Output, PortRole, PortType};

use crate::editor::session::ports::input_for;

/// The names that one edit has for them.
#[derive(Clone, Debug, PartialEq)]
pub struct Ports {
    pub particles: String,
    pub tank: Option<String>,
    pub bodies: Option<String>,
    pub controls: String,
    pub keyframe: String,
    pub window: String,
    /// The output that the tools work on.
    pub surface: String,
    /// The output that stands in for the particles.
    pub resumed: Option<String>,
    pub resumed_bodies: Option<String>,
    pub guided: Option<String>,
    pub guided_tank: Option<String>,
    pub classified: Option<String>,
    pub targets: Option<String>,
    pub strokes: Option<String>,
    /// The outputs that say which frames it changes.
    pub start: Option<String>,
    pub end: Option<String>,
    /// The input that turns guiding on.
    pub guiding: Option<String>,
}

pub fn input_of_type(inputs: &[Input], port_type: PortType) -> Option<String> {
    inputs.iter().find(|input| input.port_type == port_type).map(|input| input.name.clone())
}

pub fn output_of_type(outputs: &[Output], port_type: PortType) -> Option<String> {
    outputs.iter().find(|output| output.port_type == port_type).map(|output| output.name.clone())
}

pub fn output_for(outputs: &[Output], role: PortRole) -> Option<String> {
    outputs.iter().find(|output| output.role == Some(role)).map(|output| output.name.clone())
}

impl Ports {
    /// `None` unless a graph with these ports is a liquid edit.
    pub fn of(inputs: &[Input], outputs: &[Output]) -> Option<Self> {
        Some(Self {
            controls: input_of_type(inputs, PortType::Controls)?,
            particles: input_of_type(inputs, PortType::Geometry)?,
            tank: input_of_type(inputs, PortType::Tank),
            bodies: input_for(inputs, PortRole::Bodies),
            keyframe: input_for(inputs, PortRole::Keyframe)?,
            window: input_for(inputs, PortRole::Window)?,
            surface: output_for(outputs, PortRole::Edited)?,
            resumed: output_for(outputs, PortRole::Resumed),
            resumed_bodies: output_for(outputs, PortRole::Bodies),
            guided: output_for(outputs, PortRole::Guided),
            guided_tank: output_of_type(outputs, PortType::Tank),
            classified: output_for(outputs, PortRole::Classified),
            targets: output_for(outputs, PortRole::Targets),
            strokes: output_for(outputs, PortRole::StrokeLines),
            start: output_for(outputs, PortRole::EditStart),
            end: output_for(outputs, PortRole::EditEnd),
            guiding: input_of_type(inputs, PortType::Bool).filter(|name| outputs.iter().any(|own| own.name == *name)),
        })
    }
}
