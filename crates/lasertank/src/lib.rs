//! LaserTank.

pub mod draw;
pub mod formats;
pub mod rules;
pub mod session;
