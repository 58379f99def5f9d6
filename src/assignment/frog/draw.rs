//! A state, as an explanation shows it.

use grader_reference::frog::State;

use crate::assignment::replay::{Outlook, Position};
use crate::outcome::Board;

impl Position for State {
    const LAST_FIRST: bool = false;

    fn board(self) -> Board {
        let squares = 1..=self.symbols().len();
        Board {
            rows: vec![squares.map(|square| square.to_string()).collect()],
            empty: '_',
            pieces: vec![('x', "frog".to_owned()), ('o', "toad".to_owned())],
        }
    }

    fn symbols(self) -> String {
        self.to_string()
    }

    fn printed(self) -> String {
        format!("{self}\n")
    }

    fn legal_moves(self) -> Vec<String> {
        self.moves().map(|step| step.to_string()).collect()
    }

    fn step_to(self, next: Self) -> Result<String, String> {
        match self.move_to(next) {
            Ok(step) => Ok(step.to_string()),
            Err(breach) => Err(breach.to_string()),
        }
    }

    fn outlook(self) -> Outlook<Self> {
        self.solve().map_or(Outlook::Lost, Outlook::Won)
    }
}
