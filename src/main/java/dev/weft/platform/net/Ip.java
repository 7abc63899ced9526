package dev.weft.platform.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An IPv4 address. */
public record Ip(long value) {

    // No leading zeros: some tools read 010 as eight and others as ten.
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern DOTTED = Pattern.compile(String.join("\\.", OCTET, OCTET, OCTET, OCTET));

    public Ip {
        InvalidValue.checkRange("address", value, 0, 0xFFFF_FFFFL);
    }

    public static Ip of(String text) {
        Ipv6Unsupported.check(text.strip());
        Matcher octets = DOTTED.matcher(text.strip());
        if (!octets.matches()) {
            throw new InvalidValue(
                    InvalidValue.quote(text)
                            + " is not an IPv4 address; write four numbers from 0 to 255 without leading zeros, as in 10.0.1.1");
        }
        long value = 0;
        for (int i = 1; i <= 4; i++) {
            value = (value << 8) | Integer.parseInt(octets.group(i));
        }
        return new Ip(value);
    }

    public Ip plus(long offset) {
        return new Ip(value + offset);
    }

    @Override
    public String toString() {
        return (value >> 24) + "." + ((value >> 16) & 255) + "." + ((value >> 8) & 255) + "." + (value & 255);
    }
}
