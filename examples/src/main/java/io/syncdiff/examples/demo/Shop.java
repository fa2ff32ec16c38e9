package io.syncdiff.examples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.syncdiff.testkit.Schema;
import java.io.IOException;

/** A small web shop, and what a careless migration does to it. */
public final class Shop {
    private Shop() {}

    /** Fills an empty schema, with the same rows on every server. */
    public static void load(Schema schema) throws IOException {
        schema.execute(script("shop.sql"));
    }

    /** Damages rows in ten ways that have names, and two that have none. */
    public static void damageRows(Schema copy) throws IOException {
        copy.execute(script("row-accidents.sql"));
    }

    /** Loses a trigger, a view, a function, a unique index, a foreign key and a default. */
    public static void damageStructure(Schema copy) throws IOException {
        copy.execute(script("structure-accidents.sql"));
    }

    /** In parts, since 5.7 stores the semicolon with a body that more statements follow, and then dumps it wrongly. */
    private static String[] script(String name) throws IOException {
        return Resources.toString(Resources.getResource(Shop.class, name), UTF_8)
                .split(";\\R\\R", -1);
    }
}
