package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.Location;
import io.syncdiff.model.TableName;
import io.syncdiff.spill.PendingFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A configuration, and what went into it.
 *
 * @param text the TOML, with the passwords that were given
 * @param matches the source tables of each target table that has any; empty after a conversion without the servers
 * @param routes how many routes it took
 * @param leftovers the tables that are unmatched or ambiguous
 * @param notes what a person should know, such as which origin columns are ignored; each is safe to print
 */
public record Proposal(
        String text, Map<TableName, List<Location>> matches, int routes, List<Leftover> leftovers, List<String> notes) {

    public Proposal {
        matches = ImmutableSortedMap.copyOf(Maps.transformValues(matches, List::copyOf));
        leftovers = List.copyOf(leftovers);
        notes = List.copyOf(notes);
    }

    /**
     * Writes a new file that only its owner may read.
     *
     * @throws DiffException if the file exists or cannot be written
     */
    public void write(Path file) {
        requireNew(file);
        overwrite(file);
    }

    /** As {@link #write}, but replaces a file that exists. */
    public void overwrite(Path file) {
        PendingFile.write(file, PendingFile.Readers.OWNER, out -> out.write(text));
    }

    /** Throws as {@link #write} would if the file exists, so that a caller can find out before the servers are read. */
    public static void requireNew(Path file) {
        require(
                !Files.exists(file, LinkOption.NOFOLLOW_LINKS),
                file + " exists already. Choose another name, or replace it with --force.");
    }

    /** Holds no password. */
    @Override
    public String toString() {
        return "Proposal[" + matches.size() + " tables, " + routes + " routes, " + leftovers.size() + " left over]";
    }
}
