/// A direction that every world knows. An exit may have any other word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Direction {
    /// In full: "northeast".
    pub name: &'static str,
    /// As it is abbreviated: "ne".
    pub short: &'static str,
    /// East, north and up.
    pub step: [i32; 3],
}

/// Clockwise from north, then up and down.
pub const COMPASS: [Direction; 10] = {
    const fn way(name: &'static str, short: &'static str, step: [i32; 3]) -> Direction {
        Direction { name, short, step }
    }
    [
        way("north", "n", [0, 1, 0]),
        way("northeast", "ne", [1, 1, 0]),
        way("east", "e", [1, 0, 0]),
        way("southeast", "se", [1, -1, 0]),
        way("south", "s", [0, -1, 0]),
        way("southwest", "sw", [-1, -1, 0]),
        way("west", "w", [-1, 0, 0]),
        way("northwest", "nw", [-1, 1, 0]),
        way("up", "u", [0, 0, 1]),
        way("down", "d", [0, 0, -1]),
    ]
};

impl Direction {
    /// Reads "northeast", "north-east" or "ne".
    pub fn parse(word: &str) -> Option<Self> {
        let spelled = |name: &str| word.chars().filter(|&c| c != '-').eq(name.chars());
        COMPASS
            .iter()
            .find(|direction| word == direction.short || spelled(direction.name))
            .copied()
    }

    /// Whether a word is a direction in every world: one of these, or "in" or "out".
    pub fn is_common(word: &str) -> bool {
        matches!(word, "in" | "out") || Self::parse(word).is_some()
    }

    pub fn is_level(self) -> bool {
        self.step[2] == 0
    }
}

/// The direction that comes closest to a way of so many cells east, north and up.
pub fn heading([east, north, up]: [i32; 3]) -> Direction {
    if east == 0 && north == 0 {
        return COMPASS[if up > 0 { 8 } else { 9 }];
    }
    let eighths = f64::from(east).atan2(f64::from(north)) / std::f64::consts::FRAC_PI_4;
    COMPASS[(eighths.round() as i32).rem_euclid(8) as usize]
}
