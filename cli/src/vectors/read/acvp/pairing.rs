//! Finds the questions of each set of answers, and the whole sets that repeat a pair.

use super::{Role, Set};
use crate::vectors::{
    case::Case,
    read::{ReadError, Result},
};
use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

/// A set, and the file that it is in.
pub type Placed<'a> = (&'a Path, &'a Set);

pub enum Outcome<'a> {
    Cases(Vec<Case>),
    /// Another algorithm's set, with a skip for each case that no other set counts.
    Foreign(Vec<Case>),
    /// Its cases are counted with those of this other file.
    CountedWith(&'a Path),
}

/// What a set is matched by. `vsId` is not enough, as it is 0 in all of NIST's samples.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    /// The file, its folder, or anywhere.
    within: Option<&'a Path>,
    vs_id: Option<u64>,
    name: [Option<&'a str>; 3],
    /// A hash of the tests' numbers.
    tests: Option<u64>,
}

/// The keys under which to look for a set's partner, the closest match first.
fn keys<'a>((path, set): Placed<'a>) -> impl Iterator<Item = Key<'a>> {
    let mut hasher = DefaultHasher::new();
    set.tests.keys().for_each(|id| id.hash(&mut hasher));
    let tests = hasher.finish();
    [Some(path), path.parent(), None]
        .into_iter()
        .flat_map(move |within| {
            [Some(tests), None].map(|tests| Key {
                within,
                vs_id: set.vs_id,
                name: set.name.each_ref().map(Option::as_deref),
                tests,
            })
        })
}

#[derive(Clone, Copy, PartialEq)]
enum Match {
    One(usize),
    Several,
}

/// The sets of one role.
struct Index<'a> {
    matches: HashMap<Key<'a>, Match>,
    /// For each set, the first that is a copy of it.
    originals: Vec<usize>,
}

impl<'a> Index<'a> {
    fn new(sets: &[Placed<'a>], role: Role) -> Self {
        let (mut matches, mut copies) = (HashMap::new(), HashMap::new());
        let mut originals: Vec<_> = (0..sets.len()).collect();
        for (index, &(path, set)) in sets.iter().enumerate() {
            if set.role != role {
                continue;
            }
            let content = (&set.json, set.vs_id, &set.name, &set.tests);
            originals[index] = *copies.entry(content).or_insert(index);
            let this = Match::One(originals[index]);
            for key in keys((path, set)) {
                // Index it under every subset of its name, as its partner may leave out any part.
                for kept in 0..1 << key.name.len() {
                    let name = std::array::from_fn(|i| key.name[i].filter(|_| kept >> i & 1 == 1));
                    let known = matches.entry(Key { name, ..key }).or_insert(this);
                    if *known != this {
                        *known = Match::Several;
                    }
                }
            }
        }
        Self { matches, originals }
    }

    fn find(&self, set: Placed<'a>) -> Option<Match> {
        keys(set).find_map(|key| self.matches.get(&key).copied())
    }
}

/// What becomes of each of `sets`, in their order. A pair's cases go with its answers.
pub fn pair<'a>(sets: &[Placed<'a>]) -> Vec<Result<Outcome<'a>>> {
    let (questions, wholes) = (
        Index::new(sets, Role::Questions),
        Index::new(sets, Role::Whole),
    );
    // Finds a whole set that already has everything in this half.
    let repeats = |index: usize| match wholes.find(sets[index]) {
        Some(Match::One(whole)) if sets[whole].1.includes(sets[index].1) => Some(whole),
        _ => None,
    };
    let found = |&(path, set): &Placed<'a>| match set.role {
        // Another algorithm's questions are not read, so only their numbers show a wrong match.
        Role::Answers => questions.find((path, set)).filter(|found| match *found {
            Match::One(index) => sets[index].1.json.is_some() || sets[index].1.has_tests_of(set),
            Match::Several => true,
        }),
        _ => None,
    };
    let partners: Vec<_> = sets.iter().map(found).collect();
    let mut answered_in = HashMap::new();
    for (partner, &(path, _)) in partners.iter().zip(sets) {
        if let Some(Match::One(partner)) = partner {
            answered_in.entry(*partner).or_insert(path);
        }
    }

    let outcome = |(index, &(_, set)): (usize, &Placed<'a>)| {
        let incomplete = |lack: &str| Err(ReadError::Incomplete(lack.into()));
        let partner = match partners[index] {
            Some(Match::One(partner)) => Some(sets[partner]),
            _ => None,
        };
        if partner
            .map_or(set, |(_, questions)| questions)
            .json
            .is_none()
        {
            let skips = partner.map_or_else(|| set.cases(), |_| Ok(Vec::new()));
            return skips.map(Outcome::Foreign);
        }
        if set.role == Role::Whole {
            return Ok(Outcome::Cases(Vec::new()));
        }
        if let Some(whole) = repeats(index)
            && partner.is_none_or(|(_, questions)| sets[whole].1.includes(questions))
        {
            return Ok(Outcome::CountedWith(sets[whole].0));
        }
        match (set.role, partner) {
            (_, Some((path, questions))) => {
                let place = format!("with the questions of {}", path.display());
                let cases = questions.cases_with(set);
                cases
                    .map(Outcome::Cases)
                    .map_err(|error| error.within(&place))
            }
            (Role::Questions, _) => match answered_in.get(&questions.originals[index]) {
                Some(path) => Ok(Outcome::CountedWith(path)),
                None => incomplete(
                    "it has questions but no answers; give its expected results or response too",
                ),
            },
            _ if partners[index].is_some() => incomplete(
                "its answers fit several sets of questions; put it in a folder with the right one",
            ),
            _ => incomplete("it has answers but no questions; give its prompt or request too"),
        }
    };
    sets.iter().enumerate().map(outcome).collect()
}
