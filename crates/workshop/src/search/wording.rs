//! What a search has found, in words.

use lasertank::rules::Score;
use lasertank_store::games::Origin;

use super::{Question, Search};

/// A score in words.
pub fn describe(Score { moves, shots }: Score) -> String {
    let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    format!("{} and {}", count(moves, "move"), count(shots, "shot"))
}

impl Question {
    pub fn title(self) -> &'static str {
        match self {
            Self::Check => "Check Level",
            Self::Shorten => "Shorten",
            Self::FromHere => "Can This Still Be Won?",
            Self::Nudge => "Nudge",
        }
    }

    /// Why it has no answer on a level with new things.
    pub fn refusal(self) -> String {
        let done = match self {
            Self::Check => "can be checked",
            Self::Shorten => "can have their wins shortened",
            Self::FromHere => "can be searched for a win",
            Self::Nudge => "have nudges",
        };
        format!("Only classic levels {done}: the solver knows only the original's rules.")
    }
}

impl Search {
    /// The answer, as far as it is known.
    pub fn verdict(&self) -> String {
        match self.question {
            Question::Check => self.verdict_on_level(),
            Question::Shorten => self.verdict_on_win(),
            Question::FromHere | Question::Nudge => self.verdict_on_position(),
        }
    }

    /// What else there is to say, a paragraph each.
    pub fn remarks(&self) -> Vec<String> {
        let remarks = match self.question {
            Question::Check => [self.comparison(), self.untouched_objects()],
            Question::Shorten => [self.whose_score(), None],
            Question::FromHere | Question::Nudge => [self.about_ride(), self.advice()],
        };
        remarks.into_iter().flatten().collect()
    }

    fn verdict_on_level(&self) -> String {
        match (self.score().map(describe), self.is_proven) {
            (Some(score), true) => format!("Solvable in {score}. No solution is better."),
            (Some(score), false) => format!("Solvable in {score}. A better solution may exist."),
            (None, true) => "Unsolvable: every possibility has been tried.".into(),
            (None, false) if self.is_over() => {
                "No solution was found. There may still be one.".into()
            }
            (None, false) => "Looking for a solution...".into(),
        }
    }

    fn verdict_on_win(&self) -> String {
        let (Some(known), Some(best)) = (&self.reference, self.score()) else {
            return "These keys do not win the level.".into();
        };
        let [old, new] = [known.solution.score, best].map(describe);
        match (best < known.solution.score, self.is_proven) {
            (true, true) => format!("Shortened from {old} to {new}. No win is better."),
            (true, false) => format!("Shortened from {old} to {new}."),
            (false, true) => format!("This win cannot be beaten: {old} is the best there is."),
            (false, false) if self.is_over() => {
                format!("Nothing shorter than {old} was found. There may still be a way.")
            }
            (false, false) => format!("Looking for less than {old}..."),
        }
    }

    fn verdict_on_position(&self) -> String {
        let so_far = self.start().score();
        let rest = self.score().map(|total| Score {
            moves: total.moves - so_far.moves,
            shots: total.shots - so_far.shots,
        });
        match (rest.map(describe), self.is_proven) {
            // A nudge gives away nothing else.
            (Some(_), _) if self.question == Question::Nudge => "Looking for a good step...".into(),
            (Some(rest), true) => format!("Yes, with another {rest}. No way from here is better."),
            (Some(rest), false) => format!("Yes, with another {rest}. A better way may exist."),
            (None, true) => "This cannot be won: every possibility has been tried.".into(),
            (None, false) if self.is_over() => {
                "Unknown: no win was found, but there may still be one.".into()
            }
            (None, false) => "Looking for a win from here...".into(),
        }
    }

    /// How the best win compares with the best of a person.
    fn comparison(&self) -> Option<String> {
        let best = self.score()?;
        let Some(known) = &self.reference else {
            let advice = "To look for shortcuts, first win the level yourself or open your .lpb.";
            return Some(advice.into());
        };
        let whose = match known.game.origin {
            Origin::Played => "your best win",
            Origin::Imported(_) => "the best recording",
            Origin::BuiltIn | Origin::Solver => "the level's solution",
        };
        let takes = describe(known.solution.score);
        Some(match (best < known.solution.score, self.is_proven) {
            (true, _) => format!("Shortcut found: {whose} takes {takes}."),
            (false, true) => format!("No shortcut: {whose}, {takes}, cannot be beaten."),
            (false, false) => format!("No shortcut found: nothing has beaten {whose}, {takes}."),
        })
    }

    fn untouched_objects(&self) -> Option<String> {
        let names = Vec::from_iter(self.untouched.as_ref()?.iter().map(ToString::to_string));
        Some(match names.join(", ").as_str() {
            "" => "The best route touches every object.".into(),
            names => format!("The best route never moves, changes or shoots through: {names}."),
        })
    }

    fn whose_score(&self) -> Option<String> {
        let text = "When you close this, it joins the level's games as the solver's. Play it by hand to make it yours.";
        (!self.savings.is_empty()).then(|| text.into())
    }

    fn about_ride(&self) -> Option<String> {
        let pos = self.start().tank().pos;
        (self.position.is_ahead_of_screen)
            .then(|| format!("This holds once all has come to rest, with the tank at {pos}."))
    }

    fn advice(&self) -> Option<String> {
        let text = match self.score() {
            Some(_) if self.question == Question::FromHere => {
                "A nudge leaves your game as it is. The route never counts as your score."
            }
            None if self.is_proven && !self.position.keys.is_empty() => {
                "Undo, and ask again, to find the step that lost it."
            }
            _ => return None,
        };
        Some(text.into())
    }
}
