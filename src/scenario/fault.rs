use std::fmt;

/// What is wrong with some input, and where: `learners[1].step: must be above 0, got -1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    /// The path of the field; empty if the input as a whole is at fault.
    pub path: String,
    pub message: String,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { path: String::new(), message: message.into() }
    }

    /// The same fault, seen from the object that holds it under `key`.
    pub fn within(self, key: &str) -> Fault {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Fault { path: format!("{key}{dot}{}", self.path), ..self }
    }

    /// The same fault, seen from the list that holds it at `index`.
    pub fn at(self, index: usize) -> Fault {
        self.within(&format!("[{index}]"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.path.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.path, self.message)
        }
    }
}

impl std::error::Error for Fault {}
