package io.syncdiff.report.diagnosis;

/** A clue in one column. */
record Match(int column, Clue clue) {}
