//! The embed, by itself and in a frame of another site.

use lasertank::draw::{CellSize, Frame};
use lasertank::formats::Recording;
use lasertank::formats::link::Fragment;
use lasertank::rules::Game;
use lasertank_e2e::{Button, Page, Point, Reply, Server};

use crate::support::*;

const FRAME_MIDDLE: Point = Point { x: 170.0, y: 100.0 };

/// Counts what the embed must do without.
const COUNT_USES: &str = "window.uses = { audio: 0, storage: 0, frames: 0 };
    const count = (owner, name, kind) => {
        const method = owner[name];
        owner[name] = function (...args) { uses[kind]++; return method.apply(this, args) };
    };
    count(IDBFactory.prototype, 'open', 'storage');
    count(Storage.prototype, 'setItem', 'storage');
    count(ServiceWorkerContainer.prototype, 'register', 'storage');
    count(window, 'requestAnimationFrame', 'frames');
    window.AudioContext = class extends AudioContext { constructor() { super(); uses.audio++ } };";

/// The fragment for a trial level and a game on it.
fn holding(number: u16, letters: &str) -> Fragment {
    let fragment = Fragment::of_level(&trial_levels()[usize::from(number - 1)]);
    let recording = Recording::read(&trial_recording(number, letters)).unwrap();
    match letters {
        "" => fragment,
        _ => fragment.with_recording(&recording).unwrap(),
    }
}

fn embed(page: &Page, link: &str) {
    page.goto(&format!("embed/{link}"));
    page.wait_for_page(".player");
}

/// A long page of another origin, with a focused field and the embed in its top left corner.
fn blog_with(link: &str) -> (Page, Server) {
    let (page, site) = (Page::blank(), Server::start());
    let source = site.url(&format!("embed/{link}")).replace('&', "&amp;");
    let blog = format!(
        "<!doctype html><body style='margin: 0; height: 9000px'>
         <iframe src='{source}' width=340 height=376 style='border: 0'></iframe>
         <input aria-label=Comment><script>document.querySelector('input').focus()</script>"
    );
    page.server.route("blog.html", Reply::new(blog));
    page.preload(COUNT_USES);
    page.goto("blog.html");
    page.in_frame(|| page.wait_for_page(".player"));
    (page, site)
}

#[test]
fn a_framed_board_fills_the_frame_and_takes_keys_only_once_clicked() {
    let (page, site) = blog_with(&holding(2, "").to_string());
    page.in_frame(|| {
        page.role("button", "Play this level").wait_until_shown();
        let board = page.find("#objects").bounds();
        assert_eq!([board.left, board.top, board.width], [0.0, 0.0, 340.0]);
    });
    page.type_text("ur ");
    assert_eq!(page.role("textbox", "Comment").value(), "ur ");
    page.in_frame(|| assert_eq!(page.eval::<u32>("uses.audio"), 0));
    assert!(!site.requests().iter().any(|path| path.contains("sounds")));

    page.click_at(FRAME_MIDDLE, Button::Left);
    page.in_frame(|| page.role("button", "Play this level").wait_until_gone());
    page.press("DD UUUUUUU");
    page.in_frame(|| {
        page.wait_for_text("[role=status]", "You won");
        page.wait_for_score(6, 0);
        assert_eq!(page.eval::<[u32; 2]>("[uses.audio, uses.storage]"), [1, 0]);
    });
    assert_eq!(page.eval::<f64>("scrollY"), 0.0);

    page.run("scrollTo(0, 5000)");
    page.in_frame(|| page.role("button", "Play this level").wait_until_shown());
    page.run("scrollTo(0, 0)");
    page.key("R");
    page.click_at(FRAME_MIDDLE, Button::Left);
    page.in_frame(|| page.role("button", "Play this level").wait_until_gone());
    page.in_frame(|| assert_eq!(page.text("#moves"), "6"));
    page.role("textbox", "Comment").click();
    page.in_frame(|| page.role("button", "Play this level").wait_until_shown());
}

#[test]
fn a_looping_recording_plays_by_itself_in_silence_and_sleeps_out_of_view() {
    let (page, _site) = blog_with(&format!("?autoplay&loop{}", holding(2, "UUUUUU")));
    page.in_frame(|| {
        page.run(
            "window.loops = 0;
             const status = document.querySelector('[role=status]');
             new MutationObserver(() => window.loops += status.textContent === 'Won').observe(status, { childList: true });
             new IntersectionObserver((seen) => window.isHidden = !seen.at(-1).isIntersecting).observe(document.body.lastChild);",
        );
        page.wait_for_script("window.loops >= 2");
        assert_eq!(page.eval::<[u32; 2]>("[uses.audio, uses.storage]"), [0, 0]);
    });
    assert!(page.role("textbox", "Comment").has_focus());

    page.run("scrollTo(0, 5000)");
    let frames_so_far = || page.in_frame(|| page.eval::<u32>("uses.frames"));
    page.in_frame(|| page.wait_for_script("window.isHidden"));
    let before = frames_so_far();
    page.wait_frames(60);
    // One may have been waiting on a timer.
    assert!(frames_so_far() <= before + 1);
    page.run("scrollTo(0, 0)");
    page.in_frame(|| page.run("window.loops = 0"));
    page.in_frame(|| page.wait_for_script("window.loops >= 1"));
}

#[test]
fn a_recording_can_be_wound_taken_over_and_played_on() {
    let page = Page::blank();
    let fragment = holding(2, "UUUFUUU");
    embed(&page, &fragment.to_string());
    let scrubber = page.find("[type=range]");
    scrubber.click();
    page.wait_for_text("#moves", "3");
    page.press("RR");
    page.wait_for_text("#moves", "4");
    page.button("Undo");
    page.wait_for_text("#moves", "3");
    page.button("Play");
    page.wait_for_text("[role=status]", "Won");
    page.wait_for_score(6, 1);
    assert_eq!(scrubber.value(), "7");
    page.key("R");
    page.wait_for_score(0, 0);
    page.click_cell("H10", Button::Left);
    page.wait_for_text("[role=status]", "You won");
    let link = page.role("link", "Open in LaserTank");
    let address = page.server.url(&fragment.to_string());
    assert_eq!(link.eval::<String>("element.href"), address);
}

#[test]
fn the_classic_parameters_bring_levels_from_a_zip_graphics_and_a_recording() {
    let (page, set) = (Page::blank(), tinted_set("Blue", 0x55));
    let zip = zip_of(&[("readme.txt", b"Hello"), ("pack/TRIAL.LVL", &trial_bytes())]);
    page.server.route("pack.zip", Reply::new(zip));
    page.server.route("Blue.ltg", Reply::new(set.to_bytes()));
    (page.server).route("game.lpb", Reply::new(trial_recording(5, "U")));
    embed(&page, "?levels=pack.zip&level=2&graphics=Blue.ltg");
    let start = Game::new(&trial_levels()[1].layout());
    let frames = std::iter::successors(Some(Frame::default()), |frame| Some(frame.next()));
    let hash = |frame| hash_of(&start, &set, CellSize::Medium, frame);
    let pictures = Vec::from_iter(frames.take(3).map(hash));
    page.wait_for("the level", || pictures.contains(&page.board_hash()));
    embed(&page, "?levels=pack.zip&recording=game.lpb&autoplay");
    page.wait_for_text("[role=status]", "Won");
    assert_eq!(
        page.eval::<String>("document.title"),
        "Last Step - LaserTank"
    );
}

#[test]
fn a_link_that_cannot_be_shown_says_why_as_text() {
    let (page, whole) = (Page::blank(), holding(1, "").to_string());
    for (link, reason) in [
        (&whole[..whole.len() / 2], "The link is cut off."),
        ("?levels=none.lvl", "none.lvl: The server has no file"),
        ("?level=<b>", "There is no level <b>."),
        ("?#wsl=AwA", "This level needs the LaserTank Workshop."),
    ] {
        embed(&page, link);
        page.find("[role=alert]").wait_for_text(reason);
    }
    page.goto("#wsl=AwA");
    page.wait_for_page(".workshop");

    let with_game = holding(1, "UU").to_string();
    embed(&page, &with_game[..with_game.len() - 10]);
    page.find(".help").wait_for_text("The link is cut off.");
    page.press("UU");
    page.wait_for_text("[role=status]", "You won");
}
