package io.syncdiff.mysql;

/** Where one table's value for a compared column comes from. */
public sealed interface Field {

    /** A column of the table. */
    record Stored(ColumnCodec codec) implements Field {}

    /** The same cell for every row: what the target's column that names a row's origin should hold. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    record Constant(ValueForm form, byte[] cell) implements Field {}

    /** Nowhere: this shard lacks the column. */
    record Absent() implements Field {}
}
