//! The browser parts of a LaserTank page.
