//! What goes back to the students through the LMS.
