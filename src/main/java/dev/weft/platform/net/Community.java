package dev.weft.platform.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A standard BGP community: "21001:26000". */
public record Community(int high, int low) {
    private static final Pattern FORM = Pattern.compile("([0-9]{1,5}):([0-9]{1,5})");

    public Community {
        // The well-known communities, such as no-export, start with 65535. They change how a route is treated.
        InvalidValue.checkRange("the first half of a community", high, 0, 65_534);
        InvalidValue.checkRange("the second half of a community", low, 0, 65_535);
    }

    public static Community of(String text) {
        Matcher halves = FORM.matcher(text.strip());
        if (!halves.matches()) {
            throw new InvalidValue(InvalidValue.quote(text) + " is not a community; write it as 21001:26000");
        }
        return new Community(Integer.parseInt(halves.group(1)), Integer.parseInt(halves.group(2)));
    }

    @Override
    public String toString() {
        return high + ":" + low;
    }
}
