//! The browser parts of a LaserTank page. Nothing here knows a menu item, a level or a score.

pub mod canvas;
pub mod chooser;
pub mod crash;
pub mod deferred;
pub mod dialog;
pub mod fetch;
pub mod files;
pub mod frames;
pub mod host;
pub mod keyboard;
pub mod label;
pub mod list;
pub mod locks;
pub mod menu;
pub mod pointer;
pub mod sound;
pub mod stage;
pub mod storage;
pub mod tasks;
pub mod touch_pad;
pub mod view;
pub mod widgets;
pub mod worker;
