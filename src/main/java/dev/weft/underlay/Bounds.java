package dev.weft.underlay;

import dev.weft.api.Names;
import dev.weft.net.Hostlist;
import dev.weft.net.InvalidValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The check that a design's numbers share. */
public final class Bounds {
    private Bounds() {}

    public static void check(@Nullable Integer value, String field, int min, int max) {
        if (value != null && (value < min || value > max)) {
            throw new InvalidValue(field, value + " is outside " + min + "-" + max);
        }
    }

    /** The names of a host list, each fit for a file name and a configuration. */
    static List<String> names(String hostlist, String field) {
        List<String> names;
        try {
            names = Hostlist.expand(hostlist);
        } catch (InvalidValue invalid) {
            throw new InvalidValue(field, String.valueOf(invalid.getMessage()));
        }
        if (names.isEmpty()) {
            throw new InvalidValue(field, "it names nothing; write a host list such as gpu[001-032]");
        }
        names.forEach(name -> Names.check(name, field));
        return names;
    }
}
