package io.syncdiff.schema.shard;

import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * Keeps, across restarts, which shards have dropped which columns. One coordinator uses a store at a time.
 *
 * <p>The state has an entry for each target table that has any drop, and in it every shard of that table, with the
 * lower-case names of the columns that it dropped, if any.
 */
public interface DropStore {
    /** The state that was last saved; empty if there is none. */
    Map<TableName, Map<Location, Set<String>>> load();

    /** Replaces the state, durably and all at once, or throws and leaves it as it was. */
    void save(Map<TableName, Map<Location, Set<String>>> drops);

    /** A store in one file, which is created when there is something to keep. */
    static DropStore inFile(Path file) {
        return new FileDropStore(file);
    }
}
