package io.syncdiff.schema.structure;

import io.syncdiff.model.Location;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableStats;
import io.syncdiff.mysql.Instance;

/** A table as its server's catalog gave it. */
public record CatalogTable(Instance instance, Table table, TableStats stats) {
    public Location location() {
        return new Location(instance.name(), table.name());
    }
}
