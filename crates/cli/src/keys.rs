//! `lasertank keys`.

use crate::verify::{DEFAULT_MAX_TICKS, Played};
use crate::{Status, files, terminal};
use anyhow::{Context, Result, bail, ensure};
use lasertank::formats::{KeyText, LevelNumber, NotationError, Recording, Text};
use lasertank::rules::Key;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// Room for the most keys that a recording holds, however they are spaced.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// Print a recording's keys as text, or write a recording from such text
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = AFTER_HELP)]
pub struct Keys {
    /// The recording to print, or with --level the level file to play on
    #[arg(value_name = "GAME.lpb|LEVELS.lvl")]
    file: PathBuf,
    /// The keys to write [default: standard input]
    #[arg(value_name = "TEXT", requires = "output")]
    text: Vec<String>,
    /// The level's number, from 1
    #[arg(long, value_name = "N", requires = "output")]
    level: Option<LevelNumber>,
    /// The player's name, of up to 30 characters
    #[arg(long, value_name = "NAME", requires = "output", value_parser = Text::<31>::new)]
    player: Option<Text<31>>,
    /// Where to write the recording. An existing file is never replaced
    #[arg(short, long, value_name = "OUT.lpb", requires = "level")]
    output: Option<PathBuf>,
}

const USAGE: &str = "\
lasertank keys GAME.lpb
       lasertank keys LEVELS.lvl --level N [--player NAME] -o OUT.lpb [TEXT]";

const AFTER_HELP: &str = "\
Notation:
  U, D, L and R are the arrows, F fires and W waits. A number repeats the key before it,
  as in \"R11 U F5\". Letter case, white space and commas are ignored.";

impl Keys {
    pub fn run(self) -> Result<Status> {
        let line = match self.level.zip(self.output.as_deref()) {
            Some((number, output)) => self.record(number, output)?,
            None => {
                let recording = files::load(&self.file, Recording::MAX_BYTES, Recording::read)?;
                KeyText::from_iter(recording.keys).to_string()
            }
        };
        terminal::print_lines([line])?;
        Ok(Status::Success)
    }

    /// Writes the recording, and says how its game ends.
    fn record(&self, number: LevelNumber, output: &Path) -> Result<String> {
        let level = files::load_level(&self.file, number)?;
        let player = self.player.clone().unwrap_or_default();
        let recording = Recording::new(number, &level, player, self.keys()?);
        save(&recording, output).with_context(|| files::name(output))?;
        let played = Played::replay(number, &level, &recording.keys, DEFAULT_MAX_TICKS);
        let unused = match played.keys_left {
            0 => String::new(),
            left => format!(", {} unused", terminal::count(left as u64, "key")),
        };
        Ok(format!("{}: {}{unused}", output.display(), played.text()))
    }

    fn keys(&self) -> Result<Vec<Key>> {
        if self.text.is_empty() {
            read_input()
                .and_then(|text| parse(&text))
                .context("standard input")
        } else {
            parse(&self.text.join(" ")).context("the keys")
        }
    }
}

fn read_input() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_TEXT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= MAX_TEXT_BYTES,
        "The text is larger than 1 MB."
    );
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn parse(text: &str) -> Result<Vec<Key>> {
    let keys = match text.parse::<KeyText>() {
        // The notation's own limit would mislead, as a recording's is far lower.
        Err(NotationError::TooMany) => bail!("A recording can hold at most 65,500 keys."),
        parsed => Vec::from_iter(parsed?.keys()),
    };
    ensure!(!keys.is_empty(), "There are no keys.");
    Ok(keys)
}

fn save(recording: &Recording, path: &Path) -> Result<()> {
    match files::create(path, &recording.to_bytes()?) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("The file exists already. Choose another name, or delete it first.")
        }
        result => Ok(result?),
    }
}
