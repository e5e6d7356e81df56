//! The menu bar, from the command table.

use lasertank_shell::menu::{Action, Item, menu_bar};
use lasertank_shell::view::El;

use crate::app::App;
use crate::commands::{
    self,
    table::{self, Node},
};

pub fn bar(app: &'static App) -> El {
    menu_bar("LaserTank", items(app, table::menus(&app.model())))
}

fn items(app: &'static App, nodes: &'static [Node]) -> Vec<Item> {
    let item = |node: &Node| match *node {
        Node::Separator => Item::Separator,
        Node::Menu(label, nodes) => Item::Menu(label.text(), Box::new(move || items(app, nodes))),
        Node::Item(command, label, shortcuts) => Item::Action(Action {
            label: label.text(),
            shortcuts,
            enabled: command.is_enabled(&app.model()),
            mark: command.mark(&app.model()),
            run: Box::new(move || commands::run(app, command)),
        }),
    };
    nodes.iter().map(item).collect()
}
