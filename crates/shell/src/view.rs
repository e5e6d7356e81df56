//! Declaring DOM. This is `dominator` behind one type without generics, which keeps the wasm small.

use std::mem::ManuallyDrop;

use dominator::{Dom, DomBuilder};
use futures_signals::signal::{Mutable, SignalExt};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, HtmlElement, Node};

/// Tells bound elements that the state they show may have changed.
#[derive(Clone, Default)]
pub struct Watch(Mutable<()>);

impl Watch {
    /// Has every binding look again, once the running code has returned.
    pub fn notify(&self) {
        self.0.set(());
    }

    /// Runs `action` soon, and again after each [`notify`](Self::notify), for the life of the page.
    pub fn on_notify(&self, action: impl Fn() + 'static) {
        wasm_bindgen_futures::spawn_local(self.0.signal().for_each(move |()| {
            action();
            std::future::ready(())
        }));
    }
}

/// An element under construction. Text always goes in as text, never as markup.
#[must_use]
pub struct El {
    builder: DomBuilder<HtmlElement>,
    element: HtmlElement,
}

/// An element with that tag and those classes.
pub fn el(tag: &str, class: &str) -> El {
    let element = gloo::utils::document().create_element(tag).ok();
    let element: HtmlElement = element.expect("tags are literals").unchecked_into();
    let builder = DomBuilder::new(element.clone());
    El { builder, element }.attr_if(!class.is_empty(), "class", class)
}

/// A `div` with those classes.
pub fn div(class: &str) -> El {
    el("div", class)
}

/// A `span` with those classes and that text.
pub fn span(class: &str, text: &str) -> El {
    el("span", class).text(text)
}

impl El {
    /// Sets an attribute.
    pub fn attr(self, name: &str, value: &str) -> Self {
        Self {
            builder: self.builder.attr(name, value),
            ..self
        }
    }

    /// Sets an attribute if the condition holds.
    pub fn attr_if(self, condition: bool, name: &str, value: &str) -> Self {
        if condition {
            self.attr(name, value)
        } else {
            self
        }
    }

    /// Gives it a role and an accessible name.
    pub fn role(self, role: &str, name: &str) -> Self {
        self.attr("role", role).attr("aria-label", name)
    }

    /// Appends text.
    pub fn text(self, text: &str) -> Self {
        Self {
            builder: self.builder.text(&in_reading_order(text)),
            ..self
        }
    }

    /// Appends an element.
    pub fn child(self, child: El) -> Self {
        Self {
            builder: self.builder.child(child.into_dom()),
            ..self
        }
    }

    /// Appends elements.
    pub fn children(self, children: impl IntoIterator<Item = El>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Appends a node that outlives this element, such as a canvas.
    pub fn node(self, node: &Node) -> Self {
        Self {
            builder: self.builder.child(Dom::new(node.clone())),
            ..self
        }
    }

    /// Takes the focus once it is on the page.
    pub fn focused(self) -> Self {
        self.once_shown(focus)
    }

    /// Runs once it is on the page and can be measured.
    pub fn once_shown(self, action: impl FnOnce(&HtmlElement) + 'static) -> Self {
        Self {
            builder: self.builder.after_inserted(move |element| action(&element)),
            ..self
        }
    }

    /// Handles an event for as long as it is on the page. The handler may cancel it.
    pub fn on(self, name: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        let listener = listen(&self.element(), name, Box::new(handler));
        self.keep(listener)
    }

    /// Handles an event of the window for as long as this element is on the page.
    pub fn on_window(self, name: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        self.keep(listen(&gloo::utils::window(), name, Box::new(handler)))
    }

    fn keep(self, listener: EventListener) -> Self {
        // Dropping a `Mounted` drops this closure unrun, and the element stays on the page.
        let listener = ManuallyDrop::new(listener);
        Self {
            builder: self
                .builder
                .after_removed(move |_| drop(ManuallyDrop::into_inner(listener))),
            ..self
        }
    }

    /// Handles clicks, and whatever the browser turns into them.
    pub fn on_click(self, handler: impl Fn() + 'static) -> Self {
        self.on("click", move |_| handler())
    }

    /// Keeps its text equal to what `text` gives.
    pub fn bind_text(self, watch: &Watch, text: impl Fn() -> String + 'static) -> Self {
        self.bind(watch, None, Box::new(move || Some(text())))
    }

    /// Keeps an attribute equal to what `value` gives.
    pub fn bind_attr(
        self,
        watch: &Watch,
        name: &'static str,
        value: impl Fn() -> String + 'static,
    ) -> Self {
        self.bind(watch, Some(name), Box::new(move || Some(value())))
    }

    /// Keeps an attribute such as `disabled` present while `is_on` holds.
    pub fn bind_flag(
        self,
        watch: &Watch,
        name: &'static str,
        is_on: impl Fn() -> bool + 'static,
    ) -> Self {
        self.bind(
            watch,
            Some(name),
            Box::new(move || is_on().then(String::new)),
        )
    }

    fn bind(
        self,
        watch: &Watch,
        attribute: Option<&'static str>,
        value: Box<dyn Fn() -> Option<String>>,
    ) -> Self {
        let (element, mut shown) = (self.element(), None);
        let mut update = move || {
            let value = value();
            if value != shown {
                match attribute {
                    Some(name) => set_attribute(&element, name, value.as_deref()),
                    None => {
                        element.set_text_content(value.as_deref().map(in_reading_order).as_deref())
                    }
                }
                shown = value;
            }
        };
        update();
        let updates = watch.0.signal().for_each(move |()| {
            update();
            std::future::ready(())
        });
        Self {
            builder: self.builder.future(updates),
            ..self
        }
    }

    /// Appends a child that is built anew whenever `version` changes.
    pub fn bind_child(
        self,
        watch: &Watch,
        version: impl Fn() -> u64 + 'static,
        build: impl Fn() -> Option<El> + 'static,
    ) -> Self {
        self.bind_boxed_child(watch, Box::new(version), Box::new(build))
    }

    fn bind_boxed_child(
        self,
        watch: &Watch,
        version: Box<dyn Fn() -> u64>,
        build: Box<dyn Fn() -> Option<El>>,
    ) -> Self {
        let versions = watch.0.signal().map(move |()| version()).dedupe();
        Self {
            builder: self
                .builder
                .child_signal(versions.map(move |_| build().map(El::into_dom))),
            ..self
        }
    }

    /// Does something whenever `version` changes, and once at first.
    pub fn on_change(
        self,
        watch: &Watch,
        version: impl Fn() -> u64 + 'static,
        action: impl Fn() + 'static,
    ) -> Self {
        self.bind_child(watch, version, move || {
            action();
            None
        })
    }

    /// The element itself.
    pub fn element(&self) -> HtmlElement {
        self.element.clone()
    }

    /// Puts it on the page, where it stays until [`Mounted::remove`].
    pub fn mount(self, parent: &Node) -> Mounted {
        Mounted(dominator::append_dom(parent, self.into_dom()))
    }

    fn into_dom(self) -> Dom {
        self.builder.into_dom()
    }
}

/// An element on the page.
pub struct Mounted(dominator::DomHandle);

impl Mounted {
    /// Takes it off the page, with its handlers and bindings.
    pub fn remove(self) {
        discard::Discard::discard(self.0);
    }
}

fn listen(target: &EventTarget, name: &'static str, handler: Box<dyn Fn(&Event)>) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, handler)
}

/// Handles an event for the life of the page. The handler may cancel it.
pub fn always_on(target: &EventTarget, name: &'static str, handler: impl Fn(&Event) + 'static) {
    listen(target, name, Box::new(handler)).forget();
}

/// Handles an event anywhere on the page, for its whole life, before any other handler does.
pub(crate) fn before_all(name: &'static str, handler: impl Fn(&Event) + 'static) {
    let options = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    let handler: Box<dyn Fn(&Event)> = Box::new(handler);
    EventListener::new_with_options(&gloo::utils::window(), name, options, handler).forget();
}

/// Without the marks by which a name could turn the rest of its sentence round.
fn in_reading_order(text: &str) -> String {
    let turns = |mark: &char| matches!(mark, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|mark| !turns(mark)).collect()
}

/// Sets an attribute, or removes it for `None`.
pub fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    // These fail only for a malformed name, and names are literals.
    let _ = match value {
        Some(value) => element.set_attribute(name, value),
        None => element.remove_attribute(name),
    };
}

/// Sets one CSS property or variable of an element.
pub fn set_style(element: &HtmlElement, name: &str, value: &str) {
    // This fails only on a computed style.
    let _ = element.style().set_property(name, value);
}

/// A number as CSS takes it. The browser prints it, which spares the wasm Rust's float printer.
pub(crate) fn css_number(number: f64) -> String {
    js_sys::JSON::stringify(&number.into())
        .map(String::from)
        .unwrap_or_default()
}

/// The first descendant that matches a selector.
pub fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    Some(root.query_selector(selector).ok()??.unchecked_into())
}

/// All descendants that match a selector.
pub fn find_all(root: &Element, selector: &str) -> Vec<HtmlElement> {
    let Ok(nodes) = root.query_selector_all(selector) else {
        return Vec::new();
    };
    let nodes = (0..nodes.length()).filter_map(|index| nodes.get(index));
    nodes.map(JsCast::unchecked_into).collect()
}

/// The element at which an event happened, or its nearest ancestor, that matches a selector.
pub fn target_within(event: &Event, selector: &str) -> Option<HtmlElement> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    Some(target.closest(selector).ok()??.unchecked_into())
}

/// Gives an element the focus, if it can take it.
pub fn focus(element: &HtmlElement) {
    let _ = element.focus();
}

/// Hands the keyboard back to the element marked `data-home`: the board.
pub fn focus_home() {
    find(&gloo::utils::body(), "[data-home]:not(:focus)").inspect(focus);
}
