//! What a port holds, as the file spells it. None of it needs the node's declaration, so a node that
//! this build does not know is loaded and saved like any other.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use senrin_core::glam::Vec3;
use senrin_core::{Interpolation, Result, bail};

/// A value with no type yet: the port that it is given to decides what it means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Literal {
    Bool(bool),
    Number(f64),
    Text(String),
    /// Relative to the graph's file, unless it is absolute.
    File(PathBuf),
    /// A vector, a colour, a stop, or the stops of a curve or ramp.
    List(Vec<Literal>),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key {
    pub frame: f64,
    pub value: Literal,
    pub interpolation: Interpolation,
    /// The Bézier handles before and after it. `None` leaves the tangents automatic.
    pub(crate) handles: Option<[Handle; 2]>,
}

/// Where a Bézier handle lies, from its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handle {
    pub frames: f32,
    /// A number has the same in all three.
    pub rise: Vec3,
}

impl Handle {
    fn spelled(self) -> Literal {
        let is_one_number = self.rise == Vec3::splat(self.rise.x);
        let parts = Literal::List(self.rise.to_array().map(Literal::from_f32).into());
        Literal::List(vec![
            Literal::from_f32(self.frames),
            if is_one_number { Literal::from_f32(self.rise.x) } else { parts },
        ])
    }

    fn read(written: &Literal) -> Result<Self> {
        let (frames, rise) = match written {
            Literal::List(items) if let [frames, rise] = &items[..] => (frames.number()?, rise),
            _ => bail!("a handle is written (frames, change in value), such as (4, 0.5)"),
        };
        let rise = match rise {
            Literal::List(parts) if let [x, y, z] = &parts[..] => Vec3::new(x.number()?, y.number()?, z.number()?),
            one => Vec3::splat(one.number()?),
        };
        Ok(Self { frames, rise })
    }
}

impl Key {
    pub fn new(frame: f64, value: Literal, interpolation: Interpolation) -> Self {
        Self { frame, value, interpolation, handles: None }
    }

    /// A stop, which may have two handles after its interpolation.
    pub(super) fn read(written: Literal) -> Result<Self> {
        let (stop, handles) = match &written {
            Literal::List(items) if let [_, _, _, before, after] = &items[..] => {
                let handles = [Handle::read(before)?, Handle::read(after)?];
                if handles[0].frames > 0.0 || handles[1].frames < 0.0 {
                    bail!("a key's first handle lies before it and its second after it, as (-4, 0), (4, 0) do");
                }
                (Literal::List(items[..3].into()), Some(handles))
            }
            _ => (written, None),
        };
        let (frame, value, interpolation) = stop.as_stop()?;
        Ok(Self { frame, value: value.clone(), interpolation, handles })
    }

    fn spelled(&self) -> Literal {
        let (frame, value) = (Literal::Number(self.frame), self.value.clone());
        match self.handles {
            None => Literal::stop(frame, value, self.interpolation),
            Some([before, after]) => {
                let how = Literal::Text(self.interpolation.name().into());
                Literal::List(vec![frame, value, how, before.spelled(), after.spelled()])
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Binding {
    Value(Literal),
    Wire {
        node: String,
        output: String,
    },
    /// One of the graph's own inputs.
    Input(String),
    Keys(Vec<Key>),
}

impl Binding {
    pub fn wire(node: &str, output: &str) -> Self {
        Self::Wire { node: node.to_owned(), output: output.to_owned() }
    }

    pub(super) fn for_each_path(&mut self, change: &impl Fn(&mut PathBuf)) {
        match self {
            Self::Value(literal) => literal.for_each_path(change),
            Self::Keys(keys) => keys.iter_mut().for_each(|key| key.value.for_each_path(change)),
            Self::Wire { .. } | Self::Input(_) => {}
        }
    }
}

impl Literal {
    /// The shortest decimal that reads back as `number`: 0.1, not 0.10000000149.
    pub(super) fn from_f32(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(f64::NAN))
    }

    /// A stop of a curve or ramp, or a keyframe. Linear interpolation is left unsaid.
    pub(super) fn stop(at: Self, value: Self, interpolation: Interpolation) -> Self {
        let how = (interpolation != Interpolation::Linear).then(|| Self::Text(interpolation.name().into()));
        Self::List([at, value].into_iter().chain(how).collect())
    }

    pub(super) fn for_each_path(&mut self, change: &impl Fn(&mut PathBuf)) {
        match self {
            Self::File(path) => change(path),
            Self::List(items) => items.iter_mut().for_each(|item| item.for_each_path(change)),
            Self::Bool(_) | Self::Number(_) | Self::Text(_) => {}
        }
    }
}

/// A RON string. RON's own writer would also escape every apostrophe.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            let needs_escape = c == '"' || c == '\\' || c.is_control();
            if needs_escape { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }?;
        }
        f.write_char('"')
    }
}

/// With forward slashes, so that the file opens on every system.
pub(super) fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// As RON. The alternate form, `{:#}`, gives each stop of a long list, and each line of a text, its own line.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => write!(f, "{}", number + 0.0),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => Quoted(text).fmt(f),
            Self::File(path) => write!(f, "File({})", Quoted(&portable(path))),
            Self::List(items) => {
                let texts: Vec<String> = items.iter().map(Self::to_string).collect();
                match items[..] {
                    [Self::List(_), _, _, _, ..] | [Self::Text(_), Self::Text(_), ..] if f.alternate() => {
                        write!(f, "[\n    {},\n]", texts.join(",\n    "))
                    }
                    [Self::Number(_), _, ..] => write!(f, "({})", texts.join(", ")),
                    _ => write!(f, "[{}]", texts.join(", ")),
                }
            }
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(literal) => literal.fmt(f),
            Self::Wire { node, output } => write!(f, "Wire({})", Quoted(&format!("{node}.{output}"))),
            Self::Input(name) => write!(f, "Input({})", Quoted(name)),
            Self::Keys(keys) => {
                f.write_str("Keys(")?;
                Literal::List(keys.iter().map(Key::spelled).collect()).fmt(f)?;
                f.write_char(')')
            }
        }
    }
}
