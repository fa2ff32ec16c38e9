package io.syncdiff.mysql;

import io.syncdiff.model.RowLayout;

/**
 * A row as its server sent it, not yet taken apart. Rows of one table that have the same bytes are equal; rows with other
 * bytes may still be.
 *
 * @param origin the row's table, as a position in {@link RowLayout#origins()}
 */
@SuppressWarnings("ArrayRecordComponent") // compared by its bytes, never with equals
public record PackedRow(int origin, byte[] bytes) {}
