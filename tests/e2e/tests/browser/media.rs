//! High-contrast themes and paper.

use lasertank_e2e::Page;
use serde_json::json;

use crate::support::*;

/// A computed style of the first match of `css`, or of one of its pseudo-elements.
fn style(page: &Page, css: &str, pseudo: &str, property: &str) -> String {
    let expression = format!("getComputedStyle(element, '{pseudo}').{property}");
    page.find(css).eval(&expression)
}

#[test]
fn forced_colours_leave_ticks_highlights_and_outlines_visible() {
    // No other driver can switch them on.
    if !std::env::var("LASERTANK_BROWSER").is_ok_and(|name| name == "chromium") {
        return;
    }
    let page = trial(1);
    let features = json!({ "features": [{ "name": "forced-colors", "value": "active" }] });
    page.devtools("Emulation.setEmulatedMedia", features);
    let stands_out = |css: &str, pseudo: &str| {
        let [paper, colour] = [("dialog, .menu, .panel, .main", ""), (css, pseudo)]
            .map(|(css, pseudo)| style(&page, css, pseudo, "backgroundColor"));
        let is_clear = colour.starts_with("rgba") && colour.ends_with(", 0)");
        assert!(colour != paper && !is_clear, "{css}: {colour}");
    };
    let is_outlined =
        |css: &str| assert_eq!(style(&page, css, "", "outlineStyle"), "solid", "{css}");

    page.menu_item(&["Options", "Sound"]).hover();
    stands_out(".menu [aria-checked=true]", "::before");
    stands_out(".menu [aria-haspopup]", "::after");
    stands_out(".menu-bar [aria-expanded=true]", "");
    is_outlined(".menu");
    page.keys(&["Escape", "Escape", "L"]);
    stands_out("[aria-selected=true]", "");
    stands_out(".close-box", "::before");
    page.button("Filter");
    stands_out(".choice :checked", "::before");
    for css in ["dialog", ".choice input", "dialog .button"] {
        is_outlined(css);
    }

    page.open("workshop/");
    page.menu(&["Build", "New Level"]);
    page.find(".toolbox").wait_until_shown();
    for css in [".toolbox", ".toolbox .button"] {
        is_outlined(css);
    }
    let [chosen, other] = ["true", "false"].map(|state| {
        let tool = format!(".toolbox .button[aria-pressed={state}]");
        style(&page, &tool, "", "backgroundColor")
    });
    assert_ne!(chosen, other);
}

/// Does to the page what the browser's Print does, short of the paper.
fn print(page: &Page) {
    page.run(
        "dispatchEvent(new Event('beforeprint'));
         for (const rule of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]))
             if (rule.media?.mediaText === 'print') rule.media.mediaText = 'all';",
    );
}

#[test]
fn the_browsers_print_gives_the_opening_screen_or_else_the_board() {
    let page = Page::at("");
    print(&page);
    page.find(".opening .legend").wait_until_shown();
    page.key("F2");
    page.wait_for_level(1);
    print(&page);
    page.find("#print canvas").wait_until_shown();
    assert!(!page.find(".main").is_shown());
}
