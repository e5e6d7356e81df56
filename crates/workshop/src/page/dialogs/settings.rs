//! Level Settings.

use std::sync::Arc;

use lasertank::formats::Difficulty;
use lasertank::rules::Size;
use lasertank_shell::boxes::confirm;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, Watch, div, el};
use lasertank_shell::widgets::{Field, button, buttons, captioned};
use wasm_bindgen_futures::spawn_local;

use crate::level::Level;
use crate::page::app::App;
use crate::page::controls::select;

const NAME_LENGTH: usize = 60;
const TEXT_LENGTH: usize = 2000;

#[derive(Clone)]
struct Numbers([Field; 5]);

impl Numbers {
    const NAMES: [&str; 5] = [
        "Columns",
        "Rows",
        "Seed",
        "Turns until bricks regrow",
        "Turns that a shield lasts",
    ];

    fn of(level: &Level) -> (Vec<El>, Self) {
        let values = [
            level.size().columns.into(),
            level.size().rows.into(),
            level.seed,
            level.regrow_turns.into(),
            level.shield_turns.into(),
        ];
        let mut rows = Vec::new();
        let fields = std::array::from_fn(|place| {
            let (input, field) = Field::digits(Self::NAMES[place], &values[place].to_string(), 10);
            rows.push(captioned(Self::NAMES[place], input));
            field
        });
        (rows, Self(fields))
    }

    fn read(&self) -> Result<(Size, u32, u16, u16), &'static str> {
        let [columns, rows, seed, regrow, shield] = self.0.each_ref().map(Field::value);
        let side = |typed: String| {
            typed
                .parse()
                .ok()
                .filter(|side| Level::SIDES.contains(side))
                .ok_or("A side is from 4 to 100 cells.")
        };
        let turns = |typed: String| typed.parse().map_err(|_| "Turns are from 0 to 65535.");
        let seed = seed
            .parse()
            .map_err(|_| "The seed is from 0 to 4294967295.")?;
        Ok((
            Size {
                columns: side(columns)?,
                rows: side(rows)?,
            },
            seed,
            turns(regrow)?,
            turns(shield)?,
        ))
    }
}

fn difficulty_name(difficulty: Option<Difficulty>) -> &'static str {
    difficulty.map_or("Unrated", Difficulty::name)
}

fn text_box(input: El, purpose: &str) -> El {
    input.attr("rows", "2").attr("placeholder", purpose)
}

/// It asks before a smaller board loses anything, and meanwhile the dialog keeps what was typed.
fn ok_button(app: &'static App, dialog: &Dialog, numbers: &Numbers) -> El {
    let (dialog, numbers) = (dialog.clone(), numbers.clone());
    button("&Ok").attr("data-default", "").on_click(move || {
        let size = numbers.read().ok().map(|(size, ..)| size);
        let Some(warning) = size.and_then(|size| app.model().level().resize_warning(size)) else {
            return dialog.close(Answer::Yes);
        };
        let dialog = dialog.clone();
        spawn_local(async move {
            if confirm("Shrink Board", &warning, "&Shrink").await {
                dialog.close(Answer::Yes);
            }
        });
    })
}

/// Changes the level as one step, if the author agrees.
pub async fn edit(app: &'static App) {
    let (level, dialog, watch) = (
        app.model().level().clone(),
        Dialog::default(),
        Watch::default(),
    );
    let (name_input, name) = Field::text("Name", &level.name, NAME_LENGTH);
    let (author_input, author) = Field::text("Author", &level.author, NAME_LENGTH);
    let (rule_input, rule) = Field::lines("Rule", &level.rule, TEXT_LENGTH);
    let (hint_input, hint) = Field::lines("Hint", &level.hint, TEXT_LENGTH);
    let difficulties = [None].into_iter().chain(Difficulty::ALL.map(Some));
    let (difficulty_input, difficulty) = select(
        "Difficulty",
        difficulties.map(difficulty_name),
        difficulty_name(level.difficulty),
    );
    let (forget_input, forgets) =
        Field::check_box(&format!("Remove its replays ({})", level.replays.len()));
    let (number_rows, numbers) = Numbers::of(&level);
    let (explained, judged) = (numbers.clone(), numbers.clone());
    let ok = ok_button(app, &dialog, &numbers)
        .bind_flag(&watch, "disabled", move || judged.read().is_err());
    let body = div("form settings")
        .children([
            captioned("Name", name_input.attr("autofocus", "")),
            captioned("Author", author_input),
            captioned("Rule", text_box(rule_input, "Always shown to the player")),
            captioned(
                "Hint",
                text_box(hint_input, "Shown when the player asks for it"),
            ),
            captioned("Difficulty", difficulty_input),
        ])
        .children(number_rows)
        .children((!level.replays.is_empty()).then_some(forget_input))
        .child(
            el("p", "complaint")
                .attr("role", "alert")
                .bind_text(&watch, move || {
                    explained.read().err().unwrap_or_default().into()
                }),
        )
        .child(buttons([dialog.button("&Cancel", Answer::Cancel), ok]))
        .on("input", move |_| watch.notify());
    if let (Answer::Yes, Ok((size, seed, regrow_turns, shield_turns))) =
        (dialog.show("Level Settings", body).await, numbers.read())
    {
        let replays = if forgets.is_checked() {
            Arc::default()
        } else {
            level.replays.clone()
        };
        let mut changed = Level {
            name: name.value(),
            author: author.value(),
            rule: rule.value(),
            hint: hint.value(),
            difficulty: Difficulty::ALL
                .into_iter()
                .find(|known| known.name() == difficulty.value()),
            seed,
            regrow_turns,
            shield_turns,
            replays,
            ..level
        };
        changed.resize(size);
        app.edit(|editor| editor.edit(|level| *level = changed));
        app.move_camera(|camera| camera.follows = true);
    }
}
