//! The environment variables. One that is empty counts as unset.

use std::env;

/// Holds the game of a program that runs on its own, in place of stdin.
pub const GAME_VARIABLE: &str = "SKO_GAME";

/// What the environment asks of a judge.
#[derive(Clone)]
pub struct Settings {
    pub(crate) transcript: bool,
    /// The most questions that an entry may ask.
    pub max_questions: Option<u64>,
}

impl Settings {
    /// Reads `SKO_TRANSCRIPT` and `SKO_MAX_QUESTIONS`.
    ///
    /// # Errors
    ///
    /// With a message, if either holds something else than it should.
    pub fn from_environment() -> Result<Self, String> {
        let transcript = variable("SKO_TRANSCRIPT", "0 or 1", |value| match value {
            "0" => Some(false),
            "1" => Some(true),
            _ => None,
        })?;
        let max_questions = variable("SKO_MAX_QUESTIONS", "a count", |value| value.parse().ok())?;
        Ok(Self { transcript: transcript.unwrap_or(false), max_questions })
    }
}

fn variable<T>(
    name: &str,
    wanted: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, String> {
    let value = env::var_os(name).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(None),
        value => {
            parse(value).map(Some).ok_or_else(|| format!("{name} must be {wanted}, not `{value}`"))
        }
    }
}
