package io.syncdiff.live.stream;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import io.syncdiff.model.TypeFamily;

/**
 * How the log stores a column's values.
 *
 * @param prefix how many bytes before a value give its length; 0 if all values have one size
 * @param size the size of every value, or the declared size of a CHAR or BINARY
 * @param precision the digits of a DECIMAL
 * @param scale the digits after the point of a DECIMAL or a time
 */
record Storage(ColumnType type, int prefix, int size, int precision, int scale) {
    private static final int MARIA_BLOB_COMPRESSED = 140;
    private static final int MARIA_VARCHAR_COMPRESSED = 141;

    /** Reads one column's share of a table map's type parameters. */
    static Storage read(int code, Bytes parameters) {
        if (code == MARIA_BLOB_COMPRESSED || code == MARIA_VARCHAR_COMPRESSED) {
            throw new UnreadableLog("it has a COMPRESSED column, which is not supported. Leave the table out");
        }
        ColumnType type = ColumnType.byCode(code);
        if (type == null) {
            throw new UnreadableLog("it has a column of the unknown type " + code + ". Leave the table out");
        }
        return switch (type) {
            case TINY, YEAR -> fixed(type, 1);
            case SHORT -> fixed(type, 2);
            case INT24, DATE, TIME -> fixed(type, 3);
            case LONG, TIMESTAMP -> fixed(type, 4);
            case LONGLONG, DATETIME -> fixed(type, 8);
            case FLOAT, DOUBLE -> fixed(type, parameters.oneByte());
            case BIT -> fixed(type, Integer.signum(parameters.oneByte()) + parameters.oneByte());
            case TIME_V2 -> timed(type, 3, parameters.oneByte());
            case TIMESTAMP_V2 -> timed(type, 4, parameters.oneByte());
            case DATETIME_V2 -> timed(type, 5, parameters.oneByte());
            case NEWDECIMAL -> decimal(parameters.oneByte(), parameters.oneByte());
            case VARCHAR -> new Storage(type, parameters.number(2) > 255 ? 2 : 1, 0, 0, 0);
            case BLOB, JSON, GEOMETRY, VECTOR -> new Storage(type, parameters.oneByte(), 0, 0, 0);
            case STRING -> string(parameters.oneByte(), parameters.oneByte());
            default -> throw new UnreadableLog("it has a column of the obsolete type " + type + ". Rebuild the table");
        };
    }

    private static Storage fixed(ColumnType type, int size) {
        return new Storage(type, 0, size, 0, 0);
    }

    private static Storage timed(ColumnType type, int wholeSize, int scale) {
        return new Storage(type, 0, wholeSize + (scale + 1) / 2, 0, scale);
    }

    private static Storage decimal(int precision, int scale) {
        return new Storage(ColumnType.NEWDECIMAL, 0, packed(precision - scale) + packed(scale), precision, scale);
    }

    /** Nine digits take four bytes, and of the rest two take one. */
    private static int packed(int digits) {
        return digits / 9 * 4 + (digits % 9 + 1) / 2;
    }

    /** ENUM and SET are logged as CHAR with their true type here, where a long CHAR keeps two bits of its length. */
    private static Storage string(int trueType, int lowLength) {
        if (trueType == ColumnType.ENUM.getCode() || trueType == ColumnType.SET.getCode()) {
            return fixed(ColumnType.byCode(trueType), lowLength);
        }
        int size = (~trueType & 0x30) << 4 | lowLength;
        return new Storage(ColumnType.STRING, size > 255 ? 2 : 1, size, 0, 0);
    }

    /** The family, as far as storage tells: text and bytes are stored alike, and are both {@code BINARY} here. */
    TypeFamily family() {
        return switch (type) {
            case TINY, SHORT, INT24, LONG, LONGLONG -> TypeFamily.INTEGER;
            case NEWDECIMAL -> TypeFamily.DECIMAL;
            case FLOAT, DOUBLE -> TypeFamily.FLOATING;
            case BIT -> TypeFamily.BIT;
            case YEAR -> TypeFamily.YEAR;
            case DATE -> TypeFamily.DATE;
            case TIME, TIME_V2 -> TypeFamily.TIME;
            case DATETIME, DATETIME_V2 -> TypeFamily.DATETIME;
            case TIMESTAMP, TIMESTAMP_V2 -> TypeFamily.TIMESTAMP;
            case ENUM -> TypeFamily.ENUM;
            case SET -> TypeFamily.SET;
            case JSON -> TypeFamily.JSON;
            case GEOMETRY -> TypeFamily.GEOMETRY;
            case VECTOR -> TypeFamily.VECTOR;
            default -> TypeFamily.BINARY;
        };
    }
}
