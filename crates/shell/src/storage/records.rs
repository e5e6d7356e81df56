//! The month's ZIP of new world records, for the community's score keeper.

/// Shows the player's wins that beat the stored world records, and downloads them as one ZIP.
pub async fn send() {}
