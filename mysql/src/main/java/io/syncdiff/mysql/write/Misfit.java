package io.syncdiff.mysql.write;

/** Why a column would not give back the value that was written to it. */
enum Misfit {
    NULL("does not allow NULL"),
    RANGE("cannot hold a value of this size"),
    ROUNDED("would round the value"),
    TOO_LONG("would cut the value short"),
    PADDING("would change the value's padding"),
    CHARACTERS("lacks a character of the value"),
    LABEL("lacks the label, or orders its labels differently"),
    TYPE("has a type that would change the value"),
    JSON_SYNTAX("would refuse the JSON document or drop a repeated key"),
    JSON_NUMBER("would round a number in the JSON document"),
    PACKET("needs a value larger than the target's max_allowed_packet");

    private final String words;

    Misfit(String words) {
        this.words = words;
    }

    String of(String column) {
        return "column " + column + " " + words;
    }
}
