//! The browser parts of a LaserTank page. Nothing here knows a page's commands or its state.

pub mod boxes;
pub mod canvas;
pub mod chooser;
pub mod commands;
pub mod crash;
pub mod deferred;
pub mod dialog;
pub mod fetch;
pub mod files;
pub mod flows;
pub mod frames;
pub mod host;
pub mod keyboard;
pub mod label;
pub mod list;
pub mod menu;
pub mod pointer;
pub mod progress;
pub mod sound;
pub mod stage;
pub mod storage;
pub mod touch_pad;
pub mod view;
pub mod widgets;
pub mod words;
pub mod worker;
