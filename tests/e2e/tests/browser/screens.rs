//! Any screen, and every player.

use lasertank::rules::{Tile, TunnelId};
use lasertank_e2e::{Button, Page};

use crate::support::*;

fn on_screen(width: u32, height: u32, pixel_ratio: f64) -> Page {
    let page = Page::blank();
    page.set_viewport(width, height, pixel_ratio);
    page.server
        .route("Trial.lvl", lasertank_e2e::Reply::new(trial_bytes()));
    page.open("?levels=Trial.lvl&level=2");
    page.wait_for_level(2);
    page
}

#[track_caller]
fn expect_no_scrolling(page: &Page) {
    assert!(page.eval::<bool>("(({ scrollWidth, scrollHeight }) => scrollWidth <= innerWidth && scrollHeight <= innerHeight)(document.documentElement)"));
}

#[test]
fn fit_window_is_centred_scaled_as_a_whole_and_hit_exactly() {
    let page = on_screen(1366, 768, 1.0);
    let screens = [
        (1366, 768, 1.0, 768.0 / 591.0),
        (2560, 1300, 1.0, 2.0),
        (1440, 900, 2.0, 1.5),
        (1100, 700, 1.25, 700.0 / 591.0),
    ];
    for (moves, (width, height, pixel_ratio, scale)) in (1..).zip(screens) {
        page.set_viewport(width, height, pixel_ratio);
        page.wait_for("the new scale", || {
            (page.find("#objects").bounds().width - 512.0 * scale).abs() < 0.1
        });
        let window = page.find(".main").bounds();
        assert!(
            (window.left + window.right - f64::from(width)).abs() <= 2.0
                && (window.top + window.bottom - f64::from(height)).abs() <= 2.0
        );
        assert_eq!(page.eval::<u32>("objects.width"), 512);
        let tile: f64 = page.eval("parseFloat(getComputedStyle(document.body).backgroundSize)");
        assert!((tile - 32.0 * scale).abs() < 0.1);
        expect_no_scrolling(&page);
        // Just inside the top right corner of the next cell up.
        page.click_at(
            page.find("#objects")
                .point(7.96 / 16.0, (15.06 - f64::from(moves)) / 16.0),
            Button::Left,
        );
        page.wait_for_score(moves, 0);
    }
}

#[test]
fn on_a_phone_the_board_fills_the_screen_and_large_buttons_play() {
    for (width, height) in [(390, 844), (844, 390)] {
        let page = on_screen(width, height, 3.0);
        let frame = page.find(".board-frame").bounds();
        assert_eq!((frame.width, frame.height), (390.0, 390.0));
        expect_no_scrolling(&page);
        for name in ["Up", "Up", "Right", "Down", "Left", "Fire", "Undo", "Left"] {
            let button = page.find(".touch-pad").role("button", name);
            page.wait_for(name, || button.is_enabled());
            let bounds = button.bounds();
            assert!(
                bounds.width >= 44.0 && bounds.height >= 44.0 && bounds.bottom <= f64::from(height),
                "{name}: {bounds:?}"
            );
            button.tap();
            if name == "Fire" {
                page.wait_for_score(2, 1);
            }
        }
        page.touch(&[page.cell("G12")]);
        page.wait_for_score(5, 0);
        assert_eq!(saved_keys(&page), "UURDLLUUU");
        page.touch(&[page.cell("G12"), page.cell("G2")]);
        assert_eq!(
            page.eval::<(f64, f64)>("[visualViewport.scale, scrollY]"),
            (1.0, 0.0)
        );

        page.button("Load Level");
        let list = page.dialog("Pick Level to Load");
        page.wait_for("the list to fit", || {
            list.bounds().right <= f64::from(width)
                && list.role("button", "Cancel").bounds().bottom <= f64::from(height)
        });
    }
}

#[test]
fn full_screen_is_asked_for() {
    let page = trial(1);
    page.run("Element.prototype.requestFullscreen = async function () { window.filled = this.localName }");
    page.menu(&["Extras", "Display", "Full Screen"]);
    page.wait_for_script("window.filled === 'html'");
}

#[test]
fn the_level_and_the_outcome_are_announced() {
    let page = trial(1);
    let expect = |text: &str| {
        page.wait_for_eq(
            || page.eval::<String>("document.querySelector('body > [role=status]').textContent"),
            text,
        )
    };
    expect("Level 1 - Kids: Two Steps");
    page.press("LL");
    expect("The tank is lost: drowned.");
    page.answer(DEAD, "ReStart");
    page.press("UU");
    expect("Level 1 won.");
}

#[test]
fn the_keyboards_focus_is_visible() {
    let page = trial(1);
    for _ in 0..3 {
        page.key("Tab");
        assert_ne!(
            page.eval::<String>("getComputedStyle(document.activeElement).outlineStyle"),
            "none"
        );
    }
}

#[test]
fn a_wish_for_reduced_motion_turns_animation_off_until_the_player_says_otherwise() {
    let page = Page::blank();
    page.preload("const match = matchMedia; window.matchMedia = (query) => match(query.includes('reduced-motion') ? 'all' : query)");
    page.open("?level=1");
    assert!(!page.menu_item(&["Options", "Animation"]).is_checked());
    page.menu(&["Options", "Animation"]);
    assert!(page.menu_item(&["Options", "Animation"]).is_checked());
}

#[test]
fn tunnels_can_show_their_numbers() {
    let (page, tunnel) = (Page::at(""), |number: usize| {
        Tile::Tunnel(TunnelId::ALL[number])
    });
    page.open_files(&[(
        "Tunnels.lvl",
        &level("Two", None, &[("B2", tunnel(1)), ("C9", tunnel(7))]).to_bytes(),
    )]);
    page.wait_for_level(1);
    assert!(!page.find(".tunnel-number").is_shown());
    page.menu(&["Extras", "Display", "Number the Tunnels"]);
    page.wait_for_eq(|| page.find(".tunnel-number").texts(), ["1", "7"]);
    let (number, cell) = (page.find(".tunnel-number").bounds(), page.cell("B2"));
    assert!(
        (number.left..number.right).contains(&cell.x)
            && (number.top..number.bottom).contains(&cell.y)
    );
}
