package dev.weft.platform.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Consecutive whole numbers, both ends included: "443" or "8000-8100". */
public record Range(long first, long last) {

    private static final Pattern FORM = Pattern.compile("([0-9]{1,10})(?:\\s*-\\s*([0-9]{1,10}))?");

    public Range {
        if (first > last) {
            throw new InvalidValue(first + "-" + last + " runs backwards; write " + last + "-" + first);
        }
    }

    public static Range of(String text) {
        Matcher ends = FORM.matcher(text.strip());
        if (!ends.matches()) {
            throw new InvalidValue(
                    InvalidValue.quote(text) + " is not a number or a range; write \"443\" or \"8000-8100\"");
        }
        long first = Long.parseLong(ends.group(1));
        return new Range(first, ends.group(2) == null ? first : Long.parseLong(ends.group(2)));
    }

    static boolean isOne(String text) {
        return FORM.matcher(text.strip()).matches();
    }

    public long size() {
        return last - first + 1;
    }

    public boolean overlaps(Range other) {
        return first <= other.last && other.first <= last;
    }

    @Override
    public String toString() {
        return first == last ? Long.toString(first) : first + "-" + last;
    }
}
