//! The repair of a function that the course's code calls, and that the student's file lacks.

use super::super::diagnostics::{CALLED_BY_COURSE, undefined_name};
use super::super::workspace::place;
use super::{ErrorReader, Repair, hint_at};
use crate::c::lex::tokens;
use crate::c::outline::items::{self, Function};
use crate::c::splice::Splice;
use crate::outcome::{Diagnostic, Hint, HintName};

impl ErrorReader<'_> {
    pub(super) fn required_function(&self, error: &Diagnostic) -> Option<Repair> {
        let name = undefined_name(error).filter(|_| error.message.ends_with(CALLED_BY_COURSE))?;
        let file = &self.source.main;
        let distance =
            |it: &Function| strsim::osa_distance(&it.name.to_lowercase(), &name.to_lowercase());
        let nearest = items::functions(&file.text)
            .into_iter()
            .min_by_key(distance);
        // One wrong letter in three. Shorter names are all near each other.
        let Some(own) = nearest.filter(|it| distance(it) <= name.len() / 3 && it.name != "main")
        else {
            let message = format!(
                "the course's code calls {name}, but your file defines no function of that name. \
                 Write it, with the name and the parameters that the handout gives"
            );
            let hint = Hint::new(HintName::UndefinedName, message);
            return Some(Repair::new(hint, Vec::new()));
        };
        let all = tokens(&file.text);
        let (says, splices) = if own.name == name {
            let head = all.filter(|it| it.start >= own.span.start);
            let words = head.take_while(|it| !it.is(name));
            let hiding = words.filter(|it| it.is_any(&["static", "inline"]));
            let splices: Vec<Splice> = hiding.map(|it| Splice::new(it.span(), "")).collect();
            let advice = match splices.is_empty() {
                true => "Is it under an #if that leaves it out?",
                false => "Remove `static` or `inline` there",
            };
            let says = format!("defines {name}, but the course's code cannot call it. {advice}");
            (says, splices)
        } else {
            let says = format!(
                "defines {}, but the course's code calls {name}. Is that the function that you meant?",
                own.name
            );
            let uses = all.filter(|it| it.is(&own.name));
            (says, uses.map(|it| Splice::new(it.span(), name)).collect())
        };
        let at = place(file, own.line);
        let hint = hint_at(HintName::UndefinedName, self.source, at, &says);
        let edits = (!splices.is_empty()).then_some((8, splices));
        Some(Repair::new(hint, Vec::from_iter(edits)))
    }
}
