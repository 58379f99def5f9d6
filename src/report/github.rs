//! Annotations and a step summary for GitHub Actions.
