//! A menu bar that works by mouse, touch and keyboard.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent, PointerEvent};

use crate::keyboard::{Shortcut, code, press_access_key};
use crate::label::plain;
use crate::view::{
    El, Watch, div, el, find, find_all, focus, focus_home, set_attribute, span, target_within,
};

/// The tick in front of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// The item is a plain action.
    None,
    /// The item is an option, on or off.
    Check(bool),
    /// The item is one of several choices, chosen or not.
    Radio(bool),
}

/// An item that does something.
pub struct Action {
    /// With `&` before its access key.
    pub label: String,
    /// The first is shown; the others are in its tooltip.
    pub shortcuts: &'static [Shortcut],
    /// Whether it can be chosen now.
    pub enabled: bool,
    /// Its tick.
    pub mark: Mark,
    /// What it does.
    pub run: Box<dyn Fn()>,
}

/// Makes a menu's items. It is called as the menu opens, so that they are up to date.
pub type Items = Box<dyn Fn() -> Vec<Item>>;

/// An entry of the bar or of a menu.
pub enum Item {
    /// Does something.
    Action(Action),
    /// Opens a menu.
    Menu(String, Items),
    /// A line between groups.
    Separator,
}

const ITEM: &str = "[role^=menuitem]";
const OWN_ITEMS: &str = ":scope > * > [role^=menuitem]";
const OPEN: &str = "[aria-expanded=true]";

/// The bar. F10 goes to it, and Alt with an underlined letter opens a menu.
pub fn menu_bar(name: &str, items: Vec<Item>) -> El {
    let bar = div("menu-bar").role("menubar", name);
    let bar = bar.children(items.into_iter().map(entry));
    let element = bar.element();
    find(&element, ITEM).inspect(|first| first.set_tab_index(0));
    let [keys, anywhere, outside, hover] = [(); 4].map(|()| element.clone());
    bar.on("keydown", move |event| {
        navigate(&keys, event.unchecked_ref())
    })
    .on("pointermove", move |event| {
        follow_mouse(&hover, event.unchecked_ref())
    })
    // A press between the items would take the focus out of the open menu.
    .on("mousedown", |event| {
        if is_open() && target_within(event, ITEM).is_none() {
            event.prevent_default();
        }
    })
    .on_window("keydown", move |event| {
        enter_by_key(&anywhere, event.unchecked_ref())
    })
    .on_window("pointerdown", move |event| {
        if target_within(event, ".menu-bar").is_none() {
            close_within(&outside);
        }
    })
}

/// Whether a menu is open, so that a click elsewhere only closes it.
pub fn is_open() -> bool {
    find(&gloo::utils::body(), ".menu-bar [aria-expanded=true]").is_some()
}

fn entry(item: Item) -> El {
    let entry = div("menu-entry").attr("role", "none");
    match item {
        Item::Separator => el("hr", ""),
        Item::Action(action) => entry.child(action_button(action)),
        Item::Menu(label, items) => submenu(entry, label, items),
    }
}

fn item_button(role: &str, label: &str) -> El {
    el("button", "")
        .attr("role", role)
        .attr("tabindex", "-1")
        .labelled(label)
}

fn action_button(
    Action {
        label,
        shortcuts,
        enabled,
        mark,
        run,
    }: Action,
) -> El {
    let (role, checked) = match mark {
        Mark::None => ("menuitem", false),
        Mark::Check(checked) => ("menuitemcheckbox", checked),
        Mark::Radio(checked) => ("menuitemradio", checked),
    };
    let captions: Vec<_> = shortcuts
        .iter()
        .map(|shortcut| shortcut.caption())
        .collect();
    item_button(role, &label)
        .attr_if(mark != Mark::None, "aria-checked", &checked.to_string())
        .attr_if(!enabled, "aria-disabled", "true")
        .attr_if(captions.len() > 1, "title", &captions.join(" or "))
        .children(captions.first().map(|caption| span("shortcut", caption)))
        .on("click", move |event| {
            if enabled {
                target_within(event, ".menu-bar").inspect(leave);
                run();
            }
        })
}

/// A menu's button, and its items while it is open. The button's `aria-expanded` is the state.
fn submenu(entry: El, label: String, items: Items) -> El {
    let watch = Watch::default();
    let takes_focus = Rc::new(Cell::new(false));
    let button = item_button("menuitem", &label)
        .attr("aria-haspopup", "menu")
        .attr("aria-expanded", "false");
    let [clicked, shown, built] = [(); 3].map(|()| button.element());
    let (changed, opened_by_key) = (watch.clone(), takes_focus.clone());
    let button = button
        .on(TOGGLED, move |_| changed.notify())
        .on("click", move |event| {
            // A click with no pointer behind it came from the keyboard.
            let is_key = event.unchecked_ref::<PointerEvent>().detail() == 0;
            opened_by_key.set(is_key);
            toggle(&clicked, is_key);
        });
    let popup = move || {
        let popup = div("menu")
            .role("menu", &plain(&label))
            .children(items().into_iter().map(self::entry));
        match takes_focus.take() {
            true => popup.once_shown(|popup| _ = find(popup, ITEM).inspect(focus)),
            false => popup,
        }
    };
    entry.child(button).bind_child(
        &watch,
        move || is_expanded(&shown).into(),
        move || is_expanded(&built).then(&popup),
    )
}

/// The event by which a menu's button learns that it was opened or closed.
const TOGGLED: &str = "menutoggle";

fn is_expanded(button: &HtmlElement) -> bool {
    button.matches(OPEN).unwrap_or_default()
}

fn set_expanded(button: &HtmlElement, expanded: bool) {
    set_attribute(button, "aria-expanded", Some(&expanded.to_string()));
    let _ = Event::new(TOGGLED).and_then(|event| button.dispatch_event(&event));
}

/// The bar or menu that an item is in.
fn list_of(item: &HtmlElement) -> Option<HtmlElement> {
    Some(item.parent_element()?.parent_element()?.unchecked_into())
}

fn is_bar(list: &HtmlElement) -> bool {
    list.matches(".menu-bar").unwrap_or_default()
}

fn toggle(button: &HtmlElement, is_key: bool) {
    let Some(list) = list_of(button) else { return };
    match is_expanded(button) {
        true if is_key => {
            _ = button
                .parent_element()
                .and_then(|entry| find(&entry, ".menu [role^=menuitem]"))
                .inspect(focus)
        }
        true if is_bar(&list) => leave(&list),
        true => {}
        false => {
            focus(button);
            close_within(&list);
            set_expanded(button, true);
        }
    }
}

fn close_within(list: &HtmlElement) {
    for button in find_all(list, OPEN) {
        set_expanded(&button, false);
    }
}

fn leave(bar: &HtmlElement) {
    close_within(bar);
    focus_home();
}

/// While a menu is open, the item under the mouse has the focus and shows its own menu.
fn follow_mouse(bar: &HtmlElement, event: &PointerEvent) {
    if event.pointer_type() == "mouse"
        && find(bar, OPEN).is_some()
        && let Some(item) = target_within(event, "[role^=menuitem]:not(:focus)")
        && let Some(list) = list_of(&item)
    {
        focus(&item);
        if is_expanded(&item) || (is_bar(&list) && !item.has_attribute("aria-haspopup")) {
            return;
        }
        close_within(&list);
        if item.has_attribute("aria-haspopup") {
            set_expanded(&item, true);
        }
    }
}

fn enter_by_key(bar: &HtmlElement, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    if crate::dialog::is_open() {
        return;
    }
    if pressed == Shortcut::function(10) {
        event.prevent_default();
        find(bar, ITEM).inspect(focus);
    } else if pressed.alt {
        press_access_key(event, bar, OWN_ITEMS);
    }
}

fn navigate(bar: &HtmlElement, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    let Some((item, list)) =
        target_within(event, ITEM).and_then(|item| Some((item.clone(), list_of(&item)?)))
    else {
        return;
    };
    if pressed.code == code::TAB || pressed.ctrl || pressed.alt || pressed.is_function_key() {
        return close_within(bar);
    }
    event.stop_propagation();
    event.prevent_default();
    let has_menu = item.has_attribute("aria-haspopup");
    let opener = list
        .previous_element_sibling()
        .map(JsCast::unchecked_into::<HtmlElement>);
    let is_nested = opener
        .as_ref()
        .and_then(list_of)
        .is_some_and(|outer| !is_bar(&list) && !is_bar(&outer));
    match pressed.code {
        code::ENTER | code::SPACE => item.click(),
        code::ESCAPE | code::LEFT if is_nested => {
            opener
                .inspect(focus)
                .inspect(|opener| set_expanded(opener, false));
        }
        code::ESCAPE => leave(bar),
        code::RIGHT if has_menu && !is_bar(&list) => item.click(),
        code::LEFT => step_along_bar(bar, -1),
        code::RIGHT => step_along_bar(bar, 1),
        code::UP | code::DOWN if is_bar(&list) => _ = has_menu.then(|| item.click()),
        code::UP => _ = neighbour(&list, Some(&item), -1).inspect(focus),
        code::DOWN => _ = neighbour(&list, Some(&item), 1).inspect(focus),
        code::HOME => {
            _ = find_all(&list, OWN_ITEMS)
                .first()
                .inspect(|first| focus(first))
        }
        code::END => {
            _ = find_all(&list, OWN_ITEMS)
                .last()
                .inspect(|last| focus(last))
        }
        _ => {
            let shown = item.next_element_sibling();
            press_access_key(event, shown.as_ref().unwrap_or(&list), OWN_ITEMS);
        }
    }
}

fn neighbour(list: &HtmlElement, item: Option<&HtmlElement>, step: isize) -> Option<HtmlElement> {
    let items = find_all(list, OWN_ITEMS);
    let place = items.iter().position(|other| Some(other) == item)?;
    items
        .get((place + items.len()).wrapping_add_signed(step) % items.len())
        .cloned()
}

fn step_along_bar(bar: &HtmlElement, step: isize) {
    let current = find(bar, ":scope > :focus-within > [role^=menuitem]");
    if let Some(next) = neighbour(bar, current.as_ref(), step) {
        let was_open = find(bar, OPEN).is_some();
        focus(&next);
        close_within(bar);
        if was_open && next.has_attribute("aria-haspopup") {
            next.click();
        }
    }
}
