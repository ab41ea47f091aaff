//! A node is declared once. The inspector, `--set`, validation, cache keys and the reference all read it.

mod dispatch;
mod input;
mod migration;
mod port_type;
mod role;

pub use dispatch::{Constants, Dispatch};
pub use input::{Fetch, Input, ListReferences, Reference};
pub use migration::Migration;
pub use port_type::PortType;
pub use role::{NodeRole, PortRole, ZoneUse};

use crate::{Context, Result, Value};

/// Where a node is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Family {
    File,
    Primitive,
    Geometry,
    Curve,
    Field,
    Math,
    Flow,
    Firework,
    Liquid,
    Material,
    Scene,
    Render,
    Image,
    Lookup,
    Mesh,
    Particles,
    Volume,
}

impl Family {
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Self::File => "Files",
            Self::Primitive => "Primitives",
            Self::Geometry => "Geometry",
            Self::Curve => "Polylines",
            Self::Field => "Fields",
            Self::Math => "Maths",
            Self::Flow => "Time and flow",
            Self::Firework => "Fireworks",
            Self::Liquid => "Liquids",
            Self::Material => "Materials",
            Self::Scene => "Objects and lights",
            Self::Render => "Cameras and rendering",
            Self::Image => "Images",
            Self::Lookup => "Lookups",
            Self::Mesh => "Meshes",
            Self::Particles => "Particles",
            Self::Volume => "Volumes",
        }
    }
}

/// When an output is a field, as far as is known without evaluating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Varies {
    Never,
    /// If an input is a field.
    WithInputs,
    Always,
}

/// Which of a node's whole frames go to the disk cache. Its outputs must be numbers, text, geometry or images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keeping {
    Nothing,
    /// Those that it makes, and not those that it passes on.
    OwnFrames,
    /// Those of its first input, which it passes on, unless they are kept already or it reads a file instead.
    InputFrames,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Output {
    pub name: String,
    pub port_type: PortType,
    pub help: String,
    pub varies: Varies,
    #[doc(hidden)]
    pub role: Option<PortRole>,
}

impl Output {
    pub fn new(name: &str, port_type: PortType, help: &str) -> Self {
        Self { name: name.into(), port_type, help: help.into(), varies: Varies::Never, role: None }
    }

    /// The usual output of a node that makes or changes geometry, named `geometry`.
    pub fn geometry(help: &str) -> Self {
        Self::new("geometry", PortType::Geometry, help)
    }

    /// The usual output of a node that makes or changes a picture, named `image`.
    pub fn image(help: &str) -> Self {
        Self::new("image", PortType::Image, help)
    }

    /// Always a field.
    pub fn field(self) -> Self {
        Self { varies: Varies::Always, ..self }
    }

    /// A field if an input is one, else a single value.
    pub fn follows_inputs(self) -> Self {
        Self { varies: Varies::WithInputs, ..self }
    }

    #[doc(hidden)]
    pub fn role(self, role: PortRole) -> Self {
        Self { role: Some(role), ..self }
    }
}

/// One kind of node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeType {
    /// Saved in files, so it never changes.
    pub name: &'static str,
    pub version: u32,
    pub family: Family,
    /// The first sentence stands alone in lists.
    pub help: &'static str,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub uses_time: bool,
    pub keeping: Keeping,
    #[doc(hidden)]
    pub migrations: Vec<Migration>,
    #[doc(hidden)]
    pub role: Option<NodeRole>,
    #[doc(hidden)]
    pub zone_use: Option<ZoneUse>,
    #[doc(hidden)]
    pub dispatch: Option<Dispatch>,
    /// For a node that reads the time only with some settings: whether this text or path on its first port makes it do so.
    #[doc(hidden)]
    pub uses_time_if: Option<fn(&str) -> bool>,
    /// It asks for its inputs at frames round its own, and so depends on time only if they do.
    #[doc(hidden)]
    pub reads_nearby_frames: bool,
    /// Whether its code is Senrin's own, and so is known to the disk cache.
    #[doc(hidden)]
    pub is_built_in: bool,
    /// Gives one value for each output, in order, from the context alone.
    pub compute: fn(&Context<'_>) -> Result<Vec<Value>>,
}

impl NodeType {
    pub fn new(
        name: &'static str,
        family: Family,
        help: &'static str,
        compute: fn(&Context<'_>) -> Result<Vec<Value>>,
    ) -> Self {
        Self {
            name,
            version: 1,
            family,
            help,
            inputs: Vec::new(),
            outputs: Vec::new(),
            uses_time: false,
            keeping: Keeping::Nothing,
            migrations: Vec::new(),
            role: None,
            zone_use: None,
            dispatch: None,
            uses_time_if: None,
            reads_nearby_frames: false,
            is_built_in: false,
            compute,
        }
    }

    pub fn input(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }

    pub fn output(mut self, output: Output) -> Self {
        self.outputs.push(output);
        self
    }

    /// Raise it when the same inputs start to give another result, so that no cache serves the old one.
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Add one when a default changes or a port is added, so that saved graphs keep their look. It raises the version.
    pub fn migration(mut self, migration: Migration) -> Self {
        self.version = self.version.max(migration.version);
        self.migrations.push(migration);
        self
    }

    #[doc(hidden)]
    pub fn role(self, role: NodeRole) -> Self {
        Self { role: Some(role), ..self }
    }

    #[doc(hidden)]
    pub fn zone_use(self, zone_use: ZoneUse) -> Self {
        Self { zone_use: Some(zone_use), ..self }
    }

    #[doc(hidden)]
    pub fn dispatch(self, dispatch: Dispatch) -> Self {
        Self { dispatch: Some(dispatch), ..self }
    }

    #[doc(hidden)]
    pub fn uses_time_if(self, test: fn(&str) -> bool) -> Self {
        Self { uses_time_if: Some(test), ..self }
    }

    #[doc(hidden)]
    pub fn reads_nearby_frames(self) -> Self {
        Self { reads_nearby_frames: true, ..self }
    }

    pub fn keeping(self, keeping: Keeping) -> Self {
        Self { keeping, ..self }
    }

    /// Lets the node call [`Context::time`], and puts the time in its key.
    pub fn uses_time(self) -> Self {
        Self { uses_time: true, ..self }
    }
}

/// The part of a node's help or a graph's note that is shown in lists.
#[doc(hidden)]
pub fn first_sentence(help: &str) -> &str {
    help.find(". ").map_or(help, |end| &help[..=end])
}
