package dev.weft.platform.net;

import java.util.regex.Pattern;

/** Thrown for an IPv6 address or prefix, because Weft supports only IPv4. */
public final class Ipv6Unsupported extends InvalidValue {

    private static final Pattern IPV6 = Pattern.compile("\\[?[0-9a-fA-F]{0,4}:[0-9a-fA-F]{0,4}:.*");

    private Ipv6Unsupported(String text) {
        super(quote(text) + " is IPv6, which is unsupported; use IPv4");
    }

    static void check(String text) {
        if (IPV6.matcher(text).matches()) {
            throw new Ipv6Unsupported(text);
        }
    }
}
