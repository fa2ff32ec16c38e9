package io.syncdiff.live.stream;

import com.github.shyiko.mysql.binlog.event.MySqlGtid;
import com.github.shyiko.mysql.binlog.event.deserialization.GtidTaggedEventDataDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import io.syncdiff.live.stream.ChangeEvent.Stamp;
import io.syncdiff.model.TableName;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns logged events into the stream's, and keeps the place after the last whole transaction. */
final class Transactions {
    private static final int MARIA_STANDALONE = 1;
    private static final int LOAD_QUERY_HEADER = 13;

    private final LogServer server;
    private final Layouts layouts;
    private final Batches batches;
    private final Map<TableName, List<LoggedColumn>> announced = new HashMap<>();
    private Bookmark bookmark;
    private State state = State.BETWEEN;
    /** What the GTIDs will be when the open group ends. */
    private @Nullable Position gtids;

    private enum State {
        BETWEEN,
        /** After a RawEvent.GTID: a transaction may begin, or one statement may follow alone. */
        ANNOUNCED,
        INSIDE
    }

    Transactions(LogServer server, Layouts layouts, Batches batches, Bookmark start) {
        this.server = server;
        this.layouts = layouts;
        this.batches = batches;
        bookmark = start;
        gtids = start.gtids();
    }

    Bookmark bookmark() {
        return bookmark;
    }

    /** Drops the open transaction, as a new connection starts at that place. */
    void restart(FileOffset place) {
        state = State.BETWEEN;
        gtids = bookmark.gtids();
        bookmark = new Bookmark(place, gtids);
    }

    void accept(RawEvent event, LogReader reader) throws IOException {
        Bytes body = event.body();
        switch (event.type()) {
            case RawEvent.GTID, RawEvent.GTID_TAGGED, RawEvent.ANONYMOUS_GTID, RawEvent.MARIA_GTID -> announce(event);
            case RawEvent.QUERY -> statement(event, LoggedSql.read(body, 0, server::charset), reader);
            case RawEvent.EXECUTE_LOAD_QUERY ->
                statement(event, LoggedSql.read(body, LOAD_QUERY_HEADER, server::charset), reader);
            case RawEvent.TABLE_MAP -> layouts.map(body, bookmark.file());
            case RawEvent.WRITE_ROWS, RawEvent.WRITE_ROWS_V1 -> rows(event, false, true);
            case RawEvent.UPDATE_ROWS, RawEvent.UPDATE_ROWS_V1 -> rows(event, true, true);
            case RawEvent.DELETE_ROWS, RawEvent.DELETE_ROWS_V1 -> rows(event, true, false);
            case RawEvent.XID -> end(new ChangeEvent.Commit(stamp(event)), reader);
            case RawEvent.XA_PREPARE -> end(prepared(event), reader);
            case RawEvent.PARTIAL_UPDATE_ROWS -> {
                if (layouts.get(body.number(6)) != null) {
                    throw new UnreadableLog("a JSON value was logged in part. Set binlog_row_value_options=''");
                }
            }
            case RawEvent.INCIDENT ->
                throw new UnreadableLog("the server says that it lost changes here. Start after this place");
            case RawEvent.ROTATE, RawEvent.STOP -> {
                // No transaction spans two files: what is open was cut off by a crash.
                restart(reader.place());
            }
            case RawEvent.FORMAT_DESCRIPTION,
                    RawEvent.PREVIOUS_GTIDS,
                    RawEvent.HEARTBEAT,
                    RawEvent.MARIA_CHECKPOINT,
                    RawEvent.MARIA_GTID_LIST,
                    RawEvent.MARIA_START_ENCRYPTION -> {
                if (state == State.BETWEEN) {
                    restart(reader.place());
                }
            }
            case RawEvent.INTVAR,
                    RawEvent.RAND,
                    RawEvent.USER_VAR,
                    RawEvent.BEGIN_LOAD_QUERY,
                    RawEvent.APPEND_BLOCK,
                    RawEvent.DELETE_FILE,
                    RawEvent.ROWS_QUERY,
                    RawEvent.MARIA_ANNOTATE_ROWS,
                    RawEvent.TRANSACTION_CONTEXT,
                    RawEvent.VIEW_CHANGE -> {}
            default -> unknown(event);
        }
    }

    private static void unknown(RawEvent event) {
        if (event.type() >= RawEvent.MARIA_FIRST_COMPRESSED && event.type() <= RawEvent.MARIA_LAST_COMPRESSED) {
            throw new UnreadableLog("an event is compressed. Set log_bin_compress=OFF");
        }
        if (!event.isIgnorable()) {
            throw new UnreadableLog("an event has the unknown type " + event.type() + ". Start after it");
        }
    }

    private void announce(RawEvent event) throws IOException {
        Bytes body = event.body();
        Position before = bookmark.gtids();
        state = State.ANNOUNCED;
        gtids = null;
        if (event.type() == RawEvent.MARIA_GTID) {
            long sequence = body.number(8);
            long domain = body.number(4);
            gtids = before instanceof MariaGtids list ? list.with(domain, event.server(), sequence) : null;
            if ((body.oneByte() & MARIA_STANDALONE) == 0) {
                begin(event);
            }
        } else if (event.type() == RawEvent.GTID && before instanceof MySqlGtids set) {
            int uuid = body.skip(17) + 1;
            UUID origin = new UUID(Bytes.bigEndian(body.array(), uuid, 8), Bytes.bigEndian(body.array(), uuid + 8, 8));
            gtids = set.with(origin.toString(), body.number(8));
        } else if (event.type() == RawEvent.GTID_TAGGED && before instanceof MySqlGtids set) {
            MySqlGtid gtid = new GtidTaggedEventDataDeserializer()
                    .deserialize(new ByteArrayInputStream(body.take(body.remaining())))
                    .getMySqlGtid();
            gtids = set.with(gtid.getServerId() + ":" + gtid.getTag(), gtid.getTransactionId());
        }
    }

    private void begin(RawEvent event) {
        if (state != State.INSIDE) {
            state = State.INSIDE;
            batches.add(new ChangeEvent.Begin(stamp(event)));
        }
    }

    private void statement(RawEvent event, LoggedSql sql, LogReader reader) {
        Stamp stamp = stamp(event);
        switch (sql.kind()) {
            case BEGIN -> begin(event);
            case COMMIT -> end(new ChangeEvent.Commit(stamp), reader);
            case ROLLBACK -> {
                batches.add(new ChangeEvent.Statement(stamp, sql.defaultSchema(), sql.text()));
                end(new ChangeEvent.Commit(stamp), reader);
            }
            case XA_COMMIT, XA_ROLLBACK ->
                end(new ChangeEvent.Decided(stamp, sql.xid(), sql.kind() == LoggedSql.Kind.XA_COMMIT), reader);
            case DML -> {
                boolean alone = state != State.INSIDE;
                begin(event);
                batches.add(
                        new ChangeEvent.Statement(stamp, sql.defaultSchema(), sql.text()),
                        sql.text().length());
                if (alone) {
                    end(new ChangeEvent.Commit(stamp), reader);
                }
            }
            case DDL, ADMINISTRATION, NOTHING -> {
                ChangeEvent told = definition(stamp, sql);
                if (state != State.INSIDE) {
                    end(told, reader);
                } else if (sql.kind() == LoggedSql.Kind.DDL) {
                    batches.add(told);
                }
            }
            case UNKNOWN -> throw new UnreadableLog("a statement is of an unknown kind. Start after it");
        }
    }

    private ChangeEvent definition(Stamp stamp, LoggedSql sql) {
        if (sql.kind() != LoggedSql.Kind.DDL) {
            return new ChangeEvent.Other(stamp, false);
        }
        layouts.forget(sql);
        return layouts.selects(sql)
                ? new ChangeEvent.Ddl(stamp, sql.defaultSchema(), sql.text(), sql.tables(), sql.droppedSchemas())
                : new ChangeEvent.Other(stamp, true);
    }

    private void rows(RawEvent event, boolean hasBefore, boolean hasAfter) {
        if (state != State.INSIDE) {
            throw new UnreadableLog("rows came outside a transaction. Start between two transactions");
        }
        Bytes body = event.body();
        int size = body.remaining();
        Layout layout = layouts.get(body.number(6));
        if (layout == null) {
            return;
        }
        body.skip(2);
        if (event.type() >= RawEvent.WRITE_ROWS) {
            body.skip((int) body.number(2) - 2);
        }
        List<RowChange> changes;
        try {
            changes = layout.read(body, hasBefore, hasAfter);
        } catch (UnreadableLog e) {
            throw Layouts.about(layout.table(), e);
        }
        Stamp stamp = stamp(event);
        if (layouts.isControl(layout.table())) {
            batches.add(new ChangeEvent.Marker(stamp, changes), size);
        } else if (!changes.isEmpty()) {
            if (!layout.columns().equals(announced.put(layout.table(), layout.columns()))) {
                batches.add(new ChangeEvent.Columns(stamp, layout.table(), layout.columns()));
            }
            batches.add(new ChangeEvent.Rows(stamp, layout.table(), changes), size);
        }
    }

    private ChangeEvent prepared(RawEvent event) {
        Bytes body = event.body();
        if (body.oneByte() != 0) {
            return new ChangeEvent.Commit(stamp(event));
        }
        long format = body.number(4);
        int globalSize = (int) body.number(4);
        int branchSize = (int) body.number(4);
        HexFormat hex = HexFormat.of();
        String xid = "X'" + hex.formatHex(body.take(globalSize)) + "',X'" + hex.formatHex(body.take(branchSize)) + "',";
        return new ChangeEvent.Prepared(stamp(event), xid + format);
    }

    private void end(ChangeEvent last, LogReader reader) {
        bookmark = new Bookmark(reader.place(), gtids);
        state = State.BETWEEN;
        layouts.betweenTransactions();
        batches.add(new ChangeEvent.Reached(last.stamp(), bookmark));
        batches.add(last);
        batches.flush();
    }

    private Stamp stamp(RawEvent event) {
        return new Stamp(server.name(), Instant.ofEpochSecond(event.seconds()), Instant.now());
    }
}
