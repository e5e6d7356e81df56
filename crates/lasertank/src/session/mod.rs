//! Play with a history.
