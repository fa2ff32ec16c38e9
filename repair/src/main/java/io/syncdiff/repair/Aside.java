package io.syncdiff.repair;

import io.syncdiff.model.RowDifference;

/** A way to free a row's unique values for a while, so that the other rows of its cycle can move. */
interface Aside {

    /**
     * Frees the row's unique values.
     *
     * @param slot a small number that no other row has while this one is aside
     */
    void setAside(RowDifference.Changed changed, int slot, FixWriter out);

    /** Gives the row its new values, and returns a condition that holds if it is still aside after that. */
    String putBack(RowDifference.Changed changed, int slot, FixWriter out);
}
