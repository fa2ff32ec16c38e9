package io.syncdiff.mysql.write;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.syncdiff.model.Charsets;
import io.syncdiff.model.ColumnType;
import io.syncdiff.model.TypeFamily;
import io.syncdiff.model.ValueKind;
import io.syncdiff.mysql.ColumnCodec;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The texts that a CHAR, VARCHAR, TEXT, ENUM or SET column holds exactly. */
final class TextCapacity implements Capacity {
    private final ColumnCodec codec;
    private final ColumnType type;
    private final TypeFamily family;
    private final Repertoires repertoires;
    private final String charset;
    private final long room;
    private final boolean padded;
    private final boolean raw;
    private final boolean converted;
    private final boolean labelsUnreadable;
    private final Charset stored;
    private final Charset read;

    TextCapacity(ColumnCodec codec, ColumnType source, Repertoires repertoires) {
        this.codec = codec;
        this.type = codec.column().type();
        this.family = type.family();
        this.repertoires = repertoires;
        this.charset = requireNonNullElse(type.charset(), "utf8mb4");
        this.room = type.isLob() ? type.maxBytes() : type.length();
        this.padded = type.name().equals("char");
        this.raw = codec.form().kind() == ValueKind.BINARY;
        this.converted = !raw && !charset.equals(codec.form().charset());
        // The catalog shows a label's four-byte characters as question marks.
        this.labelsUnreadable =
                type.declaration().contains("?") && type.members().equals(source.members());
        this.stored = Charsets.of(charset);
        this.read = raw ? stored : Charsets.of(codec.form().charset());
    }

    @Override
    public @Nullable Misfit misfit(byte[] cell) {
        if (codec.isUnfaithful(cell)) {
            return Misfit.CHARACTERS;
        }
        boolean labelled = family != TypeFamily.TEXT;
        if (!labelled && !padded && !raw && !converted && cell.length <= room) {
            return null;
        }
        String text = new String(cell, read);
        if (labelled) {
            return labelsUnreadable || hasLabels(text) ? null : Misfit.LABEL;
        }
        if ((raw && !charset.equals("latin1") && !Arrays.equals(text.getBytes(read), cell))
                || ((converted || charset.equals("utf8mb3")) && !repertoires.holds(charset, text))) {
            return Misfit.CHARACTERS;
        }
        long length = !type.isLob()
                ? text.codePointCount(0, text.length())
                : converted ? text.getBytes(stored).length : cell.length;
        if (length > room) {
            return Misfit.TOO_LONG;
        }
        return padded && text.endsWith(" ") ? Misfit.PADDING : null;
    }

    private boolean hasLabels(String text) {
        List<String> members = type.members();
        if (family == TypeFamily.ENUM) {
            return members.contains(text);
        }
        int last = -1;
        for (String label :
                text.isEmpty() ? List.<String>of() : Splitter.on(',').split(text)) {
            int position = members.indexOf(label);
            if (position <= last) {
                return false;
            }
            last = position;
        }
        return true;
    }
}
