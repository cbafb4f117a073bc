//! Games in progress whose next safe move takes a given kind of reasoning.
