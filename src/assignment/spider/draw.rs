//! A field, as an explanation shows it.

use grader_reference::spider::{Breach, Field};

use crate::assignment::replay::{self, Outlook, Position};
use crate::outcome::Board;

/// The positions that one search for an explanation may visit. More would find the losing move on
/// larger fields, and slow down the report of each failure.
const BUDGET: u64 = 200_000;

impl Position for Field {
    const LAST_FIRST: bool = true;

    fn board(self) -> Board {
        let mut names = (1..).map(|cell: usize| format!("{cell:02}"));
        let row = |length| names.by_ref().take(length).collect();
        Board {
            rows: (1..=self.size()).rev().map(row).collect(),
            empty: 'e',
            pieces: vec![('s', "spider".to_owned())],
        }
    }

    fn symbols(self) -> String {
        self.to_string().split_whitespace().collect()
    }

    fn printed(self) -> String {
        format!("{self}\n")
    }

    fn legal_moves(self) -> Vec<String> {
        self.moves().map(|jump| jump.to_string()).collect()
    }

    fn step_to(self, next: Self) -> Result<String, String> {
        self.move_to(next)
            .map(|jump| jump.to_string())
            .map_err(|breach| breach.to_string())
    }

    fn involved(self, next: Self) -> Vec<usize> {
        let mut cells = replay::changed(self, next);
        if let Err(Breach::OverEmpty(jump) | Breach::NotEaten(jump)) = self.move_to(next) {
            cells.insert(1, jump.over() - 1);
        }
        cells
    }

    fn outlook(self) -> Outlook<Self> {
        match self.solve_within(BUDGET) {
            Ok(Some(solution)) => Outlook::Won(solution),
            Ok(None) => Outlook::Lost,
            Err(_) => Outlook::Unknown,
        }
    }
}
