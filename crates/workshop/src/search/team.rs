//! How many workers search, and with how much memory.

const MEGABYTE: usize = 1 << 20;

/// The size of a team, and the bytes that its members share.
#[derive(Clone, Copy, Debug)]
pub struct Team {
    pub size: usize,
    memory: usize,
}

impl Team {
    /// A browser does not tell how much memory it can spare, so whatever has a touch screen is
    /// taken for a phone.
    pub fn for_device(cores: usize, has_touch_screen: bool) -> Self {
        let (most, megabytes) = match has_touch_screen {
            true => (4, 256),
            false => (8, 768),
        };
        Self {
            size: cores.clamp(1, most),
            memory: megabytes * MEGABYTE,
        }
    }

    /// The first member has half, as it alone works on the proof.
    pub fn memory_of(self, member: usize) -> usize {
        match (member, self.size - 1) {
            (_, 0) => self.memory,
            (0, _) => self.memory / 2,
            (_, others) => self.memory / 2 / others,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phones_team_keeps_to_one_limit_whatever_its_cores() {
        for cores in [0, 1, 2, 3, 8, 64] {
            let team = Team::for_device(cores, true);
            let shares = Vec::from_iter((0..team.size).map(|member| team.memory_of(member)));
            assert!((1..=4).contains(&shares.len()));
            assert!(shares.iter().sum::<usize>() <= 256 * MEGABYTE);
            assert!(shares.iter().all(|&share| share >= 40 * MEGABYTE));
        }
    }
}
