//! Tooltips for whatever has `data-tip`. They are a popover, so nothing covers or clips them.

use lasertank_shell::view::{always_on, div, set_style, target_within};
use web_sys::{Event, HtmlElement};

const GAP: f64 = 6.0;

/// Shows them from now on.
pub fn mount() {
    let tooltip = div("tooltip")
        .attr("role", "tooltip")
        .attr("popover", "manual");
    let element = tooltip.element();
    tooltip.mount(&gloo::utils::body());
    for (name, selector) in [
        ("pointerover", "[data-tip]"),
        ("focusin", "[data-tip]:focus-visible"),
        ("pointerup", ":not(*)"),
    ] {
        let tooltip = element.clone();
        always_on(&gloo::utils::window(), name, move |event| {
            show(&tooltip, event, selector)
        });
    }
}

fn show(tooltip: &HtmlElement, event: &Event, selector: &str) {
    // Showing it anew also lifts it above any dialog opened since.
    let _ = tooltip.hide_popover();
    let Some(subject) = target_within(event, selector) else {
        return;
    };
    tooltip.set_text_content(subject.get_attribute("data-tip").as_deref());
    let _ = tooltip.show_popover();
    let (anchor, own, page) = (
        subject.get_bounding_client_rect(),
        tooltip.get_bounding_client_rect(),
        gloo::utils::document_element(),
    );
    let left = (anchor.left() + (anchor.width() - own.width()) / 2.0)
        .min(f64::from(page.client_width()) - own.width())
        .max(0.0);
    let above = anchor.top() - own.height() - GAP;
    set_style(tooltip, "left", &format!("{left}px"));
    set_style(
        tooltip,
        "top",
        &format!(
            "{}px",
            if above < 0.0 {
                anchor.bottom() + GAP
            } else {
                above
            }
        ),
    );
}
