//! Finding things on the page by role and name, or by selector.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Button, Page, Point};

#[derive(Clone, Serialize)]
struct Step {
    css: String,
    name: Option<String>,
}

/// An element's box in CSS pixels, from the viewport's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[allow(missing_docs, reason = "each is as in a DOMRect")]
pub struct Bounds {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub width: f64,
    pub height: f64,
}

/// A way to a visible element. It is followed anew at each use, so it survives redrawing.
///
/// Methods wait for a match and take the first, preferring the topmost dialog's.
#[derive(Clone)]
#[must_use = "a locator does nothing until it is used"]
pub struct Locator<'a> {
    page: &'a Page,
    steps: Vec<Step>,
}

impl Page {
    fn root(&self) -> Locator<'_> {
        Locator {
            page: self,
            steps: Vec::new(),
        }
    }

    /// What matches a CSS selector.
    pub fn find(&self, css: &str) -> Locator<'_> {
        self.root().find(css)
    }

    /// What has that ARIA role and accessible name. `menuitem` covers the checkable kinds too.
    pub fn role(&self, role: &str, name: &str) -> Locator<'_> {
        self.root().role(role, name)
    }

    /// The open dialog with that title.
    pub fn dialog(&self, title: &str) -> Locator<'_> {
        self.role("dialog", title)
    }

    /// Clicks the button with that name.
    #[track_caller]
    pub fn button(&self, name: &str) {
        self.root().button(name);
    }

    /// The text of what matches a CSS selector.
    #[track_caller]
    pub fn text(&self, css: &str) -> String {
        self.find(css).text()
    }

    /// Waits until what matches a CSS selector has exactly that text.
    #[track_caller]
    pub fn wait_for_text(&self, css: &str, expected: &str) {
        self.wait_for_eq(|| self.text(css), expected);
    }

    /// Clicks through the menus, as in `["Game", "Load Level..."]`.
    #[track_caller]
    pub fn menu(&self, path: &[&str]) {
        self.menu_item(path).click();
    }

    /// Opens the menus on the way to an item, and leaves the item itself alone.
    #[track_caller]
    pub fn menu_item(&self, path: &[&str]) -> Locator<'_> {
        let (last, menus) = path.split_last().expect("a path has an item");
        let mut list = self.find("[role=menubar]");
        for menu in menus {
            let opener = list.role("menuitem", menu);
            // While one menu is open, merely pointing at another opens that one.
            opener.hover();
            if opener.attribute("aria-expanded").as_deref() != Some("true") {
                opener.click();
            }
            list = self.role("menu", menu);
        }
        list.role("menuitem", last)
    }
}

impl Locator<'_> {
    fn then(&self, css: String, name: Option<&str>) -> Self {
        let mut longer = self.clone();
        longer.steps.push(Step {
            css,
            name: name.map(String::from),
        });
        longer
    }

    /// What matches a CSS selector within it.
    pub fn find(&self, css: &str) -> Self {
        self.then(css.into(), None)
    }

    /// What has that ARIA role and accessible name within it.
    pub fn role(&self, role: &str, name: &str) -> Self {
        let implicit = match role {
            "button" => ", button:not([role])",
            "checkbox" => ", [type=checkbox]",
            "combobox" => ", select",
            "dialog" => ", dialog[open]",
            "group" => ", fieldset",
            "link" => ", a[href]",
            "menuitem" => ", [role=menuitemcheckbox], [role=menuitemradio]",
            "radio" => ", [type=radio]",
            "textbox" => ", textarea, input:not([type]), [type=text]",
            _ => "",
        };
        self.then(format!("[role={role}]{implicit}"), Some(name))
    }

    /// Clicks the button with that name within it.
    #[track_caller]
    pub fn button(&self, name: &str) {
        self.role("button", name).click();
    }

    fn all(&self) -> String {
        format!("harness.findAll({})", json!(self.steps))
    }

    fn describe(&self) -> String {
        let step = |Step { css, name }: &Step| match name {
            Some(name) => format!("{} {name:?}", css.split(',').next().unwrap_or(css)),
            None => css.clone(),
        };
        self.steps.iter().map(step).collect::<Vec<_>>().join(" / ")
    }

    fn try_eval<T: DeserializeOwned>(&self, expression: &str) -> Result<T, String> {
        let script = format!(
            "{}.slice(0, 1).map((element) => ({expression}))",
            self.all()
        );
        let found = self.page.eval::<Vec<T>>(&script).pop();
        found.ok_or_else(|| format!("nothing visible is {}", self.describe()))
    }

    /// The value of a JavaScript expression in which it is `element`.
    #[track_caller]
    pub fn eval<T: DeserializeOwned>(&self, expression: &str) -> T {
        self.page.wait(|| self.try_eval(expression))
    }

    /// The text of every match, without waiting.
    pub fn texts(&self) -> Vec<String> {
        self.page
            .eval(&format!("{}.map(harness.textOf)", self.all()))
    }

    /// Whether there is a match, without waiting.
    pub fn is_shown(&self) -> bool {
        !self.texts().is_empty()
    }

    /// Waits for a match.
    #[track_caller]
    pub fn wait_until_shown(&self) {
        self.text();
    }

    /// Waits until there is no match.
    #[track_caller]
    pub fn wait_until_gone(&self) {
        self.page
            .wait_for(&format!("{} to go", self.describe()), || !self.is_shown());
    }

    /// Waits until its text contains `part`.
    #[track_caller]
    pub fn wait_for_text(&self, part: &str) {
        self.page.wait(
            || match self.try_eval::<String>("harness.textOf(element)")? {
                text if text.contains(part) => Ok(()),
                text => Err(format!("{} lacks {part:?}: {text:?}", self.describe())),
            },
        );
    }

    /// Its text as it is rendered, trimmed.
    #[track_caller]
    pub fn text(&self) -> String {
        self.eval("harness.textOf(element)")
    }

    /// What a field holds.
    #[track_caller]
    pub fn value(&self) -> String {
        self.eval("element.value")
    }

    /// One of its attributes.
    #[track_caller]
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.eval(&format!("element.getAttribute({})", json!(name)))
    }

    /// Whether it is neither `disabled` nor `aria-disabled`.
    #[track_caller]
    pub fn is_enabled(&self) -> bool {
        !self.matches(":disabled, [aria-disabled=true]")
    }

    /// Whether it is ticked, chosen or pressed in.
    #[track_caller]
    pub fn is_checked(&self) -> bool {
        self.matches(":checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true]")
    }

    /// Whether it has the keyboard.
    #[track_caller]
    pub fn has_focus(&self) -> bool {
        self.eval("element === document.activeElement")
    }

    #[track_caller]
    fn matches(&self, css: &str) -> bool {
        self.eval(&format!("element.matches({})", json!(css)))
    }

    /// Where it is.
    #[track_caller]
    pub fn bounds(&self) -> Bounds {
        self.eval("harness.boxOf(element).toJSON()")
    }

    /// A point on it, by fractions of its width and height, once nothing covers that point.
    #[track_caller]
    pub fn point(&self, across: f64, down: f64) -> Point {
        // What the page is still reading may move it.
        self.page.wait_until_idle(0);
        self.page.wait(|| {
            let point: Option<_> =
                self.try_eval(&format!("harness.aim(element, {across}, {down})"))?;
            point.ok_or_else(|| format!("{} is covered or inert", self.describe()))
        })
    }

    /// Its middle, once nothing covers that.
    #[track_caller]
    pub fn centre(&self) -> Point {
        self.point(0.5, 0.5)
    }

    /// Moves the mouse onto it.
    #[track_caller]
    pub fn hover(&self) {
        self.page.move_mouse(self.centre());
    }

    /// Clicks it with the mouse.
    #[track_caller]
    pub fn click(&self) {
        self.page.click_at(self.centre(), Button::Left);
    }

    /// Double-clicks it with the mouse.
    #[track_caller]
    pub fn double_click(&self) {
        self.page.double_click_at(self.centre());
    }

    /// Taps it with a finger.
    #[track_caller]
    pub fn tap(&self) {
        self.page.touch(&[self.centre()]);
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn fill(&self, text: &str) {
        self.click();
        self.eval::<()>("element.select()");
        self.page.key("Backspace");
        self.page.type_text(text);
    }
}
