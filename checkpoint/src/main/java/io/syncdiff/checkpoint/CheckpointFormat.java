package io.syncdiff.checkpoint;

import com.google.protobuf.ByteString;
import io.syncdiff.checkpoint.proto.Stored;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Key;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Region;
import io.syncdiff.model.TableName;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A checkpoint as the messages of {@code checkpoint.proto}. */
final class CheckpointFormat {
    private static final Envelope ENVELOPE = new Envelope("SYNCDIFF", 1);

    private CheckpointFormat() {}

    static byte[] write(Checkpoint checkpoint) {
        return ENVELOPE.pack(Stored.Run.newBuilder()
                .setServers(checkpoint.servers())
                .setSettings(checkpoint.settings())
                .setBeganMillis(checkpoint.began().toEpochMilli())
                .setClock(checkpoint.clock())
                .addAllTables(checkpoint.tables().stream()
                        .map(CheckpointFormat::store)
                        .toList())
                .build()
                .toByteArray());
    }

    static Checkpoint read(byte[] bytes) throws IOException {
        Stored.Run run = Stored.Run.parseFrom(ENVELOPE.unpack(bytes));
        try {
            return new Checkpoint(
                    run.getServers(),
                    run.getSettings(),
                    Instant.ofEpochMilli(run.getBeganMillis()),
                    run.getClock(),
                    run.getTablesList().stream().map(CheckpointFormat::load).toList());
        } catch (IllegalArgumentException e) {
            throw new IOException("it is damaged (" + e.getMessage() + ")", e);
        }
    }

    private static Stored.Table store(TableState state) {
        Stored.Table.Builder table = Stored.Table.newBuilder()
                .setSchema(state.name().schema())
                .setTable(state.name().table())
                .setDefinition(state.definition())
                .setWrites(state.writes())
                .setFinished(state.finished())
                .setCounts(store(state.counts()))
                .setUnpaired(state.unpaired())
                .setJournalBytes(state.journal().bytes())
                .setJournalCrc32C(state.journal().crc());
        if (state.balance() != null) {
            table.setBalance(ByteString.copyFrom(state.balance().toByteArray()));
        }
        for (TableState.Lane lane : state.lanes()) {
            store(lane.position(), table.addLanesBuilder().setFinished(lane.finished())::setPosition);
        }
        for (Region region : state.regions()) {
            Stored.Region.Builder stored =
                    table.addRegionsBuilder().setUpTo(region.upTo()).setCounts(store(region.counts()));
            store(region.range().low(), stored::setLow);
            store(region.range().high(), stored::setHigh);
        }
        return table.build();
    }

    private static TableState load(Stored.Table table) {
        return new TableState(
                new TableName(table.getSchema(), table.getTable()),
                table.getDefinition(),
                table.getWrites(),
                table.getLanesList().stream()
                        .map(lane ->
                                new TableState.Lane(load(lane.hasPosition(), lane.getPosition()), lane.getFinished()))
                        .toList(),
                table.getFinished(),
                load(table.getCounts()),
                table.hasBalance() ? new BigInteger(table.getBalance().toByteArray()) : null,
                table.getUnpaired(),
                table.getRegionsList().stream().map(CheckpointFormat::load).toList(),
                new Journal.Mark(table.getJournalBytes(), table.getJournalCrc32C()));
    }

    private static Region load(Stored.Region region) {
        KeyRange range = new KeyRange(load(region.hasLow(), region.getLow()), load(region.hasHigh(), region.getHigh()));
        return new Region(range, region.getUpTo(), load(region.getCounts()), true);
    }

    private static Stored.Counts store(Counts counts) {
        return Stored.Counts.newBuilder()
                .setSourceRows(counts.sourceRows())
                .setTargetRows(counts.targetRows())
                .setMissing(counts.missing())
                .setExtra(counts.extra())
                .setChanged(counts.changed())
                .setConflicts(counts.conflicts())
                .setUnsettled(counts.unsettled())
                .build();
    }

    private static Counts load(Stored.Counts counts) {
        return new Counts(
                counts.getSourceRows(),
                counts.getTargetRows(),
                counts.getMissing(),
                counts.getExtra(),
                counts.getChanged(),
                counts.getConflicts(),
                counts.getUnsettled());
    }

    private static void store(@Nullable Key key, Consumer<ByteString> field) {
        if (key != null) {
            field.accept(ByteString.copyFrom(key.toBytes()));
        }
    }

    private static @Nullable Key load(boolean present, ByteString bytes) {
        return present ? Key.fromBytes(bytes.toByteArray()) : null;
    }
}
