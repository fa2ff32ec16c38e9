package io.syncdiff.mysql.structure;

import io.syncdiff.model.TableName;
import java.util.List;

/**
 * A foreign key.
 *
 * @param onDelete such as {@code CASCADE}; {@code NO ACTION} is given as {@code RESTRICT}, which it means
 */
public record ForeignKey(
        String name,
        List<String> columns,
        TableName parent,
        List<String> parentColumns,
        String onDelete,
        String onUpdate) {

    public ForeignKey {
        columns = List.copyOf(columns);
        parentColumns = List.copyOf(parentColumns);
        onDelete = onDelete.replace("NO ACTION", "RESTRICT");
        onUpdate = onUpdate.replace("NO ACTION", "RESTRICT");
    }
}
