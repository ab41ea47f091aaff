use std::fmt;

/// Why a node could not give its result, in words for the artist. The evaluator adds the node's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Puts the port, file or line that the error is about in front of it.
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns early with a formatted [`Error`].
#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}

/// The tail of a message about an unknown name: the nearest known one, or all of them if they are few.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 20;
    const LONGEST_COMPARED: usize = 64;
    let known: Vec<S> = known.into_iter().collect();
    let shortened = |text: &str| text.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let wanted = shortened(name);
    let likeness = |candidate: &str| {
        let candidate = shortened(candidate);
        let is_part = wanted.len() > 3 && candidate.contains(&wanted);
        strsim::normalized_damerau_levenshtein(&wanted, &candidate).max(if is_part { 0.6 } else { 0.0 })
    };
    let scored = known.iter().rev().map(|candidate| (likeness(candidate.as_ref()), candidate.as_ref()));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, nearest)) if score >= 0.6 => format!("; did you mean `{nearest}`?"),
        Some(_) if known.len() <= MOST_LISTED => {
            let names: Vec<String> = known.iter().map(|name| format!("`{}`", name.as_ref())).collect();
            format!("; the choices are {}", names.join(", "))
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::did_you_mean;

    #[test]
    fn suggests_a_near_name_or_lists_them() {
        assert_eq!(did_you_mean("stras", ["speed", "stars"]), "; did you mean `stars`?");
        assert_eq!(did_you_mean("Even", ["random", "even"]), "; did you mean `even`?");
        assert_eq!(did_you_mean("zzz", ["a", "b"]), "; the choices are `a`, `b`");
        assert_eq!(did_you_mean("zzz", [""; 0]), "");
    }
}
