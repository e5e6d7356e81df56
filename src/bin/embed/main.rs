//! The embed: the shell's board player with the classic rules, for a frame in someone else's page.

mod choice;
mod files;

use lasertank::rules::{Classic, Game};
use lasertank_shell::link::Link;
use lasertank_shell::player::{self, Player};
use lasertank_shell::view::always_on;
use web_sys::UrlSearchParams;

use files::Files;

/// It is 3 kB less to download than the standard one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    let window = gloo::utils::window();
    // Another level in the fragment alone loads no new page.
    always_on(&window, "hashchange", |_| {
        let _ = gloo::utils::window().location().reload();
    });
    wasm_bindgen_futures::spawn_local(async {
        let link = Link::of_page();
        let full_game = player::Link {
            name: "Open in LaserTank".into(),
            address: ["./", &link.query, "#", link.fragment.as_str()].concat(),
        };
        match player_for(&link).await {
            Ok(player) => player.link(full_game).show_with_site_sounds(),
            Err(reason) => player::show_failure(&reason, &full_game),
        }
    });
}

async fn player_for(link: &Link) -> Result<Player<Classic>, String> {
    if link.in_workshop().is_some() {
        return Err("This level needs the LaserTank Workshop.".into());
    }
    let files = Files::of(link).await?;
    let (recording, complaint) = match files.recording {
        Ok(recording) => (recording, String::new()),
        Err(cause) => (None, cause + " The level has come, but not its game."),
    };
    let level = choice::level(&files.levels, link.level.as_deref(), recording.as_ref())?;
    gloo::utils::document().set_title(&format!("{} - LaserTank", level.name));
    let player = Player::new(Game::new(&level.layout()))
        .help(&complaint)
        .recording(recording.map(|it| it.keys).unwrap_or_default())
        .autoplay(is_switched_on("autoplay"))
        .looping(is_switched_on("loop"));
    Ok(match files.graphics {
        Some(set) => player.graphics(set),
        None => player,
    })
}

/// A switch may stand in the query, or be added to the end of a link that holds its level.
fn is_switched_on(name: &str) -> bool {
    let location = gloo::utils::window().location();
    [location.search(), location.hash()].iter().any(|part| {
        let parameters = part.as_deref().ok().and_then(|part| part.get(1..));
        let parameters = parameters.and_then(|it| UrlSearchParams::new_with_str(it).ok());
        (parameters.and_then(|it| it.get(name))).is_some_and(|value| choice::means_yes(&value))
    })
}
