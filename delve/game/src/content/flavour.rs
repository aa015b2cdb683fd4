//! One-liners for kills, descents, deaths and wins.

use delve_framework::Rng;
use serde::{Deserialize, Serialize};

/// What a one-liner is for. Each has its own pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Kill,
    Descent,
    Death,
    Win,
}

/// How many lines have been drawn from each pool. With the run's seed, that decides all the rest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flavour {
    drawn: [u32; 4],
}

impl Flavour {
    /// The next line. A pool is shuffled, dealt out and shuffled again, on a stream that the rules never use.
    pub fn draw(&mut self, occasion: Occasion, seed: u64) -> &'static str {
        let mut pool = occasion.pool().to_vec();
        let drawn = &mut self.drawn[occasion as usize];
        let round = *drawn / pool.len() as u32;
        let place = *drawn as usize % pool.len();
        *drawn = drawn.wrapping_add(1);
        Rng::new(seed, "flavour", u64::from(round) << 8 | occasion as u64).shuffle(&mut pool);
        pool[place]
    }
}

impl Occasion {
    fn pool(self) -> &'static [&'static str] {
        match self {
            Self::Kill => KILLS,
            Self::Descent => DESCENTS,
            Self::Death => DEATHS,
            Self::Win => WINS,
        }
    }
}

const KILLS: &[&str] = &[
    "It had other plans for the afternoon.",
    "The position is now vacant.",
    "It leaves behind a stain and some debts.",
    "That settles who had right of way.",
    "It was two days from a transfer.",
    "Nobody will be writing to its mother.",
    "It takes the news lying down.",
    "The local economy barely notices.",
    "It has been promoted to scenery.",
    "You make a mental note, and lose it.",
    "Its last thought was mostly vowels.",
    "A short career, but a badly paid one.",
    "It withdraws its objection.",
    "The floor accepts another deposit.",
    "You win the argument on a technicality.",
    "It will not be renewing its lease.",
    "Somewhere, a rota needs redrawing.",
    "It died doing what it loved: this.",
    "You consider an apology, briefly.",
    "It looks more relaxed already.",
    "So much for its five-year plan.",
    "The smell, at least, will carry on.",
    "It had a name. Probably a grunt.",
    "Negotiations have concluded.",
    "It is survived by several fleas.",
    "That is one way to make room.",
    "It stops, having made its point poorly.",
    "History will spell it wrong.",
    "You check. It is not pretending.",
    "Its friends always said it rushed things.",
    "The dungeon docks its pay.",
    "It finally has the floor.",
    "A minute's silence seems excessive.",
    "It had been meaning to get out more.",
    "You feel you have both learned something.",
    "Its share of the damp goes to a cousin.",
    "It was warned about people like you.",
    "The mould sends its thanks.",
    "Nothing personal, though it felt personal.",
    "It retires without a speech.",
    "That could have been a letter.",
    "It is now somebody else's trip hazard.",
    "The census will need correcting.",
    "It peaked about a second ago.",
    "You try to think of a quip. Too late.",
    "It gives up the ghost. Nobody wants it.",
    "Its horoscope had mentioned a stranger.",
    "It no longer has a bad knee.",
    "The queue for lunch gets shorter.",
    "It was only covering for a colleague.",
    "You have ruined its attendance record.",
    "It disagrees, but less and less.",
    "The echo lasts longer than it did.",
    "No refunds are offered on either side.",
    "It had just got the place how it liked it.",
    "Its memoirs would have been brief.",
    "You would do the same for anyone.",
    "It assumes a lower profile.",
    "An inquest would only embarrass everyone.",
    "It had trained for weeks, at something else.",
    "The beetles are told dinner is early.",
    "It never did see the sea.",
    "That was its good side, too.",
    "It is excused from further duties.",
    "You are not making friends here.",
    "It owed money. Someone will be livid.",
    "Its strategy had one flaw, and you were it.",
    "It reaches room temperature with dignity.",
    "A replacement has already been ordered.",
    "It should have stayed in the other room.",
    "You award yourself seven out of ten.",
    "It leaves the field, and a bit of a mess.",
    "Bards will skip this part.",
    "It was not, it turns out, the chosen one.",
    "The average mood down here improves.",
    "It stands corrected. Well, lies.",
    "Its pension scheme is quietly delighted.",
    "You mistook each other for easy work.",
    "It has stopped taking questions.",
    "Another triumph for not being it.",
    "The walls saw nothing, and will say so.",
    "It had a surprise planned. Never mind.",
    "Its shift ends slightly early.",
    "You return it to its ingredients.",
    "It came highly recommended, too.",
    "Flowers would be hard to arrange.",
    "It goes the way of all staff.",
    "That is the most it has ever kept still.",
    "It regrets the whole encounter.",
    "You are told it was lovely with children.",
    "The food chain is briefly reordered.",
    "It had the reach. You had the plot.",
    "Its diary is suddenly clear.",
    "It makes one last contribution to the damp.",
    "A complaint is unlikely to be filed.",
    "It misread the room.",
    "You leave it where the cleaners won't look.",
    "Its ambitions were modest, and are over.",
    "It is at peace, which makes one of you.",
    "The meeting is adjourned.",
];

const DESCENTS: &[&str] = &[
    "The stairs were the friendly part.",
    "It is all downhill from here.",
    "The air has been used before.",
    "Someone has scratched 'no' on the last step.",
    "Your ears pop. So does something else.",
    "The rent is lower here, for reasons.",
    "All the footprints point the same way.",
    "You have sunk to a new low, on purpose.",
    "The architect was paid by the corner.",
    "Daylight is now a matter of opinion.",
    "The handrail gave up some time ago.",
    "It smells like the last floor, but more so.",
    "Something stops chewing to listen.",
    "You are now beneath most people's notice.",
    "The welcome mat has been eaten.",
    "Your mother thinks you are a clerk.",
    "The damp here has its own damp.",
    "A sign says 'Mind your head'. It has several.",
    "You count the steps, and dislike the answer.",
    "This floor was not in the brochure.",
    "The dark is of a noticeably better quality.",
    "You were told there would be treasure. Vaguely.",
    "The echo comes back with corrections.",
    "Nobody has dusted since the geology.",
    "It is quiet, in a rehearsed sort of way.",
    "You feel the weight of everything you skipped.",
    "The last visitor left in instalments.",
    "Your torch would like a word.",
    "The ceiling is the floor you were fond of.",
    "Progress, if you hold the map upside down.",
    "The locals have heard so much about you.",
    "Even the moss looks armed.",
];

const DEATHS: &[&str] = &[
    "On the bright side, no more stairs.",
    "Your belongings have already been shared out.",
    "It seemed like a good idea for nearly a second.",
    "You will be remembered as 'the last one'.",
    "The dungeon thanks you for your interest.",
    "You were saving those supplies for an emergency.",
    "At least the hole was already dug.",
    "Your plan worked right up to the edge of it.",
    "You have been accepted into the ecosystem.",
    "In hindsight, farming had its points.",
    "Your boots will go on to great things.",
    "You are now a warning to others, who won't read it.",
    "The next adventurer will call you 'loot'.",
    "You had it exactly where it wanted you.",
    "Your last words are not suitable for the stone.",
    "It was a learning experience, with nobody to keep it.",
    "You finally get a proper rest.",
    "The innkeeper lets your room within the hour.",
    "Statistically, this was always the favourite.",
    "You leave the dungeon slightly fuller than you found it.",
    "Your life flashes past. It is mostly corridors.",
    "A moment's silence is observed, by coincidence.",
    "You had one more turn in you, but not that one.",
    "The bottom of the dungeon sends its regrets.",
    "You are deeper than most people get buried.",
    "Nobody saw, if that helps.",
];

const WINS: &[&str] = &[
    "It is a floor. You had expected more, somehow.",
    "Now there is only the small matter of the stairs.",
    "You have hit rock bottom, and it is a personal best.",
    "There is a plaque. It says 'Bottom'.",
    "Nobody at home is going to believe this, or ask.",
    "The dungeon asks for best of three.",
    "You got to the bottom of it. It was mostly gravel.",
    "You think you may have left the oven on.",
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_line_comes_again_until_its_pool_is_spent() {
        let mut flavour = Flavour::default();
        let mut all = BTreeSet::new();
        for occasion in [Occasion::Kill, Occasion::Descent, Occasion::Death, Occasion::Win].repeat(2) {
            let round: BTreeSet<_> = occasion.pool().iter().map(|_| flavour.draw(occasion, 7)).collect();
            assert_eq!(round.len(), occasion.pool().len());
            all.extend(round);
        }
        assert!(all.len() >= 150 && all.iter().all(|line| line.len() <= 60));
    }
}
