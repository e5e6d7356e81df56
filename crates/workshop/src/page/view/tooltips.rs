//! Tooltips for whatever has `data-tip`.

use lasertank_shell::view::{always_on, div, set_style, target_within};
use web_sys::{Event, HtmlElement};

const GAP: f64 = 6.0;

/// Shows them from now on.
pub fn mount() {
    let tooltip = div("tooltip").attr("role", "tooltip").element();
    for (name, selector) in [
        ("pointerover", "[data-tip]"),
        ("focusin", "[data-tip]:focus-visible"),
        ("pointerup", ":not(*)"),
    ] {
        let tooltip = tooltip.clone();
        always_on(&gloo::utils::window(), name, move |event| {
            tooltip.remove();
            show(&tooltip, event, selector);
        });
    }
}

fn show(tooltip: &HtmlElement, event: &Event, selector: &str) -> Option<()> {
    let subject = target_within(event, selector)?;
    // Only what is inside a modal dialog can be drawn over it.
    let host = target_within(event, "dialog, .workshop")?;
    tooltip.set_text_content(subject.get_attribute("data-tip").as_deref());
    host.append_child(tooltip).ok()?;
    let [anchor, own, room] = [&subject, tooltip, &host].map(|it| it.get_bounding_client_rect());
    let left = (anchor.left() + (anchor.width() - own.width()) / 2.0)
        .min(room.right() - own.width())
        .max(room.left());
    let top = Some(anchor.top() - own.height() - GAP)
        .filter(|&above| above >= room.top())
        .unwrap_or(anchor.bottom() + GAP);
    let scale = room.width() / f64::from(host.offset_width());
    for (side, offset) in [("left", left - room.left()), ("top", top - room.top())] {
        set_style(tooltip, side, &format!("{}px", offset / scale));
    }
    Some(())
}
