//! Tooltips for whatever has `data-tip`.

use lasertank_shell::view::{always_on, div, set_style, target_within};
use web_sys::{DomRect, Element, Event, HtmlElement};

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
    let [anchor, own, room] = [&subject, tooltip, &host].map(|it| bounds_of(it));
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

/// An element's box in the window. A browser that lacks `currentCSSZoom`, as WebKit does, measures
/// it without its `zoom`.
fn bounds_of(element: &Element) -> DomRect {
    let bounds = element.get_bounding_client_rect();
    if !js_sys::Reflect::has(element, &"currentCSSZoom".into()).unwrap_or_default() {
        let nested = std::iter::successors(Some(element.clone()), |inner| inner.parent_element());
        let zoom: f64 = nested.filter_map(|element| own_zoom(&element)).product();
        bounds.set_x(bounds.x() * zoom);
        bounds.set_y(bounds.y() * zoom);
        bounds.set_width(bounds.width() * zoom);
        bounds.set_height(bounds.height() * zoom);
    }
    bounds
}

fn own_zoom(element: &Element) -> Option<f64> {
    let style = gloo::utils::window().get_computed_style(element).ok()??;
    style.get_property_value("zoom").ok()?.parse().ok()
}
