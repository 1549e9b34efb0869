//! Times a set of races, and prints them as a table.

use super::race::Race;
use std::fmt;
use std::time::{Duration, Instant};

/// Long enough that every contestant meets a quiet moment on a shared machine.
const TIME_PER_RACE: Duration = Duration::from_secs(2);
const TURN: Duration = Duration::from_millis(3);

pub struct Results(pub Vec<RaceResult>);

pub struct RaceResult {
    pub title: String,
    /// Each contestant's best time, in nanoseconds per board.
    times: Vec<(String, f64)>,
}

impl RaceResult {
    fn time(&self, contestant: &str) -> Option<f64> {
        self.times.iter().find(|(name, _)| name == contestant).map(|&(_, time)| time)
    }

    /// The contestant's speed as a multiple of the first one's.
    pub fn ratio(&self, contestant: &str) -> Option<f64> {
        Some(self.times[0].1 / self.time(contestant)?)
    }
}

impl Results {
    /// Contestants take turns, so that a change in the machine's load hits them all alike.
    pub fn measure(mut races: Vec<Race>) -> Results {
        let untimed = |race: &Race| RaceResult {
            title: race.title.clone(),
            times: race.contestants.iter().map(|(name, _)| (name.clone(), f64::MAX)).collect(),
        };
        let mut results: Vec<_> = races.iter().map(untimed).collect();
        let end = Instant::now() + TIME_PER_RACE * races.len().max(4) as u32;
        while Instant::now() < end {
            for (race, result) in races.iter_mut().zip(&mut results) {
                for ((_, best), time) in result.times.iter_mut().zip(race.lap(TURN)) {
                    *best = best.min(time);
                }
            }
        }
        Results(results)
    }

    fn cell(race: &RaceResult, contestant: &str) -> String {
        match race.time(contestant).zip(race.ratio(contestant)) {
            Some((time, _)) if contestant == race.times[0].0 => format!("{time:.2}"),
            Some((time, ratio)) => format!("{time:.2} ({ratio:.2}x)"),
            None => String::new(),
        }
    }
}

/// A row for each race, and a column for each contestant of any.
impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = vec![Vec::from([String::new()])];
        columns[0].extend(self.0.iter().map(|race| race.title.clone()));
        for (name, _) in self.0.iter().flat_map(|race| &race.times) {
            if columns.iter().any(|column| column[0] == *name) {
                continue;
            }
            let cells = self.0.iter().map(|race| Self::cell(race, name));
            columns.push([name.clone()].into_iter().chain(cells).collect());
        }
        let width = |column: &Vec<String>| column.iter().map(String::len).max().unwrap_or(0);
        for row in 0..=self.0.len() {
            for column in &columns {
                write!(f, "| {:1$} ", column[row], width(column))?;
            }
            write!(f, "|")?;
            if row == 0 {
                writeln!(f)?;
                columns.iter().try_for_each(|c| write!(f, "|{}", "-".repeat(width(c) + 2)))?;
                write!(f, "|")?;
            }
            if row < self.0.len() {
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
