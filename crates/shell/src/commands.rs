//! A page's table of commands, which feeds its menus, shortcuts, buttons and help.

use crate::keyboard::Shortcut;
use crate::menu::{self, Action, Mark};
use crate::view::{El, Watch, focus_home};
use crate::widgets;
use crate::words::Phrase;

/// What the player can ask a page for.
pub trait PageCommand: Copy + 'static {
    /// The running page.
    type App;

    /// Whether it can be chosen now.
    fn is_enabled(self, app: &'static Self::App) -> bool;

    /// Its tick in the menu.
    fn mark(self, app: &'static Self::App) -> Mark;

    /// Carries it out. It is called only while it is enabled.
    fn carry_out(self, app: &'static Self::App);

    /// Carries it out, unless it is disabled.
    fn run(self, app: &'static Self::App) {
        if self.is_enabled(app) {
            self.carry_out(app);
        }
    }
}

/// A row of the table.
pub enum Node<C: 'static> {
    /// A command with its label. The menu shows the first of its shortcuts.
    Item(C, Phrase, &'static [Shortcut]),
    /// A menu with its label.
    Menu(Phrase, &'static [Node<C>]),
    /// A line between groups.
    Separator,
}

/// Every item of some menus, in order.
pub fn items<C: Copy>(nodes: &'static [Node<C>]) -> Vec<(C, Phrase, &'static [Shortcut])> {
    let mut found = Vec::new();
    for node in nodes {
        match *node {
            Node::Item(command, label, shortcuts) => found.push((command, label, shortcuts)),
            Node::Menu(_, nodes) => found.append(&mut items(nodes)),
            Node::Separator => {}
        }
    }
    found
}

/// The command that has a shortcut.
pub fn bound_to<C: Copy>(nodes: &'static [Node<C>], shortcut: Shortcut) -> Option<C> {
    let mut items = items(nodes).into_iter();
    let (command, ..) = items.find(|(.., shortcuts)| shortcuts.contains(&shortcut))?;
    Some(command)
}

/// The menu bar.
pub fn menu_bar<C: PageCommand>(name: &str, app: &'static C::App, nodes: &'static [Node<C>]) -> El {
    menu::menu_bar(name, menu_items(app, nodes))
}

fn menu_items<C: PageCommand>(app: &'static C::App, nodes: &'static [Node<C>]) -> Vec<menu::Item> {
    let item = |node: &Node<C>| match *node {
        Node::Separator => menu::Item::Separator,
        Node::Menu(label, nodes) => {
            menu::Item::Menu(label.text(), Box::new(move || menu_items(app, nodes)))
        }
        Node::Item(command, label, shortcuts) => menu::Item::Action(Action {
            label: label.text(),
            shortcuts,
            enabled: command.is_enabled(app),
            mark: command.mark(app),
            run: Box::new(move || command.run(app)),
        }),
    };
    nodes.iter().map(item).collect()
}

/// A button that does what a menu item does, and hands the keyboard back to the board.
pub fn button<C: PageCommand>(app: &'static C::App, watch: &Watch, command: C, label: &str) -> El {
    let button =
        widgets::button(label).bind_flag(watch, "disabled", move || !command.is_enabled(app));
    button.on_click(move || {
        focus_home();
        command.run(app);
    })
}
