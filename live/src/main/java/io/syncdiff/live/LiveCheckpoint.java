package io.syncdiff.live;

import com.google.protobuf.ByteString;
import io.syncdiff.checkpoint.Envelope;
import io.syncdiff.live.proto.Stored;
import io.syncdiff.live.stream.Bookmark;
import io.syncdiff.live.stream.FileOffset;
import io.syncdiff.live.stream.Position;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Key;
import io.syncdiff.model.TableName;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Positions and the suspects that belong to them, as {@code live.proto} describes. */
record LiveCheckpoint(List<Log> logs, List<Table> tables, Instant quietSince) {
    private static final Envelope ENVELOPE = new Envelope("SYNCLIVE", 1);

    record Log(String server, Bookmark place, long fileCreated) {}

    record Table(TableName name, String definition, List<Key> suspects) {}

    /**
     * Reads any released format.
     *
     * @throws IOException whose message says why the bytes cannot be trusted
     */
    static LiveCheckpoint fromBytes(byte[] bytes) throws IOException {
        Stored.Live live = Stored.Live.parseFrom(ENVELOPE.unpack(bytes));
        try {
            return new LiveCheckpoint(
                    live.getLogsList().stream().map(LiveCheckpoint::load).toList(),
                    live.getTablesList().stream().map(LiveCheckpoint::load).toList(),
                    Instant.ofEpochMilli(live.getQuietSinceMillis()));
        } catch (IllegalArgumentException | DiffException e) {
            throw new IOException("it is damaged", e);
        }
    }

    byte[] toBytes() {
        Stored.Live.Builder live = Stored.Live.newBuilder().setQuietSinceMillis(quietSince.toEpochMilli());
        for (Log log : logs) {
            Stored.Log.Builder stored = live.addLogsBuilder()
                    .setServer(log.server)
                    .setFile(log.place.file().file())
                    .setOffset(log.place.file().offset())
                    .setFileCreated(log.fileCreated);
            Position gtids = log.place.gtids();
            if (gtids != null) {
                stored.setGtids(gtids.toString());
            }
        }
        for (Table table : tables) {
            Stored.Table.Builder stored = live.addTablesBuilder()
                    .setSchema(table.name.schema())
                    .setTable(table.name.table())
                    .setDefinition(table.definition);
            table.suspects.forEach(key -> stored.addSuspects(ByteString.copyFrom(key.toBytes())));
        }
        return ENVELOPE.pack(live.build().toByteArray());
    }

    private static Log load(Stored.Log log) {
        Position gtids = log.hasGtids() ? Position.parse(log.getGtids()) : null;
        return new Log(
                log.getServer(),
                new Bookmark(new FileOffset(log.getFile(), log.getOffset()), gtids),
                log.getFileCreated());
    }

    private static Table load(Stored.Table table) {
        return new Table(
                new TableName(table.getSchema(), table.getTable()),
                table.getDefinition(),
                table.getSuspectsList().stream()
                        .map(key -> Key.fromBytes(key.toByteArray()))
                        .toList());
    }
}
