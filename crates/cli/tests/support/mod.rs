//! Runs the real command in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part")]

use lasertank::formats::{Collection, Level, LevelNumber, Recording, Text};
use lasertank::rules::{Direction, Key, Layout, Pos, Tile, TunnelId};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lasertank"));
        command.current_dir(&self.0).args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Its output goes to a pipe that is closed, as after `head`.
    pub fn run_unread(&self, arguments: &[&str]) -> Run {
        let (_, pipe) = std::io::pipe().unwrap();
        Run::of(self.command(arguments).stdout(pipe))
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        self.write("input", input);
        let input = std::fs::File::open(self.path("input")).unwrap();
        Run::of(self.command(arguments).stdin(input))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn rows(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// One field of every row.
    pub fn column(&self, field: &str) -> Value {
        self.rows().iter().map(|row| row[field].clone()).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        assert!(
            self.status == 2 && self.stderr.contains(message),
            "{self:?}"
        );
    }
}

/// A level with the tank on A1, and `row` to the right of it.
pub fn level(name: &str, row: &str) -> Level {
    let mut layout = Layout::default();
    layout.tank = Pos::new(0, 0);
    for (column, symbol) in (1..).zip(row.chars()) {
        layout[Pos::new(column, 0)] = match symbol {
            'F' => Tile::Flag,
            '~' => Tile::Water,
            'A' => Tile::AntiTank(Direction::West),
            'O' => Tile::Tunnel(TunnelId::ALL[0]),
            '>' => Tile::Belt(Direction::East),
            '<' => Tile::Belt(Direction::West),
            _ => Tile::Ground,
        };
    }
    let mut level = Level::default();
    level.name = Text::new(name).unwrap();
    level.set_layout(&layout);
    level
}

pub fn level_file(levels: &[Level]) -> Vec<u8> {
    levels.iter().flat_map(Level::to_bytes).collect()
}

pub fn recording(number: u16, level: &Level, keys: &str) -> Vec<u8> {
    let keys = keys.chars().map(|letter| Key::from_letter(letter).unwrap());
    let number = LevelNumber::new(number).unwrap();
    Recording::new(number, level, Text::default(), keys.collect())
        .to_bytes()
        .unwrap()
}

pub fn score_file(scores: &[(u8, u8)]) -> Vec<u8> {
    let record = |&(moves, shots): &(u8, u8)| [moves, 0, shots, 0, b'A', b'B', b' ', 0, 0, 0];
    scores.iter().flat_map(record).collect()
}

/// The full path of a file in the corpus.
pub fn corpus(relative: &str) -> String {
    lasertank_corpus::path(format!("corpus/{relative}"))
        .display()
        .to_string()
}

/// The rows of one of the corpus's tables, without the heading.
pub fn corpus_table(relative: &str) -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(corpus(relative)).unwrap();
    table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

pub fn corpus_level(relative: &str, number: u16) -> Level {
    let levels = Collection::read(&std::fs::read(corpus(relative)).unwrap()).unwrap();
    levels
        .get(LevelNumber::new(number).unwrap())
        .unwrap()
        .clone()
}
