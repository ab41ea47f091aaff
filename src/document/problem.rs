use std::fmt;

/// A part of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    Graph,
    Input(String),
    Output(String),
    /// A node inside a group, or while evaluating inside any graph node, is `outer/inner`.
    Node(String),
    Port {
        node: String,
        port: String,
    },
}

impl Place {
    pub(crate) fn port(node: &str, port: &str) -> Self {
        Self::Port { node: node.to_owned(), port: port.to_owned() }
    }

    /// The same part of a group, whose `prefix` is such as `outer/inner/`.
    pub(super) fn within(self, prefix: &str) -> Self {
        match self {
            Self::Graph => prefix.strip_suffix('/').map_or(Self::Graph, |group| Self::Node(group.to_owned())),
            Self::Input(name) => Self::Input(format!("{prefix}{name}")),
            Self::Output(name) => Self::Output(format!("{prefix}{name}")),
            Self::Node(name) => Self::Node(format!("{prefix}{name}")),
            Self::Port { node, port } => Self::Port { node: format!("{prefix}{node}"), port },
        }
    }
}

/// What is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Empty for a graph that came from no file.
    pub file: String,
    pub line: Option<u32>,
    pub place: Place,
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(place: Place, cause: impl fmt::Display) -> Self {
        Self { file: String::new(), line: None, place, cause: cause.to_string() }
    }

    pub(crate) fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), ..Self::new(Place::Graph, cause) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", None) => {}
            ("", Some(line)) => write!(f, "line {line}: ")?,
            (file, None) => write!(f, "{file}: ")?,
            (file, Some(line)) => write!(f, "{file}:{line}: ")?,
        }
        match &self.place {
            Place::Graph => {}
            Place::Input(name) => write!(f, "input `{name}`: ")?,
            Place::Output(name) => write!(f, "output `{name}`: ")?,
            Place::Node(name) => write!(f, "node `{name}`: ")?,
            Place::Port { node, port } => write!(f, "node `{node}`: port `{port}`: ")?,
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}
