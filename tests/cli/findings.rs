//! What looking inside a running program finds.
