//! What `shorten` says about a recording.

use crate::standing::Standing;
use crate::verify::Played;
use crate::{Status, files, printer, terminal};
use anyhow::{Error, Result};
use lasertank::formats::LevelNumber;
use lasertank::rules::{Pos, Score};
use lasertank_solver::Saving;
use serde_json::{Value, json};
use std::path::PathBuf;

pub struct Report {
    pub path: PathBuf,
    pub outcome: Result<Outcome>,
}

pub enum Outcome {
    Won(Win),
    NotWon(Played),
}

pub struct Win {
    pub level: LevelNumber,
    /// The recording's own score.
    pub given: Score,
    pub score: Score,
    pub is_optimal: bool,
    pub standing: Option<Standing>,
    pub savings: Vec<Saving>,
    /// Where the result is, if a file was asked for.
    pub saved: Option<Result<PathBuf>>,
}

impl Win {
    fn is_shorter(&self) -> bool {
        self.score < self.given
    }

    fn file(&self) -> Option<String> {
        Some(files::name(self.saved.as_ref()?.as_ref().ok()?))
    }

    fn text(&self) -> String {
        let (given, score) = (terminal::score(self.given), terminal::score(self.score));
        let result = if self.is_shorter() {
            format!("shortened from {given} to {score}")
        } else {
            format!("unchanged, {score}")
        };
        let parts = [
            Some(format!("level {} {result}", self.level)),
            self.is_optimal.then(|| "optimal".to_owned()),
            self.standing.as_ref().map(Standing::text),
            self.file().map(|file| format!("saved as {file}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}

impl Report {
    fn win(&self) -> Option<&Win> {
        match &self.outcome {
            Ok(Outcome::Won(win)) => Some(win),
            _ => None,
        }
    }
}

impl printer::Report for Report {
    const SUBJECTS: &str = "recordings";
    const GOAL: &str = "shortened";

    fn has_met_goal(&self) -> bool {
        self.win().is_some_and(Win::is_shorter)
    }

    fn status(&self) -> Status {
        match self.outcome {
            Ok(Outcome::Won(_)) => Status::Success,
            Ok(Outcome::NotWon(_)) => Status::NotWon,
            Err(_) => Status::BadInput,
        }
    }

    fn error(&self) -> Option<&Error> {
        let unsaved = || self.win()?.saved.as_ref()?.as_ref().err();
        self.outcome.as_ref().err().or_else(unsaved)
    }

    fn text(&self) -> Vec<String> {
        let name = files::name(&self.path);
        match &self.outcome {
            Ok(Outcome::Won(win)) => {
                let savings = win.savings.iter().map(|saving| format!("  {saving}"));
                [format!("{name}: {}", win.text())]
                    .into_iter()
                    .chain(savings)
                    .collect()
            }
            Ok(Outcome::NotWon(played)) => vec![format!("{name}: {}", not_won(played))],
            Err(_) => Vec::new(),
        }
    }

    /// Every line has every field, so that a script can read all alike.
    fn json(&self) -> Value {
        let (level, result, message) = match &self.outcome {
            Ok(Outcome::Won(win)) if win.is_shorter() => (Some(win.level), "shortened", None),
            Ok(Outcome::Won(win)) => (Some(win.level), "unchanged", None),
            Ok(Outcome::NotWon(played)) => (Some(played.level), "not-won", Some(not_won(played))),
            Err(_) => (None, "error", None),
        };
        let win = self.win();
        json!({
            "file": files::name(&self.path),
            "level": level.map(LevelNumber::get),
            "result": result,
            "optimal": win.is_some_and(|win| win.is_optimal),
            "moves": win.map(|win| win.score.moves),
            "shots": win.map(|win| win.score.shots),
            "old_moves": win.map(|win| win.given.moves),
            "old_shots": win.map(|win| win.given.shots),
            "record": win.and_then(|win| win.standing.as_ref()).map(Standing::name),
            "savings": Vec::from_iter(win.iter().flat_map(|win| &win.savings).map(saving_json)),
            "out": win.and_then(Win::file),
            "message": message.or_else(|| self.error().map(|error| format!("{error:#}"))),
        })
    }
}

fn not_won(played: &Played) -> String {
    format!("{}. Only a win can be shortened.", played.text())
}

fn saving_json(saving: &Saving) -> Value {
    json!({
        "moves": saving.moves,
        "shots": saving.shots,
        "old_keys": [saving.old_keys.start, saving.old_keys.end],
        "new_keys": [saving.new_keys.start, saving.new_keys.end],
        "cells": Vec::from_iter(saving.cells.iter().map(Pos::to_string)),
        "text": saving.to_string(),
    })
}
