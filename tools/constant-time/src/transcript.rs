//! Reads what the subject and its checker printed.

use anyhow::{Context, Result, bail};
use events::Kind;

#[derive(Debug, PartialEq)]
pub struct Transcript<'a> {
    pub backend: &'a str,
    pub operations: Vec<(&'a str, Vec<Finding>)>,
    /// Each traced operation, and the digest of its results.
    pub results: Vec<(&'a str, &'a str)>,
}

#[derive(Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// The instruction, then the calls that led to it where those are known.
    pub stack: Vec<u64>,
}

/// Refuses any unknown line during an operation, so that no complaint from memcheck goes unseen.
pub fn parse(output: &str) -> Result<Transcript<'_>> {
    // Before and after the subject's lines, memcheck complains of the static C library.
    let mut lines = output.lines();
    let backend = lines
        .find_map(|line| line.strip_prefix("backend "))
        .context("the subject did not start")?;
    lines
        .rfind(|&line| line == "done")
        .context("the subject did not finish")?;

    let mut operations: Vec<(_, Vec<Finding>)> = Vec::new();
    let mut results = Vec::new();
    for line in lines {
        if let Some(name) = line.strip_prefix("operation ") {
            operations.push((name, Vec::new()));
        } else {
            let (name, findings) = operations.last_mut().with_context(|| line.to_owned())?;
            match line.strip_prefix("results ") {
                Some(digest) => results.push((*name, digest)),
                None => parse_finding(line, findings)
                    .with_context(|| format!("cannot read {line:?}"))?,
            }
        }
    }
    // Past this, memcheck merges errors whose first two frames agree, even with earlier ones.
    if output.contains("More than 100 errors") {
        let findings = operations.iter_mut().flat_map(|(_, findings)| findings);
        findings.for_each(|finding| finding.stack.truncate(2));
    }
    Ok(Transcript {
        backend,
        operations,
        results,
    })
}

fn parse_finding(line: &str, findings: &mut Vec<Finding>) -> Result<()> {
    let address =
        |word: &str| u64::from_str_radix(word.trim_start_matches("0x").trim_end_matches(':'), 16);
    let mut begin = |kind, stack| findings.push(Finding { kind, stack });
    // Memcheck's lines begin with the process number.
    let words = line
        .split_whitespace()
        .skip_while(|word| word.starts_with("=="));
    match words.collect::<Vec<_>>()[..] {
        [] => {}
        ["More", "than", "100", "errors", ..] | ["will", "still", "be", "recorded,", ..] => {}
        ["finding", name, site] => {
            let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
            begin(kind.context("an unknown kind")?, vec![address(site)?]);
        }
        ["Conditional", "jump", ..] => begin(Kind::Branch, Vec::new()),
        ["Use", "of", "uninitialised", ..] => begin(Kind::Address, Vec::new()),
        ["at" | "by", site, ..] => {
            findings
                .last_mut()
                .context("a stray frame")?
                .stack
                .push(address(site)?);
        }
        _ => bail!("an unknown message"),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_checkers() {
        let output = "backend s390x vector\noperation a\nfinding mask 0x10\nresults 5e\noperation b\n\
            ==7== Use of uninitialised value of size 8\n==7==    at 0x2A: f (x.rs:1)\n\
            ==7==    by 0x3B: g\n==7== \ndone\n";
        let finding = |kind, stack| vec![Finding { kind, stack }];
        let expected = Transcript {
            backend: "s390x vector",
            operations: vec![
                ("a", finding(Kind::Mask, vec![0x10])),
                ("b", finding(Kind::Address, vec![0x2a, 0x3b])),
            ],
            results: vec![("a", "5e")],
        };
        assert_eq!(parse(output).unwrap(), expected);
    }

    #[test]
    fn refuses_unknown_and_unfinished_output() {
        assert!(parse("backend x\noperation a\n==7== Invalid read of size 8\ndone\n").is_err());
        assert!(parse("backend x\noperation a\n").is_err());
    }
}
