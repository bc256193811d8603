//! How one command is timed.

pub struct Case {
    pub line: &'static str,
    /// Commands with `;` between them, which are Ann's unless they begin with `bob: `.
    pub before: &'static str,
    /// `{run}` stands for how many times the line has been given.
    pub after: &'static str,
    /// It must be saved, seen by another or passed to the server, or else a refusal has been timed.
    pub acts: bool,
    pub town: InTown,
}

/// What stands for a case in the shipped town, at the taproom's round table, if a plain player has its verb.
#[derive(Clone, Copy)]
pub enum InTown {
    TheSame,
    Instead(&'static Case),
    Nothing,
}

pub const fn asks(line: &'static str) -> Case {
    Case {
        line,
        before: "",
        after: "",
        acts: false,
        town: InTown::TheSame,
    }
}

pub const fn does(line: &'static str) -> Case {
    Case {
        acts: true,
        ..asks(line)
    }
}

impl Case {
    pub const fn given(self, before: &'static str) -> Self {
        Self { before, ..self }
    }

    pub const fn then(self, after: &'static str) -> Self {
        Self { after, ..self }
    }

    pub const fn in_town(self, other: &'static Case) -> Self {
        Self {
            town: InTown::Instead(other),
            ..self
        }
    }

    pub const fn not_in_town(self) -> Self {
        Self {
            town: InTown::Nothing,
            ..self
        }
    }

    pub fn verb(&self) -> &'static str {
        self.line.split(' ').next().unwrap_or_default()
    }
}
