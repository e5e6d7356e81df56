//! Reads the text source of one level.

use anyhow::{Context, Result, bail, ensure};
use lasertank::formats::{Difficulty, Level, Text};
use lasertank::rules::{Game, Key, Layout, Outcome, Pos, Replay, Score, Size, Tile, Verdict};

/// Where the tank starts. Its cell is ground.
const TANK: char = 'T';

/// Far longer than any built-in level takes.
const MAX_TICKS: u64 = 1_000_000;

/// What three lines on the narrowest phone hold.
const LONGEST_LESSON: u8 = 125;

/// A level and the keys that win it.
#[derive(Default)]
pub struct Source {
    /// The level as it is stored.
    pub level: Level,
    /// How many characters at the start of its hint are the lesson.
    pub lesson_length: u8,
    /// Its solution.
    pub keys: Vec<Key>,
    /// What those keys score.
    pub score: Score,
}

impl Source {
    /// Reads a source. An error starts with `file` and a line: the last, if something is missing.
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        let mut draft = Draft::default();
        let mut number = 1;
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            number = index + 1;
            let read = draft.read_line(line.trim());
            read.with_context(|| format!("{file}:{number}"))?;
        }
        draft.finish().with_context(|| format!("{file}:{number}"))
    }
}

/// What the lines so far have said.
#[derive(Default)]
struct Draft {
    source: Source,
    layout: Layout,
    rows: u8,
    has_tank: bool,
}

impl Draft {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        if line.is_empty() || symbols(line).eq('A'..='P') {
            Ok(())
        } else if after_number != line {
            self.read_row(after_number)
        } else {
            let field = line.split_once(':');
            let (name, value) = field.context("expected `field: value` or a numbered row")?;
            self.read_field(name, value.trim())
        }
    }

    fn read_field(&mut self, name: &str, value: &str) -> Result<()> {
        let Source {
            level,
            keys,
            lesson_length,
            ..
        } = &mut self.source;
        match name {
            "name" => level.name = Text::new(value)?,
            "author" => level.author = Text::new(value)?,
            "difficulty" => level.rating = difficulty(value)?.into(),
            "hint" => level.hint = Text::new(format!("{} {value}", level.hint).trim())?,
            "lesson" => {
                let is_first = level.hint.bytes().len() == usize::from(*lesson_length);
                ensure!(is_first, "the lesson must come before the hint");
                level.hint = Text::new(format!("{} {value}", level.hint).trim())?;
                *lesson_length = level.hint.bytes().len().try_into()?;
                ensure!(
                    *lesson_length <= LONGEST_LESSON,
                    "the lesson has over {LONGEST_LESSON} characters"
                );
            }
            "keys" => {
                for letter in symbols(value) {
                    let key = Key::from_letter(letter);
                    keys.push(key.with_context(|| format!("`{letter}` is not a key"))?);
                }
            }
            _ => bail!("there is no field `{name}`"),
        }
        Ok(())
    }

    fn read_row(&mut self, cells: &str) -> Result<()> {
        let Size { columns, rows } = Size::CLASSIC;
        ensure!(self.rows < rows, "the picture has over {rows} rows");
        let count = symbols(cells).count();
        ensure!(
            count == usize::from(columns),
            "the row has {count} cells, not {columns}"
        );
        for (column, symbol) in (0..).zip(symbols(cells)) {
            let pos = Pos::new(column, self.rows);
            let tile = Tile::from_symbol(if symbol == TANK { '.' } else { symbol });
            self.layout[pos] = tile.with_context(|| format!("`{symbol}` on {pos} is no tile"))?;
            if symbol == TANK {
                ensure!(!self.has_tank, "there is a second tank on {pos}");
                self.has_tank = true;
                self.layout.tank = pos;
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn finish(mut self) -> Result<Source> {
        let (found, rows) = (self.rows, Size::CLASSIC.rows);
        ensure!(found == rows, "the picture has {found} rows, not {rows}");
        ensure!(self.has_tank, "the picture has no tank");
        ensure!(!self.source.level.name.is_empty(), "the level has no name");
        self.source.score = require_win(&self.layout, &self.source.keys)?;
        self.source.level.set_layout(&self.layout);
        Ok(self.source)
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|symbol| !symbol.is_whitespace())
}

fn difficulty(name: &str) -> Result<Difficulty> {
    let mut grades = Difficulty::ALL.into_iter();
    let grade = grades.find(|grade| grade.name().eq_ignore_ascii_case(name));
    let names = Difficulty::ALL.map(Difficulty::name).join(", ");
    grade.with_context(|| format!("`{name}` is not one of {names}"))
}

fn require_win(layout: &Layout, keys: &[Key]) -> Result<Score> {
    let mut replay = Replay::new(Game::new(layout), keys);
    let verdict = replay.run(MAX_TICKS).unwrap_or(Verdict::Endless);
    let used = keys.len() - replay.keys_left().len();
    ensure!(
        verdict == Verdict::Ended(Outcome::Won) && used == keys.len(),
        "the last key must win, but after key {used} of {} the result is \"{}\" on {}",
        keys.len(),
        verdict.name(),
        replay.game().tank().pos,
    );
    Ok(replay.game().score())
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = include_str!("../../../../content/levels/01-roll-out.txt");

    #[test]
    fn a_lesson_after_the_hint_is_refused() {
        assert_refused("keys:", "lesson:", "the lesson must come before the hint");
    }

    /// Edits the good source and expects that error, on the line of the edit.
    fn assert_refused(from: &str, to: &str, cause: &str) {
        let line = 1 + GOOD.lines().position(|line| line.contains(from)).unwrap();
        let parsed = Source::parse("x.txt", &GOOD.replacen(from, to, 1));
        let message = format!("{:#}", parsed.err().unwrap());
        let expected = format!("x.txt:{line}: {cause}");
        assert!(message.starts_with(&expected), "{message}");
    }

    #[test]
    fn a_mistake_is_reported_with_its_file_and_line() {
        assert_refused("author:", "writer:", "there is no field `writer`");
        assert_refused("author:", "author", "expected `field: value`");
        assert_refused("Kids", "Tiny", "`Tiny` is not one of Kids, Easy");
        assert_refused("Roll Out", &"x".repeat(31), "There is room for only 30");
        assert_refused(". F .", ". ? .", "`?` on H9 is no tile");
        assert_refused(". F .", ". F", "the row has 15 cells, not 16");
        assert_refused(". T .", ". T T", "there is a second tank on I14");
        assert_refused("keys: ", "keys: X", "`X` is not a key");
    }

    #[test]
    fn the_last_key_must_win() {
        assert_refused("DDDDD", "DDDD", "the last key must win");
        assert_refused("DDDDD", "DDDDDD", "the last key must win");
    }

    #[test]
    fn a_source_saved_on_windows_reads_the_same() {
        let windows = format!("\u{feff}{}", GOOD.replace('\n', "\r\n"));
        let level = |text| Source::parse("x.txt", text).unwrap().level;
        assert_eq!(level(&windows), level(GOOD));
    }
}
