//! Having stored recordings join their boards' games, and offering their wins as the player's own.

use lasertank_store::files::FileId;
use lasertank_store::import::Report;
use lasertank_store::recordings::{Joining, Player, WinsByPlayer};
use lasertank_store::{Backend, Result};

use super::{or_notice, store};
use crate::chooser::Chooser;
use crate::dialog::Answer;
use crate::frames::yield_to_browser;
use crate::progress::Progress;
use crate::{boxes, words};

const NOT_JOINED: &str = "Your recordings could not be added to their levels";
/// How long replays run before the browser gets a turn.
const SLICE_MS: u64 = 50;
/// How many such slices a visit spends unasked. The rest waits for the next visit.
const MOST_BACKGROUND_SLICES: usize = 100;

/// Calls `step` for one slice of time, or until it says that there is no more to do.
pub(super) fn replay_for_a_slice(step: &mut dyn FnMut() -> bool) {
    let now = || store().backend().now();
    let start = now();
    while step() && now().abs_diff(start) < SLICE_MS {}
}

/// Replays for one slice, and says whether there is more to do.
fn replay_some(joining: &mut Joining) -> bool {
    replay_for_a_slice(&mut || {
        joining.step();
        joining.left() > 0
    });
    joining.left() > 0
}

/// Has the recordings join that an earlier release has stored, or whose import was cut off. As a
/// rule there are none, and this is one small read. It shows no dialog.
pub async fn catch_up() {
    let work = async {
        if let Some(mut joining) = store().begin_joining(&Report::default(), None).await? {
            for _ in 0..MOST_BACKGROUND_SLICES {
                if !replay_some(&mut joining) {
                    break;
                }
                yield_to_browser().await;
            }
            store().finish_joining(joining).await?;
        }
        Ok(())
    };
    or_notice(NOT_JOINED, work.await);
}

/// Has the recordings join that an import has brought, or brought levels for. Returns their wins.
pub(super) async fn join(report: &Report, open: Option<FileId>) -> WinsByPlayer {
    let work = async {
        let Some(mut joining) = store().begin_joining(report, open).await? else {
            return Ok(WinsByPlayer::default());
        };
        let (total, mut progress) = (joining.left(), None);
        while replay_some(&mut joining) {
            let progress = progress.get_or_insert_with(|| Progress::show("Replaying"));
            progress.report("Your recordings", total - joining.left(), Some(total));
            yield_to_browser().await;
            if progress.is_cancelled() {
                break;
            }
        }
        store().finish_joining(joining).await
    };
    or_notice(NOT_JOINED, work.await).unwrap_or_default()
}

/// Asks whether the player is one of those whose wins would improve their scores, if there are any.
pub(super) async fn offer_wins(wins: WinsByPlayer) {
    boxes::or_report("No scores were added", ask_and_count(wins).await).await;
}

async fn ask_and_count(wins: WinsByPlayer) -> Result<()> {
    let players = store().players_to_offer(wins).await?;
    if players.is_empty() {
        return Ok(());
    }
    let nobody = vec!["None of them".to_owned()];
    let chooser = Chooser {
        title: "Are These Your Wins?",
        note: "These players' recordings would improve your scores. \
               If one of them is you, choose the name to count those wins as your own.",
        rows: [nobody]
            .into_iter()
            .chain(players.iter().map(row))
            .collect(),
        highlight: 0,
    };
    match chooser.ask(&words::OK.text(), &[]).await {
        (Answer::Yes, Some(row @ 1..)) => store().count_as_own(&players[row - 1]).await,
        _ => Ok(()),
    }
}

fn row(player: &Player) -> Vec<String> {
    let name = match player.name.trim() {
        "" => "(no name)",
        name => name,
    };
    let counts = format!(
        "Wins: {}, new bests: {}",
        player.win_count(),
        player.better_count
    );
    vec![name.to_owned(), counts]
}
