//! Every run, as CSV.

use std::fmt;

use super::results::Results;
use super::run::Answer;
use crate::{Statistics, Stopped};

pub(super) struct Csv<'a>(pub &'a Results);

impl fmt::Display for Csv<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Results { noun, contenders, instances, is_detailed, .. } = self.0;
        let columns = "name,strategy,status,solutions,exhausted,objective,seconds,nodes,failures,guesses";
        let details = if *is_detailed { ",checks,propagations,best" } else { "" };
        writeln!(f, "{},{columns}{details}", Field(noun))?;
        for (number, instance) in (1..).zip(instances) {
            for (contender, run) in contenders.iter().zip(&instance.runs) {
                write!(f, "{number},{},{},", Field(&instance.name), Field(contender))?;
                match run.answer {
                    Answer::Exactly(0) => f.write_str("impossible,0,true,"),
                    Answer::Exactly(count) => write!(f, "solved,{count},true,"),
                    Answer::AtLeast(count) => write!(f, "solved,{count},false,"),
                    Answer::Optimum(value) => write!(f, "solved,,,{value}"),
                    Answer::Stopped(Stopped::Timeout) => f.write_str("timeout,,,"),
                    Answer::Stopped(_) => f.write_str("stopped,,,"),
                    Answer::Unsupported => f.write_str("unsupported,,,"),
                }?;
                let Statistics { nodes, failures, guesses, checks, propagations, .. } = run.statistics;
                write!(f, ",{:.9},{nodes},{failures},{guesses}", run.time.as_secs_f64())?;
                if *is_detailed {
                    write!(f, ",{checks},{propagations},")?;
                    run.best_objective().iter().try_for_each(|best| write!(f, "{best}"))?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

struct Field<'a>(&'a str);

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0;
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@'])
            && !text.parse::<f64>().is_ok_and(f64::is_finite);
        let guard = if is_formula || text.starts_with(['\t', '\r']) { "'" } else { "" };
        // Spreadsheets in some languages split on semicolons and tabs too.
        if text.contains([',', ';', '"', '\t', '\r', '\n']) {
            write!(f, "\"{guard}{}\"", text.replace('"', "\"\""))
        } else {
            write!(f, "{guard}{text}")
        }
    }
}
