package dev.weft.platform.http;

import static dev.weft.platform.net.InvalidValue.required;

import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that people give to tenants, projects, VPCs and subnets. */
public final class Names {

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

    private Names() {}

    public static String check(@Nullable String name, String field) {
        String given = required(name, field);
        if (!NAME.matcher(given).matches()) {
            throw new InvalidValue(
                    field,
                    InvalidValue.quote(given) + " is not a valid name; use 1 to 63 ASCII letters, digits, dots, "
                            + "hyphens or underscores, starting with a letter or digit");
        }
        return given;
    }

    /** Expands a host list, and validates each name in it. */
    public static List<String> expand(String hostlist, String field) {
        List<String> names = InvalidValue.inField(field, () -> Hostlist.expand(hostlist));
        if (names.isEmpty()) {
            throw new InvalidValue(field, "it names nothing; write a host list such as gpu[001-032]");
        }
        names.forEach(name -> check(name, field));
        return names;
    }
}
