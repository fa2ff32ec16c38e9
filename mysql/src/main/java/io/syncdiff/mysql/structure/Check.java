package io.syncdiff.mysql.structure;

/** A check constraint that is enforced. */
public record Check(String name, String condition) {}
