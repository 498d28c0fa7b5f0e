//! `--csv`: one row for each game, written in order as the games end.

use super::Plan;
use crate::failure::{Failure, Result};
use crate::files::Replacement;
use crate::sheet::csv_row;
use sandtable_engine::playtest::{Ending, Row};
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::Path;

pub struct Sheet<'p> {
    plan: &'p Plan,
    path: &'p Path,
    writer: BufWriter<Replacement>,
    /// The next game to write, and those that ended before it.
    next: u64,
    early: BTreeMap<u64, Vec<Row>>,
    failure: Option<std::io::Error>,
}

impl<'p> Sheet<'p> {
    pub fn new(plan: &'p Plan, path: &'p Path) -> Result<Self> {
        let mut writer = BufWriter::new(Replacement::new(path)?);
        let seats = (1..=plan.setup.seats.len())
            .flat_map(|seat| ["bot", "lineup", "faction"].map(|it| format!("p{seat}_{it}")));
        let heads = ["game", "rules", "result", "winners", "way", "first", &plan.setup.unit, "actions"]
            .map(str::to_owned);
        let failure = writeln!(writer, "{}", csv_row(heads.into_iter().chain(seats))).err();
        Ok(Sheet { plan, path, writer, next: plan.batch.numbers().start, early: BTreeMap::new(), failure })
    }

    /// Takes one game under each version of the rules.
    pub fn add(&mut self, rows: &[Row]) {
        self.early.extend(rows.first().map(|row| (row.number, rows.to_vec())));
        while let Some(rows) = self.early.remove(&self.next) {
            self.write(&rows);
            self.next += 1;
        }
    }

    fn write(&mut self, rows: &[Row]) {
        for (arm, row) in rows.iter().enumerate() {
            let table = self.plan.batch.arms[arm].table(row.number);
            let (result, winners, way) = match &row.ending {
                Ending::Finished(outcome) => (
                    if outcome.winners.is_empty() { "draw" } else { "win" },
                    outcome.winners.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
                    &*outcome.way,
                ),
                Ending::Unfinished => ("unfinished", String::new(), ""),
                Ending::Failed(_) => ("error", String::new(), ""),
            };
            let names = &table.rules.names;
            let seats = table.rules.players.iter().zip(&table.bots).zip(&row.factions).flat_map(
                |((seat, bot), faction)| {
                    let lineup = seat.lineup.map_or("", |at| names.lineups.name(at));
                    [&*bot.to_string(), lineup, faction.map_or("", |at| names.factions.name(at))]
                        .map(str::to_owned)
                },
            );
            let [number, length, actions] =
                [row.number, row.length, row.actions].map(|count| count.to_string());
            let cells = [
                &*number,
                self.plan.label(arm),
                result,
                &winners,
                way,
                &row.first.to_string(),
                &length,
                &actions,
            ]
            .map(str::to_owned);
            self.failure =
                self.failure
                    .take()
                    .or(writeln!(self.writer, "{}", csv_row(cells.into_iter().chain(seats))).err());
        }
    }

    pub fn finish(mut self) -> Result<()> {
        std::mem::take(&mut self.early).values().for_each(|rows| self.write(rows));
        match (self.failure, self.writer.into_inner()) {
            (Some(error), _) => Err(Failure::file(self.path, error)),
            (_, Err(error)) => Err(Failure::file(self.path, error)),
            (_, Ok(file)) => file.commit(),
        }
    }
}
