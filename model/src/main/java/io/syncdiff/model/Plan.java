package io.syncdiff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do, from the catalogs alone.
 *
 * @param tables in name order
 * @param gaps what would keep the run as a whole from proving equality, each with its cause and its fix
 */
public record Plan(List<ServerInfo> servers, List<Entry> tables, List<String> gaps, List<String> notes) {

    public Plan {
        servers = List.copyOf(servers);
        tables = List.copyOf(tables);
        gaps = List.copyOf(gaps);
        notes = List.copyOf(notes);
    }

    /**
     * One target table.
     *
     * @param sources the source table or shards; empty if only the target has the table
     * @param method null if its rows cannot be compared
     * @param gaps why not, such as a missing privilege with its GRANT
     */
    public record Entry(
            TableName name,
            List<Location> sources,
            boolean onTarget,
            @Nullable Method method,
            List<String> gaps) {
        public Entry {
            sources = List.copyOf(sources);
            gaps = List.copyOf(gaps);
        }
    }
}
