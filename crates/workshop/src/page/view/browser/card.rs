//! One level of the grid.

use lasertank::formats::Difficulty;
use lasertank::rules::Score;
use lasertank_shell::canvas::picture;
use lasertank_shell::view::{El, div, el, span};
use lasertank_store::workshop::Folder;

use crate::level::Level;
use crate::page::app::App;
use crate::page::flows::browsing::{self, Choice};
use crate::page::flows::deleting;
use crate::page::model::browser::card::{Standing, State};
use crate::page::model::browser::group::{Contents, Group, OwnLevel};
use crate::page::view::wording::{short_date, short_score};
use crate::pixels::Image;

pub fn view(app: &'static App, position: usize, draw: impl FnOnce(&Level) -> Image) -> Option<El> {
    let model = app.model();
    let (group, index) = model.browser.at(position)?;
    let (level, card, choice) = (
        group.level(index)?,
        &group.cards[index],
        Choice::new(group, index),
    );
    let name = Some(level.name.trim())
        .filter(|name| !name.is_empty())
        .unwrap_or("Untitled");
    let (image, taken) = (draw(&level), choice.clone());
    let picture = el("button", "card-picture")
        .attr("aria-label", name)
        .child(picture(image.pixels.as_flattened(), image.width))
        .on_click(move || app.run(browsing::take(app, taken.clone())));
    let (board, toggled) = (card.board.clone(), card.board.clone());
    let star = el("button", "star")
        .attr("aria-label", "Favourite")
        .bind_attr(&app.watch, "aria-pressed", move || {
            app.model().browser.is_favourite(&board).to_string()
        })
        .on_click(move || browsing::toggle_favourite(app, toggled.clone()));
    let rating = level.difficulty.map_or("Unrated", Difficulty::name);
    let source = div("card-source").children([
        span("card-place", &place(group, index)),
        span("rating", rating).attr("data-difficulty", rating),
    ]);
    let caption = div("caption").children([
        el("b", "card-name").attr("title", name).text(name),
        source,
        span("card-detail", &detail(group.own(index), &level)),
        scores(card.standing),
    ]);
    Some(
        div("card")
            .attr("role", "listitem")
            .attr("aria-posinset", &(position + 1).to_string())
            .children([picture, caption])
            .children(badge(card.standing.state))
            .child(
                div("card-actions")
                    .children(actions(app, choice, name))
                    .child(star),
            ),
    )
}

fn place(group: &Group, index: usize) -> String {
    match &group.contents {
        Contents::Collection(_) => format!("{} {}", group.name, index + 1),
        Contents::Puzzles => format!("Puzzle {}", index + 1),
        Contents::Own(own) if own[index].document.folder == Folder::Drafts => {
            "Unsaved draft".into()
        }
        Contents::Own(own) if own[index].is_unstored => "Yours, not stored".into(),
        Contents::Own(_) => "Yours".into(),
    }
}

/// The author, or what tells the player's own versions of a level apart.
fn detail(own: Option<&OwnLevel>, level: &Level) -> String {
    let size = level.size();
    match own {
        Some(own) => format!(
            "{} × {}, {}",
            size.columns,
            size.rows,
            short_date(own.document.date())
        ),
        None => level.author.clone(),
    }
}

fn scores(Standing { best, record, .. }: Standing) -> El {
    let score = |(name, score): (_, Option<Score>)| {
        Some(span("", name).child(el("b", "").text(&short_score(score?))))
    };
    let named = [("Best", best), ("Record", record)];
    div("card-scores").children(named.into_iter().filter_map(score))
}

fn badge(state: State) -> Option<El> {
    let (class, text) = match state {
        State::New => return None,
        State::Begun => ("badge begun", "Begun"),
        State::Solved => ("badge solved", "Solved"),
        State::RecordTied => ("badge record", "Record tied"),
        State::RecordBeaten => ("badge record", "Record beaten"),
    };
    Some(span(class, text))
}

fn actions(app: &'static App, choice: Choice, name: &str) -> Vec<El> {
    let button = |label| el("button", "button").text(label);
    let [played, studied] = [choice.clone(), choice.clone()];
    let play = button("Play").on_click(move || app.run(browsing::play(app, played.clone())));
    let second = match choice {
        Choice::Classic(..) => {
            button("Study").on_click(move || app.run(browsing::study(app, studied.clone())))
        }
        Choice::Puzzle(_) => return vec![play],
        Choice::Own(document) => {
            let name = name.to_owned();
            button("Delete")
                .on_click(move || app.run(deleting::own_level(app, document.clone(), name.clone())))
        }
    };
    vec![play, second]
}
