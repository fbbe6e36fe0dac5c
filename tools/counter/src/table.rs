//! Every operation's count, beside the peers'. The calls and their checks are the benchmarks'.

use anyhow::{Result, ensure};
use contenders::job::{Contender, Curve, OUTPUT_CAPACITY};
use contenders::{aws_lc::AwsLc, referee::Referee, typed};

use crate::{Arguments, CALLS, median, meter::Meter};

/// A library's name, and its adapter for a curve.
type Peer = (&'static str, fn(Curve) -> Box<dyn Contender>);

const PEERS: &[Peer] = &[
    ("aws-lc-rs", |curve| Box::new(AwsLc::new(curve))),
    #[cfg(feature = "verified-garbage")]
    ("verified-garbage", contenders::verified_garbage::contender),
];

pub fn print(meter: &Meter, arguments: &Arguments) -> Result<()> {
    let peers = if arguments.ours { &[] } else { PEERS };
    print!("| Operation | tautochrone |");
    for (name, _) in peers {
        print!(" {name} | Ratio |");
    }
    println!("\n|---|--:|{}", "--:|--:|".repeat(peers.len()));

    for &curve in &arguments.curve {
        let referee = Referee::new(curve);
        let inputs = [(); CALLS].map(|()| referee.draw_input());
        for &operation in &arguments.operation {
            let count = |contender: Box<dyn Contender>| {
                median(|i| {
                    let (mut call, is_right) = referee.prepare(&*contender, operation, &inputs[i]);
                    let mut output = Vec::with_capacity(OUTPUT_CAPACITY);
                    let count = meter.count(&mut || call(&mut output))?;
                    ensure!(is_right(&output), "a wrong answer in {curve} {operation}");
                    Ok(count)
                })
            };
            let ours = count(typed::tautochrone(curve))?;
            print!("| {curve} {operation} | {ours} |");
            for (_, contender) in peers {
                let theirs = count(contender(curve))?;
                print!(" {theirs} | {:.2}× |", theirs as f64 / ours as f64);
            }
            println!();
        }
    }
    println!();
    Ok(())
}
