//! The site in a browser, with a module for each subject. They are one program, so that they
//! share browsers.

mod aim;
mod backup;
mod download;
mod editions;
mod editor;
mod editor_saving;
mod files;
mod graphics;
mod harness;
mod interface;
mod language;
mod levels;
mod limits;
mod links;
mod media;
mod mixes;
mod names;
mod offline;
mod original;
mod phones;
mod play;
mod random;
mod recordings;
mod scores;
mod screens;
mod storage;
mod storage_failures;
mod support;
mod truth;
mod unfinished;
mod version_1;
mod workshop;
mod workshop_check;
mod workshop_editor;
mod workshop_storage;
