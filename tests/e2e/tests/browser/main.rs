//! The site in a browser, with a module for each subject. They are one program, so that they
//! share browsers.

mod harness;
