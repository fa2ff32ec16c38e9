package io.syncdiff.repair;

import java.nio.IntBuffer;
import java.util.BitSet;

/** Which repairs wait for which, because one row holds a unique value that another needs. Rows are numbers. */
final class WaitGraph {
    private final int size;
    /** Edges count from 1, so that 0 ends a row's list. */
    private final IntBuffer firstEdge;

    private final IntBuffer nextEdge;
    private final IntBuffer holder;
    private final IntBuffer rank;
    /** For a row that a cycle needs set aside: 1 + the rank of the first row that needs it gone. */
    private final IntBuffer asideAt;

    private final BitSet blocked = new BitSet();
    private final BitSet cyclic = new BitSet();
    private int edges;

    WaitGraph(int size, int mostEdges) {
        this.size = size;
        firstEdge = ScratchInts.of(size);
        nextEdge = ScratchInts.of(mostEdges + 1);
        holder = ScratchInts.of(mostEdges + 1);
        rank = ScratchInts.of(size);
        asideAt = ScratchInts.of(size);
    }

    void waits(int waiter, int holding) {
        edges++;
        holder.put(edges, holding);
        nextEdge.put(edges, firstEdge.get(waiter));
        firstEdge.put(waiter, edges);
    }

    /** Says that a row needs a value which stays taken. */
    void block(int row) {
        blocked.set(row);
    }

    /**
     * Ranks each row after those that it waits for, and blocks all that wait for a blocked one.
     *
     * @param canSetAside false to block cycles as well
     */
    void solve(boolean canSetAside) {
        IntBuffer order = rankDepthFirst();
        for (int row = 0; row < size; row++) {
            for (int edge = firstEdge.get(row); edge != 0 && !canSetAside; edge = nextEdge.get(edge)) {
                if (rank.get(holder.get(edge)) > rank.get(row)) {
                    blocked.set(row);
                    cyclic.set(row);
                }
            }
        }
        for (boolean spread = !blocked.isEmpty(); spread; ) {
            spread = false;
            for (int i = 0; i < size; i++) {
                spread |= inheritBlock(order.get(i));
            }
        }
        for (int i = size - 1; i >= 0; i--) {
            int row = order.get(i);
            for (int edge = firstEdge.get(row); edge != 0 && !blocked.get(row); edge = nextEdge.get(edge)) {
                if (rank.get(holder.get(edge)) > i) {
                    asideAt.put(holder.get(edge), i + 1);
                }
            }
        }
    }

    boolean isBlocked(int row) {
        return blocked.get(row);
    }

    /** Whether a blocked row is so because of a cycle. */
    boolean isBlockedByCycle(int row) {
        return cyclic.get(row);
    }

    int rank(int row) {
        return rank.get(row);
    }

    /** The rank before which the row must be set aside, or -1 if it need not be. */
    int asideAt(int row) {
        return asideAt.get(row) - 1;
    }

    private boolean inheritBlock(int row) {
        for (int edge = firstEdge.get(row); edge != 0 && !blocked.get(row); edge = nextEdge.get(edge)) {
            if (blocked.get(holder.get(edge))) {
                blocked.set(row);
                cyclic.set(row, cyclic.get(holder.get(edge)));
                return true;
            }
        }
        return false;
    }

    /** With a stack of its own, since a chain can be as long as the table. Returns the rows by rank. */
    private IntBuffer rankDepthFirst() {
        IntBuffer order = ScratchInts.of(size);
        IntBuffer path = ScratchInts.of(size);
        BitSet seen = new BitSet(size);
        int ranked = 0;
        for (int root = 0; root < size; root = seen.nextClearBit(root)) {
            seen.set(root);
            path.put(0, root);
            for (int depth = 0; depth >= 0; ) {
                int row = path.get(depth);
                int edge = firstEdge.get(row);
                while (edge != 0 && seen.get(holder.get(edge))) {
                    edge = nextEdge.get(edge);
                }
                if (edge == 0) {
                    order.put(ranked, row);
                    rank.put(row, ranked++);
                    depth--;
                } else {
                    seen.set(holder.get(edge));
                    path.put(++depth, holder.get(edge));
                }
            }
        }
        return order;
    }
}
