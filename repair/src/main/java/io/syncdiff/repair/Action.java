package io.syncdiff.repair;

/** What a fix file does to rows, in the order in which a table's files must run. */
public enum Action {
    DELETE,
    UPDATE,
    INSERT
}
