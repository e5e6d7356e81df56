//! The month's ZIP of new world records, for the community's score keeper.

use std::rc::Rc;

use lasertank_store::Result;
use lasertank_store::recordings::{NewRecord, NewRecords, SentZip, Signature};
use lasertank_store::scores::Best;
use lasertank_store::settings::Settings;
use wasm_bindgen::JsValue;

use super::recordings::replay_for_a_slice;
use super::{store, zip};
use crate::boxes;
use crate::chooser::Chooser;
use crate::dialog::Answer;
use crate::frames::yield_to_browser;
use crate::progress::Progress;
use crate::prompt::{Complaint, ask_text, encoding_complaint};
use crate::view::div;
use crate::widgets::{Field, captioned, paragraph};

const TITLE: &str = "Send New Records";
const EARLIER: &str = "&Earlier ZIPs...";
const MOST_LEFT_OUT_LISTED: usize = 10;
const LONGEST_INITIALS: usize = 4;
/// What a recording holds after the initials and their dash.
const LONGEST_NAME: usize = 25;

/// Shows the player's wins that beat the stored world records, and downloads them as one ZIP.
pub async fn send() {
    boxes::or_report(TITLE, offer().await).await;
}

async fn offer() -> Result<()> {
    while let Some(new) = find().await? {
        tell_of_left_out(&new).await;
        let has_earlier = !store().sent_zips().await?.is_empty();
        let wants_earlier = match new.checked() {
            [] => tell_of_none(&new, has_earlier).await,
            _ => preview(&new, has_earlier).await?,
        };
        if !wants_earlier || !browse_earlier().await? {
            break;
        }
    }
    Ok(())
}

/// `None` if the player cancels the replays.
async fn find() -> Result<Option<NewRecords>> {
    let progress = Progress::show("Replaying");
    progress.report("Your wins", 0, None);
    let mut new = store().new_records().await?;
    let total = new.left();
    while new.left() > 0 && !progress.is_cancelled() {
        replay_for_a_slice(&mut || {
            new.replay_one();
            new.left() > 0
        });
        progress.report("Your wins", total - new.left(), Some(total));
        yield_to_browser().await;
    }
    Ok((!progress.is_cancelled()).then_some(new))
}

async fn tell_of_left_out(NewRecords { left_out, .. }: &NewRecords) {
    if !left_out.is_empty() {
        let listed = left_out.iter().take(MOST_LEFT_OUT_LISTED);
        let lines = String::from_iter(listed.map(|(name, reason)| format!("\n{name}: {reason}")));
        boxes::message(TITLE, &format!("Left out: {}.{lines}", left_out.len())).await;
    }
}

/// Says whether the player wants to see the earlier ZIPs.
async fn tell_of_none(new: &NewRecords, has_earlier: bool) -> bool {
    let text = match new.knows_records {
        true => {
            "There is nothing new to send. A win goes in if you have played it here, \
                 it beats the stored world record, and you have sent none as good."
        }
        false => {
            "There are no world records to beat yet. Get a collection in the Level Browser, \
                  or open its .lvl and .ghs files."
        }
    };
    let choices = [("&Close", Answer::Cancel), (EARLIER, Answer::Yes)];
    boxes::ask(TITLE, text, &choices[..1 + usize::from(has_earlier)]).await == Answer::Yes
}

/// Shows what will go in, and downloads it. Says whether the player wants the earlier ZIPs instead.
async fn preview(new: &NewRecords, has_earlier: bool) -> Result<bool> {
    loop {
        let settings = store().settings().await?;
        let Some(signature) = Signature::new(&settings.initials, &settings.player) else {
            match ask_signature(&settings).await? {
                true => continue,
                false => return Ok(false),
            }
        };
        let now = zip::local_time();
        let planned = new.to_zip(&signature, now.year, now.month);
        let chooser = Chooser {
            title: TITLE,
            note: &summary(new, &planned, &signature),
            rows: new.checked().iter().map(row).collect(),
            highlight: 0,
        };
        let others = &["&Name...", EARLIER][..1 + usize::from(has_earlier)];
        match chooser.ask("&Download", others).await.0 {
            Answer::Yes => return hand_over(planned).await.map(|()| false),
            Answer::Other(0) => _ = ask_signature(&settings).await?,
            answer => return Ok(answer != Answer::Cancel),
        }
    }
}

fn summary(new: &NewRecords, zip: &SentZip, signature: &Signature) -> String {
    let (name, count) = (&zip.name, recordings(zip));
    let mut text = format!(
        "{name}: {count}, replayed and signed {}.",
        signature.player_field()
    );
    let mut files = new.checked().iter().map(|it| &it.collection.file);
    if let Some(edited) = files.find(|file| file.is_edited) {
        let label = edited.label();
        text += &format!(" You have edited {label}, so check its level numbers.");
    }
    text
}

fn recordings(zip: &SentZip) -> String {
    match zip.files.len() {
        1 => "1 recording".into(),
        count => format!("{count} recordings"),
    }
}

fn row(new: &NewRecord) -> Vec<String> {
    let Best { moves, shots, .. } = new.best;
    let beaten = match &new.record {
        Some(old) => format!("Record: {}/{} {}", old.moves, old.shots, old.initials),
        None => "First solution".into(),
    };
    vec![
        new.file_name.clone(),
        format!("Yours: {moves}/{shots}"),
        new.level_name(),
        beaten,
    ]
}

/// Stores the initials and the name, and says whether the player has given them.
async fn ask_signature(known: &Settings) -> Result<bool> {
    let (first, initials) = Field::text("Initials", &known.initials, LONGEST_INITIALS);
    let (second, name) = Field::text("Name", &known.player, LONGEST_NAME);
    let has_initials = !known.initials.trim().is_empty();
    let content = div("column")
        .child(paragraph(
            "The score keeper needs your initials and your name.",
        ))
        .child(captioned(
            "Initials",
            first.attr_if(!has_initials, "autofocus", ""),
        ))
        .child(captioned("Name", second.attr("autofocus", "")));
    let typed = initials.clone();
    let complaint: Complaint = Rc::new(move |name| {
        let is_blank = Signature::new(&typed.value(), name).is_none();
        encoding_complaint(&(typed.value() + name)).or(is_blank.then(|| "Fill in both.".into()))
    });
    let Some(name) = ask_text("Your Name", content, name, complaint).await else {
        return Ok(false);
    };
    let sign = |settings: &mut Settings| {
        settings.initials = initials.value().trim().into();
        settings.player = name.trim().into();
    };
    store().change_settings(&sign).await.map(|_| true)
}

async fn download(sent: &SentZip) -> bool {
    let files = sent
        .files
        .iter()
        .map(|it| (it.name.clone(), it.bytes.clone()));
    zip::download(&sent.name, files.collect()).await
}

async fn hand_over(zip: SentZip) -> Result<()> {
    if download(&zip).await {
        let text = format!(
            "Now mail {} to the score keeper. Its wins stay out of your next ZIP. \
             If it gets lost, come back here for Earlier ZIPs.",
            zip.name
        );
        store().mark_sent(zip).await?;
        boxes::message(TITLE, &text).await;
    }
    Ok(())
}

/// Says whether the player has taken one back, so that there may be more to send.
async fn browse_earlier() -> Result<bool> {
    let earlier = store().sent_zips().await?;
    let row = |zip: &SentZip| {
        let date = js_sys::Date::new(&(zip.date as f64).into());
        let day = date.to_locale_date_string("default", &JsValue::UNDEFINED);
        vec![zip.name.clone(), format!("{}, {day}", recordings(zip))]
    };
    let chooser = Chooser {
        title: "Earlier ZIPs",
        note: "If you have not mailed one, Not Sent puts its wins into your next ZIP.",
        rows: earlier.iter().map(|(_, zip)| row(zip)).collect(),
        highlight: 0,
    };
    let (answer, index) = chooser.ask("&Download Again", &["&Not Sent"]).await;
    match (answer, index.and_then(|index| earlier.get(index))) {
        (Answer::Yes, Some((_, zip))) => _ = download(zip).await,
        (Answer::Other(_), Some((id, _))) => return store().mark_unsent(id).await.map(|()| true),
        _ => {}
    }
    Ok(false)
}
