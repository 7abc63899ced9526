package dev.weft.platform.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A BGP autonomous system number. */
public record Asn(long value) {

    private static final Pattern FORM = Pattern.compile("([0-9]{1,10})|([0-9]{1,5})\\.([0-9]{1,5})");

    public Asn {
        InvalidValue.checkRange("ASN", value, 1, 4_294_967_294L);
    }

    /** Reads the plain form (65546) and the dotted one (1.10). */
    public static Asn of(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InvalidValue(InvalidValue.quote(text) + " is not an ASN; write a number such as 65001");
        }
        if (parts.group(1) != null) {
            return new Asn(Long.parseLong(parts.group(1)));
        }
        long low = Long.parseLong(parts.group(3));
        InvalidValue.checkRange("the low half of an ASN", low, 0, 65_535);
        return new Asn((Long.parseLong(parts.group(2)) << 16) + low);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
