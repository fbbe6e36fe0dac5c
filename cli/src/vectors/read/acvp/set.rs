//! One ACVP vector set: which half it is, and how it fits with another.

use super::Origin;
use super::mode::{Mode, cases, map_tests};
use crate::{
    terminal::excerpt,
    vectors::{
        case::{Case, Task},
        read::{ReadError, Result, fields::Fields, json::Object},
    },
};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Whole,
    Questions,
    Answers,
}

/// `tgId`, which early revisions lack, and `tcId`.
type TestId = (Option<u64>, Option<u64>);

pub struct Set {
    pub role: Role,
    pub vs_id: Option<u64>,
    /// The algorithm, mode and revision. Answers may leave out any of them.
    pub name: [Option<String>; 3],
    /// The index of each test's group, and its index in that group.
    pub tests: BTreeMap<TestId, (usize, usize)>,
    /// `None` for another algorithm's set, which is only counted.
    pub json: Option<Value>,
    count: usize,
}

impl Set {
    /// Wycheproof's files have `testGroups` too, but none of the other marks.
    pub fn recognises(json: &Value) -> bool {
        json.get("testGroups").is_some_and(|groups| {
            let marks = [&json["vsId"], &json["revision"], &groups[0]["tgId"]];
            marks.iter().any(|mark| !mark.is_null())
        })
    }

    pub fn is_foreign(json: &Value) -> bool {
        json["algorithm"].as_str().is_some_and(|name| {
            let mut letters = name.to_ascii_uppercase();
            letters.retain(|letter| letter.is_ascii_alphabetic());
            !(letters.is_empty() || letters.contains("ECDSA") || letters.contains("KASECC"))
        })
    }

    pub fn new(json: Value) -> Result<Self> {
        let (mut tests, mut count) = (BTreeMap::new(), 0);
        let mut repeated = None;
        for (g, group) in items(&json["testGroups"]).iter().enumerate() {
            for (t, test) in items(&group["tests"]).iter().enumerate() {
                let id = (group["tgId"].as_u64(), test["tcId"].as_u64());
                if tests.insert(id, (g, t)).is_some() {
                    repeated = Some(id);
                }
                count += 1;
            }
        }
        let is_foreign = Self::is_foreign(&json);
        let role = if !is_foreign {
            role(&Object::root(&json))?
        } else if json["testGroups"][0].get("testType").is_some() {
            Role::Questions
        } else {
            Role::Answers
        };
        if let Some(id) = repeated.filter(|_| !is_foreign && role != Role::Whole) {
            return Err(ReadError::Damaged(format!("{} comes twice", label(id))));
        }
        let text = |name| json[name].as_str().filter(|text| !text.is_empty());
        Ok(Self {
            role,
            vs_id: json["vsId"].as_u64(),
            name: ["algorithm", "mode", "revision"].map(|name| text(name).map(String::from)),
            tests,
            json: (!is_foreign).then_some(json),
            count,
        })
    }

    /// The cases of a whole set, or a skip for each of another algorithm's.
    pub fn cases(&self) -> Result<Vec<Case>> {
        if let Some(json) = &self.json {
            return cases(&Object::root(json), Origin::WholeSet);
        }
        let algorithm = excerpt(self.name[0].as_deref().unwrap_or_default());
        let skip = |index| Case {
            label: format!("case {index}"),
            task: Task::unimplemented(&format!("ACVP algorithm {algorithm}")),
        };
        Ok((1..=self.count).map(skip).collect())
    }

    /// The cases that these questions make with `answers`.
    pub fn cases_with(&self, answers: &Self) -> Result<Vec<Case>> {
        let (Some(questions), Some(stated)) = (&self.json, &answers.json) else {
            return Ok(Vec::new());
        };
        for (half, other, lack) in [(answers, self, "question"), (self, answers, "answer")] {
            if let Some(&id) = half.tests.keys().find(|id| !other.tests.contains_key(id)) {
                return Err(ReadError::Incomplete(format!(
                    "{} has no {lack}",
                    label(id)
                )));
            }
        }
        let mut joined = questions.clone();
        for (name, value, (g, t), id) in answers.values(stated, self) {
            let group = &mut joined["testGroups"][g];
            let target = match t {
                Some(t) => &mut group["tests"][t][name],
                None => &mut group[name],
            };
            if !target.is_null() && !same(target, value) {
                let fault = format!(
                    "{}: {} differs from the question's",
                    label(id),
                    excerpt(name)
                );
                return Err(ReadError::Damaged(fault));
            }
            *target = value.clone();
        }
        cases(&Object::root(&joined), Origin::Pair)
    }

    pub fn has_tests_of(&self, other: &Self) -> bool {
        self.tests.keys().eq(other.tests.keys())
    }

    /// Whether `half` has the same tests, and says nothing of them that this does not.
    pub fn includes(&self, half: &Self) -> bool {
        let (Some(whole), Some(stated)) = (&self.json, &half.json) else {
            return false;
        };
        self.has_tests_of(half)
            && half.values(stated, self).all(|(name, value, (g, t), _)| {
                let group = &whole["testGroups"][g];
                same(&t.map_or(group, |t| &group["tests"][t])[name], value)
            })
    }

    /// The members of this set's groups and tests, each with its place in `other`, which has to
    /// have the same tests.
    fn values<'a>(
        &'a self,
        json: &'a Value,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a str, &'a Value, (usize, Option<usize>), TestId)> {
        self.tests.iter().flat_map(move |(&id, &(g, t))| {
            let (group, (other_g, other_t)) = (&json["testGroups"][g], other.tests[&id]);
            let of_group = (t == 0).then_some((group, (other_g, None)));
            let of_test = (&group["tests"][t], (other_g, Some(other_t)));
            of_group
                .into_iter()
                .chain([of_test])
                .flat_map(move |(object, place)| {
                    let members = object.as_object().into_iter().flatten();
                    members
                        .filter(|(name, value)| *name != "tests" && !value.is_null())
                        .map(move |(name, value)| (name.as_str(), value, place, id))
                })
        })
    }
}

fn role(set: &Object) -> Result<Role> {
    let names_curve = map_tests(set, |test| {
        if !test.has_own("tcId") {
            return Err(test.damage("tcId", "is missing"));
        }
        test.integer("tcId")?;
        Ok(test.has("curve") || test.has("domainParameterGenerationMode"))
    })?;
    if !names_curve.contains(&true) {
        return Ok(Role::Answers);
    }
    let mode = Mode::of(set)?;
    let answered = map_tests(set, |test| Ok(mode.is_answered(test)))?;
    Ok(if answered.contains(&true) {
        Role::Whole
    } else {
        Role::Questions
    })
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Hex may be in either case.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::String(a), Value::String(b)) => a.eq_ignore_ascii_case(b),
        _ => a == b,
    }
}

fn label((group, test): TestId) -> String {
    let group = group.map(|id| format!("tgId {id}, ")).unwrap_or_default();
    format!("{group}tcId {}", test.unwrap_or_default())
}
