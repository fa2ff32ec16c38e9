package io.syncdiff.live.stream;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.DiffException.Code;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds a server's log to {@link Transactions}, and after a lost connection goes on from the last whole one. */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

    private final LogServer server;
    private final Layouts layouts;
    private final Transactions transactions;
    private final Duration reconnectFor;
    private final boolean pinned;
    private final Position start;
    private final @Nullable FileOffset present;
    private volatile @Nullable LogReader reader;
    private volatile boolean aborted;
    private boolean failing;
    private long failingSince;

    Feed(LogServer server, Layouts layouts, Batches batches, LogServer.Start from, StreamSettings settings) {
        this.server = server;
        this.layouts = layouts;
        start = from.position();
        present = from.present();
        reconnectFor = settings.reconnectFor;
        pinned = settings.pinned;
        try {
            LogReader first = new LogReader(server, start);
            reader = first;
            Position gtids = start instanceof FileOffset ? from.gtids() : start;
            transactions = new Transactions(server, layouts, batches, new Bookmark(first.place(), gtids));
        } catch (IOException e) {
            throw server.failure(e, start);
        } catch (UnreadableLog e) {
            throw unreadable(e.getMessage(), start, e);
        }
    }

    Bookmark bookmark() {
        return transactions.bookmark();
    }

    /** Handles one event, or makes one try to reconnect, or returns after a tenth of a second of silence. */
    void read() {
        try {
            LogReader open = reader;
            if (open == null) {
                reconnect();
                return;
            }
            RawEvent event = open.poll();
            if (event != null && isOldIncident(event, open.place())) {
                transactions.restart(open.place());
            } else if (event != null) {
                Bookmark before = bookmark();
                transactions.accept(event, open);
                failing &= event.type() != RawEvent.HEARTBEAT && before.equals(bookmark());
            }
        } catch (IOException e) {
            lost(server.failure(e, bookmark().position()));
        } catch (DiffException e) {
            lost(
                    e.code() == Code.UNREACHABLE
                            ? server.failure(
                                    new IOException(e.getMessage(), e),
                                    bookmark().position())
                            : e);
        } catch (UnreadableLog e) {
            throw unreadable(e.getMessage(), bookmark().position(), e);
        } catch (IndexOutOfBoundsException | ArithmeticException | IllegalArgumentException e) {
            throw unreadable("an event is malformed. Start after it", bookmark().position(), e);
        }
    }

    /** Makes a blocked {@link #read} return. Any thread may call this. */
    void abort() {
        aborted = true;
        LogReader open = reader;
        if (open != null) {
            open.abort();
        }
    }

    void close() {
        LogReader open = reader;
        reader = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An incident has no GTID, so a server that seeks a start by GTID also sends those that lie before it. */
    private boolean isOldIncident(RawEvent event, FileOffset place) {
        if (event.type() != RawEvent.INCIDENT) {
            return false;
        }
        return (present != null && present.includes(place))
                || (start instanceof MariaGtids
                        && !server.parseGtids(server.log().gtidsAt(place.file(), place.offset()))
                                .includes(start));
    }

    private void lost(DiffException e) {
        close();
        if (aborted || e.code() != Code.UNREACHABLE) {
            throw e;
        }
        if (!failing) {
            failing = true;
            failingSince = System.nanoTime();
            LOG.warn("{}", e.getMessage());
        }
        if (System.nanoTime() - failingSince >= reconnectFor.toNanos()) {
            throw e;
        }
        server.instance().connections().pause(RETRY_PAUSE);
    }

    private void reconnect() throws IOException {
        Bookmark safe = bookmark();
        boolean same = server.isStillTheSame();
        if (!same && (pinned || safe.gtids() == null)) {
            throw new UnreadableLog("its address now leads to another server. Start afresh");
        }
        // Until a transaction has come, the file and offset may still lie before the GTIDs that were the start.
        boolean byFile = same && !start.equals(safe.gtids());
        LogReader fresh = new LogReader(server, byFile ? safe.file() : safe.position());
        reader = fresh;
        layouts.reset();
        transactions.restart(fresh.place());
    }

    private DiffException unreadable(@Nullable String why, Position safe, RuntimeException cause) {
        return new DiffException(
                Code.SERVER,
                "Cannot read on in the binary log of " + server.instance() + ": " + why + ". The last safe position is "
                        + safe + ".",
                cause);
    }
}
