//! ACVP's lists of sets, and its questions and answers in separate files.

use crate::{
    samples::text,
    shapes::{ACVP, foreign_halves, group, halves, sessions, set, take, test},
    tool::{folder_of, run, run_on, run_on_all, tampered},
};
use serde_json::{Value, json};

fn run_on_json(files: &[&Value]) -> crate::tool::Run {
    run_on_all(files.iter().map(|file| file.to_string())).0
}

fn tamper(set: &mut Value, name: &str) {
    let value = &mut test(set)[name];
    *value = match value.as_str() {
        Some(hex) => tampered(hex).into(),
        None => (!value.as_bool().unwrap()).into(),
    };
}

#[test]
fn every_set_in_a_file_is_read() {
    let mut wrong = set("sigVer", 2);
    tamper(&mut wrong, "testPassed");
    let (run, count) = run_on_all(sessions([&set("keyGen", 1), &wrong]));
    run.ends(1, [count, count, 0])
        .prints("part 2 (vsId 2), tcId 41: accepted");
}

#[test]
fn other_algorithms_in_a_list_are_skipped_once() {
    let ([questions, answers], [other, other_answers]) = (halves("sigVer", 1), foreign_halves(2));
    run_on_json(&[&json!([other, set("sigVer", 1)])])
        .ends(0, [1, 0, 1])
        .prints("1 skipped: ACVP algorithm `SHA2-256`");
    run_on_json(&[&json!([other, questions]), &json!([other_answers, answers])]).ends(0, [1, 0, 1]);
    run_on_json(&[&other, &other_answers, &set("sigVer", 1)]).ends(0, [1, 0, 0]);
    // These answers are not to the other algorithm's questions, though they have its `vsId`.
    let [_, mut stray] = halves("sigVer", 2);
    take(&mut stray, &["algorithm", "mode"]);
    run_on_json(&[&other, &stray, &set("keyGen", 1)])
        .ends(2, [1, 0, 0])
        .complains("answers but no questions");
}

#[test]
fn each_mode_is_checked_from_its_halves() {
    for name in ACVP.into_iter().filter(|&name| name != "CDH-Component") {
        let [prompt, expected] = halves(name, 0);
        run_on_json(&[&expected, &prompt])
            .ends(0, [1, 0, 0])
            .prints("sample-1 (passed over: counted with ");
        for half in 0..2 {
            let mut pair = [prompt.clone(), expected.clone()];
            let members = test(&mut pair[half]).as_object().unwrap();
            let names = members.keys().filter(|name| *name != "tcId");
            // Each change has a set of its own, so that the program starts once.
            let changed = (1..).zip(names).flat_map(|(vs_id, member)| {
                let mut pair = halves(name, vs_id);
                tamper(&mut pair[half], member);
                pair.map(|half| half.to_string())
            });
            let (run, count) = run_on_all(changed);
            if (name, half) == ("keyGen", 0) {
                assert_eq!(count, 0, "its question has no value to change");
            } else {
                run.ends(1, [0, count / 2, 0]);
            }
        }
    }
}

#[test]
fn an_agreement_without_a_secret_is_skipped_if_its_keys_are_valid() {
    let [prompt, mut expected] = halves("CDH-Component", 0);
    run_on_json(&[&prompt, &expected])
        .ends(2, [0, 0, 1])
        .prints("1 skipped: Z cannot be computed without");
    let mut invalid = expected.clone();
    tamper(&mut invalid, "publicIutY");
    run_on_json(&[&prompt, &invalid]).ends(1, [0, 1, 0]);

    test(&mut expected)["privateIut"] = "07".into();
    run_on_json(&[&prompt, &expected]).ends(0, [1, 0, 0]);
    tamper(&mut expected, "z");
    run_on_json(&[&prompt, &expected]).ends(1, [0, 1, 0]);
}

#[test]
fn a_request_pairs_with_its_response_in_any_order() {
    let ([a, mut a_answers], [b, mut b_answers]) = (halves("sigVer", 1), halves("keyVer", 2));
    take(&mut a_answers, &["algorithm", "mode"]);
    tamper(&mut b_answers, "testPassed");
    let responses = sessions([&b_answers, &a_answers]);
    for (request, response) in sessions([&a, &b]).into_iter().zip(responses) {
        let folder = folder_of([("in/x", request), ("out/y", response)]);
        run(&[&folder.path().join("out/y"), &folder.path().join("in/x")])
            .ends(1, [1, 1, 0])
            .prints("y: part 1 (vsId 2), tcId 41");
    }
    run_on(format!("{a}{a_answers}")).ends(0, [1, 0, 0]);
}

#[test]
fn half_a_set_is_an_error_even_in_a_folder() {
    for name in ACVP {
        let [prompt, expected] = halves(name, 1);
        let others = set("keyVer", 2);
        run_on_json(&[&json!([{"url": "/1"}, prompt]), &others])
            .ends(2, [1, 0, 0])
            .complains("sample-0: it has questions but no answers");
        run_on_json(&[&expected, &others])
            .ends(2, [1, 0, 0])
            .complains("sample-0: it has answers but no questions");
    }
    let ([a, answers], [b, _]) = (halves("sigVer", 1), halves("sigVer", 2));
    run_on_json(&[&json!([a, b]), &answers])
        .ends(2, [1, 0, 0])
        .complains("part 2 (vsId 2): it has questions but no answers");
}

#[test]
fn halves_have_to_fit_test_for_test() {
    let [prompt, expected] = halves("sigVer", 1);
    let with_extra = |half: &Value, id: u64| {
        let mut half = half.clone();
        let mut extra = test(&mut half).clone();
        extra["tcId"] = id.into();
        group(&mut half)["tests"]
            .as_array_mut()
            .unwrap()
            .push(extra);
        half
    };
    let (mut blank, mut restated) = (expected.clone(), expected.clone());
    take(test(&mut blank), &["testPassed"]);
    test(&mut restated)["message"] = "00".into();
    for (pair, message) in [
        (
            [&with_extra(&prompt, 42), &expected],
            "tgId 1, tcId 42 has no answer",
        ),
        (
            [&prompt, &with_extra(&expected, 42)],
            "tgId 1, tcId 42 has no question",
        ),
        (
            [&prompt, &with_extra(&expected, 41)],
            "tgId 1, tcId 41 comes twice",
        ),
        ([&prompt, &blank], "a question with no answer"),
        (
            [&prompt, &restated],
            "`message` differs from the question's",
        ),
    ] {
        run_on_json(&pair).ends(2, [0, 0, 0]).complains(message);
    }
}

#[test]
fn a_pair_beside_its_whole_set_counts_only_if_it_differs() {
    for name in ACVP {
        let [prompt, expected] = halves(name, 0);
        run_on_json(&[&expected, &set(name, 0), &prompt]).ends(0, [1, 0, 0]);
    }
    let (whole, [prompt, expected]) = (set("sigVer", 0), halves("sigVer", 0));
    run_on_json(&[&whole, &prompt]).ends(0, [1, 0, 0]);
    run_on_json(&[&whole, &expected]).ends(0, [1, 0, 0]);
    let (mut other_prompt, mut response) = (prompt.clone(), expected.clone());
    tamper(&mut other_prompt, "r");
    tamper(&mut response, "testPassed");
    run_on_json(&[&whole, &other_prompt, &expected]).ends(1, [1, 1, 0]);
    run_on_json(&[&whole, &prompt, &expected, &response]).ends(1, [1, 1, 0]);
}

#[test]
fn sets_with_the_same_numbers_pair_within_their_folders() {
    let [prompt, expected] = halves("sigVer", 0);
    let (mut other_prompt, mut other_expected) = (prompt.clone(), expected.clone());
    tamper(&mut other_prompt, "r");
    tamper(&mut other_expected, "testPassed");
    let files = [
        ("a/1", &prompt),
        ("a/2", &expected),
        ("b/1", &other_prompt),
        ("b/2", &other_expected),
    ];
    let folder = folder_of(files.map(|(path, json)| (path, json.to_string())));
    run(&[folder.path()]).ends(0, [2, 0, 0]);
    run_on_json(&[&prompt, &other_prompt, &expected])
        .ends(2, [0, 0, 0])
        .complains("fit several sets of questions");
    run_on_json(&[&prompt, &prompt, &expected]).ends(0, [1, 0, 0]);
}

#[test]
fn the_rest_of_a_session_is_passed_over() {
    let others = [
        json!({"vsId": 0, "algorithm": "ECDSA", "mode": "keyVer", "curve": ["P-256"]}),
        json!({"vsId": 0, "disposition": "passed", "tests": [{"tcId": 41, "result": "passed"}]}),
        json!([{"acvVersion": "1.0"}, {"vsId": 0, "retry": 30}]),
    ];
    let files = others.iter().map(Value::to_string);
    let (run, _) = run_on_all(files.chain([text("keyVer").into()]));
    run.ends(0, [1, 0, 0]);
}
